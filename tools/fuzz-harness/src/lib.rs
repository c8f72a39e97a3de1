//! A function for each fuzzer. It panics at a fault, and gives whether the input was of its kind.

mod choices;
mod edits;
mod files;
mod level;
mod replay;
mod saves;
mod stage;
// The command has no library, so its CSV reader is compiled here too.
#[path = "../../../crates/rumbo-cli/src/table/mod.rs"]
mod table;
mod text;

pub use edits::edits;
pub use level::{ldtk, svg, tiled_json, tiled_xml};
pub use replay::replay;
pub use saves::saves;
pub use stage::{bulletml, stage};
pub use text::text;
