//! The arcade's scenes as a WebAssembly module, with a file for each page.
//!
//! A page calls an exported function through `Engine.call`. It shows an exported class through
//! `Screen.open`, if that has a constructor of one argument and a `frame` method.

#![expect(missing_debug_implementations, reason = "only scripts use these types")]

mod display;
pub mod editor;
mod event;
pub mod game;
pub mod scenes;

pub use display::Frame;

/// The error is thrown in the script.
type Outcome<T> = Result<T, wasm_bindgen::JsError>;
