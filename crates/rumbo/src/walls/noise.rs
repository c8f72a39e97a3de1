//! How much farther than the best wall a box must be, to be skipped safely.
//!
//! Distances to boxes are worked in `f32`, and those to walls in `f64`. So a wall's rounded
//! distance can come out a little below that of its own box.

use crate::bvh::LANE_BITS;
use crate::math::Aabb;
use crate::math::projection::Ends;
use crate::math::vector::sqrt;

/// In ULPs of a squared distance. Rounding in `f32` takes 5 at most, and rounding in `f64` 32.
pub(super) const MARGIN: i32 = 48 + LANE_BITS;

/// A squared distance below which the error is absolute, and no margin in ULPs covers it.
#[derive(Clone, Copy, Default)]
pub(super) struct NoiseFloor(f32);

impl NoiseFloor {
    /// Raised as far as this wall needs.
    #[inline]
    pub(super) fn with(self, wall: Ends) -> Self {
        // `f64` misplaces a wall of length L by under 2^-49 L. From 2^-29 L away, that is within
        // `MARGIN`. The least normal number covers squares that underflow.
        let distance = Aabb::around(wall).half_perimeter() / (1 << 29) as f32;
        Self(self.0.max(distance * distance + f32::MIN_POSITIVE))
    }

    pub(super) fn distance(self) -> f64 {
        sqrt(self.0.into())
    }

    #[inline(always)]
    pub(super) fn rank(self) -> i32 {
        self.0.to_bits() as i32
    }

    /// The worst rank of a box that can hold a wall of this rank.
    #[inline(always)]
    pub(super) fn cutoff_for(self, rank: i32) -> i32 {
        rank.max(self.rank()) + MARGIN
    }
}
