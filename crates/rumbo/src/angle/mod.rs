//! Directions, amounts of turning, and ways to get from one direction to another.

#[macro_use]
mod operator;

mod direction;
pub mod radians;
mod sector;
mod servo;
mod turn;
mod turning;

pub use direction::Angle;
pub use sector::Sector;
pub use servo::Servo;
pub use turn::Turn;
pub use turning::{OneWay, Way};
