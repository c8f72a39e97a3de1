//! The outline of many diamonds or hexagons together: each edge with no solid cell beyond it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lattice::{Lattice, Place};
use super::segments::Segments;
use crate::error::Result;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

pub(crate) struct PolygonUnion {
    lattice: Lattice,
    /// A bit for each cell, by row and then by column / 64.
    words: BTreeMap<(i64, i64), u64>,
}

impl PolygonUnion {
    pub(crate) fn new(lattice: Lattice) -> Self {
        Self { lattice, words: BTreeMap::new() }
    }

    /// Gives how many words it added.
    pub(crate) fn add(&mut self, row: i64, columns: Range<i64>) -> usize {
        let before = self.words.len();
        for word in columns.start >> 6..=(columns.end - 1) >> 6 {
            let [low, high] = [columns.start, columns.end].map(|it| (it - 64 * word).clamp(0, 64));
            *self.words.entry((row, word)).or_default() |= u64::MAX >> (64 - (high - low)) << low;
        }
        self.words.len() - before
    }

    /// The bits of 64 cells in a row, from this one on.
    fn bits_from(&self, [column, row]: Place) -> u64 {
        let word = |word| u128::from(self.words.get(&(row, word)).copied().unwrap_or(0));
        ((word((column >> 6) + 1) << 64 | word(column >> 6)) >> (column & 63)) as u64
    }

    /// Draws each straight run once, clockwise round the solid.
    pub(crate) fn outline(self, segments: &mut Segments) -> Result<()> {
        let (lattice, corners) = (self.lattice, self.lattice.corners());
        let sides = corners.len();
        let ends = |side: usize| [corners[side % sides], corners[(side + 1) % sides]];
        // The cell beyond a side is this one, turned half round about the side's middle.
        let beyond = |place, side| {
            let [a, b] = ends(side);
            lattice.place_near(lattice.offset(place) + a + b - lattice.size.to_vec2())
        };
        let is_solid = |place| self.bits_from(place) & 1 == 1;
        // Only a diamond's side can go straight on into its neighbour's.
        let goes_on_in =
            |place, side| sides == 4 && is_solid(place) && !is_solid(beyond(place, side));
        for (&(row, word), &cells) in &self.words {
            for side in 0..sides {
                // Staggered columns have their neighbours in different rows.
                let covered = |odd: i64| {
                    let [column, row] = beyond([64 * word + odd, row], side);
                    self.bits_from([column - odd, row]) & EVEN_COLUMNS << odd
                };
                let mut exposed = cells & !(covered(0) | covered(1));
                while exposed != 0 {
                    let first = [64 * word + i64::from(exposed.trailing_zeros()), row];
                    exposed &= exposed - 1;
                    segments.steps.spend(8)?;
                    if goes_on_in(beyond(first, side + sides - 1), side) {
                        continue;
                    }
                    let mut last = first;
                    while goes_on_in(beyond(last, side + 1), side) {
                        last = beyond(last, side + 1);
                        segments.steps.spend(8)?;
                    }
                    let [from, to] = ends(side);
                    let (from, to) = (lattice.offset(first) + from, lattice.offset(last) + to);
                    segments.line(lattice.origin + from, lattice.origin + to)?;
                }
            }
        }
        Ok(())
    }
}
