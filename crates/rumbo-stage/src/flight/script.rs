use serde::{Deserialize, Serialize};

use crate::limits;
use crate::plan::{Formula, Point, Variable};
use crate::random::Rng;

/// What a flight remembers beyond its step. Format 1 needs none of it, so it is kept apart.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Script {
    /// The ship's round, and its place in that round.
    pub(crate) round: u32,
    pub(crate) place: u32,
    pub(crate) pace: f64,
    pub(crate) shift: Point,
    /// What a `speed` step set, in units a tick, and the ticks that it gave for the change.
    pub(super) speed: Option<f64>,
    pub(super) ramp: f64,
    /// By depth, for each open block: the laps that are left, and the tick at which it breaks off.
    pub(super) blocks: [[f64; 2]; limits::PATH_DEPTH],
}

impl Script {
    pub(crate) const fn new(round: u32, place: u32) -> Self {
        let blocks = [[0.0; 2]; limits::PATH_DEPTH];
        Self { round, place, pace: 1.0, shift: [0.0; 2], speed: None, ramp: 0.0, blocks }
    }

    /// Within the limits, and 0 if it has no value.
    pub(crate) fn evaluate(&self, formula: &Formula, rank: f64, rng: &mut Rng) -> f64 {
        let number = formula.evaluate(&mut |variable| match variable {
            Variable::Round => self.round.into(),
            Variable::Ship => self.place.into(),
            Variable::Rank => rank,
            Variable::Random => rng.fraction(),
        });
        if number.is_nan() {
            0.0
        } else {
            number.clamp(*limits::SIGNED.start(), *limits::SIGNED.end())
        }
    }

    pub(crate) fn hash_words(&self) -> [u64; 4] {
        let laps = self.blocks.iter().fold(0.0, |sum, [laps, _]| sum + laps.min(1e9));
        [
            self.round.into(),
            self.pace.to_bits(),
            self.speed.unwrap_or(0.0).to_bits(),
            laps.to_bits(),
        ]
    }
}
