//! Columns of numbers from a CSV, as people and spreadsheets save it.

mod layout;
mod number;
mod rows;

use anyhow::{Result, anyhow};

use crate::files::Source;
use layout::Layout;
use number::Numbers;
use rows::Rows;

/// A fault, and where in the text its row begins.
struct Fault {
    offset: usize,
    cause: String,
}

/// The named columns of every row. No value may be beyond `limit`, either side of zero.
pub(crate) fn read<const N: usize>(
    source: &Source,
    columns: [&str; N],
    limit: f64,
) -> Result<Vec<[f64; N]>> {
    let text = source.text();
    parse(&text, columns, limit).map_err(|Fault { offset, cause }| {
        anyhow!("{}:{}: {cause}", source.name, rows::line_at(&text, offset))
    })
}

fn parse<const N: usize>(
    text: &str,
    columns: [&str; N],
    limit: f64,
) -> Result<Vec<[f64; N]>, Fault> {
    if let Some(offset) = text.find('\0') {
        return Err(Fault { offset, cause: "this is not CSV text; save it as CSV UTF-8".into() });
    }
    let Some(layout) = Layout::find(text, columns)? else { return Ok(Vec::new()) };
    let (mut rows, mut numbers) =
        (Rows::new(text, layout.separator), Numbers::new(layout.separator, limit));
    let mut table = Vec::new();
    while let Some(row) = rows.next()? {
        if row.offset < layout.data_offset || row.is_comment() {
            continue;
        }
        let mut values = [0.0; N];
        for ((value, cell), name) in values.iter_mut().zip(layout.cells(&row)?).zip(columns) {
            *value = numbers
                .parse(cell, row.offset)
                .map_err(|cause| row.fault(format!("{name} {cause}")))?;
        }
        table.push(values);
    }
    numbers.finish()?;
    Ok(table)
}

/// Text from the file, made short and safe for a terminal.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("\"{}{}\"", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
