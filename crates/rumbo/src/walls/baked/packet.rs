//! Looks up a packet of points in stages, so that their cache misses overlap.

use super::grid::{BakedGrid, Cell};
use super::page::{Items, PAGE_ITEMS, winner_among};
use crate::bvh::{Block, PACKET, Visit, Visits};
use crate::math::cache::Prefetch;
use crate::math::isa::Isa;
use crate::math::rank;
use crate::math::simd::{dispatch, mask32x16, prelude::*, u32x16};
use crate::walls::closest::{Closest, measure_each};
use crate::walls::measure::Winner;

/// The points that do not fit are left to the BVH.
const MOST_VISITS: usize = 12 * PACKET;

impl BakedGrid {
    /// [`look_up`](Self::look_up) for the first `len` points.
    pub(in crate::walls) fn look_up_each(
        &self,
        isa: Isa,
        points: &[[f32; 2]; PACKET],
        len: usize,
        layers: u32,
    ) -> [Winner; PACKET] {
        dispatch!(isa, simd => {
            let (mut cells, mut winners) = ([Cell::NONE; PACKET], [Winner::NONE; PACKET]);
            for (cell, &point) in cells[..len].iter_mut().zip(points) {
                *cell = self.fetch(point);
            }
            if let Items::Leaves(leaves) = &self.items {
                let best = self.closest_of_leaves(simd, leaves, points, &cells[..len]);
                for ((winner, &best), &point) in winners[..len].iter_mut().zip(&best).zip(points) {
                    *winner = self.if_sure(simd, winner_among(leaves, best, point), point, layers);
                }
            } else {
                for ((winner, &cell), &point) in winners[..len].iter_mut().zip(&cells).zip(points) {
                    *winner = self.if_sure(simd, self.winner(simd, point, cell), point, layers);
                }
            }
            winners
        })
    }

    /// One list of every cell's leaves has no branch on how many each has.
    #[inline(always)]
    fn closest_of_leaves<'a, S: Simd>(
        &self,
        simd: S,
        leaves: &'a [Block],
        points: &[[f32; 2]; PACKET],
        cells: &[Cell],
    ) -> [Closest<'a>; PACKET] {
        let (mut queue, mut len) = ([0; MOST_VISITS + PAGE_ITEMS], 0);
        for (query, cell) in cells.iter().enumerate() {
            let Some(page) = self.pages.get(cell.page).filter(|_| len <= MOST_VISITS) else {
                continue;
            };
            for (half, &items) in page.items.as_chunks().0.iter().enumerate() {
                let bits = (page.cells[cell.index] >> (16 * half)) as u16;
                let chosen = mask32x16::from_bitmask(simd, bits.into());
                Visit::write(u32x16::load_array(simd, items), chosen, query, &mut queue[len..]);
                len += bits.count_ones() as usize;
            }
        }
        let (visits, leaf) = (Visits(&queue[..len]), |leaf: u32| &leaves[leaf as usize]);
        visits.iter().for_each(|visit| leaf(visit.node()).prefetch());
        let mut best = [Closest::none_within(rank::NEVER); PACKET];
        measure_each(simd, visits.iter(), leaf, points, u32::MAX, &mut best);
        best
    }
}
