//! What the editor's fields say the preview's player does.

use std::str::FromStr;

use rumbo_arcade::{Scenario, Signal, Waypoint};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Script {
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

    /// What is wrong with `moves`, and with `signals`.
    pub(crate) fn faults(&self) -> [Option<&'static str>; 2] {
        [
            words::<Waypoint>(&self.moves).find_map(Result::err),
            words::<Signal>(&self.signals).find_map(Result::err),
        ]
    }
}

fn words<T: FromStr>(text: &str) -> impl Iterator<Item = Result<T, T::Err>> {
    text.split_whitespace().map(str::parse)
}
