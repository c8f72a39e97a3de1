//! Point in solid, by the parity of its walls on the way to a point that is known to be in or out.

use crate::bvh::Entry;
use crate::math::Aabb;
use crate::math::parity::is_crossed;
use crate::math::predicates::orientations;
use crate::math::vector::is_finite;
use crate::walls::id::{SolidId, WallId};
use crate::walls::query::Query;
use crate::walls::set::Walls;
use crate::walls::state::Shape;
use crate::walls::wall::Wall;

/// Up to this many, a solid's walls are quicker to scan than to pick out from other solids'.
const FEW_WALLS: usize = 16;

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
        let (id, aabb) = (SolidId::new(solid.item()), solid.aabb());
        let landmark = self.solid(id).ok().and_then(|solid| solid.landmark(point, aabb));
        let (known, mut is_inside) = landmark.unwrap_or_else(|| (just_outside(aabb, point), false));
        let mut is_on_outline = false;
        self.outline_in(id, Aabb::around([point, known]), |Wall { ends: [a, b], .. }| {
            is_inside ^= is_crossed([a, b], point, known);
            is_on_outline |= Aabb::around([a, b]).contains(Aabb::point(point))
                && orientations([[a, b, point]]) == [0.0];
        });
        is_inside || is_on_outline
    }

    /// Reports the walls of a solid that is switched on whose boxes touch `aabb`, in no set order.
    pub(super) fn outline_in(&self, id: SolidId, aabb: Aabb, mut report: impl FnMut(Wall)) {
        let Ok(solid) = self.solid(id) else { return };
        if matches!(&solid.shape, Shape::Loops { walls, .. } if walls.len() <= FEW_WALLS) {
            let walls = solid.walls().map(|wall| self.wall(wall));
            return walls.filter(|wall| Aabb::around(wall.ends).overlaps(aabb)).for_each(report);
        }
        self.bvh.overlapping(aabb, solid.settings.visible_layers(), |entry| {
            if self.solid_of(WallId::new(entry.item())) == Some(id) {
                report(Wall::in_leaf(entry));
            }
        });
    }
}

/// The nearest point outside a box, from one in it.
fn just_outside(Aabb { min, max }: Aabb, mut point: [f32; 2]) -> [f32; 2] {
    let ways = Aabb::SIDES.map(|(axis, is_high)| {
        (axis, if is_high { max[axis].next_up() } else { min[axis].next_down() })
    });
    let length = |(axis, edge): (usize, f32)| (edge - point[axis]).abs();
    let shorter = |best, way| if length(way) < length(best) { way } else { best };
    let (axis, edge) = ways.into_iter().fold(ways[0], shorter);
    point[axis] = edge;
    point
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
