//! What is known of a group of circles, and the tests that can rule it out.

use crate::math::Aabb;
use crate::math::lanes::Real;
use crate::math::simd::{f32x8, f32x16, f64x8, mask32x16, prelude::*};
use crate::math::vector::{dot, length, sub, widen};

/// As a share of a length: more than the four roundings in a distance, or in a projection.
const ROUNDING: f32 = 1.0 / (1 << 21) as f32;
/// Below this a length's square underflows, and its error is no longer in proportion.
const TINY: f32 = 1e-18;

/// The box round some circles' centres, and their largest radius. One circle is such a group too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds<F = f32> {
    pub(crate) centres: Aabb<F>,
    pub(crate) radius: F,
}

impl Bounds {
    /// No circle in the group has a lower [`rim_distance`](Self::rim_distance). Every operation
    /// in that is monotonic, so this needs no margin, and can settle a tie.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn least_distance(self, point: [f32; 2]) -> f32 {
        let Aabb { min, max } = self.centres;
        let closest = [point[0].max(min[0]).min(max[0]), point[1].max(min[1]).min(max[1])];
        Self::rim_distance(point, closest, self.radius)
    }

    /// The distance that queries report: worked in `f64`, rounded once, and never infinite or -0.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn rim_distance(point: [f32; 2], centre: [f32; 2], radius: f32) -> f32 {
        let distance = (length(sub(widen(centre), widen(point))) - f64::from(radius)) as f32;
        (if distance < f32::MAX { distance } else { f32::MAX }) + 0.0
    }

    /// The same for eight circles, bit for bit.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn rim_distances<S: Simd>(
        point: [f32; 2],
        [xs, ys]: [f32x8<S>; 2],
        radii: f32x8<S>,
    ) -> f32x8<S> {
        let [x, y] = widen(point);
        let offset = [widen_lanes(xs) - x, widen_lanes(ys) - y];
        let (low, high) =
            ((offset[0] * offset[0] + offset[1] * offset[1]).sqrt() - widen_lanes(radii)).split();
        low.narrow(high).min(f32::MAX) + 0.0
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn widen_lanes<S: Simd>(values: f32x8<S>) -> f64x8<S> {
    values.combine(values).widen().0
}

/// At least how far a centre can be, if the rim is within `range`.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn reach<F: Real>(radius: F, range: f32) -> F {
    let range = radius.constant(range + range.abs() * ROUNDING + TINY);
    ((radius + range) * radius.constant(1.0 + ROUNDING)).greater(radius.constant(0.0))
}

impl<S: Simd> Bounds<f32x16<S>> {
    /// For each group, at most its [`least_distance`](Bounds::least_distance).
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn lower_bounds(self, point: [f32; 2]) -> f32x16<S> {
        let squares = self.gaps_squared(Aabb::point(point)).min(f32::MAX);
        (squares.sqrt() * (1.0 - ROUNDING) - TINY) - self.radius
    }

    /// The groups that may have a rim within `range` of the box `from`. It takes no square root.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn may_reach(self, from: Aabb, range: f32) -> mask32x16<S> {
        let reach = reach(self.radius, range);
        self.gaps_squared(from).simd_le(reach * reach)
    }

    /// As [`may_reach`](Self::may_reach), where each group is one circle and `from` is a point.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn circles_may_reach(self, from: [f32; 2], range: f32) -> mask32x16<S> {
        let reach = reach(self.radius, range);
        self.centres_squared(from).simd_le(reach * reach)
    }

    /// An interval that holds each group's shadow on the unit vector `axis` from `origin`, with its
    /// circles grown by `margin`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn project(self, origin: [f32; 2], axis: [f32; 2], margin: f32) -> [f32x16<S>; 2] {
        // At an eighth of the size no sum overflows, so no lane becomes NaN.
        const SHRINK: f32 = 0.125;
        let Aabb { min, max } = self.centres;
        let (left, right) =
            (min[0] * SHRINK - origin[0] * SHRINK, max[0] * SHRINK - origin[0] * SHRINK);
        let (top, bottom) =
            (min[1] * SHRINK - origin[1] * SHRINK, max[1] * SHRINK - origin[1] * SHRINK);
        let (xs, ys) = ([left * axis[0], right * axis[0]], [top * axis[1], bottom * axis[1]]);
        let radius = self.radius * SHRINK + margin * SHRINK;
        let size = right.max(-left) + bottom.max(-top) + radius;
        let pad = radius + (size * (4.0 * ROUNDING) + TINY);
        let (low, high) =
            (xs[0].min(xs[1]) + ys[0].min(ys[1]), xs[0].max(xs[1]) + ys[0].max(ys[1]));
        [(low - pad) * (1.0 / SHRINK), (high + pad) * (1.0 / SHRINK)]
    }

    /// From a point, where each group is one circle.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn centres_squared(self, [x, y]: [f32; 2]) -> f32x16<S> {
        let offset = [self.centres.min[0] - x, self.centres.min[1] - y];
        dot(offset, offset)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn gaps_squared(self, from: Aabb) -> f32x16<S> {
        let Aabb { min, max } = self.centres;
        let dx = (min[0] - from.max[0]).max(-max[0] + from.min[0]).max(0.0);
        let dy = (min[1] - from.max[1]).max(-max[1] + from.min[1]).max(0.0);
        dx * dx + dy * dy
    }
}
