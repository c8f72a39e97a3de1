//! The walls round a move, fetched from the BVH once and then scanned as often as the move needs.

use super::gap::{Gap, is_beyond, is_missed, noise};
use crate::math::Aabb;
use crate::math::vector::{dot, narrow, offset, sub};
use crate::walls::broad_phase::Around;
use crate::walls::cast::{Few, Slabs};
use crate::walls::query::Query;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// Distances under this have no square in `f32`, so they all tie.
pub(super) const LEAST_BLUR: f32 = 1e-22;
/// Not far past this a search finds nothing, because squares overflow. A list must not differ.
const LONGEST_REACH: f64 = 1e18;

/// A cache: a question that it cannot answer goes to the BVH. Walls come in no set order.
#[derive(Clone)]
pub(super) struct Nearby<'a> {
    pub(super) query: Query<'a>,
    centre: [f64; 2],
    /// Every wall this near to the centre is in the list. Negative if there is no list.
    reach: f64,
    walls: Few,
    /// How much farther than it is asked to, it looks.
    blur: f32,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub(super) fn new(query: Query<'a>) -> Self {
        let query = query.range(f32::INFINITY);
        Self { query, centre: [0.0; 2], reach: -1.0, walls: Few::new(), blur: LEAST_BLUR }
    }

    /// For a caller that takes a wall within its [`noise`] as touched. Only a speck by the origin is
    /// small enough to tell, but it must meet the same walls whatever the index.
    #[inline(always)]
    pub(super) fn blurred(query: Query<'a>) -> Self {
        let size = query.walls.bvh.aabb().size().map(|side| side.max(0.0));
        Self { blur: LEAST_BLUR + 4.0 * noise([[0.0; 2], size]) as f32, ..Self::new(query) }
    }

    /// Fetches the walls that a circle can touch in a move of at most `travel`.
    #[inline]
    pub(super) fn fetch(&mut self, centre: [f64; 2], radius: f32, travel: f64) {
        let rounding = 16.0 * f64::from(tolerance(narrow(centre), radius + travel as f32));
        (self.centre, self.reach) = (centre, f64::from(radius) + travel + rounding);
        self.walls.clear();
        let aabb = Aabb::point(narrow(centre)).grown((self.reach + rounding) as f32 + self.blur);
        if self.reach > LONGEST_REACH || !self.query.few_in(aabb, radius, &mut self.walls) {
            self.reach = -1.0;
        }
    }

    /// Whether the move that was fetched for surely touches nothing.
    #[inline]
    pub(super) fn is_free(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> bool {
        self.reach >= 0.0 && self.walls.iter().all(|wall| is_missed(wall.ends, from, to, radius))
    }

    /// A list with every wall within `radius` of the line between two points, if there is one.
    #[inline]
    pub(super) fn list(&self, ends: [[f64; 2]; 2], radius: f64) -> Option<&[Wall]> {
        let spare = self.reach - radius;
        let holds = |point| {
            let out = sub(point, self.centre);
            dot(out, out) <= spare * spare
        };
        (spare >= 0.0 && holds(ends[0]) && holds(ends[1])).then_some(&self.walls)
    }

    /// Shows `visit` every wall within `reach` of a point, and maybe others.
    pub(super) fn around(&self, centre: [f64; 2], reach: f64, mut visit: impl FnMut(&Wall)) {
        match self.list([centre; 2], reach) {
            Some(walls) => walls.iter().for_each(visit),
            None => self.search_around(centre, reach, &mut visit),
        }
    }

    /// Shows `visit` every wall within `radius` of a line, and maybe others. It gives back how
    /// much of the line is still of interest.
    pub(super) fn along(
        &self,
        from: [f64; 2],
        direction: [f64; 2],
        length: f64,
        radius: f64,
        mut visit: impl FnMut(&Wall) -> f64,
    ) {
        if let Some(walls) = self.list([from, offset(from, direction, length)], radius) {
            return walls.iter().for_each(|wall| _ = visit(wall));
        }
        self.search_along(from, direction, length, radius, &mut visit);
    }

    // These two take `dyn`, or every caller would get a traversal for each instruction set.

    fn search_around(&self, centre: [f64; 2], reach: f64, visit: &mut dyn FnMut(&Wall)) {
        let rounded = narrow(centre);
        let padded = reach as f32 + 4.0 * tolerance(rounded, reach as f32) + self.blur;
        self.query.broad_phase(&Around(rounded), padded * padded + f32::MIN_POSITIVE, |wall, _| {
            visit(&wall);
            None
        });
    }
    fn search_along(
        &self,
        from: [f64; 2],
        direction: [f64; 2],
        length: f64,
        radius: f64,
        visit: &mut dyn FnMut(&Wall) -> f64,
    ) {
        let start = narrow(from);
        let padded = radius as f32 + 2.0 * tolerance(start, radius as f32) + self.blur;
        let slabs = Slabs::new(start, direction, 1.0, padded);
        let limit = |length: f64| slabs.limit((length as f32).next_up());
        self.query.broad_phase(&slabs, limit(length), |wall, _| Some(limit(visit(&wall))));
    }

    /// The nearest wall that `counts`, if it is closer than `reach`.
    pub(super) fn nearest(
        &self,
        centre: [f64; 2],
        reach: f64,
        counts: &dyn Fn(&Wall) -> bool,
    ) -> Option<Gap> {
        let mut best: Option<Gap> = None;
        self.around(centre, reach, |wall| {
            if is_beyond(centre, reach, wall) {
                return;
            }
            let gap = Gap::new(centre, wall);
            if gap.distance < reach && best.is_none_or(|best| gap.is_before(&best)) && counts(wall)
            {
                best = Some(gap);
            }
        });
        best
    }
}
