//! What a window or a web page asks of the game, beyond what it asks of any scene.

use std::mem::{replace, take};
use std::rc::Rc;

use rumbo_stage::{Stage, StageError, Vocabulary};

use super::attempt::{Attempt, State};
use super::attract::Attract;
use super::controls::Controls;
use super::look::{self, Layout};
use super::menu::Page;
use super::replay::Recorder;
use super::rules::Mode;
use super::rules::beam::SIGNAL;
use super::rules::combat::BARE;
use super::rules::mission::Mission;
use super::rules::weapons::WEAPONS;
use super::{FileError, Game, Replay, Scores, Screen, Sound, missions};

macro_rules! campaign {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../campaign/", $name, ".toml"))),*]
    };
}

const CAMPAIGN: &[&str] = &campaign![
    "1-carousel",
    "2-rank-and-file",
    "3-swarm",
    "4-fireflies",
    "5-snare",
    "6-serpent",
    "7-whirlpool",
    "8-stampede",
    "9-lanterns",
    "10-orrery",
    "11-storm",
    "12-matriarch"
];

/// How things stand. Outside a game, the numbers are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// `title`, `playing`, `paused`, `scores` or `over`.
    pub screen: &'static str,
    /// Of this game.
    pub score: u64,
    /// Counting the ship in play.
    pub lives: u32,
    /// From 1.
    pub stage: usize,
    /// In the game's own pixels.
    pub player_x: f32,
    /// Of this game.
    pub ticks: u64,
    /// Whether this game is an endless one, whose stage is its rank.
    pub is_endless: bool,
    /// Of this game among the high scores, from 1, once it has been entered there.
    pub place: Option<usize>,
    /// Whether the player has turned the sound off.
    pub is_muted: bool,
}

/// What a host should do with the game that it keeps for the next sitting.
#[derive(Clone, Debug, PartialEq)]
pub enum Save {
    /// Keep this text in its place. It is also a replay.
    Keep(String),
    /// That game is over.
    Drop,
}

impl Game {
    /// The campaign's shape, in the game's own pixels. It is sharpest at a whole multiple of this.
    pub const SIZE: [u16; 2] = [224, look::SCREEN_HEIGHT as u16];

    /// The campaign, at its title screen.
    pub fn new(seed: u64, scores: Scores) -> Self {
        Self { scores: Some(scores), ..Self::with_stages(seed, &[]) }
    }

    /// A game of these stages, which keeps no high scores. With none, it is the campaign's.
    pub fn with_stages(seed: u64, stages: &[Stage]) -> Self {
        Self {
            missions: missions(stages),
            seed,
            endless_seed: seed,
            ids: fastrand::Rng::with_seed(!seed),
            screen: Screen::Attract(Box::new(Attract::new())),
            board: None,
            controls: Controls::default(),
            fingers: Vec::new(),
            scores: None,
            has_new_scores: false,
            saved: None,
            recorder: None,
            sounds: Vec::new(),
            is_muted: false,
            is_touched: false,
            notice: None,
            error: None,
            layout: Layout::new(Self::SIZE.map(f32::from), 1.0, Self::SIZE[0].into()),
        }
    }

    /// The stages of the campaign.
    pub fn campaign() -> Vec<Stage> {
        CAMPAIGN.iter().map(|text| Stage::parse(text).expect("a test plays them all")).collect()
    }

    /// Fewer than 256 colours that cover what it draws.
    pub fn palette() -> Vec<[u8; 3]> {
        look::palette()
    }

    /// Why the game cannot use a stage's `data` table, and so would play without it.
    pub fn fault_in_data(stage: &Stage) -> Option<StageError> {
        Mission::new(stage).fault
    }

    /// The names that it knows. A stage may be meant for another game, so of what that emits and
    /// waits for, only near misses count.
    pub fn vocabulary() -> Vocabulary {
        let names = Vocabulary::new()
            .emits(WEAPONS.map(|(name, _)| name))
            .signals([SIGNAL, BARE])
            .only_near_misses();
        let by_kind =
            ["boss", "turrets", "health", "points", "radius", "looks", "armour", "phases"];
        by_kind
            .into_iter()
            .fold(names, Vocabulary::kinds_in_data)
            .names_in_data("looks", look::picture_names())
    }

