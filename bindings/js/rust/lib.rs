//! What the npm package calls. The TypeScript in `src/` checks every argument before it gets here,
//! and gives each result its shape.
//!
//! No call runs a user's code, so nothing is thrown through Rust or borrowed twice.
#![cfg(target_arch = "wasm32")]

mod aim;
mod angle;
mod circles;
mod error;
#[cfg(feature = "full")]
mod full;
mod memory;
mod reply;
mod walls;
