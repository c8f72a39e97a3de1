//! What only `rumbo/full` holds. What is read once, as a file loads, goes out as JSON.

mod batch;
mod circles;
mod crowd;
mod level;
mod loader;
mod mover;
mod route;
mod run;
mod sight;
mod stage;
mod walls;

use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::error::RumboError;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    fn explain(error: &RumboError, details: &str);
}

/// The error, with the fields of `details`.
fn explained(error: RumboError, details: &Value) -> RumboError {
    explain(&error, &details.to_string());
    error
}
