//! The walls round a move, fetched from the BVH once and then scanned as often as the move needs.

use arrayvec::ArrayVec;

use super::gap::{Gap, noise};
use crate::math::projection;
use crate::math::vector::{dot, narrow, offset, sub, widen};
use crate::walls::broad_phase::{Around, STOP};
use crate::walls::cast::Slabs;
use crate::walls::query::Query;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// With more walls than this in reach, asking the BVH each time is quicker.
const MOST_WALLS: usize = 24;

/// A cache: a question that it cannot answer goes to the BVH. Walls come in no set order.
#[derive(Clone)]
pub(super) struct Nearby<'a> {
    pub(super) query: Query<'a>,
    centre: [f64; 2],
    /// Every wall this near to the centre is in the list. Negative if there is no list.
    reach: f64,
    walls: ArrayVec<Wall, MOST_WALLS>,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub(super) fn new(query: Query<'a>) -> Self {
        let query = query.range(f32::INFINITY);
        Self { query, centre: [0.0; 2], reach: -1.0, walls: ArrayVec::new() }
    }

    /// Fetches the walls that a circle can touch in a move of at most `travel`.
    pub(super) fn fetch(&mut self, centre: [f64; 2], radius: f32, travel: f64) {
        let rounding = 16.0 * f64::from(tolerance(narrow(centre), radius + travel as f32));
        (self.centre, self.reach) = (centre, f64::from(radius) + travel + rounding);
        self.walls.clear();
        // A baked grid knows open ground sooner than the BVH does.
        if self.query.walls.baked.is_some()
            && self.query.range((self.reach + rounding) as f32).nearest(narrow(centre)).is_none()
            && self.reach < 1e18
        {
            return;
        }
        search(&self.query, centre, self.reach, |wall| {
            self.walls.try_push(*wall).inspect_err(|_| self.reach = -1.0).is_ok()
        });
    }

    /// Whether the move that was fetched for can touch nothing.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.walls.is_empty()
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
        search(&self.query, centre, reach, |wall| {
            visit(wall);
            true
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
        let padded = radius as f32 + 2.0 * tolerance(start, radius as f32);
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
            let gap = Gap::new(centre, wall);
            if gap.distance < reach && best.is_none_or(|best| gap.is_before(&best)) && counts(wall)
            {
                best = Some(gap);
            }
        });
        best
    }
}

/// Asks the BVH for the walls within `reach` of a point, for as long as `visit` says to go on.
#[inline(always)]
fn search(query: &Query<'_>, centre: [f64; 2], reach: f64, mut visit: impl FnMut(&Wall) -> bool) {
    let rounded = narrow(centre);
    let padded = reach as f32 + 4.0 * tolerance(rounded, reach as f32);
    query.broad_phase(&Around(rounded), padded * padded + f32::MIN_POSITIVE, |wall, _| {
        let ([a, b], reach) = (wall.ends.map(widen), reach + 2.0 * noise(&wall));
        (projection::distance_squared(centre, a, b) <= reach * reach && !visit(&wall))
            .then_some(STOP)
    });
}
