//! The nearest place where a circle fits, and from that the way out of solids.
//!
//! A circle that cannot stay where it is ends up touching a wall, so its centre is on the capsule
//! round that wall. For each curve of each capsule in reach, the search starts at the closest point
//! and walks both ways, from one crossing with another capsule to the next, until the circle fits.

use super::curve::{Curve, Point};
use crate::math::vector::{is_finite, length, narrow, sqrt, sub, widen};
use crate::math::{Aabb, projection};
use crate::walls::broad_phase::Around;
use crate::walls::id::SolidId;
use crate::walls::query::Query;
use crate::walls::set::Walls;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// The longest radius or move, whose square an `f32` can still hold.
const LONGEST: f32 = 1e18;
/// Far more than the rounding of a distance in `f32`.
const SPARE: f64 = 1.0 + 1e-5;
/// Rounding must not cut short a walk that would end in a tie, to within this share.
const TIE: f64 = 1e-9;

impl Walls {
    /// The nearest place where a circle is in no solid and overlaps no wall.
    ///
    /// That is `point` itself if it is free. Otherwise the circle rests `radius` from a wall, give
    /// or take a few ULPs of its coordinates, and of two places as near it takes the lesser y. The
    /// place may be beyond a wall: limit the move with [`Query::range`]. One-way walls are ignored.
    /// `None` if a number is not finite, or the radius is negative or over 1e18.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let ground = Walls::grid([3, 3], [16.0, 16.0], |_, row| row > 0)?;
    /// assert_eq!(ground.nearest_free([24.0, 20.0], 6.0), Some([24.0, 10.0]));
    /// assert_eq!(ground.query().range(8.0).nearest_free([24.0, 20.0], 6.0), None);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "depenetrate", alias = "unstick", alias = "spawn")]
    #[inline]
    #[must_use]
    pub fn nearest_free<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        point: P,
        radius: f32,
    ) -> Option<P> {
        self.query().nearest_free(point, radius)
    }

    /// The distance to the [nearest](Self::nearest) wall, or in a solid, minus the shortest way out.
    ///
    /// The way out leaves all solids, so the seams between those that touch or overlap do not
    /// count, nor do cracks a few ULPs wide. `None` where `nearest` finds nothing.
    #[doc(alias = "sdf")]
    #[inline]
    #[must_use]
    pub fn signed_distance(&self, point: impl Into<[f32; 2]>) -> Option<f32> {
        self.query().signed_distance(point)
    }
}

