//! From bytes to XML or JSON, and the links between files.

pub(crate) mod kind;
pub(crate) mod links;
pub(crate) mod syntax;
pub(crate) mod text;
