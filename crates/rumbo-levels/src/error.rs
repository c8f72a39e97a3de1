use std::fmt;

pub(crate) type Result<T, E = LevelError> = std::result::Result<T, E>;

/// Why a level was refused. It prints as `file:line: cause`, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    kind: LevelErrorKind,
    file: String,
    line: Option<usize>,
    cause: String,
}

/// The cause of a [`LevelError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelErrorKind {
    /// The level, or a file that it links to, could not be read.
    Unreadable,
    /// A file is cut short, or breaks its format's rules.
    Malformed,
    /// A file is of a kind that is not read, such as a tileset given as the level.
    Unsupported,
    /// An option names something that the level lacks, or does not apply to its format.
    BadOption,
    /// The level is past one of the [limits](crate#limits).
    TooLarge,
}

impl LevelErrorKind {
    pub(crate) fn because(self, cause: impl fmt::Display) -> LevelError {
        LevelError { kind: self, file: String::new(), line: None, cause: cause.to_string() }
    }
}

impl LevelError {
    /// Names the file, unless one nearer to the fault is already named.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        if self.file.is_empty() {
            file.clone_into(&mut self.file);
        }
        self
    }

    /// Gives the line, unless it is 0 for unknown, or the fault has been placed already.
    pub(crate) fn on_line(self, line: usize) -> Self {
        let line = Some(line).filter(|&line| line > 0 && self.file.is_empty());
        Self { line: self.line.or(line), ..self }
    }

    /// Names the layer or object at fault. A file that is missing is the fault of neither.
    pub(crate) fn within(self, noun: &str, name: &str) -> Self {
        if self.kind == LevelErrorKind::Unreadable {
            return self;
        }
        Self { cause: format!("{noun} {}: {}", quoted(name), self.cause), ..self }
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> LevelErrorKind {
        self.kind
    }

    /// The file at fault. For a link that could not be read, it is the file that holds the link.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line in that file, from 1, where it is known.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let message = format!("{}{line}: {}", self.file, self.cause);
        f.write_str(&message.replace(char::is_control, "\u{fffd}"))
    }
}

impl std::error::Error for LevelError {}

/// Text from a file, made short and safe for a terminal.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The items between commas, or `none`. A very long list is cut short.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter().fuse();
    let shown: Vec<String> = items.by_ref().take(100).collect();
    match items.count() {
        _ if shown.is_empty() => "none".into(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// For an option that names nothing in the file.
pub(crate) fn no_such<'a>(
    what: &str,
    wanted: &str,
    present: impl IntoIterator<Item = &'a str>,
) -> LevelError {
    let (wanted, present) = (quoted(wanted), listed(present.into_iter().map(quoted)));
    LevelErrorKind::BadOption.because(format!("there is no {what} {wanted}; it has {present}"))
}
