//! rumbo as a C library. cbindgen turns this crate and its doc comments into `include/rumbo.h`.
//!
//! A function checks its arguments, calls the Rust crates and copies the result out. So that JNA,
//! P/Invoke and LuaJIT can all call it, it takes and gives only pointers and numbers of a fixed width.

#[cfg(panic = "abort")]
compile_error!("a panic is caught and becomes a status, which needs panic = \"unwind\"");

#[macro_use]
mod boundary;
mod status;
mod values;

mod angle;
mod batch;
mod sector;

mod aim;
mod circles;
mod level;
mod nav;
mod sight;
mod stage;
mod walls;
