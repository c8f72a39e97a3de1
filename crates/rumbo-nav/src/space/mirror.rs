//! A copy of the walls on some layers, and what has changed in them.

use alloc::vec::Vec;

use rumbo::{Revision, WallId, Walls};

use super::leg::{Disc, Wall};

/// A wall as it was and as it is.
pub(super) type Change = [Option<Wall>; 2];

#[derive(Clone, Debug)]
pub(super) struct Mirror {
    pub(super) layers: u32,
    revision: Option<Revision>,
    walls: Vec<Option<Wall>>,
    /// How many walls have each binary exponent in their largest coordinate.
    exponents: [u32; 64],
    pub(super) count: usize,
    pub(super) one_ways: usize,
}

/// Exponents are counted from this one.
const LEAST_EXPONENT: i32 = -30;

impl Mirror {
    pub(super) fn new(layers: u32) -> Self {
        Self {
            layers,
            revision: None,
            walls: Vec::new(),
            exponents: [0; 64],
            count: 0,
            one_ways: 0,
        }
    }

    pub(super) fn walls(&self) -> impl Iterator<Item = Wall> {
        self.walls.iter().flatten().copied()
    }

    pub(super) fn catch_up(&mut self, walls: &Walls) -> Vec<Change> {
        let ids = self.walls.len().max(walls.id_bound());
        self.walls.resize(ids, None);
        match self.revision.replace(walls.revision()).and_then(|old| walls.changes_since(old)) {
            Some(changed) => changed.filter_map(|id| self.copy(walls, id)).collect(),
            None => (0..ids).filter_map(|id| self.copy(walls, WallId::new(id))).collect(),
        }
    }

    fn copy(&mut self, walls: &Walls, id: WallId) -> Option<Change> {
        let counts =
            walls.is_enabled(id) && walls.layers(id).is_some_and(|on| on & self.layers != 0);
        let new = walls.ends(id).filter(|_| counts).map(|ends| Wall {
            // Adding zero gives -0 the bits of 0, so that equal corners sort together.
            ends: ends.map(|end| end.map(|value| value + 0.0)),
            is_one_way: walls.is_one_way(id),
        });
        let old = core::mem::replace(&mut self.walls[id.index()], new);
        (old != new).then(|| {
            old.inspect(|wall| self.tally(wall, -1));
            new.inspect(|wall| self.tally(wall, 1));
            [old, new]
        })
    }

    fn tally(&mut self, wall: &Wall, by: i32) {
        let largest = wall.ends.as_flattened().iter().fold(0.0, |most, it| it.abs().max(most));
        let exponent = libm::frexpf(largest).1.max(LEAST_EXPONENT);
        let tally = &mut self.exponents[(exponent - LEAST_EXPONENT) as usize];
        *tally = tally.wrapping_add_signed(by);
        self.count = self.count.wrapping_add_signed(by as isize);
        self.one_ways =
            self.one_ways.wrapping_add_signed(by as isize * isize::from(wall.is_one_way));
    }

    /// The disc that stands for `radius`, which is never under 4 ULPs of the level's coordinates.
    ///
    /// So even a point has a side of each wall that survives rounding, and a joint that is open only
    /// by rounding holds it. A few walls far from the rest do not count.
    pub(super) fn disc(&self, radius: f32) -> Disc {
        const OUTLYING: usize = 6;
        let mut below = 0;
        let median = self.exponents.iter().position(|&tally| {
            below += tally as usize;
            2 * below > self.count
        });
        let usual = &self.exponents[..(median.unwrap_or(0) + OUTLYING).min(64)];
        let exponent = usual.iter().rposition(|&tally| tally > 0).unwrap_or(0);
        let least = libm::ldexp(1.0, exponent as i32 + LEAST_EXPONENT - 22);
        match f64::from(radius) {
            radius if radius > least => Disc { radius, most_slack: radius / 64.0 },
            _ => Disc { radius: least, most_slack: least / 4096.0 },
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.walls.capacity() * size_of::<Option<Wall>>()
    }
}
