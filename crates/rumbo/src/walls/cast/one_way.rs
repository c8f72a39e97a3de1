//! Which rays and circles a one-way wall stops. Every query takes its rule from here.

use crate::math::predicates::orientations;
use crate::math::vector::{dot, narrow, sub, widen};
use crate::walls::query::Query;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// A circle that overlaps a one-way wall by more than this share of its radius is passing through.
const PASSING: f64 = 0.25;

impl Query<'_> {
    /// A vector of any length out of the side that blocks. `None` for a two-way wall.
    #[inline(always)]
    pub(in crate::walls) fn front(&self, wall: &Wall) -> Option<[f64; 2]> {
        (self.walls.has_one_way() && self.walls.is_one_way(wall.id())).then(|| {
            let [start, end] = wall.given_ends();
            let [x, y] = sub(widen(end), widen(start));
            [y, -x]
        })
    }

    /// Whether a wall stops rays that start at `point`, which is decided exactly.
    #[inline(always)]
    pub(crate) fn faces(&self, wall: &Wall, point: [f32; 2]) -> bool {
        self.front(wall).is_none() || {
            let [start, end] = wall.given_ends();
            orientations([[start, end, point]])[0] < 0.0
        }
    }

    /// Whether a wall stops a circle whose centre is `outward` of the nearest point, at any length.
    ///
    /// Before it moved, the centre was at `from`, and that `distance` from the wall.
    #[inline(always)]
    pub(in crate::walls) fn stops(
        &self,
        wall: &Wall,
        outward: [f64; 2],
        from: [f64; 2],
        distance: f64,
        radius: f64,
    ) -> bool {
        self.front(wall).is_none_or(|front| {
            let rounding = 4.0 * f64::from(tolerance(narrow(from), radius as f32));
            dot(front, outward) > 0.0 && radius - distance <= PASSING * radius + rounding
        })
    }
}
