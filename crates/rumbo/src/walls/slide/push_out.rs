//! Gets a circle out of the walls that it starts in.
//!
//! A few straight pushes do for nearly every start. Only where they fail, on a corner or in a thin
//! wedge, is the slower projection of `room` asked.

use super::circle::{Circle, Overlap};
use super::room::{Request, Room};
use crate::math::vector::{cross, dot, is_finite, length, narrow, offset, widen};
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

const MOST_PUSHES: usize = 8;
/// Straight pushes take facing walls that part by less than this, in radians, for a corridor.
const LEAST_OPENING: f64 = 0.01;
/// In radii, how much farther than its own move a circle may be squeezed along a wedge in one call.
const LONGEST_SQUEEZE: f64 = 8.0;

/// A place, and the room there if that is less than the radius.
pub(super) type Place = ([f32; 2], Option<f32>);

impl Circle<'_> {
    pub(super) fn push_out(&self, from: [f32; 2]) -> Place {
        let radius = self.radius_at(from);
        let Some(near) = self.overlap(from, from, radius) else { return (from, None) };
        let place @ (position, room) = self.push_straight(from, near);
        let (query, slack) = (&self.nearby.query, tolerance(from, radius));
        let is_frozen = room == Some(0.0);
        let is_buried = near.distance <= tolerance(from, 0.0) / 2.0
            && query.walls.solid_of(near.wall.id()).is_some()
            && query.solid_at(position).is_some();
        if is_frozen || is_buried {
            let counts = |wall: &Wall| self.is_held_by(wall, from);
            let request = self.request(from, &counts);
            let whole = Request { radius: radius.into(), ..request };
            let room = whole.push_off(widen(from), slack.into(), self.wish);
            return room.and_then(|room| self.rounded(from, &request, room)).unwrap_or(place);
        }
        room.and_then(|room| self.squeeze_out(from, position, room)).unwrap_or(place)
    }

    /// A better place than `position`, where there is only `room`. A narrow corridor has none.
    pub(super) fn squeeze_out(
        &self,
        from: [f32; 2],
        position: [f32; 2],
        room: f32,
    ) -> Option<Place> {
        let counts = |wall: &Wall| self.is_held_by(wall, from);
        let (request, radius) = (self.request(from, &counts), self.radius_at(from));
        let found = request.push_from(widen(position));
        let is_deep = radius - room > 2.0 * tolerance(from, radius);
        let is_better = (found.is_wedged && found.clearance > room.into())
            || (is_deep && request.is_met_by(&found));
        self.rounded(from, &request, found)
            .filter(|&(to, _)| is_better && self.is_clear(position, to))
    }

    /// It asks for no more than the least that counts as clear, so that a circle in a thin wedge
    /// is moved back only as far as it has just come.
    fn request<'a>(&'a self, from: [f32; 2], counts: &'a dyn Fn(&Wall) -> bool) -> Request<'a> {
        let radius = self.radius_at(from);
        let slack = f64::from(tolerance(from, radius));
        Request {
            nearby: self.nearby,
            counts,
            radius: f64::from(radius) - slack / 2.0,
            reach: LONGEST_SQUEEZE * f64::from(radius) + length(self.wish),
            grain: slack / 64.0,
        }
    }

    fn rounded(&self, from: [f32; 2], request: &Request<'_>, room: Room) -> Option<Place> {
        let position = narrow(room.centre);
        if !(is_finite(position) && self.is_clear(position, position)) {
            return None;
        }
        let near = self.overlap(from, position, self.radius_at(from));
        Some((position, near.filter(|_| !request.is_met_by(&room)).map(|near| near.distance)))
    }

    /// The roomiest place that a few pushes reach.
    fn push_straight(&self, from: [f32; 2], mut near: Overlap) -> Place {
        let radius = self.radius_at(from);
        let slack = tolerance(from, radius);
        let (mut position, mut best, mut last_normal) = (from, (from, None), [0.0; 2]);
        for push in 1..=MOST_PUSHES {
            // Gains within rounding would throw it from side to side of a narrow gap.
            if best.1.is_none_or(|room| near.distance > room + slack) {
                best = (position, Some(near.distance));
            }
            // Out of a wedge, go along the last wall. Straight pushes would only bounce between the two.
            let normal = near.normal(position);
            let opening = cross(last_normal, normal);
            let depth = radius - near.distance;
            let in_wedge = dot(last_normal, normal) < 0.0
                && opening.abs() > LEAST_OPENING.max((depth / radius).into());
            let way = if in_wedge {
                [-last_normal[1] / opening, last_normal[0] / opening]
            } else {
                normal
            };
            let out = |by: f32| narrow(offset(widen(position), way, by.into()));
            let pushed = out(depth);
            // A centre that is on a wall touches it whichever way it goes.
            let start = if near.distance > 0.0 { position } else { out(slack) };
            if push == MOST_PUSHES || !self.is_clear(start, pushed) {
                break;
            }
            (position, last_normal) = (pushed, normal);
            let Some(next) = self.overlap(from, position, radius) else { return (position, None) };
            near = next;
        }
        best
    }
}
