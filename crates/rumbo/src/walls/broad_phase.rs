//! Searches in two phases. In the broad one, SIMD culls what it safely can. In the narrow one, the
//! caller's exact scalar test sees the rest, best first.

use super::query::Query;
use super::wall::Wall;
use crate::bvh::{Block, LANE_BITS, Search, WIDTH};
use crate::math::simd::{dispatch, f32x8, i32x8, mask32x8, prelude::*};
use crate::math::{Aabb, Strip, rank};

/// As a new limit, ends the search.
pub(crate) const STOP: f32 = -1.0;

/// A query's shape, as the broad phase needs it.
///
/// A rank is never below zero, infinite or NaN, unless its lane is ruled out.
pub(crate) trait Cull {
    /// The boxes' ranks, and those that are ruled out. None may rank above a box inside it.
    fn rank_boxes<S: Simd>(&self, boxes: Aabb<f32x8<S>>) -> (f32x8<S>, mask32x8<S>);

    /// At most the rank of any wall in each strip, or infinity to rule it out.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn rank_strips<S: Simd>(&self, strips: &Strip<f32x8<S>>) -> f32x8<S> {
        f32x8::splat(strips.low.simd, 0.0)
    }

    /// Walls that are ruled out although their boxes may not be.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn misses<S: Simd>(&self, walls: [[f32x8<S>; 2]; 2]) -> mask32x8<S> {
        mask32x8::splat(walls[0][0].simd, false)
    }
}

/// A rank is a squared distance from the point.
pub(super) struct Around(pub(super) [f32; 2]);

impl Cull for Around {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn rank_boxes<S: Simd>(&self, boxes: Aabb<f32x8<S>>) -> (f32x8<S>, mask32x8<S>) {
        let squares = boxes.distance_squared(self.0);
        (squares, squares.simd_gt(f32::MAX))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn rank_strips<S: Simd>(&self, strips: &Strip<f32x8<S>>) -> f32x8<S> {
        strips.distance_squared(self.0)
    }
}

struct BroadPhase<'a, S, V, F> {
    simd: S,
    cull: &'a V,
    layers: u32,
    limit: i32,
    narrow_phase: F,
}

impl<S: Simd, V: Cull, F: FnMut(Wall, f32) -> Option<f32>> Search<'_, S>
    for BroadPhase<'_, S, V, F>
{
    #[cfg_attr(not(unoptimised), inline(always))]
    fn rank_children(&self, simd: S, boxes: &Block) -> i32x8<S> {
        let (ranks, missed) = self.cull.rank_boxes(boxes.load_aabbs(simd));
        rank::hide(missed | boxes.is_on_none_of(simd, self.layers), ranks.bitcast())
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn rank_strips(&self, strips: &Strip<f32x8<S>>) -> i32x8<S> {
        self.cull.rank_strips(strips).bitcast()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn cutoff(&self) -> i32x8<S> {
        i32x8::splat(self.simd, self.limit | LANE_BITS)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn visit(&mut self, simd: S, walls: &Block) {
        let ends @ [[left, y0], [right, y1]] = walls.load_diagonals(simd);
        let boxes = Aabb { min: [left, y0.min(y1)], max: [right, y0.max(y1)] };
        let (ranks, missed) = self.cull.rank_boxes(boxes);
        let missed = missed | self.cull.misses(ends) | walls.is_on_none_of(simd, self.layers);
        let mut ranks = rank::hide(missed, ranks.bitcast());
        // Best first, because the first exact answer usually rules out the others.
        while ranks.simd_le(self.limit).any_true() {
            let best = rank::least(ranks);
            let lane = ranks.simd_eq(best).to_bitmask().trailing_zeros() as usize % WIDTH;
            ranks = rank::hide(rank::lane_numbers(simd).simd_eq(lane as i32), ranks);
            let wall = Wall::in_leaf(walls.get(lane));
            if let Some(limit) = (self.narrow_phase)(wall, f32::from_bits(best[0] as u32)) {
                self.limit = self.limit.min(limit.to_bits() as i32);
            }
        }
    }
}

impl Query<'_> {
    /// Shows `narrow_phase` each wall that ranks at most `limit`, with its rank. It may give back a
    /// lower limit. The query's range plays no part.
    pub(crate) fn broad_phase(
        &self,
        cull: &impl Cull,
        limit: f32,
        narrow_phase: impl FnMut(Wall, f32) -> Option<f32>,
    ) {
        dispatch!(self.walls.isa, simd => self.broad_phase_on(simd, cull, limit, narrow_phase));
    }

    /// The same, for a caller that has already dispatched.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn broad_phase_on<S: Simd>(
        &self,
        simd: S,
        cull: &impl Cull,
        limit: f32,
        narrow_phase: impl FnMut(Wall, f32) -> Option<f32>,
    ) {
        let limit = (limit.to_bits() as i32).min(f32::MAX.to_bits() as i32);
        let mut search = BroadPhase { simd, cull, layers: self.layers, limit, narrow_phase };
        self.walls.bvh.traverse(simd, &mut search);
    }
}
