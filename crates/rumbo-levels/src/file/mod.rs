//! From bytes to XML, JSON and tile numbers, and the links between files.

pub(crate) mod disk;
pub(crate) mod json;
pub(crate) mod kind;
pub(crate) mod links;
pub(crate) mod text;
pub(crate) mod tile_data;
pub(crate) mod xml;
