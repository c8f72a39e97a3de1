//! Common slips of typing, which the TOML parser reports in its own terms or far from the cause.

use std::ops::Range;

type Typo = (Range<usize>, String);

/// The slip that best explains a syntax error at byte `at`.
pub(super) fn find(text: &str, at: usize) -> Option<Typo> {
    let (mut start, mut is_in_block) = (0, false);
    let mut short_close = None;
    for line in text.split_inclusive('\n') {
        if is_in_block && short_close.is_none() && !line.contains(BLOCK) {
            short_close = too_few_quotes(line).map(|typo| shifted(typo, start));
        }
        if at < start + line.len() || start + line.len() == text.len() {
            let here = || in_line(line).filter(|_| !is_in_block);
            return short_close.or_else(|| here().map(|typo| shifted(typo, start)));
        }
        is_in_block ^= line.matches(BLOCK).count() % 2 == 1;
        start += line.len();
    }
    None
}

const BLOCK: &str = "\"\"\"";

fn shifted((span, cause): Typo, by: usize) -> Typo {
    (span.start + by..span.end + by, cause)
}

/// A line of a grid that ends in one or two quotes. One with a `=` is some other text.
fn too_few_quotes(line: &str) -> Option<Typo> {
    let line = line.trim_end();
    let row = line.trim_end_matches('"');
    let cause = || format!("text that opens with {BLOCK} must close with three quotes too");
    (row.len() < line.len() && !row.contains(['=', '"'])).then(|| (row.len()..line.len(), cause()))
}

fn in_line(line: &str) -> Option<Typo> {
    let (mut quote, mut lists) = (None, 0);
    let mut previous = ' ';
    for (at, character) in line.char_indices() {
        let span = at..at + character.len_utf8();
        let rest = &line[span.end..];
        let digits = &rest[..rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(rest.len())];
        let is_curly = matches!(character, '“' | '”' | '„' | '‘' | '’' | '«' | '»');
        let cause = match character {
            _ if quote == Some(character) => {
                quote = None;
                None
            }
            _ if is_curly && quote.is_none_or(|open| !rest.contains(open)) => {
                Some(format!("`{character}` is a curly quote; type a straight one, \""))
            }
            _ if quote.is_some() => None,
            '#' => return None,
            '"' | '\'' => {
                quote = Some(character);
                None
            }
            '[' | ']' => {
                lists += if character == '[' { 1 } else { -1 };
                None
            }
            '.' if !digits.is_empty() && !previous.is_alphanumeric() => {
                Some(format!("a number needs a digit before its point; write `0.{digits}`"))
            }
            '.' if digits.is_empty() && previous.is_ascii_digit() && !starts_a_name(rest) => {
                Some("a number needs a digit after its point, or no point".to_owned())
            }
            ',' if !digits.is_empty()
                && previous.is_ascii_digit()
                && is_value(&line[..at])
                && lists <= 0 =>
            {
                Some("a number has a decimal point, not a comma; write `.` here".to_owned())
            }
            '−' | '–' | '—' => Some(format!("`{character}` is not a minus sign; type `-`")),
            '\u{a0}' | '\u{202f}' => {
                Some("this is a no-break space; type an ordinary space".to_owned())
            }
            _ if !character.is_ascii()
                && (character.is_whitespace() || character == '\u{200b}') =>
            {
                let code = u32::from(character);
                Some(format!("this is a special space, U+{code:04X}; type an ordinary space"))
            }
            _ => None,
        };
        if let Some(cause) = cause {
            return Some((span, cause));
        }
        previous = character;
    }
    None
}

fn starts_a_name(text: &str) -> bool {
    text.starts_with(|next: char| next.is_alphabetic() || next == '"')
}

/// Whether the digits that `text` ends with come straight after a `=`.
fn is_value(text: &str) -> bool {
    text.trim_end_matches(|last: char| last.is_ascii_digit() || "+- \t".contains(last))
        .ends_with('=')
}
