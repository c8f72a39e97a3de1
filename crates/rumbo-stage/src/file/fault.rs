//! Why a value does not fit its type, kept as structure until it is put in a designer's words.

use std::fmt;
use std::ops::Range;

use serde::de::{Error, Expected, Unexpected};

use crate::Diagnostic;
use crate::error::closest;

#[derive(Debug)]
pub(super) struct Fault {
    pub(super) cause: Cause,
    /// Of the innermost value, and the innermost key, that it has passed on its way out.
    pub(super) span: Option<Range<usize>>,
    pub(super) key: Option<String>,
}

#[derive(Debug)]
pub(super) enum Cause {
    UnknownKey { key: String, known: &'static [&'static str] },
    UnknownWord { word: String, known: &'static [&'static str] },
    MissingKey(&'static str),
    WrongType { found: String, expected: String },
    Other(String),
}

impl Fault {
    fn new(cause: Cause) -> Self {
        Self { cause, span: None, key: None }
    }

    pub(super) fn at(mut self, span: Range<usize>) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub(super) fn under(mut self, key: &str) -> Self {
        self.key.get_or_insert_with(|| key.to_owned());
        self
    }

    pub(super) fn explain(&self, text: &str) -> Diagnostic {
        let meant = match &self.cause {
            Cause::UnknownKey { key: name, known } | Cause::UnknownWord { word: name, known } => {
                closest(name, known.iter().copied())
            }
            _ => None,
        };
        let choices = match &self.cause {
            _ if meant.is_some() => String::new(),
            Cause::UnknownKey { known, .. } => format!("; here there are {}", known.join(", ")),
            Cause::UnknownWord { known, .. } => format!("; expected `{}`", known.join("` or `")),
            _ => String::new(),
        };
        Diagnostic::new(text, self.span.clone().unwrap_or(0..0), &format!("{self}{choices}"), meant)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.cause, self.key.as_deref()) {
            (Cause::UnknownKey { key, .. }, _) => write!(f, "unknown key `{key}`"),
            (Cause::UnknownWord { word, .. }, key) => {
                write!(f, "unknown {} `{word}`", key.unwrap_or("word"))
            }
            (Cause::MissingKey(key), _) => write!(f, "missing key `{key}`"),
            (Cause::WrongType { found, expected }, key) => {
                write!(f, "invalid type: {found}, expected {expected}")?;
                key.iter().try_for_each(|key| write!(f, " for `{key}`"))
            }
            (Cause::Other(cause), _) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Fault {}

impl Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(Cause::Other(cause.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "list".to_owned(),
            Unexpected::Map => "table".to_owned(),
            found => found.to_string(),
        };
        Self::new(Cause::WrongType { found, expected: expected.to_string() })
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::UnknownWord { word: word.to_owned(), known })
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::UnknownKey { key: key.to_owned(), known })
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(Cause::MissingKey(key))
    }
}
