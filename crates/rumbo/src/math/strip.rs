//! The band between two parallel lines. It fits round slanted segments, which a box does not.

use super::Aabb;
use super::projection::Ends;
use super::simd::{f32x8, prelude::*};
use super::vector::{dot, narrow, offset, sub, unit, widen};

/// Covers the roundings in a dot product in `f32`, with room to spare.
const ROUNDING: f32 = 1.0 / (1 << 21) as f32;

/// The points whose dot product with `normal` is from `low` to `high`, or one such set in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Strip<F = f32> {
    /// A hair short of length one, or zero for a strip that holds everything.
    pub(crate) normal: [F; 2],
    pub(crate) low: F,
    pub(crate) high: F,
}

impl Strip {
    /// A normal for a strip that runs along a segment.
    pub(crate) fn normal_of([a, b]: Ends) -> [f32; 2] {
        let [x, y] = unit(sub(widen(b), widen(a))).unwrap_or_default();
        narrow(offset([0.0; 2], [-y, x], f64::from(1.0 - ROUNDING)))
    }

    /// Round some dot products with `normal`, of points in `aabb`. It allows for their rounding.
    pub(crate) fn around(normal: [f32; 2], heights: impl Iterator<Item = f64>, aabb: Aabb) -> Self {
        let extend = |[low, high]: [f64; 2], height: f64| [low.min(height), high.max(height)];
        let [low, high] = heights.fold([f64::MAX, f64::MIN], extend);
        let farthest = |axis: usize| aabb.min[axis].abs().max(aabb.max[axis].abs());
        let margin = (farthest(0) + farthest(1)) * ROUNDING + f32::MIN_POSITIVE;
        Self { normal, low: low as f32 - margin, high: high as f32 + margin }
    }

    /// Bounds on the dot product of `normal` with any point that is both in this and in `aabb`.
    pub(crate) fn heights(self, aabb: Aabb, normal: [f32; 2]) -> [f64; 2] {
        let (own, normal) = (widen(self.normal), widen(normal));
        // `normal` is so much of this strip's own, and a rest that runs along it.
        let share = dot(own, normal) / (dot(own, own) + f64::MIN_POSITIVE);
        let rest = offset(normal, own, -share);
        let ranges = [
            (share, self.low, self.high),
            (rest[0], aabb.min[0], aabb.max[0]),
            (rest[1], aabb.min[1], aabb.max[1]),
        ];
        ranges.into_iter().fold([0.0; 2], |[least, most], (factor, low, high)| {
            let (a, b) = (factor * f64::from(low), factor * f64::from(high));
            [least + a.min(b), most + a.max(b)]
        })
    }
}

impl<S: Simd> Strip<f32x8<S>> {
    /// At most how far `point` is outside each strip: positive below it, negative above, or zero.
    #[inline(always)]
    fn offset_from(&self, [x, y]: [f32; 2]) -> f32x8<S> {
        let height = self.normal[0] * x + self.normal[1] * y;
        let margin = (x.abs() + y.abs()) * ROUNDING;
        let (below, above) = (self.low - height - margin, height - self.high - margin);
        // Overflow gives NaN, which compares false.
        let zero = f32x8::splat(height.simd, 0.0);
        below.simd_gt(0.0).select(below, above.simd_gt(0.0).select(-above, zero))
    }

    /// At most the square of the distance from `point` to each strip.
    #[inline(always)]
    pub(crate) fn distance_squared(&self, point: [f32; 2]) -> f32x8<S> {
        let offset = self.offset_from(point);
        offset * offset
    }

    /// At most how many steps a circle takes to touch each strip, or infinity if it never does.
    /// Neither part of `step` is over one.
    #[inline(always)]
    pub(crate) fn steps_from(&self, centre: [f32; 2], radius: f32, step: [f32; 2]) -> f32x8<S> {
        let offset = self.offset_from(centre);
        let rise = self.normal[0] * step[0] + self.normal[1] * step[1];
        let closing = (offset.simd_gt(0.0).select(rise, -rise) + 2.0 * ROUNDING).max(0.0).abs();
        let gap = offset.abs() - radius;
        gap.simd_gt(0.0).select(gap / closing, f32x8::splat(gap.simd, 0.0))
    }
}
