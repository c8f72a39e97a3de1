//! The kinds of value that keys take.

use std::ops::{Deref, Range};

use serde::Deserialize;
use toml::Spanned;

/// A value, and where it is written.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
pub(crate) struct At<T>(Spanned<T>);

impl<T> At<T> {
    pub(crate) fn span(&self) -> Range<usize> {
        self.0.span()
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_ref()
    }
}

// A bare array would ignore a third number.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected two numbers, such as [16, 24]")]
pub(crate) enum Pair {
    Of([f64; 2]),
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected seconds, or a random range of them such as [1, 2.5]")]
pub(crate) enum Seconds {
    Fixed(f64),
    Between([f64; 2]),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected degrees, or a word in quotes")]
pub(crate) enum Direction {
    Degrees(f64),
    Word(String),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
pub(crate) enum Names {
    One(String),
    Several(Vec<String>),
}

impl Names {
    pub(crate) fn as_slice(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Several(names) => names,
        }
    }
}

pub(crate) const AIMS: [&str; 1] = ["player"];
pub(crate) const EXITS: [&str; 2] = ["wrap", "leave"];
pub(crate) const FACINGS: [&str; 2] = ["inward", "outward"];
pub(crate) const JOINS: [&str; 1] = ["slot"];
pub(crate) const ORBITS: [&str; 4] = ["random", "player", "clockwise", "anticlockwise"];
pub(crate) const PICKS: [&str; 2] = ["random", "front"];
