//! `Walls`, and a folder for each query.
//!
//! `set` holds the data, and `query` a choice of it. A query's folder adds the public methods to
//! both, beside its traversal, its kernel and its result. `state` and `tiles` hold parts of the data,
//! and every change to it goes through `edit`.

// The reference lists methods in the order of these modules.
mod edit;

mod nearest;

mod cast;

mod slide;

mod solid;

mod baked;
mod broad_phase;
mod closest;
#[cfg(test)]
mod cost_tests;
mod error;
mod id;
mod limits;
mod measure;
mod noise;
mod query;
#[cfg(feature = "serde")]
mod save;
mod set;
mod state;
mod tiles;
mod tolerance;
mod wall;

pub(crate) use broad_phase::{Cull, STOP};
pub use cast::Hit;
pub(crate) use cast::Slabs;
pub use error::{WallError, WallErrorKind};
pub use id::{SolidId, WallId};
pub use nearest::Nearest;
pub use query::Query;
pub use set::Walls;
pub use slide::{Contact, Mover, Ricochet, Slides, Step};
pub use state::Revision;
pub use tiles::TileGrid;
pub(crate) use tolerance::tolerance;
pub(crate) use wall::Wall;
