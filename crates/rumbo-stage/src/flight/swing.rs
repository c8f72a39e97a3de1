//! A nose that comes round to a new course, rather than snapping to it.

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

/// Half a turn takes this many seconds.
const HALF_TURN: f64 = 0.25;

/// How far a ship's nose lags its course. It closes by equal steps, so that it can coast.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Swing {
    /// In the steps of an angle.
    step: i32,
    pub(super) ticks_left: u16,
}

impl Swing {
    /// The first step is taken at once, so a corner that is small enough leaves no lag.
    pub(super) fn new(lag: Turn, tick_rate: f64) -> Self {
        let share = lag.abs().to_bits() as f64 / Turn::HALF.to_bits() as f64;
        let ticks = (share * HALF_TURN * tick_rate).ceil().max(1.0) as u16;
        Self { step: (lag.to_bits() / i64::from(ticks)) as i32, ticks_left: ticks - 1 }
    }

    pub(super) fn nose(self, course: Angle) -> Angle {
        course + Turn::from_bits(i64::from(self.step) * i64::from(self.ticks_left))
    }

    /// How far the nose gains on the course in the next tick.
    pub(super) fn rate(self) -> Turn {
        Turn::from_bits(if self.ticks_left > 0 { -i64::from(self.step) } else { 0 })
    }

    pub(super) fn pass(&mut self, ticks: u16) {
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
    }
}
