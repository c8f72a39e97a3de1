//! Saves `Walls` and `TileGrid` with serde.
//!
//! A save holds what answers depend on, and no index. Floats go as their bits, which no format
//! rounds. The version comes first, so that a later one is named before its fields are misread,
//! and a checksum comes last. Loading checks every rule as well, since a checksum can be forged.

mod envelope;
mod grid;
mod walls;
