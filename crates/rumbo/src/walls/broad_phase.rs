//! Searches in two stages: SIMD rules out what it safely can, and exact scalar code sees the rest.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use crate::bvh::Tree;
use crate::bvh::block::{Block, Entry, WIDTH};
use crate::bvh::traverse as walk;
use crate::bvh::traverse::{Corners, LANE_BITS, Search};
use crate::math::aabb::Rect;
use crate::math::projection::Ends;

/// As a new limit, ends the search.
pub(crate) const STOP: f32 = -1.0;

/// The SIMD stage. A rank is never below zero, infinite or NaN, unless its lane is ruled out.
pub(crate) trait Sieve {
    /// The boxes' ranks, and those that are ruled out. None may rank above a box inside it.
    fn rank_boxes<S: Simd>(&self, boxes: Corners<S>) -> (f32x8<S>, mask32x8<S>);

    /// Walls that are ruled out although their boxes may not be.
    #[inline(always)]
    fn misses<S: Simd>(&self, walls: Corners<S>) -> mask32x8<S> {
        mask32x8::splat(walls[0][0].simd, false)
    }
}

struct Sift<'a, S, V, F> {
    simd: S,
    sieve: &'a V,
    layers: u32,
    limit: i32,
    examine: F,
}

impl<S: Simd, V: Sieve, F: FnMut(Entry, f32) -> Option<f32>> Search<'_, S> for Sift<'_, S, V, F> {
    #[inline(always)]
    fn rank_boxes(&self, simd: S, boxes: &Block) -> i32x8<S> {
        let (ranks, missed) = self.sieve.rank_boxes(boxes.load(simd));
        walk::hide(missed | boxes.is_on_none_of(simd, self.layers), ranks.bitcast())
    }

    #[inline(always)]
    fn cutoff(&self) -> i32x8<S> {
        i32x8::splat(self.simd, self.limit | LANE_BITS)
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, walls: &Block) {
        let ends @ [[left, y0], [right, y1]] = walls.load(simd);
        let (ranks, missed) = self.sieve.rank_boxes([[left, y0.min(y1)], [right, y0.max(y1)]]);
        let missed = missed | self.sieve.misses(ends) | walls.is_on_none_of(simd, self.layers);
        let mut ranks = walk::hide(missed, ranks.bitcast());
        // Best first, because the first exact answer usually rules out the others.
        while ranks.simd_le(self.limit).any_true() {
            let best = walk::least(ranks);
            let lane = ranks.simd_eq(best).to_bitmask().trailing_zeros() as usize % WIDTH;
            ranks = walk::hide(walk::lane_numbers(simd).simd_eq(lane as i32), ranks);
            if let Some(limit) = (self.examine)(walls.get(lane), f32::from_bits(best[0] as u32)) {
                self.limit = self.limit.min(limit.to_bits() as i32);
            }
        }
    }
}

impl Tree {
    /// Whether the box round a line meets none of the root's. It is known long before a `Beam` is
    /// ready, which halves the cost of a ray through empty space.
    #[inline(always)]
    pub(crate) fn is_far_from<S: Simd>(&self, simd: S, line: Ends) -> bool {
        let Some(halves) = self.branches.blocks.as_chunks::<2>().0.get(self.root as usize) else {
            return false;
        };
        let (Rect { min, max }, mut is_far) =
            (Rect::around(line), mask32x8::splat(simd, self.height > 0));
        for boxes in halves {
            let [low, high] = boxes.load(simd);
            let is_apart = low[0].simd_gt(max[0])
                | low[1].simd_gt(max[1])
                | high[0].simd_lt(min[0])
                | high[1].simd_lt(min[1]);
            is_far &= is_apart;
        }
        is_far.all_true()
    }

    /// Shows `examine` each wall that ranks at most `limit`, with its rank. It may lower the limit.
    #[inline(always)]
    pub(crate) fn sift<S: Simd>(
        &self,
        simd: S,
        sieve: &impl Sieve,
        layers: u32,
        limit: f32,
        examine: impl FnMut(Entry, f32) -> Option<f32>,
    ) {
        let limit = (limit.to_bits() as i32).min(f32::MAX.to_bits() as i32);
        self.walk(simd, &mut Sift { simd, sieve, layers, limit, examine });
    }
}
