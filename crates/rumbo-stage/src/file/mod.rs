//! A stage as it is written. What it means is left to `load`.

mod fault;
mod patterns;
mod reader;
#[cfg(test)]
mod schema;
mod steps;
mod tables;
mod tree;
mod typos;
mod values;
mod verbs;
mod versions;

use std::hash::Hasher;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml_parser::lexer::TokenKind::{Dot, LeftCurlyBracket};

use fault::Fault;
pub(crate) use patterns::*;
use reader::Reader;
pub(crate) use steps::*;
pub(crate) use tables::*;
pub(crate) use values::*;
pub(crate) use versions::NEEDS_FORMAT_2;

use crate::error::{check_size, refusal};
use crate::{StageError, limits};

pub(crate) fn read(text: &str) -> Result<StageFile, StageError> {
    check_size(text)?;
    let tokens = toml_parser::Source::new(text).lex();
    let mut tables = tokens.filter(|token| matches!(token.kind(), Dot | LeftCurlyBracket));
    if let Some(span) = tables.nth(limits::BRACES_AND_DOTS).map(|token| token.span()) {
        let cause = format!("too many braces and dots: the limit is {}", limits::BRACES_AND_DOTS);
        return Err(refusal(text, span.start()..span.end(), &cause));
    }
    let explain = |fault: Fault| StageError(vec![fault.explain(text)]);
    let top = parse(text)?;
    // The version comes first, because a newer file's keys are not mistakes.
    let format = versions::format_of(&top).map_err(explain)?;
    if let Some((span, cause)) = wrong_brackets(&top) {
        return Err(refusal(text, span, &cause));
    }
    StageFile::deserialize(Reader { value: &DeValue::Table(top), span: 0..0, format })
        .map_err(explain)
}

/// A hash of all that a sound file says. Comments, spacing and line ends do not change it.
pub(crate) fn digest(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    tree::hash(&DeValue::Table(parse(text).unwrap_or_default()), &mut hasher);
    hasher.finish()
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
    ["path", "pattern"].into_iter().find_map(|key| {
        let named = top.get(key)?;
        if named.get_ref().is_array() {
            return Some((named.span(), format!("a {key} has a name, so write `[{key}.NAME]`")));
        }
        let mut tables = named.get_ref().as_table()?.iter();
        let (name, list) = tables.find(|(_, table)| table.get_ref().is_array())?;
        let name = name.get_ref();
        let cause = format!("a {key} is one table, so write `[{key}.{name}]`, and `steps` in it");
        Some((list.span(), cause))
    })
}

/// Any type that toml can read will do. Only a failure is read again, for a better message.
pub(crate) fn read_data<T: DeserializeOwned>(text: &str) -> Result<T, StageError> {
    let data = parse(text)?.remove("data");
    let data = data.unwrap_or_else(|| Spanned::new(0..0, DeValue::Table(DeTable::new())));
    T::deserialize(ValueDeserializer::from(data.clone())).map_err(|error| {
        let reader = Reader { value: data.get_ref(), span: data.span(), format: limits::VERSION };
        let fault = T::deserialize(reader).err();
        match fault.filter(|fault| fault.span == error.span()) {
            Some(fault) => StageError(vec![fault.explain(text)]),
            None => refusal(text, error.span().unwrap_or(0..0), error.message()),
        }
    })
}

pub(crate) fn parse(text: &str) -> Result<DeTable<'_>, StageError> {
    let table = DeTable::parse(text).map(Spanned::into_inner);
    table.map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let (span, cause) = typos::find(text, span.start).unwrap_or((span, error.message().into()));
        refusal(text, span, &cause)
    })
}
