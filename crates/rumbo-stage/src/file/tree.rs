//! Looks at parsed TOML.

use std::hash::Hasher;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

pub(super) type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

/// So that of several mistakes, the first is the one reported.
pub(super) fn in_file_order<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry<'a>> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

pub(super) fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Float(digits) => digits.as_str().parse().ok(),
        _ => integer(value).map(|whole| whole as f64),
    }
}

pub(super) fn integer(value: &DeValue<'_>) -> Option<i128> {
    let digits = value.as_integer()?;
    i128::from_str_radix(digits.as_str(), digits.radix()).ok()
}

/// Hashes what a value says, and not how it is laid out, ordered or commented.
pub(super) fn hash(value: &DeValue<'_>, hasher: &mut impl Hasher) {
    let mut text = |tag: u8, text: &str| {
        hasher.write(&[tag]);
        hasher.write(text.replace("\r\n", "\n").as_bytes());
        hasher.write(&[0xff]);
    };
    match value {
        DeValue::String(words) => text(b's', words),
        DeValue::Boolean(truth) => text(b'b', &truth.to_string()),
        DeValue::Datetime(date) => text(b'd', &date.to_string()),
        DeValue::Integer(_) | DeValue::Float(_) => {
            text(b'n', &number(value).unwrap_or(0.0).to_bits().to_string());
        }
        DeValue::Array(items) => {
            text(b'a', &items.len().to_string());
            items.iter().for_each(|item| hash(item.get_ref(), hasher));
        }
        DeValue::Table(table) => {
            text(b't', &table.len().to_string());
            let mut entries: Vec<Entry<'_>> = table.iter().collect();
            entries.sort_by_key(|(key, _)| key.get_ref());
            for (key, value) in entries {
                hash(&DeValue::String(key.get_ref().clone()), hasher);
                hash(value.get_ref(), hasher);
            }
        }
    }
}
