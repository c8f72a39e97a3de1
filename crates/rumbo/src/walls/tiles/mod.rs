//! Grids of solid and empty tiles, and their outlines. Nothing here knows `Walls`.

mod grid;
mod outline;
mod repair;

pub use grid::TileGrid;
pub(super) use outline::outline;
pub(super) use repair::Tiles;
