use core::fmt;
use core::iter::FusedIterator;

use super::body::Body;
use crate::Angle;
use crate::math::vector::{dot, is_finite, narrow, offset, unit, widen};
use crate::walls::cast::Hit;
use crate::walls::query::Query;
use crate::walls::set::Walls;
use crate::walls::slide::gap::Gap;

/// A circle that exactly fits a corridor could bounce across it for ever, and get nowhere.
const MOST_BOUNCES: u32 = 10_000;

/// The bounces of a shot, from [`Walls::ricochet`], each worked out when it is asked for.
///
/// A hit's [`distance`](Hit::distance) is along the whole path. Its [`centre`](Hit::centre) is
/// always on the near side of every wall, so it is safe to stop there or to start again.
#[derive(Clone)]
#[must_use = "a ricochet does nothing until it is iterated or finished"]
pub struct Ricochet<'a> {
    body: Body<'a>,
    heading: Angle,
    direction: [f64; 2],
    travelled: f64,
    distance: f64,
    bounces: u32,
}

impl Walls {
    /// Bounces a circle off the walls for `distance`, or a ray if the radius is zero.
    ///
    /// It never leaks through a joint or a corner, and never catches on the wall that it has just
    /// left. If it starts in a wall it is first pushed out. It stops after 10,000 bounces. If a
    /// number is negative or not finite it stays where it is: for an endless ray, use `f32::MAX`.
    ///
    /// ```
    /// # use rumbo::{Angle, Walls};
    /// let room = Walls::polygon([[0.0, 0.0], [100.0, 0.0], [100.0, 50.0], [0.0, 50.0]])?;
    /// let laser = room.ricochet([10.0, 10.0], Angle::from_degrees(45.0), f32::MAX, 0.0);
    /// let corners: Vec<_> = laser.take(2).map(|hit| hit.point().map(f32::round)).collect();
    /// assert_eq!(corners, [[50.0, 50.0], [100.0, 0.0]]);
    ///
    /// let (ball, heading) = room.ricochet([90.0, 20.0], Angle::ZERO, 16.0, 4.0).finish();
    /// assert_eq!((ball, heading.to_degrees()), ([86.0, 20.0], 180.0));
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    #[doc(alias = "bounce", alias = "reflect")]
    pub fn ricochet(
        &self,
        from: impl Into<[f32; 2]>,
        heading: Angle,
        distance: f32,
        radius: f32,
    ) -> Ricochet<'_> {
        self.query().ricochet(from, heading, distance, radius)
    }
}

impl<'a> Query<'a> {
    /// [`Walls::ricochet`], among the walls considered. It ignores the range.
    pub fn ricochet(
        &self,
        from: impl Into<[f32; 2]>,
        heading: Angle,
        distance: f32,
        radius: f32,
    ) -> Ricochet<'a> {
        Ricochet::new(*self, from.into(), heading, distance, radius)
    }
}

impl<'a> Ricochet<'a> {
    fn new(query: Query<'a>, from: [f32; 2], heading: Angle, distance: f32, radius: f32) -> Self {
        let direction = unit(widen(heading.to_vector())).unwrap_or([1.0, 0.0]);
        let (mut body, mut bounces) = (Body::new(query, widen(from), radius), MOST_BOUNCES);
        if is_finite(from) && is_finite([distance, radius]) && distance >= 0.0 && radius >= 0.0 {
            body.look_ahead(distance.into());
            body.settle(Some(direction), false);
            bounces = 0;
        }
        Self { body, heading, direction, travelled: 0.0, distance: distance.into(), bounces }
    }

    /// Makes the bounces that are left, and gives where it ends and its heading there.
    #[must_use]
    pub fn finish(mut self) -> ([f32; 2], Angle) {
        self.by_ref().for_each(drop);
        (narrow(self.body.centre), self.heading)
    }
}

impl Iterator for Ricochet<'_> {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        if self.bounces == MOST_BOUNCES {
            return None;
        }
        let (body, left) = (&mut self.body, (self.distance - self.travelled).max(0.0));
        let Some(obstacle) = body.first_on_line(self.direction, left, None) else {
            let end = offset(body.centre, self.direction, left);
            body.go_to(end.map(|it| it.clamp(f32::MIN.into(), f32::MAX.into())));
            self.bounces = MOST_BOUNCES;
            return None;
        };
        let (centre, outward) =
            (offset(body.centre, self.direction, obstacle.distance), obstacle.normal);
        let gap = Gap::new(centre, &obstacle.wall);
        let point = offset(centre, gap.normal, -gap.distance);
        body.go_to(centre);
        self.direction = offset(self.direction, outward, -2.0 * dot(self.direction, outward));
        self.heading = Angle::from_vector(narrow(self.direction)).unwrap_or(self.heading);
        self.travelled += obstacle.distance;
        self.bounces += 1;
        let (wall, distance) = (obstacle.wall.id(), self.travelled as f32);
        Some(Hit { wall, distance, point, centre: body.centre, outward })
    }
}

impl FusedIterator for Ricochet<'_> {}

impl fmt::Debug for Ricochet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ricochet")
            .field("position", &narrow(self.body.centre))
            .field("heading", &self.heading)
            .finish_non_exhaustive()
    }
}
