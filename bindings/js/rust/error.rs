//! The crates' errors, as JavaScript's.

use std::fmt::{Debug, Display};

use rumbo::{CircleError, WallError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    pub type RumboError;

    #[wasm_bindgen(constructor)]
    pub fn new(kind: &str, message: &str) -> RumboError;
}

pub type Outcome<T = ()> = Result<T, RumboError>;

/// A variant's name, in camel case.
pub fn name_of(variant: &dyn Debug) -> String {
    let mut name = format!("{variant:?}");
    name[..1].make_ascii_lowercase();
    name
}

pub fn refusal(kind: &dyn Debug, message: &dyn Display) -> RumboError {
    RumboError::new(&name_of(kind), &message.to_string())
}

impl From<WallError> for RumboError {
    fn from(error: WallError) -> Self {
        if cfg!(feature = "full") {
            return refusal(&error.kind(), &error);
        }
        // The error's own text prints a float, which takes 10 KB. The core can only build walls.
        let wall = error.wall();
        refusal(&error.kind(), &format_args!("wall {wall} is not finite, or is beyond ±1e9"))
    }
}

impl From<CircleError> for RumboError {
    fn from(error: CircleError) -> Self {
        refusal(&error.kind(), &error)
    }
}
