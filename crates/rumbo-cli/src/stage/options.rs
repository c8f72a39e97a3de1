//! What `trace` and `preview` both ask for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rumbo_arcade::{Scenario, Signal, Waypoint};
use rumbo_stage::Stage;

use crate::text::warn;

#[derive(clap::Args)]
pub(crate) struct Playing {
    #[arg(help = help_for_stage())]
    pub(crate) stage: PathBuf,
    /// Decides every random draw
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Where the player starts [default: in the middle, near the edge that the enemy makes for]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    player: Option<[f32; 2]>,
    /// Be at this place at this time. The player goes straight from each to the next
    #[arg(long = "move", value_name = "SECONDS:X,Y")]
    moves: Vec<Waypoint>,
    /// Give a signal at this time, to every ship or to the one with that id
    #[arg(long = "signal", value_name = "SECONDS:NAME[@SHIP]")]
    signals: Vec<Signal>,
    /// The difficulty that formulas read, from 0 to 1
    #[arg(long, value_name = "R", default_value_t = 0.5, value_parser = rank)]
    rank: f64,
}

impl Playing {
    pub(crate) fn scenario(&self, stage: &Stage) -> Scenario {
        let player = self.player.unwrap_or_else(|| rumbo_arcade::stand_in_player(stage));
        let (moves, signals) = (self.moves.clone(), self.signals.clone());
        Scenario { seed: self.seed, rank: self.rank, player, moves, signals }
    }

    /// A signal that nobody hears does nothing, which would look like a fault in the stage.
    pub(crate) fn warn_of_unheard(&self, stage: &Stage) {
        let known = stage.signals().collect::<Vec<_>>();
        for Signal { name, ship, .. } in &self.signals {
            let cause = match ship.filter(|ship| ship.index() >= stage.ship_count()) {
                Some(ship) => format!("the stage has no ship {ship} to signal"),
                None if known.contains(&name.as_str()) => continue,
                None if known.is_empty() => format!("nothing waits for `{name}`, or any signal"),
                None => format!("nothing waits for `{name}`, only for `{}`", known.join("`, `")),
            };
            warn(&cause);
        }
    }
}

pub(crate) fn help_for_stage() -> String {
    let names: Vec<&str> = Stage::built_in_names().collect();
    format!("A stage file, `-` for standard input, or one of: {}", names.join(", "))
}

/// Has clap accept only a time within `bounds`.
pub(crate) fn seconds(bounds: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| bounds.contains(seconds));
        seconds
            .ok_or_else(|| format!("expected seconds from {} to {}", bounds.start(), bounds.end()))
    }
}

pub(crate) fn ticks(stage: &Stage, seconds: f64) -> u64 {
    (seconds * f64::from(stage.tick_rate())).round() as u64
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    rumbo_arcade::parse_point(text).ok_or("expected two numbers, such as 112,260")
}

fn rank(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rank| (0.0..=1.0).contains(rank))
        .ok_or("expected a number from 0 to 1")
}
