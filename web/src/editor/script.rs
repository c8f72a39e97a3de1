//! What the editor's fields say the preview's player does.

use std::str::FromStr;

use rumbo_arcade::{Scenario, Signal, Waypoint};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Outcome;

/// What stands in for a game.
#[derive(Deserialize, Tsify)]
pub struct Script {
    rank: f64,
    /// Each is a list with spaces between, of what the command's flag takes.
    moves: String,
    signals: String,
}

impl Script {
    /// Words that cannot be read are left out, as one that is still being typed.
    pub(crate) fn applied_to(&self, old: &Scenario) -> Scenario {
        let (moves, signals) =
            (words(&self.moves).flatten().collect(), words(&self.signals).flatten().collect());
        Scenario { rank: self.rank, moves, signals, ..old.clone() }
    }
}

/// What is wrong with each field of a script.
#[derive(Serialize, Tsify)]
pub struct ScriptFaults {
    moves: Option<String>,
    signals: Option<String>,
}

/// Finds the first fault in each field.
#[wasm_bindgen(js_name = checkScript)]
pub fn check_script(script: Ts<Script>) -> Outcome<Ts<ScriptFaults>> {
    let Script { moves, signals, .. } = script.to_rust()?;
    let moves = words::<Waypoint>(&moves).find_map(Result::err).map(String::from);
    let signals = words::<Signal>(&signals).find_map(Result::err).map(String::from);
    Ok(ScriptFaults { moves, signals }.into_ts()?)
}

fn words<T: FromStr>(text: &str) -> impl Iterator<Item = Result<T, T::Err>> {
    text.split_whitespace().map(str::parse)
}
