//! Angles as plain `f32` radians, for code that keeps its own floats.
//!
//! Any finite input is wrapped by the true 2π, however large it is. Input that is not finite gives
//! NaN or `false`. New code is better served by [`Angle`](crate::Angle), which needs no epsilon.
//!
//! ```
//! use rumbo::radians;
//!
//! // Either side of zero, and only 0.0003 apart.
//! assert!(radians::is_within(6.283, 0.0001, 0.001));
//! assert_eq!(radians::turn_toward(0.0, 0.025, 0.05), 0.025);
//! ```

use core::f64::consts::{PI, TAU};

use crate::math::units::reduce_radians;

/// The same direction in [0, 2π). A value already there is unchanged.
#[doc(alias = "wrap", alias = "wrapf")]
#[inline]
#[must_use]
pub fn normalize(angle: f32) -> f32 {
    into_circle(reduce_radians(angle))
}

/// The shortest turn from one direction to another, in (-π, π].
#[doc(alias = "DeltaAngle", alias = "angle_difference")]
#[inline]
#[must_use]
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    let turn = gap(from, to) as f32;
    // Rounding must neither leave the range nor change the way round.
    turn.clamp((-PI as f32).next_up(), PI as f32)
}

/// Whether two directions are at most `epsilon` apart, across zero too.
#[inline]
#[must_use]
pub fn is_within(a: f32, b: f32, epsilon: f32) -> bool {
    gap(a, b).abs() as f32 <= epsilon
}

/// Turns toward `to` the short way, by at most `limit`. The result is in [0, 2π).
///
/// Lands exactly on `normalize(to)` and stays there. A negative or NaN limit is zero. An `f32` near
/// 2π cannot move by less than about 2.4e-7, so a smaller limit may get nowhere.
#[doc(alias = "rotate_toward", alias = "MoveTowardsAngle")]
#[inline]
#[must_use]
pub fn turn_toward(from: f32, to: f32, limit: f32) -> f32 {
    let limit = if limit > 0.0 { f64::from(limit) } else { 0.0 };
    let gap = gap(from, to);
    if gap.abs() <= limit {
        normalize(to)
    } else {
        into_circle((reduce_radians(from) + gap.clamp(-limit, limit)) % TAU)
    }
}

#[inline]
fn gap(from: f32, to: f32) -> f64 {
    let gap = reduce_radians(to) - reduce_radians(from);
    let gap = if gap.abs() > TAU { gap - TAU.copysign(gap) } else { gap };
    if gap > PI {
        gap - TAU
    } else if gap <= -PI {
        gap + TAU
    } else {
        gap
    }
}

/// From within one circle either side of zero.
#[inline]
fn into_circle(angle: f64) -> f32 {
    let angle = if angle < 0.0 { angle + TAU } else { angle.abs() } as f32;
    if angle >= TAU as f32 { 0.0 } else { angle }
}
