//! Measures the walls of a leaf, and keeps the nearest so far.

use core::hint::select_unpredictable;

use crate::bvh::{Block, WIDTH};
#[cfg(not(unoptimised))]
use crate::bvh::{PACKET, Visit};
use crate::math::rank;
use crate::math::simd::{i32x4, prelude::*, u32x4};
use crate::walls::measure::{Distances4, Found};
use crate::walls::wall::Wall;

/// The best wall so far. It fits in two registers, which is worth a tenth of a small query.
#[derive(Clone, Copy)]
pub(super) struct Closest<'a> {
    /// Its rank, its key and its lane, so that one comparison also settles a tie.
    order: u64,
    block: &'a Block,
}

const NO_WALL: u32 = u32::MAX;

impl<'a> Closest<'a> {
    /// No wall yet, and none will do that ranks past `reach`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn none_within(reach: i32) -> Self {
        Self { order: (reach as u64) << 32 | u64::from(NO_WALL), block: &Block::EMPTY }
    }

    /// Takes in a block whose walls are in order of id. Gives its best rank, in every lane.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn consider<S: Simd>(
        &mut self,
        block: &'a Block,
        [low, high]: [i32x4<S>; 2],
    ) -> i32x4<S> {
        let best = rank::least_of_four(low.min(high));
        let lanes = low.simd_eq(best).to_bitmask() | high.simd_eq(best).to_bitmask() << 4;
        self.consider_lane(block, lanes.trailing_zeros() as usize % WIDTH, best[0]);
        best
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn consider_lane(&mut self, block: &'a Block, lane: usize, rank: i32) {
        let order = (rank as u64) << 32 | u64::from(block.keys[lane] * WIDTH as u32 + lane as u32);
        self.block = select_unpredictable(order < self.order, block, self.block);
        self.order = self.order.min(order);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn rank(self) -> i32 {
        (self.order >> 32) as i32
    }

    /// Its place among all the lanes of `blocks`, one of which holds it.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn place_in(self, blocks: &[Block]) -> usize {
        let bytes = core::ptr::from_ref(self.block).addr() - blocks.as_ptr().addr();
        bytes / size_of::<Block>() * WIDTH + self.order as usize % WIDTH
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn found(self, query: [f32; 2]) -> Option<Found> {
        let wall = Wall::in_leaf(self.block.get(self.order as usize % WIDTH));
        (self.order as u32 != NO_WALL).then(|| Found::new(query, wall, self.rank()))
    }
}

/// Shows each of a packet's points the leaves that it visits.
#[cfg(not(unoptimised))]
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn measure_each<'a, S: Simd>(
    simd: S,
    mut visits: impl ExactSizeIterator<Item = Visit>,
    leaf: impl Fn(u32) -> &'a Block,
    points: &[[f32; 2]; PACKET],
    layers: u32,
    best: &mut [Closest<'a>; PACKET],
) {
    // Two short loops overlap their turns better than one long one.
    let mut measured = [(Visit::NONE, [i32x4::splat(simd, 0); 2]); 16];
    while visits.len() > 0 {
        let len = visits.len().min(measured.len());
        for (measured, visit) in measured.iter_mut().zip(&mut visits) {
            crate::bvh::visits::count();
            *measured =
                (visit, rank_walls(leaf(visit.node()), simd, points[visit.query()], layers));
        }
        for &(visit, ranks) in &measured[..len] {
            best[visit.query()].consider(leaf(visit.node()), ranks);
        }
    }
}

/// The squared distances from `point` to each wall on `layers`, as ranks.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn rank_walls<S: Simd>(
    leaf: &Block,
    simd: S,
    point: [f32; 2],
    layers: u32,
) -> [i32x4<S>; 2] {
    [
        measure_half(leaf, simd, 0, point, layers).ranks,
        measure_half(leaf, simd, 1, point, layers).ranks,
    ]
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn measure_half<S: Simd>(
    leaf: &Block,
    simd: S,
    half: usize,
    point: [f32; 2],
    layers: u32,
) -> Distances4<S> {
    let [[x0, y0], [x1, y1]] = &leaf.diagonals;
    let first = [half_of(x0, half).simd_into(simd), half_of(y0, half).simd_into(simd)];
    let last = [half_of(x1, half).simd_into(simd), half_of(y1, half).simd_into(simd)];
    let four = Distances4::measure(simd, point, [first, last]);
    let shared = u32x4::load_array(simd, half_of(&leaf.layers, half)) & layers;
    Distances4 {
        ranks: shared.simd_eq(0).select(i32x4::splat(simd, rank::NEVER), four.ranks),
        ..four
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn half_of<T: Copy>(lanes: &[T; WIDTH], half: usize) -> [T; 4] {
    lanes.as_chunks().0[half]
}
