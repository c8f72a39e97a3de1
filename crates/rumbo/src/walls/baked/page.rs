//! A page: the candidates of one small region, and which of them matter in each of its cells.
//!
//! It is fetched whole in one wait for memory, and then serves every query in its region.

use alloc::vec::Vec;
use core::array;

use crate::bvh::{Block, NEIGHBOURS, visits};
use crate::math::cache::Prefetch;
use crate::math::projection::Ends;
use crate::math::rank;
use crate::math::simd::{f32x4, f64x2, prelude::*};
use crate::walls::closest::{Closest, rank_walls};
use crate::walls::measure::{Distances4, Winner};
use crate::walls::wall::Wall;

/// A page is `1 << CELL_BITS` cells across.
pub(super) const CELL_BITS: u32 = 3;
pub(super) const CELLS: usize = 1 << (2 * CELL_BITS);
pub(super) const PAGE_ITEMS: usize = u32::BITS as usize;

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Page {
    /// For each cell, a bit for each item that can hold the nearest wall.
    pub(super) cells: [u32; CELLS],
    /// In order. Spare places repeat the last.
    pub(super) items: [u32; PAGE_ITEMS],
}

/// What a page's items are, and the walls as they were when baked.
#[derive(Clone)]
pub(super) enum Items {
    /// Walls' keys, and for each page a copy of their ends.
    Walls(Vec<PageEnds>),
    /// Numbers of these leaves. They take longer to measure, but far less memory.
    Leaves(Vec<Block>),
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct PageEnds(pub(super) [Ends; PAGE_ITEMS]);

impl Page {
    pub(super) fn new(items: &[u32]) -> Self {
        Self { cells: [0; CELLS], items: array::from_fn(|place| items[place.min(items.len() - 1)]) }
    }

    /// The nearest wall of a cell's leaves.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn best_of_leaves<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        cell: usize,
        leaves: &[Block],
    ) -> Winner {
        let (mut left, runs) = (self.cells[cell], leaves.as_chunks::<NEIGHBOURS>().0);
        while left != 0 {
            let leaf = self.items[take_lowest(&mut left)] as usize;
            runs.get(leaf / NEIGHBOURS).inspect(|run| run.prefetch());
        }
        let (mut left, mut best) = (self.cells[cell], Closest::none_within(rank::NEVER));
        while left != 0 {
            visits::count();
            let walls = &leaves[self.items[take_lowest(&mut left)] as usize];
            best.consider(walls, rank_walls(walls, simd, point, u32::MAX));
        }
        winner_among(leaves, best, point)
    }

    /// The nearest of a cell's walls. Its tag is its place, plus `first_tag`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn best_of_walls<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        cell: usize,
        ends: &PageEnds,
        first_tag: u32,
    ) -> Winner {
        let mut left = self.cells[cell];
        let mut best = ends.best_of_four(simd, point, &mut left, first_tag);
        while left != 0 {
            best = best.or_nearer(ends.best_of_four(simd, point, &mut left, first_tag));
        }
        best
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn wall(&self, ends: &PageEnds, place: usize) -> Wall {
        Wall { ends: ends.0[place], key: self.items[place] }
    }
}

impl PageEnds {
    /// Takes the lowest four bits from `left`. The first wall stands in for any that it lacks, and
    /// does no harm: unless it is a candidate, some candidate beats it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn best_of_four<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        left: &mut u32,
        first_tag: u32,
    ) -> Winner {
        visits::count();
        let (a, b) = (take_lowest(left), take_lowest(left));
        let (c, d) = (take_lowest(left), take_lowest(left));
        let places = (a | b << 8 | c << 16 | d << 24) as u32;
        let (a, b) = self.row(simd, a).interleave(self.row(simd, b));
        let (c, d) = self.row(simd, c).interleave(self.row(simd, d));
        let four = Distances4::measure(simd, point, [pairs(a, c), pairs(b, d)]);
        four.winner(|lane| first_tag + (places >> (8 * lane)) % 256)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn row<S: Simd>(&self, simd: S, place: usize) -> f32x4<S> {
        f32x4::from_slice(simd, self.0[place].as_flattened())
    }
}

impl Prefetch for Page {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn sample(&self) -> u32 {
        self.cells.sample() ^ self.items.sample()
    }
}

/// Its tag is its place among all the leaves' lanes.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn winner_among(leaves: &[Block], best: Closest<'_>, point: [f32; 2]) -> Winner {
    let Some(found) = best.found(point) else { return Winner::NONE };
    Winner::new(best.rank(), best.place_in(leaves) as u32, found.point)
}

/// Clears the lowest bit and gives its place, or zero if there is none.
#[cfg_attr(not(unoptimised), inline(always))]
fn take_lowest(bits: &mut u32) -> usize {
    let place = bits.trailing_zeros() % u32::BITS;
    *bits &= bits.wrapping_sub(1);
    place as usize
}

/// The first halves of two rows, and their second halves.
#[cfg_attr(not(unoptimised), inline(always))]
fn pairs<S: Simd>(top: f32x4<S>, bottom: f32x4<S>) -> [f32x4<S>; 2] {
    let (first, second) = top.bitcast::<f64x2<S>>().interleave(bottom.bitcast::<f64x2<S>>());
    [first.bitcast(), second.bitcast()]
}
