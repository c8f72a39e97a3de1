use rumbo::Angle;

use super::fleet::Record;
use super::{Run, Ship};
use crate::Cap;

/// Something that happened in a tick. Its ship is as it was when that tick ended.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A ship entered the stage. Where a wave refills or is endless, one that has gone may return.
    #[non_exhaustive]
    Spawned {
        /// The ship.
        ship: Ship<'a>,
    },
    /// A ship came to rest on its slot, or appeared there to stay.
    #[non_exhaustive]
    Landed {
        /// The ship.
        ship: Ship<'a>,
    },
    /// A ship set off from its slot.
    #[non_exhaustive]
    LeftSlot {
        /// The ship.
        ship: Ship<'a>,
    },
    /// A ship came to an `emit` step.
    #[non_exhaustive]
    Emitted {
        /// The ship.
        ship: Ship<'a>,
        /// What the step emits, such as `"fire"`.
        name: &'a str,
        /// Where the ship was at that step, which may be partway through the tick.
        position: [f32; 2],
        /// Its course then. Fire along this: by the end of the tick it may have turned away, and
        /// just after an orbit begins its nose may still be coming round.
        heading: Angle,
    },
    /// A `wait_for` step ran out of time, with no signal.
    #[non_exhaustive]
    TimedOut {
        /// The ship.
        ship: Ship<'a>,
        /// The signal that never came.
        name: &'a str,
    },
    /// A ship's path ended away from its slot, or the ship that carried it went, and it is gone.
    #[non_exhaustive]
    LeftStage {
        /// The ship, which is no longer among [`Run::ships`].
        ship: Ship<'a>,
    },
    /// Every ship has entered, and has since died or left. This happens once.
    #[non_exhaustive]
    Cleared {},
    /// Shot patterns ran into a limit. Each limit is reported once in a tick.
    #[non_exhaustive]
    Capped {
        /// Which limit.
        cap: Cap,
    },
}

impl Record {
    pub(super) fn to_event(self, run: &Run) -> Event<'_> {
        let view = |index: u32| Ship::new(run, index as usize);
        let name = |word: u32| run.stage.0.words[word as usize].as_str();
        match self {
            Self::Spawned(ship) => Event::Spawned { ship: view(ship) },
            Self::Landed(ship) => Event::Landed { ship: view(ship) },
            Self::LeftSlot(ship) => Event::LeftSlot { ship: view(ship) },
            Self::Emitted { ship, word, position, heading } => {
                Event::Emitted { ship: view(ship), name: name(word), position, heading }
            }
            Self::TimedOut { ship, word } => Event::TimedOut { ship: view(ship), name: name(word) },
            Self::LeftStage(ship) => Event::LeftStage { ship: view(ship) },
            Self::Cleared => Event::Cleared {},
            Self::Capped(cap) => Event::Capped { cap },
        }
    }
}
