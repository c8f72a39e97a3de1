//! A circle whose path is solved, not stepped: straight along a wall's side, and in an arc round
//! its end. So one long move ends where many short ones do.
//!
//! `body` is the circle among its walls, and `paths` finds what a line or an arc runs into. `law`
//! says how fast it goes along a wall, and `glide` strings the legs together. `mover` and `ricochet`
//! are the public faces.

mod body;
mod glide;
mod law;
mod mover;
mod paths;
mod report;
mod ricochet;

pub use mover::Mover;
pub use report::{Contact, Step};
pub use ricochet::Ricochet;
