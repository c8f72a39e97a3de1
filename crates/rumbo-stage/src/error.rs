use std::fmt;
use std::ops::Range;

use crate::limits;

/// One thing that is wrong with a stage's text, and where it is.
///
/// It prints as `line:column: cause`, followed by any suggestion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    span: Range<usize>,
    line: usize,
    column: usize,
    cause: String,
    suggestion: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(text: &str, span: Range<usize>, cause: &str, meant: Option<&str>) -> Self {
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let start = boundary(span.start).unwrap_or(0);
        let before = text[..start].trim_start_matches('\u{feff}');
        Self {
            span: start..boundary(span.end).unwrap_or(0).max(start),
            line: before.matches('\n').count() + 1,
            column: before.chars().rev().take_while(|&character| character != '\n').count() + 1,
            cause: readable(cause),
            suggestion: meant.map(readable),
        }
    }

    /// The line, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters counted from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }

    /// The bytes of the text that are at fault. It may be empty, and can always slice the text.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong, on one line with no control characters. The wording may change.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The key or name that was probably meant.
    #[must_use]
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

/// Causes quote the file, which may hold anything.
pub(crate) fn readable(text: &str) -> String {
    const LONGEST: usize = 400;
    let safe = |character: char| if character.is_control() { '\u{fffd}' } else { character };
    let cut = text.chars().nth(LONGEST).map(|_| '…');
    text.chars().take(LONGEST).map(safe).chain(cut).collect()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.cause)?;
        self.suggestion.iter().try_for_each(|meant| write!(f, "; did you mean `{meant}`?"))
    }
}

/// Why a stage did not load. It prints one [`Diagnostic`] a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageError(pub(crate) Vec<Diagnostic>);

impl StageError {
    /// The mistakes that were found, in the file's order. There is at least one.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

pub(crate) fn refusal(text: &str, span: Range<usize>, cause: &str) -> StageError {
    StageError(vec![Diagnostic::new(text, span, cause, None)])
}

pub(crate) fn check_size(text: &str) -> Result<(), StageError> {
    let cause = || format!("the file is larger than the limit of {} MiB", limits::BYTES >> 20);
    if text.len() > limits::BYTES { Err(refusal(text, 0..0, &cause())) } else { Ok(()) }
}

impl fmt::Display for StageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for StageError {}

/// The known name that `name` is most likely a slip for.
pub(crate) fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_short = |name: &str| name.chars().nth(limits::NAME_CHARACTERS).is_none();
    let name = Some(name).filter(|name| is_short(name))?.to_lowercase();
    let known = known.into_iter().filter(|known| is_short(known));
    let gaps = known.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known));
    let (gap, best) = gaps.min_by_key(|&(gap, _)| gap)?;
    let length = name.chars().count().max(best.chars().count());
    (gap <= (length + 1) / 3).then_some(best)
}
