//! How much farther than the best wall a box must be, to be skipped safely.
//!
//! Distances to boxes are worked in `f32`, and those to walls in `f64`. So a wall's rounded
//! distance can come out a little below that of its own box. `f64` misplaces a wall of length L by
//! under 2^-49 L. The BVH's boxes are [padded](crate::math::Aabb::padded), so a point outside one is
//! at least 2^-29 L from the wall, and there that error is a few ULPs.

use crate::bvh::LANE_BITS;

/// In ULPs of a squared distance. Rounding in `f32` takes 5 at most, and rounding in `f64` 32.
pub(super) const MARGIN: i32 = 48 + LANE_BITS;
/// Below this rank squares underflow, and no margin in ULPs covers their error.
pub(super) const FLOOR: i32 = f32::MIN_POSITIVE.to_bits() as i32;

/// The worst rank of a box that can hold a wall of this rank.
#[inline(always)]
pub(super) fn cutoff_for(rank: i32) -> i32 {
    rank.max(FLOOR) + MARGIN
}
