//! Steering toward a target, for ships that hunt and shots that home.

use rumbo::{Angle, Turn};

/// The turn toward `target`, by at most `limit`, of something that turns on a circle of `radius`.
///
/// A target inside that circle would be orbited for ever, so it gives no turn until it is outside.
pub(crate) fn turn_toward(
    position: [f32; 2],
    heading: Angle,
    target: [f32; 2],
    radius: f32,
    limit: Turn,
) -> Turn {
    let [x, y] = [target[0] - position[0], target[1] - position[1]];
    let [cos, sin] = heading.to_vector();
    let is_inside = x * x + y * y < 2.0 * radius * (y * cos - x * sin).abs();
    let wanted = Angle::from_vector([x, y]).filter(|_| !is_inside);
    wanted.map_or(Turn::ZERO, |wanted| heading.turn_to(heading.turn_toward(wanted, limit)))
}
