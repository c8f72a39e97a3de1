//! Point in solid, by the parity of the walls that a ray crosses on its way out of the solid's box.

use crate::bvh::Entry;
use crate::math::Aabb;
use crate::math::predicates::orientations;
use crate::math::vector::is_finite;
use crate::walls::id::{SolidId, WallId};
use crate::walls::query::Query;
use crate::walls::set::Walls;

impl Walls {
    /// The solid that a point is in, decided exactly. Of several, the one with the lowest id.
    ///
    /// A solid's outline is part of it, so there is no crack between two that touch. `None` also if
    /// the point is not finite.
    #[doc(alias = "contains_point", alias = "intersect_point", alias = "OverlapPoint")]
    #[inline]
    #[must_use]
    pub fn solid_at(&self, point: impl Into<[f32; 2]>) -> Option<SolidId> {
        self.query().solid_at(point)
    }

    /// The solid that a wall bounds. `None` for a bare line, or if there is no such wall.
    #[inline]
    #[must_use]
    pub fn solid_of(&self, wall: WallId) -> Option<SolidId> {
        self.settings.get(wall.index())?.solid()
    }

    /// A solid's walls. There are none if there is no such solid.
    pub fn solid_walls(&self, solid: SolidId) -> impl Iterator<Item = WallId> {
        self.solid(solid).into_iter().flat_map(|solid| solid.walls())
    }

    /// Every solid's id, in order, counting those switched off.
    pub fn solids(&self) -> impl Iterator<Item = SolidId> + Clone {
        self.solids.iter().flat_map(|solids| solids.table.ids()).map(SolidId::new)
    }

    fn encloses(&self, solid: Entry, point: [f32; 2]) -> bool {
        let (id, Aabb { min, max }) = (SolidId::new(solid.item()), solid.aabb());
        // Any way out gives the same parity, and the shortest crosses the fewest walls.
        let edge = |(axis, is_high): (usize, bool)| if is_high { max[axis] } else { min[axis] };
        let length = |way: (usize, bool)| (edge(way) - point[way.0]).abs();
        let shorter = |best, way| if length(way) < length(best) { way } else { best };
        let way @ (axis, is_high) = Aabb::SIDES.into_iter().fold(Aabb::SIDES[0], shorter);
        let (across, is_left_ahead, mut end) = (1 - axis, is_high == (axis == 0), point);
        end[axis] = edge(way);

        let (mut is_odd, mut is_on_outline) = (false, false);
        self.bvh.overlapping(Aabb::around([point, end]), solid.layers, |wall| {
            if self.solid_of(WallId::new(wall.item())) == Some(id) {
                let [a, b] = wall.diagonal;
                let [area] = orientations([[a, b, point]]);
                is_on_outline |= area == 0.0 && wall.aabb().contains(Aabb::point(point));
                // An end that is level with the ray counts as below it, for both of its walls.
                let [a_is_above, b_is_above] = [a, b].map(|end| end[across] > point[across]);
                is_odd ^= a_is_above != b_is_above && ((area > 0.0) == b_is_above) == is_left_ahead;
            }
        });
        is_odd || is_on_outline
    }
}

impl Query<'_> {
    /// [`Walls::solid_at`], among the solids on the layers considered.
    #[inline]
    #[must_use]
    pub fn solid_at(&self, point: impl Into<[f32; 2]>) -> Option<SolidId> {
        self.lowest_solid_at(point.into())
    }

    fn lowest_solid_at(&self, point: [f32; 2]) -> Option<SolidId> {
        let (solids, mut lowest) = (self.walls.solids.as_ref().filter(|_| is_finite(point))?, None);
        solids.bvh.overlapping(Aabb::point(point), self.layers, |solid| {
            if lowest.is_none_or(|id| solid.item() < id) && self.walls.encloses(solid, point) {
                lowest = Some(solid.item());
            }
        });
        lowest.map(SolidId::new)
    }
}
