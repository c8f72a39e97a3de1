//! Numbers and geometry, with no game words.

mod aabb;
pub(crate) mod cache;
pub(crate) mod distance;
pub(crate) mod hash;
pub(crate) mod isa;
pub(crate) mod lanes;
pub(crate) mod parity;
pub(crate) mod pose;
pub(crate) mod predicates;
pub(crate) mod projection;
pub(crate) mod rank;
pub mod segment;
pub(crate) mod simd;
mod strip;
pub(crate) mod trig;
pub(crate) mod units;
pub(crate) mod vector;

pub(crate) use aabb::{Aabb, PackedAabb};
pub(crate) use strip::Strip;
