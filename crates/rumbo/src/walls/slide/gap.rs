use crate::math::projection::{self, Ends};
use crate::math::vector::{cross, dot, length, perpendicular, scale, sub, unit, widen};
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// How a point lies from a wall, in `f64` throughout.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) wall: Wall,
    pub(super) distance: f64,
    /// The unit vector from the wall to the point. On the wall it is as `Nearest::normal`.
    pub(super) normal: [f64; 2],
}

impl Gap {
    #[inline]
    pub(super) fn new(point: [f64; 2], wall: &Wall) -> Self {
        let [first, last] = wall.ends.map(widen);
        let (span, from_first) = (sub(last, first), sub(point, first));
        let (progress, length_squared) = (dot(from_first, span), dot(span, span));
        let outward = if progress <= 0.0 {
            from_first
        } else if progress >= length_squared {
            sub(point, last)
        } else {
            scale(perpendicular(span), cross(span, from_first) / length_squared)
        };
        let distance = length(outward);
        let normal = if distance > 0.0 {
            [outward[0] / distance, outward[1] / distance]
        } else {
            sideways(wall)
        };
        Self { wall: *wall, distance, normal }
    }

    /// Nearest first, and then by id.
    pub(super) fn is_before(&self, other: &Self) -> bool {
        (self.distance, self.wall.id()) < (other.distance, other.wall.id())
    }
}

/// The unit vector a quarter turn on from a wall's direction, or `[1, 0]` if it has none.
pub(super) fn sideways(wall: &Wall) -> [f64; 2] {
    let [start, end] = wall.given_ends().map(widen);
    unit(perpendicular(sub(end, start))).unwrap_or([1.0, 0.0])
}

/// More than `f64` can misplace a wall by. Only a very long one makes it matter.
#[inline]
pub(super) fn noise([[x0, y0], [x1, y1]]: Ends) -> f64 {
    f64::from((x1 - x0).abs() + (y1 - y0).abs()) / (1u64 << 47) as f64
}

/// Whether a wall is surely farther than `reach` from a point. It is quicker to know than its `Gap`.
#[inline]
pub(super) fn is_beyond(point: [f64; 2], reach: f64, wall: &Wall) -> bool {
    let ([a, b], reach) = (wall.ends.map(widen), reach * (1.0 + 1e-9) + 2.0 * noise(wall.ends));
    projection::distance_squared(point, a, b) > reach * reach
}

/// Whether a circle surely stays clear of a wall all the way, by more than rounding.
#[inline]
pub(super) fn is_missed(ends: Ends, from: [f32; 2], to: [f32; 2], radius: f32) -> bool {
    let ([a, b], [start, end]) = (ends.map(widen), [from, to].map(widen));
    let rounding = 8.0 * (tolerance(from, radius) + tolerance(to, radius));
    let reach = f64::from(radius + rounding) + 2.0 * noise(ends);
    // Between the ends of a move, the square dips by at most that of half its length.
    let least =
        reach * reach + dot(sub(end, start), sub(end, start)) / 4.0 + f64::from(f32::MIN_POSITIVE);
    (projection::distance_squared(start, a, b) > least)
        & (projection::distance_squared(end, a, b) > least)
}
