//! Works out a CSV's separator, and which cell holds which column.

use super::rows::{Row, Rows};
use super::{Fault, number, quoted};

/// The comma is last, because the others allow it inside a number.
const SEPARATORS: [u8; 4] = *b";\t|,";
/// How many rows of titles and notes may come before the header.
const MOST_TITLE_ROWS: usize = 20;

pub(super) struct Layout<const N: usize> {
    pub(super) separator: u8,
    /// Rows before this are the header and titles.
    pub(super) data_offset: usize,
    places: [usize; N],
    width: usize,
}

impl<const N: usize> Layout<N> {
    /// `None` if the text has no rows at all.
    pub(super) fn find(text: &str, columns: [&str; N]) -> Result<Option<Self>, Fault> {
        let mut fault = None;
        for separator in SEPARATORS {
            match Self::with_separator(text, separator, columns) {
                Ok(Some(layout)) => return Ok(Some(layout)),
                Ok(None) => {}
                Err(found) => fault = Some(found),
            }
        }
        if let Some(fault) = fault {
            return Err(fault);
        }
        let mut rows = Rows::new(text, b',');
        let Some(row) = rows.next()? else { return Ok(None) };
        let line = quoted(text[row.offset..].lines().next().unwrap_or_default());
        Err(row.fault(format!(
            "expected the header {} or {N} numbers, found {line}",
            columns.join(",")
        )))
    }

    fn with_separator(
        text: &str,
        separator: u8,
        columns: [&str; N],
    ) -> Result<Option<Self>, Fault> {
        let mut rows = Rows::new(text, separator);
        let mut missing = None;
        let mut only_comments = true;
        for _ in 0..=MOST_TITLE_ROWS {
            let Some(row) = rows.next()? else { break };
            let places = columns.map(|column| {
                let named = row.cells().enumerate().filter(|(_, cell)| is_named(cell, column));
                named.map(|(place, _)| place).collect::<Vec<_>>()
            });
            if places.iter().all(|places| !places.is_empty()) {
                if let Some(column) = places.iter().position(|places| places.len() > 1) {
                    return Err(row.fault(format!("the header names {} twice", columns[column])));
                }
                let places = places.map(|places| places[0]);
                return Ok(Some(Self {
                    separator,
                    data_offset: row.offset + 1,
                    places,
                    width: row.width(),
                }));
            }
            if places.iter().any(|places| !places.is_empty()) {
                let absent = columns.iter().zip(&places).filter(|(_, places)| places.is_empty());
                let absent: Vec<&str> = absent.map(|(name, _)| *name).collect();
                missing =
                    Some(row.fault(format!("the header has no column {}", absent.join(" or "))));
            }
            if row.width() >= N && row.cells().take(N).all(number::looks_numeric) {
                // After a row that is not understood, the order of the columns would be a guess.
                if !only_comments {
                    break;
                }
                let places = std::array::from_fn(|place| place);
                return Ok(Some(Self { separator, data_offset: 0, places, width: N }));
            }
            only_comments &= row.is_comment();
        }
        missing.map_or(Ok(None), Err)
    }

    /// The row's cell for each column, empty if the row is too short.
    pub(super) fn cells<'a>(&self, row: &'a Row<'_>) -> Result<[&'a str; N], Fault> {
        if row.cells().skip(self.width).any(|cell| !cell.is_empty()) {
            let advice = match (self.data_offset, self.separator) {
                (0, _) => "; add a header that names the columns",
                (_, b',') => "; with decimal commas, separate values by semicolons",
                _ => "",
            };
            return Err(row.fault(format!(
                "expected {} values, found {}{advice}",
                self.width,
                row.width()
            )));
        }
        Ok(self.places.map(|place| row.cells().nth(place).unwrap_or_default()))
    }
}

/// Case, spaces and punctuation do not count: `X 1` and `x_1` are `x1`.
fn is_named(cell: &str, column: &str) -> bool {
    let letters = cell
        .chars()
        .filter(|character| !matches!(character, '_' | '-' | '#') && !character.is_whitespace());
    letters.map(|letter| letter.to_ascii_lowercase()).eq(column.chars())
}