    /// Swaps the stage at `index`, if there is one. A game under way gives way to a new one, which
    /// begins at that stage.
    pub fn reload(&mut self, index: usize, stage: &Stage) {
        let Some(mission) = self.missions.get_mut(index) else { return };
        *mission = Rc::new(Mission::new(stage));
        match self.state() {
            Some(state @ (State::Running(_) | State::Paused)) => {
                self.start(Mode::Campaign, index, state);
            }
            _ => self.give_up(),
        }
    }

    /// Returns to the title. The score of a game under way counts.
    pub fn give_up(&mut self) {
        self.conclude();
        (self.screen, self.board) = (Screen::Attract(Box::new(Attract::new())), None);
    }

    /// Decides the draws of the campaigns that follow, in place of the seed that it was made with.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Decides the endless games that follow. The seed of the day is its date, such as 20261231.
    pub fn set_endless_seed(&mut self, seed: u64) {
        self.endless_seed = seed;
    }

    /// What to keep of the game under way, if that has changed since the last call. A designer's
    /// stages are not kept.
    pub fn take_save(&mut self) -> Option<Save> {
        self.scores.as_ref()?;
        let mark = self.unfinished().map(Attempt::mark);
        let has_changed = replace(&mut self.saved, mark) != mark;
        has_changed
            .then(|| self.unfinished().and_then(Attempt::to_text).map_or(Save::Drop, Save::Keep))
    }

    /// Goes back to a game that was [kept](Save::Keep), paused.
    ///
    /// # Errors
    ///
    /// If the text is damaged, or from a later rumbo. Nothing has then changed.
    pub fn resume(&mut self, text: &str) -> Result<(), FileError> {
        let attempt = Attempt::parse(text)?;
        self.give_up();
        if let Some(recorder) = &mut self.recorder {
            recorder.catch_up(&attempt.session.world, &attempt.commands);
        }
        self.saved = Some(attempt.mark());
        self.screen = Screen::Play(Box::new(attempt));
        Ok(())
    }

    /// Turns the sound off or on, as the player can.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    /// Gives hints for a touch screen, until it is played by keys.
    pub fn expect_touch(&mut self) {
        self.is_touched = true;
    }

    /// Shows a message for a few seconds.
    pub fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), 6.0));
    }

    /// Shows a message until it is replaced. `None` takes it away.
    pub fn show_error(&mut self, text: Option<String>) {
        self.error = text;
    }

    /// The sounds that have begun since the last call, each once.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let sounds = take(&mut self.sounds);
        if self.is_muted { Vec::new() } else { sounds }
    }

    /// Takes in high scores that were made elsewhere.
    pub fn merge_scores(&mut self, others: &Scores) {
        self.scores.iter_mut().for_each(|scores| scores.merge(others));
    }

    /// The high scores, if they have gained since the last call. A game under way counts as far as
    /// it has got.
    pub fn take_new_scores(&mut self) -> Option<Scores> {
        self.post_score();
        take(&mut self.has_new_scores).then(|| self.scores.clone())?
    }

    /// Records the game under way from its start, and every later one.
    pub fn record(&mut self) {
        let mut recorder = Recorder::default();
        if let Some(attempt) = self.unfinished() {
            recorder.catch_up(&attempt.session.world, &attempt.commands);
        }
        self.recorder.get_or_insert(recorder);
    }

    /// All that has been recorded, up to this tick.
    pub fn replay(&self) -> Replay {
        let world = self.attempt().map(|attempt| &attempt.session.world);
        self.recorder.as_ref().map(|recorder| recorder.replay(world)).unwrap_or_default()
    }

    /// Whether recording has stopped at one of a replay's limits.
    pub fn is_replay_full(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.is_full)
    }

    /// How things stand.
    pub fn status(&self) -> Status {
        let screen = match self.page() {
            Page::Title | Page::Demo => "title",
            Page::Play => "playing",
            Page::Pause => "paused",
            Page::Scores => "scores",
            Page::Over => "over",
        };
        let status = Status { screen, is_muted: self.is_muted, ..Status::default() };
        let Some(attempt) = self.attempt() else { return status };
        let world = &attempt.session.world;
        Status {
            score: world.score,
            lives: world.player.lives,
            stage: world.stage + 1,
            player_x: world.player.track.now[0],
            ticks: attempt.commands.len() as u64,
            is_endless: attempt.mode() == Mode::Endless,
            place: self.scores.as_ref().and_then(|scores| scores.place_of(attempt.entry())),
            ..status
        }
    }

    fn unfinished(&self) -> Option<&Attempt> {
        self.attempt().filter(|attempt| !attempt.session.world.is_over())
    }
}
