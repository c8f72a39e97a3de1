//! Which of some `Circles` a view cone holds or sees.

use alloc::vec::Vec;

use super::cone::ViewCone;
use crate::Turn;
use crate::circles::{Bounds, Circle, CircleQuery, Circles, Neighbour, Probe, Scope};
use crate::math::simd::{f32x16, prelude::*};
use crate::walls::Query;

impl Circles {
    /// Replaces the contents of `found` with every circle that [overlaps](ViewCone::overlaps_circle)
    /// the cone, with no regard to walls. They come in order of id, with distances from the eye.
    #[inline]
    pub fn in_cone(&self, cone: ViewCone, found: &mut Vec<Neighbour>) {
        self.query().in_cone(cone, found);
    }

    /// Of the circles that the cone [sees](ViewCone::sees_circle) past `walls`, the nearest to its eye.
    ///
    /// ```
    /// # use rumbo::{Circles, Sector, ViewCone, Walls};
    /// let walls = Walls::new([[[10.0, -9.0], [10.0, 9.0]]]).unwrap();
    /// let mut enemies = Circles::default();
    /// enemies.rebuild([([20.0, 0.0], 4.0), ([0.0, 60.0], 4.0)])?;
    /// let all_round = ViewCone::new([0.0, 0.0], Sector::FULL, 100.0);
    /// assert_eq!(enemies.nearest_visible(all_round, &walls).unwrap().index(), 1);
    /// # Ok::<(), rumbo::CircleError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn nearest_visible<'w>(
        &self,
        cone: ViewCone,
        walls: impl Into<Query<'w>>,
    ) -> Option<Neighbour> {
        self.query().nearest_visible(cone, walls)
    }
}

impl<F: Fn(usize) -> bool> CircleQuery<'_, F> {
    /// [`Circles::in_cone`], among the circles considered.
    #[inline]
    pub fn in_cone(&self, cone: ViewCone, found: &mut Vec<Neighbour>) {
        in_cone(&self.scope(), cone, found);
    }

    /// [`Circles::nearest_visible`], among the circles considered.
    #[inline]
    #[must_use]
    pub fn nearest_visible<'w>(
        &self,
        cone: ViewCone,
        walls: impl Into<Query<'w>>,
    ) -> Option<Neighbour> {
        nearest_visible(&self.scope(), cone, walls.into())
    }
}

fn in_cone(scope: &Scope<'_>, cone: ViewCone, found: &mut Vec<Neighbour>) {
    match Look::new(cone, None) {
        Some(look) => scope.all(&look, f32::MAX, found),
        None => found.clear(),
    }
}

fn nearest_visible(scope: &Scope<'_>, cone: ViewCone, walls: Query<'_>) -> Option<Neighbour> {
    scope.first(&Look::new(cone, Some(walls))?, f32::MAX)
}

struct Look<'a> {
    cone: ViewCone,
    walls: Option<Query<'a>>,
    /// The unit vectors from the sector's two edges into it.
    inward: [[f32; 2]; 2],
    /// Whether it is what the edges' half planes share, and not all that they cover.
    is_convex: bool,
}

impl<'a> Look<'a> {
    /// `None` if it can see nothing.
    fn new(cone: ViewCone, walls: Option<Query<'a>>) -> Option<Self> {
        let (start, width) = (cone.sector.start()?, cone.sector.width());
        let inward =
            [start + Turn::QUARTER, start + width - Turn::QUARTER].map(|it| it.to_vector());
        Some(Self { cone, walls, inward, is_convex: width <= Turn::HALF })
    }
}

impl Probe for Look<'_> {
    #[inline(always)]
    fn lower_bounds<S: Simd>(&self, groups: Bounds<f32x16<S>>) -> f32x16<S> {
        let ViewCone { eye, range, .. } = self.cone;
        // The cone's own test is in `f64`, and rounds at the size of the eye's coordinates.
        let margin = (eye[0].abs() + eye[1].abs()).min(f32::MAX) * 1e-12;
        let before_start = groups.project(eye, self.inward[0], margin)[1].simd_lt(0.0);
        let past_end = groups.project(eye, self.inward[1], margin)[1].simd_lt(0.0);
        let is_outside =
            if self.is_convex { before_start | past_end } else { before_start & past_end };
        let least = groups.lower_bounds(eye);
        let is_out = is_outside | least.simd_gt(range.next_up() + margin);
        is_out.select(f32x16::splat(least.simd, f32::INFINITY), least)
    }

    #[inline(always)]
    fn least_distance(&self, group: Bounds) -> f32 {
        group.least_distance(self.cone.eye)
    }

    fn distance(&self, circle @ Circle { centre, radius, .. }: Circle) -> Option<f32> {
        let is_seen = match self.walls {
            Some(walls) => self.cone.sees_circle(walls, centre, radius),
            None => self.cone.overlaps_circle(centre, radius),
        };
        self.cone.eye.distance(circle).filter(|_| is_seen)
    }
}
