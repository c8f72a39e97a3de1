//! Where a scene's pixels go.

pub(crate) mod film;
mod gif_encoder;
mod input;
pub(crate) mod progress;
pub(crate) mod window;
