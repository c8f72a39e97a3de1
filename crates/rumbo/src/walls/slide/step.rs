//! Moves a circle as far as it can go, then along whatever stopped it.
//!
//! It rests a full radius from walls but is swept a little smaller. That tolerance is what carries
//! it over joints, and down a corridor of exactly its own width.

use super::circle::Circle;
use super::nearby::Nearby;
use crate::math::projection;
use crate::math::vector::{dot, is_finite, length, narrow, offset, sub, widen};
use crate::walls::cast::Hit;
use crate::walls::query::Query;
use crate::walls::tolerance::tolerance;

/// Each wall that deflects the circle takes one leg. With none left it stops short.
const MOST_LEGS: usize = 32;
/// Sliding into a touched wall more gently than this is only rounding.
const LEAST_SQUEEZE: f64 = 1e-4;

pub(super) fn slide(query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) -> [f32; 2] {
    if !is_sound(from, to, radius) {
        return from;
    }
    let (wish, mut nearby) = (sub(widen(to), widen(from)), Nearby::new(*query));
    nearby.fetch(widen(from), radius, length(wish));
    if nearby.is_free(from, to, radius) {
        return to;
    }
    let circle = Circle { nearby: &nearby, radius, wish };
    let (start, squeezed_to) = circle.push_out(from);
    let (end, was_cramped) = circle.travel(start, squeezed_to, (start == from).then_some(to));
    if was_cramped && squeezed_to.is_none() { circle.unsunk(end) } else { end }
}

#[inline]
pub(super) fn is_sound(from: [f32; 2], to: [f32; 2], radius: f32) -> bool {
    is_finite(from) && is_finite(to) && radius >= 0.0 && radius.is_finite()
}

impl Circle<'_> {
    /// Where it ends, and whether a deflection ever left it in a second wall.
    fn travel(
        &self,
        mut position: [f32; 2],
        squeezed_to: Option<f32>,
        mut first_goal: Option<[f32; 2]>,
    ) -> ([f32; 2], bool) {
        let Self { radius, wish, .. } = *self;
        let (mut velocity, mut time_left) = (wish, 1.0);
        let (mut previous, mut cramped, mut was_cramped): (Option<Hit>, _, _) =
            (None, squeezed_to, false);
        for _ in 0..MOST_LEGS {
            let goal =
                first_goal.take().unwrap_or(narrow(offset(widen(position), velocity, time_left)));
            if !is_finite(goal) {
                break;
            }
            // In a gap too narrow for it, the circle may go anywhere that is no tighter.
            let swept = cramped.unwrap_or(self.radius_at(position)) - tolerance(position, radius);
            let Some(hit) = self.sweep(position, goal, swept) else { return (goal, was_cramped) };

            let (normal, slack) = (hit.fine_normal(), f64::from(tolerance(hit.centre(), radius)));
            let room = squeezed_to.unwrap_or(self.radius_at(hit.centre()));
            let sunk = f64::from(room) - length(sub(hit.centre, hit.point));
            let rest = narrow(offset(hit.centre, normal, sunk.clamp(0.0, 2.0 * slack)));
            if !self.is_clear(position, rest) {
                break;
            }
            position = rest;
            cramped = self.overlap(rest, rest, radius).map(|near| near.distance);
            was_cramped |= cramped.is_some();
            time_left = (time_left - f64::from(hit.distance) / length(velocity)).max(0.0);
            // Always from the first wish, so that a chain of deflections cannot turn the circle round.
            velocity = offset(wish, normal, -dot(wish, normal).min(0.0));
            let pins = |other: Hit| {
                let [a, b] = self.nearby.query.walls.wall(other.wall).given_ends().map(widen);
                let touching = f64::from(radius) + 4.0 * slack;
                dot(velocity, other.fine_normal()) < -LEAST_SQUEEZE * length(wish)
                    && other.wall != hit.wall
                    && projection::distance_squared(widen(position), a, b) <= touching * touching
            };
            if previous.replace(hit).is_some_and(pins) {
                break;
            }
        }
        (position, was_cramped)
    }

    /// Each cramped leg may sink a little deeper than the last. This takes that back.
    fn unsunk(&self, end: [f32; 2]) -> [f32; 2] {
        let allowed = self.radius - 2.0 * tolerance(end, self.radius);
        let sunk = self.overlap(end, end, self.radius).filter(|near| near.distance < allowed);
        sunk.and_then(|near| self.squeeze_out(end, end, near.distance)).map_or(end, |(end, _)| end)
    }
}
