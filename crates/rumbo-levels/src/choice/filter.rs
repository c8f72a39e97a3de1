use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::error::{LevelError, LevelErrorKind::BadOption, quoted};
use crate::level::sheet::GID_NUMBER;

/// What a filter can go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Layer,
    Class,
    Name,
    Property,
    Tile,
    Value,
}

impl Key {
    pub(crate) const ALL: [Self; 6] =
        [Self::Layer, Self::Class, Self::Name, Self::Property, Self::Tile, Self::Value];

    pub(crate) fn noun(self) -> &'static str {
        ["layer", "class", "name", "property", "tile", "value"][self as usize]
    }
}

/// Picks out some of a level's tiles, cells, objects and shapes, for a rule of a
/// [`Loader`](crate::Loader).
///
/// Each method means what the loader's does. Calls of one method add to each other, and calls of
/// different ones narrow each other. A new filter picks everything.
///
/// As text it is `KEY=TEXT`, or several between commas. The keys are the methods' names.
///
/// ```
/// # use rumbo_levels::Filter;
/// let locked = Filter::new().class("Door").property("key=gold");
/// assert_eq!("class=Door,property=key=gold".parse(), Ok(locked));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    terms: [BTreeSet<String>; 6],
}

impl Filter {
    /// A filter that picks everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// What is in this layer or group.
    pub fn layer(self, name: impl Into<String>) -> Self {
        self.with(Key::Layer, name.into())
    }

    /// Things of this class, and what they hold.
    pub fn class(self, name: impl Into<String>) -> Self {
        self.with(Key::Class, name.into())
    }

    /// Things with this name.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.with(Key::Name, name.into())
    }

    /// Things with this tag or property, given as `NAME` or `NAME=VALUE`.
    pub fn property(self, property: impl Into<String>) -> Self {
        self.with(Key::Property, property.into())
    }

    /// Tiles with this [number](crate::Cell::tile).
    pub fn tile(self, number: u32) -> Self {
        self.with(Key::Tile, (number & GID_NUMBER).to_string())
    }

    /// Cells with this LDtk `IntGrid` value.
    pub fn value(self, value: u32) -> Self {
        self.with(Key::Value, value.to_string())
    }

    pub(crate) fn with(mut self, key: Key, term: String) -> Self {
        self.terms[key as usize].insert(term);
        self
    }

    pub(crate) fn terms(&self, key: Key) -> &BTreeSet<String> {
        &self.terms[key as usize]
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        !self.terms(key).is_empty()
    }
}

/// The key that `text` begins with, and what follows its `=`.
fn split_key(text: &str) -> Option<(Key, &str)> {
    Key::ALL
        .into_iter()
        .find_map(|key| Some((key, text.strip_prefix(key.noun())?.strip_prefix('=')?)))
}

impl FromStr for Filter {
    type Err = LevelError;

    fn from_str(mut text: &str) -> Result<Self, LevelError> {
        let fault = |cause: String| BadOption.because(cause).in_file("filter");
        let mut filter = Self::new();
        loop {
            let (key, rest) = split_key(text).ok_or_else(|| {
                let keys = "layer=, class=, name=, property=, tile= or value=";
                fault(format!("{} does not begin with {keys}", quoted(text)))
            })?;
            // A name may hold a comma, so one ends a term only if a key follows it.
            let mut commas = rest.match_indices(',').map(|(place, _)| place);
            let end = commas.find(|place| split_key(rest[place + 1..].trim_start()).is_some());
            let term = &rest[..end.unwrap_or(rest.len())];
            filter = match (key, term.parse()) {
                (Key::Tile, Ok(number)) => filter.tile(number),
                (Key::Tile, _) => return Err(fault(format!("{} is not a number", quoted(term)))),
                (Key::Value, Ok(number)) => filter.value(number),
                _ => filter.with(key, term.into()),
            };
            let Some(end) = end else { return Ok(filter) };
            text = rest[end + 1..].trim_start();
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = |key: Key| self.terms(key).iter().map(move |it| format!("{}={it}", key.noun()));
        f.write_str(&Key::ALL.into_iter().flat_map(terms).collect::<Vec<_>>().join(","))
    }
}
