//! From shapes and cells to straight walls.

pub(crate) mod builder;
pub(crate) mod path;
pub(crate) mod union;
