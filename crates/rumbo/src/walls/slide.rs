//! Moves a circle as far as it can go, then along whatever stopped it.
//!
//! It rests a full radius from walls but is swept a little smaller. That tolerance is what carries
//! it over joints, and down a corridor of exactly its own width.

use super::{Hit, Query};
use crate::projection;
use crate::vector::{dot, is_finite, length, narrow, offset, sub, widen};

/// Each wall that deflects the circle takes one leg. With none left it stops short.
const MOST_LEGS: usize = 32;
const MOST_PUSHES: usize = 8;
/// Sliding into a touched wall more gently than this is only rounding.
const LEAST_SQUEEZE: f64 = 1e-4;

/// How far a circle here may sink into a wall: two to four last places of its coordinates.
pub(crate) fn tolerance([x, y]: [f32; 2], radius: f32) -> f32 {
    (x.abs().max(y.abs()) + radius) / (1 << 22) as f32
}

/// A smaller circle could be rounded onto the wall, or past it.
fn workable(radius: f32, at: [f32; 2]) -> f32 {
    radius.max(2.0 * tolerance(at, radius))
}

pub(super) fn slide(walls: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) -> [f32; 2] {
    if !(is_finite(from) && is_finite(to) && radius >= 0.0 && radius.is_finite()) {
        return from;
    }
    let wish = sub(widen(to), widen(from));
    let mut position = push_out(walls, from, workable(radius, from));
    let (mut velocity, mut time_left) = (wish, 1.0);
    let mut previous: Option<Hit> = None;
    for leg in 0..MOST_LEGS {
        let undisturbed = leg == 0 && position == from;
        let goal =
            if undisturbed { to } else { narrow(offset(widen(position), velocity, time_left)) };
        if !is_finite(goal) {
            break;
        }
        let swept = workable(radius, position) - tolerance(position, radius);
        let Some(hit) = walls.sweep(position, goal, swept) else { return goal };

        let (normal, slack) = (hit.fine_normal(), f64::from(tolerance(hit.centre(), radius)));
        let sunk = f64::from(workable(radius, hit.centre())) - length(sub(hit.centre, hit.point));
        let rest = narrow(offset(hit.centre, normal, sunk.clamp(0.0, 2.0 * slack)));
        if !walls.is_clear(position, rest) {
            break;
        }
        position = rest;
        time_left = (time_left - f64::from(hit.distance) / length(velocity)).max(0.0);
        // Always from the first wish, so that a chain of deflections cannot turn the circle round.
        velocity = offset(wish, normal, -dot(wish, normal).min(0.0));
        let pins = |other: Hit| {
            let [a, b] = walls.tree.ends(other.wall).map(widen);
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

/// The roomiest place that a few pushes reach. In a gap too narrow, that is where it began.
fn push_out(walls: &Query<'_>, from: [f32; 2], radius: f32) -> [f32; 2] {
    let overlapping = walls.range(radius - tolerance(from, radius) / 2.0);
    let (mut position, mut best) = (from, (-1.0, from));
    for _ in 0..MOST_PUSHES {
        let Some(near) = overlapping.nearest(position) else { return position };
        if near.distance() > best.0 {
            best = (near.distance(), position);
        }
        let pushed = narrow(offset(
            widen(position),
            widen(near.normal()),
            (radius - near.distance()).into(),
        ));
        // A centre that is on a wall touches it whichever way it goes.
        let start = if near.distance() > 0.0 {
            position
        } else {
            narrow(offset(widen(position), sub(widen(pushed), widen(position)), 0.5))
        };
        if !walls.is_clear(start, pushed) {
            break;
        }
        position = pushed;
    }
    best.1
}
