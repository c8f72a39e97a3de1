use rumbo::Angle;
use serde::{Deserialize, Serialize};

use crate::plan::{Path, Plan, Step};
use crate::{Cap, limits};

/// An event as a run keeps it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Record {
    Spawned(u32),
    Landed(u32),
    LeftSlot(u32),
    Emitted { ship: u32, word: u32, position: [f32; 2], heading: Angle },
    TimedOut { ship: u32, word: u32 },
    LeftStage(u32),
    Cleared,
    Capped(Cap),
}

impl Record {
    pub(crate) fn fits(self, plan: &Plan) -> bool {
        let is_ship = |ship: u32| (ship as usize) < plan.ships.len();
        match self {
            Self::Spawned(ship) | Self::Landed(ship) => is_ship(ship),
            Self::LeftSlot(ship) | Self::LeftStage(ship) => is_ship(ship),
            Self::Emitted { ship, word, .. } | Self::TimedOut { ship, word } => {
                is_ship(ship) && (word as usize) < plan.words.len()
            }
            Self::Cleared | Self::Capped(_) => true,
        }
    }
}

/// An upper bound, so that the list never grows.
pub(crate) fn most_in_a_tick(plan: &Plan) -> usize {
    let by_steps = plan.paths.iter().map(most_from_steps).max().unwrap_or(0);
    // A ship can also enter, land, set off and leave. A part can leave before it enters, too.
    plan.ships.len() * (by_steps + 4) + plan.parts.len() + 3
}

fn most_from_steps(path: &Path) -> usize {
    let reports = |step: &&Step| matches!(step, Step::Emit(_) | Step::Wait { signal: Some(_), .. });
    let lasts = |step: &Step| matches!(step, Step::Wait { time, signal: None } if time.low >= 1.0);
    let laps = match path.repeats {
        _ if !path.blocks.is_empty() => limits::STEPS_A_TICK,
        true if path.steps.iter().any(lasts) => 2,
        true => limits::STEPS_A_TICK,
        false => 1,
    };
    // The one more is a wait from an earlier tick, which times out in this one.
    (path.steps.iter().filter(reports).count() * laps).min(limits::STEPS_A_TICK + 1)
}
