//! Solids: the insides of closed loops of walls.
//!
//! `make`, `change` and `tiles` edit them. `inside` tests a point, and `free` finds the way out.

mod make;

mod change;

mod tiles;

mod inside;

mod free;

mod bounds;
mod curve;
mod map;

#[cfg(feature = "serde")]
pub(super) use make::check_closed;
