use crate::math::vector::{cross, dot, length, perpendicular, scale, sub, unit, widen};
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
pub(super) fn noise(wall: &Wall) -> f64 {
    let [[x0, y0], [x1, y1]] = wall.ends;
    f64::from((x1 - x0).abs() + (y1 - y0).abs()) / (1u64 << 47) as f64
}
