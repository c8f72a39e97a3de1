//! Culls boxes against a wedge. A rank is a box's least slope plus 2, which keeps it positive.

use super::wedge::Facing;
use crate::math::simd::{f32x8, mask32x8, prelude::*};
use crate::math::{Aabb, Strip};
use crate::walls::Cull;

/// Far more than the rounding of a slope between -1 and 1, or of a distance in proportion.
const ROUNDING: f32 = 1e-5;

/// Keeps what is within `reach` of the eye, and not wholly before the slope `after`.
pub(super) struct Frustum {
    pub(super) eye: [f32; 2],
    pub(super) facing: Facing,
    pub(super) after: f32,
    pub(super) reach: f32,
}

impl Frustum {
    /// The limit that lets through everything that starts before `slope`.
    pub(super) fn limit(slope: f64) -> f32 {
        slope as f32 + (2.0 + ROUNDING)
    }

    #[inline(always)]
    fn reach_squared(&self) -> f32 {
        self.reach * self.reach * (1.0 + ROUNDING) + f32::MIN_POSITIVE
    }
}

impl Cull for Frustum {
    #[inline(always)]
    fn rank_boxes<S: Simd>(&self, boxes: Aabb<f32x8<S>>) -> (f32x8<S>, mask32x8<S>) {
        let (Aabb { min: low, max: high }, [x, y]) = (boxes, self.eye);
        let a = self.facing.view([low[0] - x, low[1] - y]);
        let b = self.facing.view([high[0] - x, high[1] - y]);
        let (near, far) = (a[0].min(b[0]).max(0.0).abs(), a[0].max(b[0]));
        let (first, last) = (a[1].min(b[1]), a[1].max(b[1]));
        let least = first / first.simd_lt(0.0).select(near, far);
        let greatest = last / last.simd_gt(0.0).select(near, far);

        let wanted = far.simd_gt(0.0)
            & greatest.simd_ge(self.after - ROUNDING)
            & boxes.distance_squared(self.eye).simd_le(self.reach_squared());
        (least.max(-1.0) + 2.0, !wanted)
    }

    #[inline(always)]
    fn rank_strips<S: Simd>(&self, strips: &Strip<f32x8<S>>) -> f32x8<S> {
        let is_far = strips.distance_squared(self.eye).simd_gt(self.reach_squared());
        let [never, first] = [f32::INFINITY, 0.0].map(|rank| f32x8::splat(strips.low.simd, rank));
        is_far.select(never, first)
    }
}
