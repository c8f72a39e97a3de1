//! What score files and replays share: versioned TOML, and the ways that it can be wrong.

use std::fmt;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Two can make a table, which takes a kilobyte of memory. The largest replay has under a million.
const MOST_TOKENS: usize = 2_000_000;

/// Why scores or a replay cannot be used. It may quote the file.
#[derive(Debug)]
pub struct FileError {
    cause: String,
    is_newer: bool,
}

impl FileError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into().chars().take(300).collect(), is_newer: false }
    }

    /// Whether a later rumbo wrote it, so that it is not damaged.
    pub fn is_newer(&self) -> bool {
        self.is_newer
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}

pub(super) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), FileError> {
    if holds { Ok(()) } else { Err(FileError::new(cause())) }
}

pub(super) fn check_version(what: &str, found: u32, known: u32) -> Result<(), FileError> {
    require(found > 0, || format!("there is no {what} version 0"))?;
    let cause =
        || format!("its {what} version is {found}, and this rumbo knows {known}; update it");
    require(found <= known, cause).map_err(|error| FileError { is_newer: true, ..error })
}

/// A file's text that is small enough to parse.
pub(super) struct Toml<'a>(&'a str);

impl<'a> Toml<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, FileError> {
        let is_small = toml_parser::Source::new(text).lex().nth(MOST_TOKENS).is_none();
        require(is_small, || format!("it has too many TOML tokens: the limit is {MOST_TOKENS}"))?;
        Ok(Self(text))
    }

    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(self.0).map_err(|error| {
            let before = self.0.bytes().take(error.span().map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            FileError::new(format!("line {line}: {}", error.message()))
        })
    }
}

pub(super) fn write(file: &impl Serialize) -> String {
    toml::to_string(file).expect("these files hold nothing that TOML lacks")
}

/// Sixty-four bits as text, because TOML's integers have sixty-three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hex(pub(super) u64);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        let bits = u64::from_str_radix(&digits, 16);
        bits.map(Self).map_err(|_| Error::custom("expected sixteen hexadecimal digits"))
    }
}
