//! From shapes and cells to straight walls.

pub(crate) mod box_union;
pub(crate) mod lattice;
pub(crate) mod path;
pub(crate) mod polygon_union;
pub(crate) mod segments;
