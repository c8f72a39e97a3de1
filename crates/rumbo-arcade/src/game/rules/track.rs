use rumbo::{distance_squared, segment};

use crate::shell::scene::Point;

/// Where something went in the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub(crate) before: Point,
    pub(crate) now: Point,
}

impl Track {
    pub(crate) fn still(place: Point) -> Self {
        Self { before: place, now: place }
    }

    pub(super) fn go_to(&mut self, place: Point) {
        *self = Self { before: self.now, now: place };
    }

    /// In units a tick.
    pub(crate) fn velocity(self) -> Point {
        [0, 1].map(|axis| self.now[axis] - self.before[axis])
    }

    pub(crate) fn at(self, fraction: f32) -> Point {
        [0, 1].map(|axis| self.before[axis] + (self.now[axis] - self.before[axis]) * fraction)
    }

    pub(crate) fn shifted(self, across: f32) -> Self {
        let [before, now] = [self.before, self.now].map(|[x, y]| [x + across, y]);
        Self { before, now }
    }

    /// A circle that holds a disc of that radius all along the track, whatever the rounding.
    pub(super) fn bounding_circle(self, radius: f32) -> (Point, f32) {
        let middle @ [x, y] = self.at(0.5);
        let reach = radius + distance_squared(self.before, self.now).sqrt() / 2.0;
        (middle, reach + (reach + x.abs() + y.abs() + 1.0) * 1e-4)
    }

    /// If the two came within `reach` at any moment of the tick, how far apart they began, squared.
    ///
    /// Seen from the other, this one moved along a line, so no speed carries it through unnoticed.
    #[inline]
    pub(super) fn meets(self, other: Self, reach: f32) -> Option<f32> {
        let from = [0, 1].map(|axis| self.before[axis] - other.before[axis]);
        let to = [0, 1].map(|axis| self.now[axis] - other.now[axis]);
        let is_clear = |axis: usize| {
            (from[axis] > reach && to[axis] > reach) || (from[axis] < -reach && to[axis] < -reach)
        };
        let meets = !is_clear(0)
            && !is_clear(1)
            && segment::distance_squared([0.0; 2], from, to) <= reach * reach;
        meets.then(|| distance_squared(from, [0.0; 2]))
    }
}

#[cfg(test)]
mod tests {
    use super::Track;

    #[test]
    fn things_that_cross_within_a_tick_meet_and_those_that_follow_do_not() {
        let up = Track { before: [0.0, 500.0], now: [0.0, -500.0] };
        assert!(up.meets(Track::still([3.0, 7.0]), 4.0).is_some());
        assert!(up.meets(Track::still([5.0, 7.0]), 4.0).is_none());
        assert!(up.meets(Track { before: [-90.0, 0.0], now: [90.0, 0.0] }, 4.0).is_some());
        assert!(up.meets(Track { before: [0.0, 0.0], now: [0.0, -900.0] }, 4.0).is_none());
    }
}
