//! The slab test, which culls boxes against a ray or the band that a circle sweeps.
//!
//! A rank is a distance along the ray, measured on the axis that it runs most along. The search can
//! then start without waiting for a square root.

use crate::math::simd::{f32x8, mask32x8, prelude::*};
use crate::math::{Aabb, Strip};
use crate::walls::broad_phase::Cull;

/// Covers the five roundings in a distance or a side, with room to spare.
const ROUNDING: f32 = 1.0 / (1 << 21) as f32;

/// A ray with a radius, made ready for the test.
pub(crate) struct Slabs {
    from: [f32; 2],
    direction: [f32; 2],
    /// The radius, in the measure of `direction`, and rounded up.
    half_width: f32,
    /// The distance that one rank stands for.
    stretch: f32,
    axes: [Axis; 2],
}

/// Turns a slab's edge into a distance along the ray. Entries round down, and exits round up.
#[derive(Clone, Copy)]
struct Axis {
    entry_origin: f32,
    entry_rate: f32,
    exit_origin: f32,
    exit_rate: f32,
}

impl Slabs {
    /// For a ray along `span`, which has that `length`.
    #[inline(always)]
    pub(crate) fn new(from: [f32; 2], span: [f64; 2], length: f64, radius: f32) -> Self {
        let [width, height] = [span[0].abs(), span[1].abs()];
        let longer = if width > height { width } else { height } + f64::MIN_POSITIVE;
        let axis = |origin: f32, span: f64| {
            let pad = if radius > 0.0 { radius + (radius + origin.abs()) * ROUNDING } else { 0.0 };
            let pad = pad.copysign(span as f32);
            let rate = (longer / span) as f32;
            // At a finite rate, a coordinate equal to the origin's is entered at zero, not at NaN.
            let entry_rate = rate.abs() * (1.0 - ROUNDING);
            let entry_rate = if entry_rate < f32::MAX { entry_rate } else { f32::MAX };
            Axis {
                entry_origin: origin + pad,
                entry_rate: entry_rate.copysign(rate),
                exit_origin: origin - pad,
                exit_rate: rate * (1.0 + ROUNDING),
            }
        };
        let stretch = ((length + f64::MIN_POSITIVE) / longer) as f32;
        Self {
            from,
            direction: [(span[0] / longer) as f32, (span[1] / longer) as f32],
            half_width: radius * stretch * (1.0 + ROUNDING) + f32::MIN_POSITIVE,
            stretch,
            axes: [axis(from[0], span[0]), axis(from[1], span[1])],
        }
    }

    /// Nothing of this rank is nearer.
    #[inline(always)]
    pub(crate) fn least_distance(&self, rank: f32) -> f32 {
        rank * self.stretch
    }

    /// Past this rank, `least_distance` is over `distance`.
    #[inline(always)]
    pub(crate) fn limit(&self, distance: f32) -> f32 {
        let limit = distance * ((1.0 + ROUNDING) / self.stretch) + f32::MIN_POSITIVE;
        // The largest distance stands for all beyond it too.
        if distance < f32::MAX { limit } else { f32::MAX }
    }

    /// The lanes where a point is surely clear of the ray, on the one side and on the other.
    #[inline(always)]
    fn clear_sides<S: Simd>(&self, [x, y]: [f32x8<S>; 2]) -> [mask32x8<S>; 2] {
        let (plus, minus) =
            ((y - self.from[1]) * self.direction[0], (x - self.from[0]) * self.direction[1]);
        let margin = (plus.abs() + minus.abs()) * ROUNDING + self.half_width;
        [(plus - minus).simd_gt(margin), (minus - plus).simd_gt(margin)]
    }
}

impl Axis {
    #[inline(always)]
    fn crossings<S: Simd>(self, low: f32x8<S>, high: f32x8<S>) -> [f32x8<S>; 2] {
        // A branch here would be mispredicted for every other ray.
        let backward = f32x8::splat(low.simd, self.exit_rate).simd_lt(0.0);
        let (first, last) = (backward.select(high, low), backward.select(low, high));
        [(first - self.entry_origin) * self.entry_rate, (last - self.exit_origin) * self.exit_rate]
    }
}

impl Cull for Slabs {
    #[inline(always)]
    fn rank_boxes<S: Simd>(&self, Aabb { min, max }: Aabb<f32x8<S>>) -> (f32x8<S>, mask32x8<S>) {
        let [enter_x, leave_x] = self.axes[0].crossings(min[0], max[0]);
        let [enter_y, leave_y] = self.axes[1].crossings(min[1], max[1]);
        // The floor covers numbers too small to round in proportion.
        let enter = (enter_x.max(enter_y) - f32::MIN_POSITIVE).max(0.0);
        // Along a box's edge, leaving is 0 × ∞. As NaN compares false, that is no miss.
        (enter.min(f32::MAX), leave_x.simd_lt(enter) | leave_y.simd_lt(enter))
    }

    #[inline(always)]
    fn rank_strips<S: Simd>(&self, strips: &Strip<f32x8<S>>) -> f32x8<S> {
        strips.steps_from(self.from, self.half_width, self.direction)
    }

    #[inline(always)]
    fn misses<S: Simd>(&self, [first, last]: [[f32x8<S>; 2]; 2]) -> mask32x8<S> {
        let (first, last) = (self.clear_sides(first), self.clear_sides(last));
        (first[0] & last[0]) | (first[1] & last[1])
    }
}
