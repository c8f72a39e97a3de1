//! Keeps the nearest wall of the leaves that it is shown.

use core::hint::select_unpredictable;

use fearless_simd::{i32x4, prelude::*, u32x4};

use crate::bvh::block::{Block, Entry, WIDTH};
use crate::bvh::traverse as walk;
use crate::math::projection;
use crate::walls::measure::Four;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Found {
    /// On no layer, since layers are no part of an answer.
    pub(crate) wall: Entry,
    pub(crate) distance_squared: f32,
    pub(crate) point: [f32; 2],
}

impl Found {
    /// Where this is inlined and the point goes unused, it costs nothing.
    #[inline(always)]
    pub(crate) fn new(query: [f32; 2], wall: Entry, rank: i32) -> Self {
        Self::at(projection::closest_point(query, wall.ends), wall, rank)
    }

    #[inline(always)]
    pub(crate) fn at(point: [f32; 2], wall: Entry, rank: i32) -> Self {
        Self {
            wall: Entry { layers: 0, ..wall },
            distance_squared: f32::from_bits(rank as u32),
            point,
        }
    }
}

/// The best wall so far. It fits in two registers, which is worth a tenth of a small query.
#[derive(Clone, Copy)]
pub(crate) struct Closest<'a> {
    /// Its rank, its item and its lane, so that one comparison also settles a tie.
    order: u64,
    block: &'a Block,
}

const NO_WALL: u32 = u32::MAX;

impl<'a> Closest<'a> {
    /// No wall yet, and none will do that ranks past `reach`.
    #[inline(always)]
    pub(crate) fn none_within(reach: i32) -> Self {
        Self { order: (reach as u64) << 32 | u64::from(NO_WALL), block: &Block::EMPTY }
    }

    /// Takes in a block whose walls are in order of id. Gives its best rank, in every lane.
    #[inline(always)]
    pub(crate) fn consider<S: Simd>(
        &mut self,
        block: &'a Block,
        [low, high]: [i32x4<S>; 2],
    ) -> i32x4<S> {
        let best = walk::least_of_four(low.min(high));
        let lanes = low.simd_eq(best).to_bitmask() | high.simd_eq(best).to_bitmask() << 4;
        let (lane, rank) = (lanes.trailing_zeros() as usize % WIDTH, best[0]);
        let order = (rank as u64) << 32 | u64::from(block.items[lane] * WIDTH as u32 + lane as u32);
        self.block = select_unpredictable(order < self.order, block, self.block);
        self.order = self.order.min(order);
        best
    }

    #[inline(always)]
    pub(crate) fn rank(self) -> i32 {
        (self.order >> 32) as i32
    }

    #[inline(always)]
    pub(crate) fn found(self, query: [f32; 2]) -> Option<Found> {
        let wall = self.block.get(self.order as usize % WIDTH);
        (self.order as u32 != NO_WALL).then(|| Found::new(query, wall, self.rank()))
    }
}

impl Block {
    /// The squared distances from `point` to each wall on `layers`, as ranks.
    #[inline(always)]
    pub(crate) fn rank_walls<S: Simd>(
        &self,
        simd: S,
        point: [f32; 2],
        layers: u32,
    ) -> [i32x4<S>; 2] {
        [
            self.measure_half(simd, 0, point, layers).ranks,
            self.measure_half(simd, 1, point, layers).ranks,
        ]
    }

    #[inline(always)]
    pub(crate) fn measure_half<S: Simd>(
        &self,
        simd: S,
        half: usize,
        point: [f32; 2],
        layers: u32,
    ) -> Four<S> {
        let [[x0, y0], [x1, y1]] = &self.ends;
        let first = [half_of(x0, half).simd_into(simd), half_of(y0, half).simd_into(simd)];
        let last = [half_of(x1, half).simd_into(simd), half_of(y1, half).simd_into(simd)];
        let four = Four::measure(simd, point, [first, last]);
        let shared = u32x4::load_array(simd, half_of(&self.layers, half)) & layers;
        Four {
            ranks: shared.simd_eq(0).select(i32x4::splat(simd, walk::NEVER), four.ranks),
            ..four
        }
    }
}

#[inline(always)]
fn half_of<T: Copy>(lanes: &[T; WIDTH], half: usize) -> [T; 4] {
    lanes.as_chunks().0[half]
}
