//! Keeps users' text as text, wherever it is written.

/// With control characters replaced, which would steer a terminal or break an SVG.
pub(crate) fn printable(text: &str) -> String {
    let is_unsafe =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unsafe, "\u{fffd}")
}

/// For a CSV writer. A leading `'` stops a spreadsheet from running the text as a formula.
pub(crate) fn spreadsheet_safe(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
