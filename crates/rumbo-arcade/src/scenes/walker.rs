use rumbo::{Angle, distance_squared};

use crate::shell::scene::Point;

/// Something on its way along a line of points.
pub(super) struct Walker {
    pub(super) position: Point,
    pub(super) course: Angle,
    /// The points that it has yet to reach.
    pub(super) ahead: &'static [Point],
}

impl Walker {
    pub(super) fn new(route: &'static [Point]) -> Self {
        let course = Angle::between(route[0], route[1]).unwrap_or_default();
        Self { position: route[0], course, ahead: &route[1..] }
    }

    /// What is left of `distance` at a corner carries on round it, as `intercept_path` assumes.
    pub(super) fn walk(&mut self, mut distance: f32) {
        while let [next, rest @ ..] = self.ahead {
            self.course = Angle::between(self.position, *next).unwrap_or(self.course);
            let gap = distance_squared(self.position, *next).sqrt();
            if gap > distance {
                self.position = self.course.advance(self.position, distance);
                return;
            }
            (self.position, self.ahead, distance) = (*next, rest, distance - gap);
        }
    }

    /// Walks a route that ends where it began, for ever.
    pub(super) fn patrol(&mut self, route: &'static [Point], distance: f32) {
        self.walk(distance);
        if self.ahead.is_empty() {
            self.ahead = route;
        }
    }
}
