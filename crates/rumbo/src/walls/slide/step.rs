//! Moves a circle as far as it can go, then along whatever stopped it.
//!
//! It rests a full radius from walls but is swept a little smaller. That tolerance is what carries
//! it over joints, and down a corridor of exactly its own width.

use crate::math::projection;
use crate::math::vector::{cross, dot, is_finite, length, narrow, offset, sub, widen};
use crate::walls::cast::Hit;
use crate::walls::nearest::Nearest;
use crate::walls::query::Query;

/// Each wall that deflects the circle takes one leg. With none left it stops short.
const MOST_LEGS: usize = 32;
const MOST_PUSHES: usize = 8;
/// Facing walls that part by less than this, in radians, are a corridor and not a wedge.
const LEAST_OPENING: f64 = 0.01;
/// Sliding into a touched wall more gently than this is only rounding.
const LEAST_SQUEEZE: f64 = 1e-4;

/// How far a circle here may sink into a wall: two to four ULPs of its coordinates.
pub(crate) fn tolerance([x, y]: [f32; 2], radius: f32) -> f32 {
    (x.abs().max(y.abs()) + radius) / (1 << 22) as f32
}

/// A smaller circle could be rounded onto the wall, or past it.
fn workable(radius: f32, at: [f32; 2]) -> f32 {
    radius.max(2.0 * tolerance(at, radius))
}

pub(super) fn slide(query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) -> [f32; 2] {
    if !(is_finite(from) && is_finite(to) && radius >= 0.0 && radius.is_finite()) {
        return from;
    }
    let wish = sub(widen(to), widen(from));
    let (mut position, squeezed_to) = push_out(query, from, workable(radius, from));
    let (mut velocity, mut time_left) = (wish, 1.0);
    let (mut previous, mut cramped): (Option<Hit>, _) = (None, squeezed_to);
    for leg in 0..MOST_LEGS {
        let undisturbed = leg == 0 && position == from;
        let goal =
            if undisturbed { to } else { narrow(offset(widen(position), velocity, time_left)) };
        if !is_finite(goal) {
            break;
        }
        // In a gap too narrow for it, the circle may go anywhere that is no tighter.
        let swept = cramped.unwrap_or(workable(radius, position)) - tolerance(position, radius);
        let Some(hit) = query.sweep(position, goal, swept.max(0.0)) else { return goal };

        let (normal, slack) = (hit.fine_normal(), f64::from(tolerance(hit.centre(), radius)));
        let room = squeezed_to.unwrap_or(workable(radius, hit.centre()));
        let sunk = f64::from(room) - length(sub(hit.centre, hit.point));
        let rest = narrow(offset(hit.centre, normal, sunk.clamp(0.0, 2.0 * slack)));
        if !query.is_clear(position, rest) {
            break;
        }
        position = rest;
        cramped = overlap(query, rest, radius).map(|near| near.distance());
        time_left = (time_left - f64::from(hit.distance) / length(velocity)).max(0.0);
        // Always from the first wish, so that a chain of deflections cannot turn the circle round.
        velocity = offset(wish, normal, -dot(wish, normal).min(0.0));
        let pins = |other: Hit| {
            let [a, b] = query.walls.wall(other.wall).given_ends().map(widen);
            let touching = f64::from(radius) + 4.0 * slack;
            dot(velocity, other.fine_normal()) < -LEAST_SQUEEZE * length(wish)
                && other.wall != hit.wall
                && projection::distance_squared(widen(position), a, b) <= touching * touching
        };
        if previous.replace(hit).is_some_and(pins) {
            break;
        }
    }
    position
}

/// The nearest wall, if the circle is in it by more than rounding.
fn overlap(query: &Query<'_>, centre: [f32; 2], radius: f32) -> Option<Nearest> {
    query.range(radius - tolerance(centre, radius) / 2.0).nearest(centre)
}

/// The roomiest place that a few pushes reach, and the room there if it is still too little.
fn push_out(query: &Query<'_>, from: [f32; 2], radius: f32) -> ([f32; 2], Option<f32>) {
    let slack = tolerance(from, radius);
    let (mut position, mut best, mut last_normal) = (from, (from, None), [0.0; 2]);
    for _ in 0..MOST_PUSHES {
        let Some(near) = overlap(query, position, radius) else { return (position, None) };
        // Gains within rounding would throw it from side to side of a narrow gap.
        if best.1.is_none_or(|room| near.distance() > room + slack) {
            best = (position, Some(near.distance()));
        }
        // Out of a wedge, go along the last wall. Straight pushes would only bounce between the two.
        let normal = widen(near.normal());
        let opening = cross(last_normal, normal);
        let depth = radius - near.distance();
        let in_wedge = dot(last_normal, normal) < 0.0
            && opening.abs() > LEAST_OPENING.max((depth / radius).into());
        let way =
            if in_wedge { [-last_normal[1] / opening, last_normal[0] / opening] } else { normal };
        let out = |by: f32| narrow(offset(widen(position), way, by.into()));
        let pushed = out(depth);
        // A centre that is on a wall touches it whichever way it goes.
        let start = if near.distance() > 0.0 { position } else { out(slack) };
        if !query.is_clear(start, pushed) {
            break;
        }
        (position, last_normal) = (pushed, normal);
    }
    best
}
