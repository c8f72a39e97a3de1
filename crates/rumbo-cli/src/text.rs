//! Keeps users' text as text, wherever it is written.

use std::io::{self, Write};

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};

/// With control characters replaced, which would steer a terminal or break an SVG.
pub(crate) fn printable(text: &str) -> String {
    let is_unsafe =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unsafe, "\u{fffd}")
}

/// On standard error. A warning that cannot be shown is no reason to stop.
pub(crate) fn warn(cause: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(cause));
}

/// As one CSV cell. A leading `'` stops a spreadsheet from running the text as a formula.
pub(crate) fn csv_cell(text: &str) -> Result<String> {
    if text.is_empty() {
        return Ok(String::new());
    }
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    // A spreadsheet may split at a semicolon, and take what follows for a formula.
    let style = if text.contains(';') { QuoteStyle::Always } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(style).from_writer(Vec::new());
    writer.write_record([format!("{guard}{}", printable(text))])?;
    Ok(String::from_utf8(writer.into_inner()?)?.trim_end_matches('\n').to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_can_start_a_formula() {
        let cells =
            ["", "door", "=1+1", "a;=1", "a,\"b\n"].map(|text| super::csv_cell(text).unwrap());
        assert_eq!(cells, ["", "door", "'=1+1", "\"a;=1\"", "\"a,\"\"b\u{fffd}\""]);
    }
}
