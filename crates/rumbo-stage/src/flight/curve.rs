//! Straight lines and arcs.

use std::f64::consts::TAU;

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

use crate::plan::Point;

const STEPS_A_RADIAN: f64 = (1u64 << 32) as f64 / TAU;
/// An arc longer than this is really zero, which rounding has wrapped round to a full circle.
const ALMOST_FULL: u32 = u32::MAX - (1 << 12);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) position: Point,
    pub(crate) heading: Angle,
}

pub(super) fn radians(turn: Turn) -> f64 {
    turn.to_bits() as f64 / STEPS_A_RADIAN
}

pub(crate) fn scaled(turn: Turn, factor: f64) -> Turn {
    Turn::from_bits((turn.to_bits() as f64 * factor) as i64)
}

/// Smoothstep.
pub(crate) fn ease(u: f64) -> f64 {
    u * u * (3.0 - 2.0 * u)
}

pub(super) fn advance([x, y]: Point, heading: Angle, distance: f64) -> Point {
    let [cos, sin] = heading.to_vector().map(f64::from);
    [x + cos * distance, y + sin * distance]
}

pub(crate) fn direction([x, y]: Point) -> Option<Angle> {
    // Normalised first, so that the casts neither overflow nor underflow.
    let size = x.abs().max(y.abs());
    Angle::from_vector([(x / size) as f32, (y / size) as f32])
}

/// An arc and then its tangent. Either may have no length.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Curve {
    pub(super) from: Pose,
    /// Positive is to the pilot's right.
    turn: Turn,
    radius: f64,
    straight: f64,
}

impl Curve {
    pub(crate) fn line(from: Pose, straight: f64) -> Self {
        Self { from, turn: Turn::ZERO, radius: 0.0, straight }
    }

    pub(crate) fn arc(from: Pose, turn: Turn, radius: f64) -> Self {
        Self { from, turn, radius, straight: 0.0 }
    }

    /// The shorter turn-then-straight (Dubins) path to `target`.
    ///
    /// A tie goes to the right, or to the left if `mirrored`.
    pub(super) fn reaching(from: Pose, target: Point, radius: f64, mirrored: bool) -> Self {
        let [cos, sin] = from.heading.to_vector().map(f64::from);
        let [x, y] = [target[0] - from.position[0], target[1] - from.position[1]];
        let (ahead, right) = (x * cos + y * sin, y * cos - x * sin);
        let tangent_squared = |aside: f64| ahead * ahead + aside * aside - 2.0 * aside * radius;
        // The target's own side is the shorter, unless it lies inside that turning circle.
        let near_side = if right > 0.0 || (right == 0.0 && !mirrored) { 1.0 } else { -1.0 };
        let side = if tangent_squared(right.abs()) < 0.0 { -near_side } else { near_side };

        let (straight, past_centre) = (tangent_squared(right * side).sqrt(), right * side - radius);
        let exit =
            [straight * ahead - radius * past_centre, radius * ahead + straight * past_centre];
        let steps = direction(exit).map_or(0, Angle::to_bits);
        let steps = if steps > ALMOST_FULL && ahead >= 0.0 { 0 } else { steps };
        Self { from, turn: Turn::from_bits(i64::from(steps) * side as i64), radius, straight }
    }

    pub(super) fn without_tangent(self) -> Self {
        Self { straight: 0.0, ..self }
    }

    pub(super) fn with_loop(self, mirrored: bool) -> Self {
        let to_left = self.turn < Turn::ZERO || (self.turn == Turn::ZERO && mirrored);
        Self { turn: self.turn + if to_left { -Turn::FULL } else { Turn::FULL }, ..self }
    }

    pub(crate) fn length(&self) -> f64 {
        self.arc_length() + self.straight
    }

    pub(super) fn last_heading(&self) -> Angle {
        self.from.heading + self.turn
    }

    pub(crate) fn pose_at(&self, distance: f64) -> Pose {
        let (mut pose, arc) = (self.from, self.arc_length());
        if arc > 0.0 {
            let turn = if distance < arc { scaled(self.turn, distance / arc) } else { self.turn };
            // By the chord, which stays accurate however far away the centre is.
            let half = Turn::from_bits(turn.to_bits() / 2);
            let chord = 2.0 * self.radius * f64::from((Angle::ZERO + half.abs()).sin_cos().0);
            pose.position = advance(pose.position, pose.heading + half, chord);
            pose.heading += turn;
        }
        if distance > arc {
            pose.position = advance(pose.position, pose.heading, distance - arc);
        }
        pose
    }

    fn arc_length(&self) -> f64 {
        radians(self.turn.abs()) * self.radius
    }
}

/// How far a ship goes straight on before it is `margin` clear of the screen for good.
pub(super) fn distance_to_leave(from: Pose, size: Point, margin: f64) -> f64 {
    let (mut enter, mut leave) = (0.0, f64::INFINITY);
    for (axis, pace) in from.heading.to_vector().map(f64::from).into_iter().enumerate() {
        let [low, high] = [-margin, size[axis] + margin].map(|edge| edge - from.position[axis]);
        if pace != 0.0 {
            let (near, far) = if pace > 0.0 { (low, high) } else { (high, low) };
            (enter, leave) = (f64::max(enter, near / pace), leave.min(far / pace));
        } else if low > 0.0 || high < 0.0 {
            return 0.0;
        }
    }
    if enter < leave { leave } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_reaches_any_target_and_goes_straight_to_one_dead_ahead() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let [position, target] = [(); 2].map(|()| [rng.f64() * 200.0, rng.f64() * 200.0]);
            let from = Pose { position, heading: Angle::from_bits(rng.u32(..)) };
            let radius = 1.0 + rng.f64() * 80.0;
            let curve = Curve::reaching(from, target, radius, rng.bool());
            let [x, y] = curve.pose_at(curve.length()).position;
            assert!((x - target[0]).abs() + (y - target[1]).abs() < 1e-2);

            let ahead = Curve::reaching(from, advance(position, from.heading, 50.0), radius, false);
            assert!((ahead.length() - 50.0).abs() < 1e-3);
        }
    }
}
