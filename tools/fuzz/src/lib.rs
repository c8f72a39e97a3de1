//! What the targets share.

mod level;
mod numbers;

pub use level::level;
pub use numbers::mutate;
