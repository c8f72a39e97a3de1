//! Makes things in 2D games aim, turn, see, find what is near and move among walls: exactly,
//! quickly, and with the same bits on every machine.
//!
//! # A robot faces the nearest border
//!
//! ```
//! use rumbo::{Angle, Turn, Walls};
//!
//! let border = Walls::polygon([[0.0, 0.0], [400.0, 0.0], [400.0, 300.0], [0.0, 300.0]])?;
//! let (robot, mut heading) = ([120.0, 260.0], Angle::ZERO);
//!
//! // Each frame:
//! let dt = 1.0 / 60.0;
//! if let Some(wanted) = border.nearest(robot).and_then(|near| near.angle()) {
//!     heading = heading.turn_toward(wanted, Turn::from_degrees(180.0) * dt);
//! }
//! assert_eq!(format!("{heading:.1}"), "3.0°");
//! # Ok::<(), rumbo::WallError>(())
//! ```
//!
//! # An enemy chases an angle round a ring
//!
//! ```
//! use rumbo::{Angle, Turn};
//!
//! let (mut angle, target) = (Angle::from_degrees(10.0), Angle::from_degrees(270.0));
//! while angle != target {
//!     angle = angle.turn_toward(target, Turn::from_degrees(3.0)); // the short way, across zero
//! }
//! assert_eq!(angle.advance([120.0, 120.0], 90.0), [120.0, 30.0]);
//! ```
//!
//! # Conventions
//!
//! - Numbers are `f32`. A point is anything that converts into `[f32; 2]`: an array, a tuple, or
//!   a vector of glam, nalgebra or mint.
//! - There is no "up". Zero is +x, and positive turns toward +y.
//! - No number causes a panic. Each item says what NaN and infinity give.
//!
//! # Features
//!
//! - `std` (default) picks the SIMD instruction set at run time. Without it the crate is `no_std`
//!   with `alloc`, and the build's target features decide. Results are the same.
//! - `serde` stores [`Angle`] and [`Turn`] as their exact integer steps, and also [`Way`],
//!   [`Servo`], [`Sector`], [`Mover`], [`Walls`], [`TileGrid`], their ids, and the guns and
//!   turrets of [`aim`].

#![no_std]
#![cfg_attr(unoptimised, allow(unused_imports, reason = "`math::simd` then needs fewer traits"))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod angle;
mod bvh;
mod circles;
mod math;
mod sight;
mod walls;

pub mod aim;
pub mod batch;

pub use angle::{Angle, OneWay, Sector, Servo, Turn, Way, radians};
pub use circles::{
    Circle, CircleError, CircleErrorKind, CircleHit, CircleQuery, Circles, Impact, Neighbour,
};
pub use math::distance::{Radius, distance_squared};
#[doc(hidden)]
pub use math::isa::instruction_set;
pub use math::segment;
pub use sight::ViewCone;
pub use walls::{
    Contact, Hit, Mover, Nearest, Query, Revision, Ricochet, Slides, SolidId, Step, TileGrid,
    WallError, WallErrorKind, WallId, Walls,
};
