//! A stage as it is written. What it means is left to `load`.

mod fault;
mod reader;
#[cfg(test)]
mod schema;
mod tables;
mod values;

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

pub(crate) use tables::*;
pub(crate) use values::*;

use reader::Reader;

use crate::{Diagnostic, StageError, limits};

pub(crate) fn read(text: &str) -> Result<StageFile, StageError> {
    let refuse = |span, cause: &str| refusal(text, span, cause);
    if text.len() > limits::BYTES {
        let cause = format!("the file is larger than the limit of {} MiB", limits::BYTES >> 20);
        return Err(refuse(0..0, &cause));
    }
    let top = parse(text)?;
    // The version comes first, because a newer file's keys are not mistakes.
    if let Some(version) = top.get("rumbo") {
        let digits = version.get_ref().as_integer();
        let known = limits::VERSION;
        match digits.and_then(|digits| i64::from_str_radix(digits.as_str(), digits.radix()).ok()) {
            Some(number) if number == known => {}
            Some(number) if number > known => {
                let cause = format!(
                    "format version {number} is newer than this rumbo, which reads version {known}; \
                    update rumbo"
                );
                return Err(refuse(version.span(), &cause));
            }
            _ => return Err(refuse(version.span(), "the format version must be `rumbo = 1`")),
        }
    } else {
        let cause = "missing key `rumbo`: a stage begins with its format version, `rumbo = 1`";
        return Err(refuse(0..0, cause));
    }
    if let Some((span, cause)) = wrong_brackets(&top) {
        return Err(refuse(span, &cause));
    }
    StageFile::deserialize(Reader { value: &DeValue::Table(top), span: 0..0 })
        .map_err(|fault| StageError(vec![fault.explain(text)]))
}

/// One pair of brackets makes a table and two make a list, which serde would report as types.
fn wrong_brackets(top: &DeTable<'_>) -> Option<(Range<usize>, String)> {
    for key in ["formation", "wave", "attack"] {
        if let Some(value) = top.get(key).filter(|value| value.get_ref().is_table()) {
            return Some((value.span(), format!("there may be several, so write `[[{key}]]`")));
        }
    }
    for key in ["kinds", "data"] {
        if let Some(value) = top.get(key).filter(|value| value.get_ref().is_array()) {
            return Some((value.span(), format!("`{key}` is one table, so write `[{key}]`")));
        }
    }
    let paths = top.get("path")?;
    if paths.get_ref().is_array() {
        return Some((paths.span(), "a path has a name, so write `[path.NAME]`".into()));
    }
    let (name, path) =
        paths.get_ref().as_table()?.iter().find(|(_, path)| path.get_ref().is_array())?;
    let name = name.get_ref();
    Some((path.span(), format!("a path is one table, so write `[path.{name}]`, and `steps` in it")))
}

/// Any type that toml can read will do. Only a failure is read again, for a better message.
pub(crate) fn read_data<T: DeserializeOwned>(text: &str) -> Result<T, StageError> {
    let data = parse(text)?.remove("data");
    let data = data.unwrap_or_else(|| Spanned::new(0..0, DeValue::Table(DeTable::new())));
    T::deserialize(ValueDeserializer::from(data.clone())).map_err(|error| {
        let fault = T::deserialize(Reader { value: data.get_ref(), span: data.span() }).err();
        match fault.filter(|fault| fault.span == error.span()) {
            Some(fault) => StageError(vec![fault.explain(text)]),
            None => refusal(text, error.span().unwrap_or(0..0), error.message()),
        }
    })
}

fn parse(text: &str) -> Result<DeTable<'_>, StageError> {
    let table = DeTable::parse(text).map(Spanned::into_inner);
    table.map_err(|error| refusal(text, error.span().unwrap_or(0..0), error.message()))
}

fn refusal(text: &str, span: Range<usize>, cause: &str) -> StageError {
    StageError(vec![Diagnostic::new(text, span, cause, None)])
}
