//! The game on a desktop: what it keeps, its recording, its sound and the files that it follows.

mod data_folder;
mod own_file;
pub(crate) mod recording;
mod saved_game;
mod score_file;
pub(crate) mod speaker;
mod writer;

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use anyhow::{Context, Result};
use data_folder::DataFolder;
use recording::Recording;
use rumbo_arcade::{Canvas, Game, Input, Scene, Scores, Status};
use rumbo_stage::Stage;
use saved_game::SavedGame;
use score_file::ScoreFile;
use speaker::Speaker;

use crate::stage::watch::Follower;
use crate::text::warn;

/// Five seconds of play, which is all that is lost if the program is killed.
const TICKS_BETWEEN_SAVES: u64 = 300;
const NO_FOLDER: &str = "there is no data folder";

pub(crate) struct Cabinet {
    game: Game,
    /// As of the last frame.
    status: Status,
    has_fixed_seed: bool,
    /// Each is `None` if it is not to be saved.
    folder: Option<DataFolder>,
    score_file: Option<ScoreFile>,
    saved_game: Option<SavedGame>,
    recording: Option<Recording>,
    speaker: Speaker,
    /// Each with the place of its stage, and what is wrong with its last save.
    followers: Vec<(usize, Follower, Option<String>)>,
}

pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Today's date in UTC, such as 20261231.
fn seed_of_the_day() -> u64 {
    let now = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
    now[..10].replace('-', "").parse().unwrap_or_default()
}

impl Cabinet {
    /// With its high scores, and the game that was last left.
    pub(crate) fn campaign(seed: u64) -> Self {
        let (mut game, mut notes) = (Game::new(seed, Scores::default()), Vec::new());
        let folder = DataFolder::find();
        let needed_folder = || folder.clone().context(NO_FOLDER);
        let score_file = needed_folder().map(ScoreFile).and_then(|file| {
            game.merge_scores(&file.share(None, &mut notes)?);
            Ok(file)
        });
        let saved_game = needed_folder().and_then(|it| SavedGame::open(it, &mut game, &mut notes));
        notes.extend(
            score_file.as_ref().err().map(|why| format!("high scores will not be saved: {why:#}")),
        );
        notes.extend(
            saved_game
                .as_ref()
                .err()
                .map(|why| format!("a game that is left will not be saved: {why:#}")),
        );
        let (score_file, saved_game) = (score_file.ok(), saved_game.ok());
        let mut cabinet = Self { score_file, saved_game, ..Self::of(game, folder) };
        notes.iter().for_each(|note| cabinet.warn(note));
        cabinet
    }

    pub(crate) fn with_stages(stages: &[Stage]) -> Self {
        Self::of(Game::with_stages(random_seed(), stages), DataFolder::find())
    }

    fn of(mut game: Game, folder: Option<DataFolder>) -> Self {
        game.set_muted(folder.as_ref().is_some_and(DataFolder::is_muted));
        game.set_endless_seed(seed_of_the_day());
        Self {
            status: game.status(),
            game,
            has_fixed_seed: false,
            folder,
            score_file: None,
            saved_game: None,
            recording: None,
            speaker: Speaker::open(),
            followers: Vec::new(),
        }
    }

    pub(crate) fn fix_seed(&mut self, seed: u64) {
        self.has_fixed_seed = true;
        self.game.set_seed(seed);
        self.game.set_endless_seed(seed);
    }

    pub(crate) fn follow(&mut self, stage: usize, follower: Follower) {
        self.followers.push((stage, follower, None));
    }

    pub(crate) fn record(&mut self, recording: Recording) {
        self.game.record();
        self.recording = Some(recording);
    }

    /// Saves all that there is. A game under way counts as far as it got, and waits for next time.
    pub(crate) fn close(mut self) -> Result<()> {
        self.keep_up();
        self.share_scores();
        if let Some(mut saved_game) = self.saved_game.take() {
            saved_game.save(&mut self.game);
            saved_game.writer.finish().unwrap_or_else(|error| self.warn(&format!("{error:#}")));
        }
        self.recording.map_or(Ok(()), |recording| recording.finish(&self.game))
    }

    fn warn(&mut self, note: &str) {
        warn(note);
        self.game.show_notice(note);
    }

    /// Saves this game's scores, and takes in those of any other.
    fn share_scores(&mut self) {
        let Some(file) = &self.score_file else { return };
        let (fresh, mut notes) = (self.game.take_new_scores(), Vec::new());
        match file.share(fresh.as_ref(), &mut notes) {
            Ok(all) => self.game.merge_scores(&all),
            Err(why) => notes.extend(fresh.map(|_| format!("high scores were not saved: {why:#}"))),
        }
        notes.iter().for_each(|note| self.warn(note));
    }

    /// Saves what has changed: whenever play stops, and now and then during it.
    fn keep_up(&mut self) {
        let now = self.game.status();
        let before = std::mem::replace(&mut self.status, now);
        let has_stopped =
            now.ticks < before.ticks || (now.screen != before.screen && now.screen != "playing");
        if has_stopped {
            self.share_scores();
        }
        if has_stopped || now.ticks / TICKS_BETWEEN_SAVES != before.ticks / TICKS_BETWEEN_SAVES {
            self.saved_game.iter_mut().for_each(|saved_game| saved_game.save(&mut self.game));
            self.recording.iter_mut().for_each(|recording| recording.save(&self.game));
        }
        let mut complaints = Vec::new();
        if now.is_muted != before.is_muted {
            let folder = self.folder.as_ref().context(NO_FOLDER);
            complaints.extend(folder.and_then(|it| it.set_muted(now.is_muted)).err());
            self.speaker.why_silent().into_iter().for_each(|why| self.game.show_notice(why));
        }
        complaints.extend(self.saved_game.as_mut().and_then(|it| it.writer.complaint()));
        complaints.extend(self.recording.as_mut().and_then(|it| it.complaint(&self.game)));
        complaints.iter().for_each(|error| self.warn(&format!("{error:#}")));
    }

    fn reload(&mut self) {
        let mut has_changed = false;
        for (index, follower, fault) in &mut self.followers {
            let Some(save) = follower.poll() else { continue };
            has_changed = true;
            *fault = save.as_ref().err().map(|why| format!("{}\n{why}", follower.name()));
            if let Ok(stage) = save {
                follower.script().into_iter().for_each(|script| script.warn_of_data(&stage));
                self.game.reload(*index, &stage);
            }
        }
        if has_changed {
            self.game.show_error(self.followers.iter().find_map(|(.., fault)| fault.clone()));
        }
    }
}

impl Scene for Cabinet {
    fn input(&mut self, input: Input) {
        // A window may be open for days.
        if !self.has_fixed_seed && matches!(input, Input::KeyDown(_) | Input::Press(_)) {
            self.game.set_endless_seed(seed_of_the_day());
        }
        self.game.input(input);
    }

    fn advance(&mut self, dt: f32) {
        self.reload();
        self.game.advance(dt);
        self.speaker.play(self.game.take_sounds());
        self.keep_up();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn uses_escape(&self) -> bool {
        true
    }

    fn is_steered(&self) -> bool {
        self.game.is_steered()
    }
}
