//! Numbers with a decimal point or a decimal comma, but never a guess between them.

use std::borrow::Cow;

use super::{Fault, quoted};

/// Reads the numbers of one file, which must agree on their decimal mark.
pub(super) struct Numbers {
    limit: f64,
    mark: Option<char>,
    /// Whether a comma is known not to group thousands.
    comma_is_decimal: bool,
    doubt: Option<Fault>,
}

impl Numbers {
    pub(super) fn new(separator: u8, limit: f64) -> Self {
        // Decimal commas are the reason why spreadsheets write semicolons.
        Self { limit, mark: None, comma_is_decimal: separator == b';', doubt: None }
    }

    /// The error completes a sentence that begins with the column's name.
    pub(super) fn parse(&mut self, cell: &str, offset: usize) -> Result<f64, String> {
        let fault = |cause: &str| Err(format!("is {}, {cause}", quoted(cell)));
        let value = match value_of(cell) {
            _ if cell.is_empty() => return Err("is missing".into()),
            None if value_of(&cell.replace([',', '.', ' ', '\'', '\u{a0}', '\u{202f}'], ""))
                .is_some() =>
            {
                return fault("which is not a plain number; remove any thousands separators");
            }
            None => return fault("which is not a number"),
            Some(value) if !value.is_finite() => return fault("which is not a finite number"),
            Some(value) if value.abs() > self.limit => {
                return fault(&format!("which is beyond the limit of ±{:e}", self.limit));
            }
            Some(value) => value,
        };
        let Some(mark) = cell.chars().find(|mark| matches!(mark, '.' | ',')) else {
            return Ok(value);
        };
        if *self.mark.get_or_insert(mark) != mark {
            return fault(
                "but the file mixes `.` and `,`; use one decimal mark and no thousands separators",
            );
        }
        if mark == ',' && !could_be_thousands(cell) {
            self.comma_is_decimal = true;
        } else if mark == ',' && self.doubt.is_none() {
            let cause = format!(
                "{} could be {value} or {}; write it with no comma",
                quoted(cell),
                cell.replace(',', "")
            );
            self.doubt = Some(Fault { offset, cause });
        }
        Ok(value)
    }

    /// Fails if the whole file left the meaning of its commas open.
    pub(super) fn finish(self) -> Result<(), Fault> {
        self.doubt.filter(|_| !self.comma_is_decimal).map_or(Ok(()), Err)
    }
}

pub(super) fn looks_numeric(cell: &str) -> bool {
    value_of(cell).is_some()
}

fn value_of(cell: &str) -> Option<f64> {
    let plain = if cell.contains([',', '−']) {
        cell.replace(',', ".").replace('−', "-").into()
    } else {
        Cow::from(cell)
    };
    plain.parse().ok()
}

fn could_be_thousands(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['-', '−', '+']);
    digits.split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}
