//! Tiled's files, read into one model and linked to each other.

mod files;
mod json;
mod linker;
pub(super) mod model;
pub(super) mod project;
pub(super) mod projection;
mod world;
mod xml;

pub(crate) use files::Files;
pub(super) use files::{LinkedMap, PlacedMap, TilesetRef};
pub(crate) use xml::map as map_from_xml;
