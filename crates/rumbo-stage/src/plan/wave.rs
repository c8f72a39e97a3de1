use std::ops::Range;

use super::{Formula, Window};
use crate::random::Time;

pub(crate) struct Wave {
    /// In order of entry. Each round takes the next `size` of them, and they wrap round.
    pub(crate) ships: Vec<u32>,
    pub(crate) size: usize,
    /// It may be infinity.
    pub(crate) rounds: f64,
    pub(crate) every: Option<Time>,
    pub(crate) group: usize,
    /// These take turns, a round each. With no path, ships appear on their slots.
    pub(crate) paths: Vec<usize>,
    pub(crate) mirrors: Vec<bool>,
    pub(crate) shift: [Formula; 2],
    pub(crate) pace: Formula,
    pub(crate) window: Window,
    pub(crate) delay: Time,
    pub(crate) gap: Time,
}

impl Wave {
    pub(crate) fn ships_of(&self, round: usize) -> &[u32] {
        let rounds_held = self.ships.len() / self.size.max(1);
        &self.ships[round % rounds_held.max(1) * self.size..][..self.size]
    }

    /// A ship that has gone may enter again, so the wave is not cleared until it has ended.
    pub(crate) fn reuses_ships(&self) -> bool {
        self.rounds * self.size as f64 > self.ships.len() as f64
    }
}

/// A ship whose slot is on another ship.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) carrier: usize,
    pub(crate) mount: Mount,
    pub(crate) path: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Mount {
    /// Ahead of the carrier, and to its right.
    Fixed([f32; 2]),
    /// This far back along the carrier's track.
    Behind(f32),
}

pub(crate) struct Carrier {
    pub(crate) ship: usize,
    /// Their ids.
    pub(crate) parts: Range<usize>,
    /// The distance to its farthest part.
    pub(crate) reach: f64,
    /// Its share of the points that record tracks, and the distance between them.
    pub(crate) track: Range<usize>,
    pub(crate) spacing: f32,
}
