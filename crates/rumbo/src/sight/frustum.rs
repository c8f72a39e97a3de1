//! The sieve for a look that turns across a wedge. A rank is the least slope of a box, shifted.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use crate::bvh::traverse::Corners;
use crate::sight::wedge::Facing;
use crate::walls::broad_phase::Sieve;
use crate::walls::nearest::search::box_distances_squared;

/// Far more than the rounding of a slope between -1 and 1, or of a distance in proportion.
const ROUNDING: f32 = 1e-5;

/// Passes what is within `reach` of the eye, and not wholly before the slope `after`.
pub(crate) struct Fan {
    pub(crate) eye: [f32; 2],
    pub(crate) facing: Facing,
    pub(crate) after: f32,
    pub(crate) reach: f32,
}

impl Fan {
    /// The limit that lets through everything that starts before `slope`.
    pub(crate) fn limit(slope: f64) -> f32 {
        slope as f32 + (2.0 + ROUNDING)
    }
}

impl Sieve for Fan {
    #[inline(always)]
    fn rank_boxes<S: Simd>(&self, boxes: Corners<S>) -> (f32x8<S>, mask32x8<S>) {
        let ([low, high], [x, y]) = (boxes, self.eye);
        let a = self.facing.view([low[0] - x, low[1] - y]);
        let b = self.facing.view([high[0] - x, high[1] - y]);
        let (near, far) = (a[0].min(b[0]).max(0.0).abs(), a[0].max(b[0]));
        let (first, last) = (a[1].min(b[1]), a[1].max(b[1]));
        let least = first / first.simd_lt(0.0).select(near, far);
        let greatest = last / last.simd_gt(0.0).select(near, far);

        let reach_squared = self.reach * self.reach * (1.0 + ROUNDING) + f32::MIN_POSITIVE;
        let wanted = far.simd_gt(0.0)
            & greatest.simd_ge(self.after - ROUNDING)
            & box_distances_squared(self.eye, boxes).simd_le(reach_squared);
        (least.max(-1.0) + 2.0, !wanted)
    }
}
