//! A reader for each format.

pub(crate) mod ldtk;
pub(crate) mod svg;
pub(crate) mod tiled;
