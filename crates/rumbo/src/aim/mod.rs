//! Where to shoot so as to hit something that moves, and turrets that turn to do it.
//!
//! Shots fly straight at a steady speed. Use any units, with speeds per unit of time.
//!
//! ```
//! use rumbo::aim;
//!
//! let (gun, target, velocity) = ([0.0, 0.0], [100.0, 0.0], [0.0, 30.0]);
//! let shot = aim::intercept(gun, target, velocity, 50.0)?;
//! assert_eq!((shot.time(), shot.point()), (2.5, [100.0, 75.0]));
//! assert_eq!(format!("{:.2}", shot.angle()), "36.87°");
//! # Ok::<(), aim::AimError>(())
//! ```

mod chase;
mod error;
mod gun;
mod meeting;
mod shot;
mod turret;

pub use error::{AimError, AimErrorKind};
pub use gun::Gun;
pub use shot::Shot;
pub use turret::{FireControl, Turret};

/// The earliest shot from a still point that hits a target of steady `velocity`.
///
/// For a barrel, a moving gun, a range or an arc, use a [`Gun`].
///
/// # Errors
///
/// As [`Gun::intercept`].
#[doc(alias = "lead", alias = "predict")]
pub fn intercept(
    gun: impl Into<[f32; 2]>,
    target: impl Into<[f32; 2]>,
    velocity: impl Into<[f32; 2]>,
    shot_speed: f32,
) -> Result<Shot, AimError> {
    Gun::new(gun, shot_speed).intercept(target, velocity)
}