impl Query<'_> {
    /// [`Walls::nearest_free`], among the walls considered, and no farther off than the range.
    #[inline]
    #[must_use]
    pub fn nearest_free<P: Into<[f32; 2]> + From<[f32; 2]>>(
        &self,
        point: P,
        radius: f32,
    ) -> Option<P> {
        self.free_centre(point.into(), radius).map(P::from)
    }

    /// [`Walls::signed_distance`], among the walls considered. `None` if it is beyond the range,
    /// either side of zero.
    #[inline]
    #[must_use]
    pub fn signed_distance(&self, point: impl Into<[f32; 2]>) -> Option<f32> {
        self.distance_with_sign(point.into())
    }

    fn free_centre(&self, point: [f32; 2], radius: f32) -> Option<[f32; 2]> {
        if !(is_finite(point) && (0.0..=LONGEST).contains(&radius) && self.range >= 0.0) {
            return None;
        }
        if self.blocker(point, radius).is_none() && self.solid_at(point).is_none() {
            return Some(point);
        }
        let place = self.search_outward(point, radius)?;
        (place.distance as f32 <= self.range).then_some(place.centre)
    }

    fn distance_with_sign(&self, point: [f32; 2]) -> Option<f32> {
        let nearest = self.nearest(point)?.distance();
        if self.solid_at(point).is_none() {
            return Some(nearest);
        }
        // The smallest circle stands in for a point, and is a few of its radii farther than the wall.
        let place = self.search_outward(point, 0.0)?;
        let to_wall = sqrt((distance_squared(widen(point), place.wall) as f32).into());
        let is_past_wall = place.distance - to_wall <= 16.0 * f64::from(place.radius);
        let depth = if is_past_wall { to_wall } else { place.distance } as f32;
        (depth <= self.range).then_some(0.0 - depth)
    }

    /// Searches ever wider, until it finds a place or has covered the range.
    fn search_outward(&self, point: [f32; 2], radius: f32) -> Option<Place> {
        let nearest = self.range(f32::INFINITY).nearest(point)?.distance();
        let mut reach = 2.0 * (nearest + radius) + 64.0 * tolerance(point, 0.0) + 1e-30;
        loop {
            // A smaller circle could be rounded onto a wall, or past it.
            let least = 2.0 * tolerance(point, reach + radius);
            let bound = f64::from(reach.min(self.range + 16.0 * least));
            let radius = radius.max(least);
            let area = Aabb::point(point).grown((bound * SPARE) as f32 + 4.0 * radius);
            let mut search = Search { query: self, point, radius, area, bound, best: None };
            let longest = search.run();
            if search.best.is_some() || reach > (self.range + 16.0 * least).min(4.0 * LONGEST) {
                return search.best;
            }
            // Near the origin ULPs shrink without end, but a long wall's curves get no more exact.
            reach = (4.0 * reach).max(longest / (1 << 30) as f32);
        }
    }

    /// The wall that a circle is deepest in, if that is by more than rounding.
    fn blocker(&self, centre: [f32; 2], radius: f32) -> Option<Wall> {
        let room = f64::from(radius - tolerance(centre, radius) / 2.0).max(0.0);
        // Many times quicker where walls cross, and it nearly always settles the matter.
        let nearest = self.range(sqrt(limit(room).into()) as f32).nearest(centre)?.wall();
        let wall = self.walls.wall(nearest);
        if !self.walls.is_one_way(nearest) && sqrt(distance_squared(widen(centre), wall)) < room {
            return Some(wall);
        }
        let mut deepest: Option<(f64, Wall)> = None;
        self.walls_near(centre, room, &mut |wall, distance| {
            if distance < room
                && deepest.is_none_or(|best| (distance, wall.id()) < (best.0, best.1.id()))
            {
                deepest = Some((distance, wall));
            }
            distance
        });
        deepest.map(|(_, wall)| wall)
    }

    /// Shows `visit` the two-way walls within `reach`, and how far each is. It gives a new reach.
    fn walls_near(&self, point: [f32; 2], reach: f64, visit: &mut dyn FnMut(Wall, f64) -> f64) {
        self.broad_phase(&Around(point), limit(reach), |wall, rank| {
            // No wall is nearer than its own box, so skipping boxes cannot change the answer.
            let least = f64::from(rank - f32::MIN_POSITIVE) / SPARE;
            let distance = sqrt(distance_squared(widen(point), wall).max(least));
            (!self.walls.is_one_way(wall.id())).then(|| limit(visit(wall, distance)))
        });
    }
}

#[derive(Clone, Copy)]
struct Place {
    distance: f64,
    centre: [f32; 2],
    radius: f32,
    /// One that the circle touches there.
    wall: Wall,
}

struct Search<'a> {
    query: &'a Query<'a>,
    point: [f32; 2],
    radius: f32,
    /// Round every wall that could matter. It does not shrink, or a walk would depend on those before.
    area: Aabb,
    /// Nothing farther is of interest.
    bound: f64,
    best: Option<Place>,
}

/// Why a circle does not fit.
#[derive(Clone, Copy)]
enum Obstacle {
    Wall(Wall),
    Solid(SolidId),
}

/// A place on a walk where the circle does not fit.
#[derive(Clone, Copy)]
struct Stop {
    obstacle: Obstacle,
    /// The farthest from the point that the walk has been.
    passed: f64,
}

