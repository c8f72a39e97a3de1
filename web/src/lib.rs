//! The arcade's scenes as a WebAssembly module. A request goes in as JSON, and a reply comes out.
//!
//! `site/js/protocol.d.ts` has the same messages as the script sees them.

mod check;
mod event;
mod exports;
mod host;
mod script;
mod show;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
