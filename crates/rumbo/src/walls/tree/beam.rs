//! The sieve for things that travel in a straight line. A rank is a distance along it.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::sift::Sieve;
use super::walk::Corners;

/// Covers the three roundings in a distance or a side, twice over.
const ROUNDING: f32 = 1.0 / (1 << 21) as f32;

/// A ray, or the band that a circle sweeps.
pub(in crate::walls) struct Beam {
    from: [f32; 2],
    direction: [f32; 2],
    radius: f32,
    axes: [Axis; 2],
}

/// How far along the beam a coordinate is passed: too early on the way in, too late on the way out.
#[derive(Clone, Copy)]
struct Axis {
    entry_origin: f32,
    entry_rate: f32,
    exit_origin: f32,
    exit_rate: f32,
}

impl Beam {
    /// A beam along `span`, whose `length` must be positive even if `span` is zero.
    #[inline(always)]
    pub(in crate::walls) fn new(from: [f32; 2], span: [f64; 2], length: f64, radius: f32) -> Self {
        let axis = |origin: f32, span: f64| {
            let rate = (length / span) as f32;
            let pad = if radius > 0.0 { radius + (radius + origin.abs()) * ROUNDING } else { 0.0 };
            Axis {
                entry_origin: origin + pad.copysign(rate),
                entry_rate: (rate * (1.0 - ROUNDING)).clamp(f32::MIN, f32::MAX),
                exit_origin: origin - pad.copysign(rate),
                exit_rate: rate * (1.0 + ROUNDING),
            }
        };
        let axes = [axis(from[0], span[0]), axis(from[1], span[1])];
        Self {
            from,
            direction: [(span[0] / length) as f32, (span[1] / length) as f32],
            radius,
            axes,
        }
    }

    /// The lanes where a point is surely clear of the beam, on the one side and on the other.
    #[inline(always)]
    fn clear_sides<S: Simd>(&self, [x, y]: [f32x8<S>; 2]) -> [mask32x8<S>; 2] {
        let (plus, minus) =
            ((y - self.from[1]) * self.direction[0], (x - self.from[0]) * self.direction[1]);
        let least = self.radius * (1.0 + ROUNDING) + f32::MIN_POSITIVE;
        let margin = (plus.abs() + minus.abs()) * ROUNDING + least;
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

impl Sieve for Beam {
    #[inline(always)]
    fn rank_boxes<S: Simd>(&self, [low, high]: Corners<S>) -> f32x8<S> {
        let [enter_x, leave_x] = self.axes[0].crossings(low[0], high[0]);
        let [enter_y, leave_y] = self.axes[1].crossings(low[1], high[1]);
        // The floor covers numbers too small to round in proportion.
        let enter = (enter_x.max(enter_y) - f32::MIN_POSITIVE).max(0.0);
        // Along a box's edge, leaving is 0 × ∞. As NaN compares false, that is no miss.
        let missed = leave_x.simd_lt(enter) | leave_y.simd_lt(enter);
        missed.select(f32x8::splat(enter.simd, f32::INFINITY), enter.abs().min(f32::MAX))
    }

    #[inline(always)]
    fn rank_walls<S: Simd>(&self, [first, last]: Corners<S>, ranks: f32x8<S>) -> f32x8<S> {
        let (first, last) = (self.clear_sides(first), self.clear_sides(last));
        let aside = (first[0] & last[0]) | (first[1] & last[1]);
        aside.select(f32x8::splat(ranks.simd, f32::INFINITY), ranks)
    }
}