impl Search<'_> {
    /// Gives the size of the longest wall in reach, if it finds no place.
    fn run(&mut self) -> f32 {
        let (point, radius, mut longest) = (widen(self.point), f64::from(self.radius), 0.0f32);
        self.query.walls_near(self.point, self.bound + radius, &mut |wall, distance| {
            if distance <= self.bound + radius {
                longest = longest.max(Aabb::around(wall.ends).half_perimeter());
            }
            for curve in Curve::around(wall.ends, radius, point) {
                let start = curve.closest_to(point, radius);
                if let Some(stop) = self.try_place(start, wall, distance - radius) {
                    [-1.0, 1.0]
                        .into_iter()
                        .for_each(|way| self.walk(wall, curve, start, way, stop));
                }
            }
            self.bound + radius
        });
        longest
    }

    /// Keeps the place if it is the best so far. Gives a stop if walking on may yet help.
    fn try_place(&mut self, place: Point, wall: Wall, passed: f64) -> Option<Stop> {
        let (distance, centre) = (length(sub(place, widen(self.point))), narrow(place));
        let passed = passed.max(distance);
        if passed > self.bound {
            return None;
        }
        // Beside a long wall, rounding can bring a place nearer than the way to it. It must not win
        // by that, since whether it is reached depends on the index's order.
        let distance = distance.max(passed * (1.0 - TIE / 2.0));
        let blocker = self.query.blocker(centre, self.radius).map(Obstacle::Wall);
        let obstacle = blocker.or_else(|| self.query.solid_at(centre).map(Obstacle::Solid));
        let order = |it: Place| (it.distance, it.centre[1], it.centre[0], it.wall.id());
        let found = Place { distance, centre, radius: self.radius, wall };
        if obstacle.is_none() && self.best.is_none_or(|best| order(found) < order(best)) {
            (self.best, self.bound) = (Some(found), self.bound.min(distance * (1.0 + TIE)));
        }
        obstacle.map(|obstacle| Stop { obstacle, passed })
    }

    fn walk(&mut self, wall: Wall, curve: Curve, start: Point, way: f64, mut stop: Stop) {
        let (radius, mut done) = (f64::from(self.radius), 0.0);
        loop {
            let mut next: Option<(f64, Point)> = None;
            let mut meet = |other: Wall| {
                let crossings = Curve::around(other.ends, radius, start)
                    .flat_map(|rim| curve.crossings(rim, radius));
                for step in crossings.map(|place| (curve.progress(start, place) * way, place)) {
                    if step.0 > done && next.is_none_or(|next| step < next) {
                        next = Some(step);
                    }
                }
            };
            match (stop.obstacle, curve) {
                (Obstacle::Wall(blocker), _) => meet(blocker),
                // A wall lies between here and any free place, which is so over a diameter away.
                (Obstacle::Solid(_), Curve::Cap { .. }) => {}
                (Obstacle::Solid(solid), Curve::Side { .. }) => self.walls_of(solid, wall, meet),
            }
            let Some((progress, place)) = next else { return };
            let Some(further) = self.try_place(place, wall, stop.passed) else { return };
            (done, stop) = (progress, further);
        }
    }

    /// Those that a circle could meet as it rolls along `wall`. It is not free
    /// until it has left this solid, so no other matters yet.
    fn walls_of(&self, solid: SolidId, wall: Wall, mut report: impl FnMut(Wall)) {
        let beside = Aabb::around(wall.ends).grown(4.0 * self.radius).intersection(self.area);
        self.query.walls.outline_in(solid, beside, |other| {
            if other.id() != wall.id() {
                report(other);
            }
        });
    }
}

/// A squared distance that no wall within `reach` exceeds in `f32`.
fn limit(reach: f64) -> f32 {
    (reach * reach * SPARE) as f32 + f32::MIN_POSITIVE
}

fn distance_squared(point: Point, wall: Wall) -> f64 {
    projection::distance_squared(point, widen(wall.ends[0]), widen(wall.ends[1]))
}
