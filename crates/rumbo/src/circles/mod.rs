//! `Circles`, and a file or folder for each query.
//!
//! Every query has two phases. SIMD in `f32` rules out what it safely can, and scalar code in `f64`
//! decides the rest. So the index can only save time, never change an answer.

// The reference lists methods in the order of these modules.
mod set;

mod query;

mod nearest;

mod within;

mod cast;

mod pairs;

mod best_first;
mod circle;
#[cfg(test)]
mod cost_tests;
mod error;
mod gather;
mod index;
mod neighbour;

pub(crate) use best_first::Probe;
pub use cast::{CircleHit, Impact};
pub use circle::Circle;
pub use error::{CircleError, CircleErrorKind};
pub(crate) use index::Bounds;
pub use neighbour::Neighbour;
pub use query::CircleQuery;
pub(crate) use query::Scope;
pub use set::Circles;
