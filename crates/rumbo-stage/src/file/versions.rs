//! Which format a file is in, and which keys each format has.
//!
//! One set of types reads every format. To add one, list here the keys that the last one had.

use serde::de::Error;
use toml::de::{DeTable, DeValue};

use super::fault::Fault;
use super::tree::{in_file_order, integer};
use crate::limits;

/// The keys of each table in format 1, by the name of the table's type.
const FORMAT_1: [(&str, &str); 5] = [
    ("StageFile", "rumbo size tick_rate max_flying kinds formation path wave attack data"),
    ("Path", "steps speed start heading repeat solo"),
    (
        "Step",
        "fly left right aim orbit join exit wait wait_for emit radius speed degrees facing timeout",
    ),
    ("Wave", "slots count kind path gap delay mirror name after"),
    ("Attack", "path every kind pick escorts after until"),
];

/// The end of a message about something that an old file cannot have.
pub(crate) const NEEDS_FORMAT_2: &str =
    "needs format 2; run `rumbo upgrade` on the file without it, or write `rumbo = 2`";

pub(super) fn format_of(top: &DeTable<'_>) -> Result<u32, Fault> {
    let newest = limits::VERSION;
    let version = top.get("rumbo").ok_or_else(|| {
        Fault::custom(format!(
            "missing key `rumbo`: a stage begins with its format version, `rumbo = {newest}`"
        ))
    })?;
    let cause = match integer(version.get_ref()) {
        Some(number) if number > newest.into() => format!(
            "format version {number} is newer than this rumbo, which reads up to version \
            {newest}; update rumbo"
        ),
        Some(number @ 1..) => return Ok(number as u32),
        _ => format!("the format version must be a whole number from 1 to {newest}"),
    };
    Err(Fault::custom(cause).at(version.span()))
}

/// Refuses a key that is among `known` only since a later format.
pub(super) fn check_keys(
    format: u32,
    table_name: &str,
    known: &[&str],
    value: &DeValue<'_>,
) -> Result<(), Fault> {
    let old = FORMAT_1.iter().find(|(name, _)| format == 1 && *name == table_name);
    let (Some((_, old)), Some(table)) = (old, value.as_table()) else { return Ok(()) };
    let is_newer = |key: &str| known.contains(&key) && !old.split(' ').any(|old| old == key);
    match in_file_order(table).into_iter().find(|(key, _)| is_newer(key.get_ref())) {
        Some((key, _)) => {
            Err(Fault::custom(format!("`{}` {NEEDS_FORMAT_2}", key.get_ref())).at(key.span()))
        }
        None => Ok(()),
    }
}
