//! The game, its sounds and its scores.

use js_sys::{Float32Array, Uint8ClampedArray};
use rumbo_arcade::{Game, Scores, Sound};
use rumbo_stage::Stage;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::display::Display;
use crate::{Frame, Outcome};

/// Which game to play.
#[derive(Deserialize, Tsify)]
pub struct GameOptions {
    /// A stage's text, to play in place of the campaign.
    #[tsify(optional)]
    stage: Option<String>,
    #[tsify(optional)]
    scores: Option<String>,
    seed: u32,
    touch: bool,
}

/// How things stand after a frame.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameNews {
    #[tsify(type = r#""title" | "playing" | "paused" | "over""#)]
    screen: &'static str,
    score: f64,
    lives: u32,
    stage: usize,
    player_x: f32,
    /// Those that begin now, as places in `sounds()`.
    sounds: Vec<usize>,
    /// The table, if it has just changed.
    scores: Option<String>,
}

/// The game, with all its screens.
#[wasm_bindgen]
pub struct Arcade {
    game: Game,
    display: Display,
}

#[wasm_bindgen]
impl Arcade {
    /// Starts at the title.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<GameOptions>) -> Outcome<Self> {
        let GameOptions { stage, scores, seed, touch } = options.to_rust()?;
        let mut game = match stage {
            Some(text) => Game::with_stages(seed.into(), &[Stage::parse(&text)?]),
            None => Game::new(seed.into(), parse_scores(scores)?),
        };
        if touch {
            game.expect_touch();
        }
        Ok(Self { game, display: Display::default() })
    }

    /// Swaps in the stage's new text.
    pub fn reload(&mut self, options: Ts<GameOptions>) -> Outcome<()> {
        if let Some(text) = options.to_rust()?.stage {
            self.game.reload(0, &Stage::parse(&text)?);
        }
        Ok(())
    }

    /// Plays a frame.
    pub fn frame(&mut self, frame: Ts<Frame>, pixels: &Uint8ClampedArray) -> Outcome<Ts<GameNews>> {
        let game = &mut self.game;
        self.display.play(game, &frame, pixels)?;
        let status = game.status();
        let news = GameNews {
            screen: status.screen,
            score: status.score as f64,
            lives: status.lives,
            stage: status.stage,
            player_x: status.player_x,
            sounds: game.take_sounds().into_iter().map(|sound| sound as usize).collect(),
            scores: game.take_new_scores().map(|scores| scores.to_text()),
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
    fault: Option<ScoresFault>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ScoresFault {
    is_newer: bool,
    cause: String,
}

/// Joins new scores to the stored ones.
#[wasm_bindgen(js_name = mergeScores)]
pub fn merge_scores(stored: Option<String>, fresh: Option<String>) -> Outcome<Ts<Merged>> {
    let mut scores = parse_scores(fresh)?;
    let merged = stored.map(|text| Scores::parse(&text).map(|stored| scores.merge(&stored)));
    let fault = merged
        .and_then(Result::err)
        .map(|error| ScoresFault { is_newer: error.is_newer(), cause: error.to_string() });
    Ok(Merged { text: scores.to_text(), fault }.into_ts()?)
}

fn parse_scores(text: Option<String>) -> Outcome<Scores> {
    Ok(text.as_deref().map(Scores::parse).transpose()?.unwrap_or_default())
}
