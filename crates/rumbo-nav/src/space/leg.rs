//! One straight move of a disc, against one wall.

use crate::vector::{Aabb, DVec2, Point, sqrt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    pub(crate) ends: [Point; 2],
    pub(crate) is_one_way: bool,
}

impl Wall {
    #[inline]
    pub(crate) fn wide_ends(&self) -> [DVec2; 2] {
        [self.ends[0].into(), self.ends[1].into()]
    }

    #[inline]
    pub(crate) fn distance_squared(&self, point: DVec2) -> f64 {
        let [a, b] = self.wide_ends();
        closest_to_origin(a - point, b - point).length_squared()
    }

    pub(crate) fn key(&self) -> ([[u32; 2]; 2], bool) {
        (self.ends.map(|end| end.map(f32::to_bits)), self.is_one_way)
    }
}

#[inline]
pub(crate) fn closest_to_origin(a: DVec2, b: DVec2) -> DVec2 {
    let span = b - a;
    if a.dot(span) >= 0.0 {
        a
    } else if b.dot(span) <= 0.0 {
        b
    } else {
        span.perp() * (span.cross(a) / span.length_squared())
    }
}

/// The body that is being routed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Disc {
    pub(crate) radius: f64,
    /// The limit of [`slack`](Self::slack).
    pub(crate) most_slack: f64,
}

impl Disc {
    /// How far it may sink into a wall here. Under 3 ULPs lets it down a corridor of its own
    /// width whose ends were rounded, and is less than `slide` allows.
    #[inline]
    pub(crate) fn slack(&self, at: DVec2) -> f64 {
        ((at.magnitude() + self.radius) * (1.5 / (1 << 23) as f64)).min(self.most_slack)
    }

    #[inline(always)]
    pub(crate) fn is_stopped(&self, leg: &Leg, wall: &Wall) -> bool {
        leg.ends_within(wall, self.radius).is_some_and(|ends| self.sinks_into(leg, wall, ends))
    }

    #[inline(never)]
    fn sinks_into(&self, leg: &Leg, wall: &Wall, ends: [DVec2; 2]) -> bool {
        let (along, distance_squared) = leg.closest_approach(ends);
        let need = self.radius - self.slack(leg.at(along));
        distance_squared < need * need && (!wall.is_one_way || meets_front(ends, along, need))
    }
}

/// Whether a one-way wall, in the leg's frame, stops a disc that sinks into it until `deepest`.
///
/// As in `slide`, it does if the centre is in front when they meet, and is not passing through.
fn meets_front([a, b]: [DVec2; 2], deepest: f64, radius: f64) -> bool {
    let first = overlap([a, b], radius).map_or(deepest, |[enters, _]| enters.max(0.0));
    let [a, b] = [a, b].map(|end| end - DVec2::X * first);
    first < deepest && is_in_front(a, b) && closest_to_origin(a, b).length() >= 0.75 * radius
}

/// Whether the origin is in front of a one-way wall from `a` to `b`.
pub(crate) fn is_in_front(a: DVec2, b: DVec2) -> bool {
    a.cross(b) < 0.0
}

/// The part of the x axis that is within `radius` of a segment.
pub(crate) fn overlap([a, b]: [DVec2; 2], radius: f64) -> Option<[f64; 2]> {
    let mut part = [f64::INFINITY, f64::NEG_INFINITY];
    let mut include = |x: f64| part = [part[0].min(x), part[1].max(x)];
    for end in [a, b].into_iter().filter(|end| end.y.abs() < radius) {
        let half = sqrt((radius - end.y) * (radius + end.y));
        include(end.x - half);
        include(end.x + half);
    }
    let across = (b - a).unit().unwrap_or_default().perp() * radius;
    for [from, to] in [[a + across, b + across], [a - across, b - across]] {
        if from.y * to.y < 0.0 {
            include(crossing(from, to));
        }
    }
    (part[0] < part[1]).then_some(part)
}

#[inline]
fn crossing(a: DVec2, b: DVec2) -> f64 {
    a.cross(b) / (b.y - a.y)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub(crate) from: DVec2,
    /// Of length one.
    pub(crate) direction: DVec2,
    pub(crate) length: f64,
}

impl Leg {
    #[inline]
    pub(crate) fn between(from: DVec2, to: DVec2) -> Self {
        let span = to - from;
        Self { from, direction: span.unit().unwrap_or(DVec2::X), length: span.length() }
    }

    #[inline]
    pub(crate) fn at(&self, along: f64) -> DVec2 {
        self.from + self.direction * along
    }

    #[inline]
    pub(crate) fn reversed(&self) -> Self {
        Self { from: self.at(self.length), direction: -self.direction, length: self.length }
    }

    /// A wall's ends, in the frame where the leg runs from the origin along +x. `None` if the wall
    /// is plainly beyond `reach`.
    #[inline(always)]
    pub(crate) fn ends_within(&self, wall: &Wall, reach: f64) -> Option<[DVec2; 2]> {
        let [a, b] = wall.wide_ends();
        let (a, b) = (a - self.from, b - self.from);
        let is_beyond = |a: f64, b: f64, most: f64| {
            let (low, high) = if a < b { (a, b) } else { (b, a) };
            (low >= most) | (high <= -reach)
        };
        let (a_y, b_y) = (self.direction.cross(a), self.direction.cross(b));
        if is_beyond(a_y, b_y, reach) {
            return None;
        }
        let (a_x, b_x) = (self.direction.dot(a), self.direction.dot(b));
        let ends = [DVec2 { x: a_x, y: a_y }, DVec2 { x: b_x, y: b_y }];
        (!is_beyond(a_x, b_x, self.length + reach)).then_some(ends)
    }

    /// False if a box is plainly beyond `reach` of the leg's line.
    #[inline(always)]
    pub(super) fn may_pass(&self, place: &Aabb, reach: f64) -> bool {
        let (min, max) = (DVec2::from(place.min), DVec2::from(place.max));
        let (size, way) = (max - min, self.direction);
        let width = way.x.abs() * size.y + way.y.abs() * size.x;
        way.cross(min + max - self.from * 2.0).abs() <= width + 2.0 * reach
    }

    /// How far along the leg a wall in its frame is closest, and the squared distance there.
    #[inline]
    pub(crate) fn closest_approach(&self, [a, b]: [DVec2; 2]) -> (f64, f64) {
        // The distance is convex along the line, so its least on the leg is a clamp of its least.
        let on_line = if a.y * b.y < 0.0 {
            crossing(a, b)
        } else if a.y == b.y {
            a.x.min(b.x)
        } else if a.y.abs() < b.y.abs() {
            a.x
        } else {
            b.x
        };
        let along = on_line.max(0.0).min(self.length);
        let place = DVec2 { x: along, y: 0.0 };
        (along, closest_to_origin(a - place, b - place).length_squared())
    }

    /// Whether the leg comes nearer to a wall than `share` of its start's distance, or of `radius`.
    ///
    /// It is the test for a disc that may overlap walls already. It may leave a wall that its centre
    /// is on by either side.
    #[inline]
    pub(crate) fn closes_on(&self, wall: &Wall, radius: f64, share: f64) -> bool {
        let Some(ends) = self.ends_within(wall, radius) else { return false };
        let (along, squared) = self.closest_approach(ends);
        let is_under = |room_squared: f64| squared < room_squared * share * share;
        is_under(radius * radius)
            && is_under(wall.distance_squared(self.from))
            && (!wall.is_one_way || meets_front(ends, along, radius))
    }
}
