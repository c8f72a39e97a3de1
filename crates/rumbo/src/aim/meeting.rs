//! When a target that moves in a straight line is on the growing circle that shots can reach.

use crate::math::vector::{self, dot};

/// A target and that circle at one moment, as the gun sees them.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) offset: [f64; 2],
    pub(super) reach: f64,
}

impl Moment {
    /// Positive while the target is outside the circle.
    pub(super) fn excess(self) -> f64 {
        dot(self.offset, self.offset) - self.reach * self.reach
    }
}

/// The times from `start` at which the target enters the circle, and leaves it again.
///
/// A leg of a path gives its `end`, with its duration. Which side the target is on at each corner is
/// then decided once, so that a meeting right on a corner cannot fall between two legs.
pub(super) fn times(
    start: Moment,
    velocity: [f64; 2],
    shot_speed: f64,
    end: Option<(Moment, f64)>,
) -> [Option<f64>; 2] {
    // a t² + 2 h t + c = 0
    let a = dot(velocity, velocity) - shot_speed * shot_speed;
    let h = dot(start.offset, velocity) - start.reach * shot_speed;
    let c = start.excess();
    let discriminant = h * h - a * c;
    let root = vector::sqrt(discriminant.max(0.0));
    // Each has two forms. These avoid cancellation, and survive a target as fast as the shot.
    let enters = if h <= 0.0 { c / (root - h) } else { -(h + root) / a };
    let leaves = if h <= 0.0 { (root - h) / a } else { -c / (h + root) };

    let duration = end.map_or(f64::MAX, |(_, duration)| duration);
    let within = |time: f64| {
        Some(time).filter(|time| discriminant >= 0.0 && (0.0..=duration).contains(time))
    };
    let forced = |time: f64| Some(time.max(0.0).min(duration));
    match (c > 0.0, end.map(|(end, _)| end.excess() > 0.0)) {
        (true, Some(false)) => [forced(enters), None],
        (false, Some(true)) => [None, forced(leaves)],
        (false, Some(false)) => [None, None],
        (false, None) => [None, within(leaves).filter(|_| a > 0.0)],
        (true, _) => [within(enters), within(leaves).filter(|_| a > 0.0)],
    }
}
