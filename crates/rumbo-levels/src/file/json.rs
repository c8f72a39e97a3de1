//! JSON, with faults as this crate's errors.

use serde::Deserialize;
use serde_json::Value;

use crate::error::{LevelErrorKind::Malformed, Result};
use crate::limits::{self, MAX_PROPERTY_BYTES};

pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let fault = match error.is_eof() {
            true => Malformed.because("the file is cut short"),
            false => Malformed.because(&error),
        };
        fault.on_line(error.line())
    })
}

/// Properties, whose form varies too much for a struct. `text` is a part of a file that parsed.
pub(crate) fn properties(text: &str) -> Result<Value> {
    check_size(text)?;
    serde_json::from_str(text)
        .map_err(|_| Malformed.because("a property is nested too deep, or is too large a number"))
}

/// A tree of values takes many times the room of its text.
pub(crate) fn check_size(text: &str) -> Result<()> {
    match text.len() > MAX_PROPERTY_BYTES {
        true => Err(limits::too_many(MAX_PROPERTY_BYTES >> 20, "MiB of properties in one place")),
        false => Ok(()),
    }
}

/// The items of a list, or none if it is anything else.
pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A string, or nothing if it is anything else.
pub(crate) fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}
