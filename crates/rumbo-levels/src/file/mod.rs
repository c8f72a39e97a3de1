//! From bytes to XML or JSON, and the links between files.

pub(crate) mod links;
pub(crate) mod syntax;
