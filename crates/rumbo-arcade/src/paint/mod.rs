//! Shapes and text, to pixels.

mod bars;
mod canvas;
mod clip;
mod dots;
mod fill;
pub(crate) mod font;
mod ink;
mod point;

pub(crate) use bars::BAR_HEIGHT;
pub use canvas::Canvas;
pub use ink::{Ink, palette};
pub(crate) use point::Point;
