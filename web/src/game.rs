//! The game, its sounds, and what it keeps.

use js_sys::{Float32Array, Uint8ClampedArray};
use rumbo_arcade::{FileError, Game, Save, Scores, Sound, Status};
use rumbo_stage::Stage;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::display::Display;
use crate::{Frame, Outcome};

/// In ticks. A page can go without warning, so it is also saved whenever the score changes.
const SAVE_EVERY: u64 = 60;

/// Which game to play.
#[derive(Deserialize, Tsify)]
pub struct GameOptions {
    /// A stage's text, to play in place of the campaign.
    #[tsify(optional)]
    stage: Option<String>,
    #[tsify(optional)]
    scores: Option<String>,
    seed: u32,
    /// The seed of an endless game.
    day: u32,
    touch: bool,
    muted: bool,
}

/// How things stand after a frame.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameNews {
    #[tsify(type = r#""title" | "playing" | "paused" | "scores" | "over""#)]
    screen: &'static str,
    score: f64,
    lives: u32,
    stage: usize,
    player_x: f32,
    is_endless: bool,
    /// Among the high scores, from 1.
    place: Option<usize>,
    is_muted: bool,
    /// Those that begin now, as places in `sounds()`.
    sounds: Vec<usize>,
    /// The table, if it has just changed.
    scores: Option<String>,
    /// The game under way, if it is time to keep it. It is empty once that game is over.
    saved: Option<String>,
}

/// The game, with all its screens.
#[wasm_bindgen]
pub struct Arcade {
    game: Game,
    display: Display,
    /// As of the last frame.
    status: Status,
}

#[wasm_bindgen]
impl Arcade {
    /// Starts at the title.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<GameOptions>) -> Outcome<Self> {
        let GameOptions { stage, scores, seed, day, touch, muted } = options.to_rust()?;
        let mut game = match stage {
            Some(text) => Game::with_stages(seed.into(), &[Stage::parse(&text)?]),
            None => Game::new(seed.into(), parse_scores(scores)?),
        };
        if touch {
            game.expect_touch();
        }
        game.set_endless_seed(day.into());
        game.set_muted(muted);
        Ok(Self { status: game.status(), game, display: Display::default() })
    }

    /// Swaps in the stage's new text.
    pub fn reload(&mut self, options: Ts<GameOptions>) -> Outcome<()> {
        if let Some(text) = options.to_rust()?.stage {
            self.game.reload(0, &Stage::parse(&text)?);
        }
        Ok(())
    }

    /// Goes back to a game that was saved, or gives why not.
    pub fn resume(&mut self, saved: &str) -> Outcome<Option<Ts<FileFault>>> {
        Ok(self
            .game
            .resume(saved)
            .err()
            .map(|error| FileFault::from(error).into_ts())
            .transpose()?)
    }

    /// Takes in a table that other tabs have added to.
    #[wasm_bindgen(js_name = addScores)]
    pub fn add_scores(&mut self, text: &str) -> Outcome<()> {
        self.game.merge_scores(&Scores::parse(text)?);
        Ok(())
    }

    /// Sets the seed of later endless games.
    #[wasm_bindgen(js_name = setDay)]
    pub fn set_day(&mut self, day: u32) {
        self.game.set_endless_seed(day.into());
    }

    /// Plays a frame.
    pub fn frame(&mut self, frame: Ts<Frame>, pixels: &Uint8ClampedArray) -> Outcome<Ts<GameNews>> {
        let game = &mut self.game;
        self.display.play(game, &frame, pixels)?;
        let gist = |it: Status| (it.screen, it.score, it.lives, it.ticks / SAVE_EVERY);
        let is_due = gist(game.status()) != gist(self.status);
        let scores = is_due.then(|| game.take_new_scores()).flatten();
        let save = is_due.then(|| game.take_save()).flatten();
        self.status = game.status();
        let status = self.status;
        let news = GameNews {
            screen: status.screen,
            score: status.score as f64,
            lives: status.lives,
            stage: status.stage,
            player_x: status.player_x,
            is_endless: status.is_endless,
            place: status.place,
            is_muted: status.is_muted,
            sounds: game.take_sounds().into_iter().map(|sound| sound as usize).collect(),
            scores: scores.map(|scores| scores.to_text()),
            saved: save.map(|save| match save {
                Save::Keep(text) => text,
                Save::Drop => String::new(),
            }),
        };
        Ok(news.into_ts()?)
    }
}

/// The samples of each sound.
#[wasm_bindgen]
pub fn sounds() -> Vec<Float32Array> {
    Sound::ALL.iter().map(|sound| sound.samples().as_slice().into()).collect()
}

/// Samples a second.
#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> f64 {
    Sound::RATE.into()
}

/// Two tables of scores as one.
#[derive(Serialize, Tsify)]
pub struct Merged {
    text: String,
    /// Why the stored table had to be left out.
    fault: Option<FileFault>,
}

/// Why something stored cannot be used.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileFault {
    is_newer: bool,
    cause: String,
}

impl From<FileError> for FileFault {
    fn from(error: FileError) -> Self {
        Self { is_newer: error.is_newer(), cause: error.to_string() }
    }
}

/// Joins new scores to the stored ones.
#[wasm_bindgen(js_name = mergeScores)]
pub fn merge_scores(stored: Option<String>, fresh: Option<String>) -> Outcome<Ts<Merged>> {
    let mut scores = parse_scores(fresh)?;
    let merged = stored.map(|text| Scores::parse(&text).map(|stored| scores.merge(&stored)));
    let fault = merged.and_then(Result::err).map(FileFault::from);
    Ok(Merged { text: scores.to_text(), fault }.into_ts()?)
}

fn parse_scores(text: Option<String>) -> Outcome<Scores> {
    Ok(text.as_deref().map(Scores::parse).transpose()?.unwrap_or_default())
}
