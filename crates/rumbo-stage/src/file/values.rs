//! The kinds of value that keys take.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, Range};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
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
pub(crate) enum Bearing {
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

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(
    untagged,
    expecting = "expected a number, a random range such as [1, 2.5], or a formula in quotes"
)]
pub(crate) enum Number {
    Fixed(f64),
    Between([f64; 2]),
    Formula(String),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected two numbers, such as [16, 24]")]
pub(crate) enum Place {
    Of([Number; 2]),
}

/// Values for a pattern's parameters.
pub(crate) type Arguments = BTreeMap<At<String>, At<Number>>;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a number of times, or `true` for ever")]
pub(crate) enum Repeat {
    Forever(bool),
    Times(f64),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected `true`, `false`, or a list of them")]
pub(crate) enum Flags {
    One(bool),
    Several(Vec<bool>),
}

/// A moment to wait for.
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
pub(crate) enum Cue {
    /// A wave, whose ships have landed, left or died. In a step, it is a signal.
    Name(String),
    /// Whichever of these comes first.
    Table(Cues),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Cues {
    /// The ships of the waves of this name have landed, left or died.
    pub(crate) landed: Option<At<String>>,
    /// The ships of the waves of this name have all died or left.
    pub(crate) cleared: Option<At<String>>,
    /// The game has given this signal.
    pub(crate) signal: Option<At<String>>,
    /// This many seconds have passed since the stage began.
    pub(crate) time: Option<At<f64>>,
    /// The player is within this distance. Only for steps.
    pub(crate) near: Option<At<f64>>,
}

impl Cue {
    pub(crate) fn name(&self) -> Option<&String> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

// An untagged enum would lose the places of the table's values.
impl<'de> Deserialize<'de> for Cue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrTable;

        impl<'de> Visitor<'de> for NameOrTable {
            type Value = Cue;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name in quotes, or a cue such as { time = 30 }")
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Cue, E> {
                Ok(Cue::Name(name.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Cue, A::Error> {
                Cues::deserialize(MapAccessDeserializer::new(table)).map(Cue::Table)
            }
        }
        deserializer.deserialize_any(NameOrTable)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pick {
    Random,
    Front,
}

pub(crate) const FACINGS: [&str; 2] = ["inward", "outward"];
pub(crate) const ORBITS: [&str; 4] = ["random", "player", "clockwise", "anticlockwise"];
