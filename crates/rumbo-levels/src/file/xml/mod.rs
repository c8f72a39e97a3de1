//! XML as a tree of offsets into its text.
//!
//! An element takes 32 bytes and an attribute 16. With `roxmltree`'s 72 for each, and for each run
//! of spaces between tags, a drawing of five million lines would not fit in 2 GB.

mod parse;
mod tree;

pub(crate) use parse::parse;
pub(crate) use tree::Node;

pub(crate) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}
