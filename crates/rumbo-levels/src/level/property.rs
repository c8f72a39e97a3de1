use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// An LDtk tag is a property that is `true`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text. SVG's `data-` attributes are all of this type, and so are the oldest Tiled properties.
    Text(Arc<str>),
    /// The name of an enum's value. An enum of flags is a list of them.
    Enum(Arc<str>),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A path, as the file has it.
    File(Arc<str>),
    /// The id of another object, for [`Level::object`](crate::Level::object).
    Reference(Arc<str>),
    /// The centre of the cell that an LDtk point names, in the level's coordinates.
    Point([f32; 2]),
    /// An LDtk array, such as a patrol route, or a Tiled list.
    List(Arc<[Value]>),
    /// The members of a Tiled class, or an LDtk tile's rectangle.
    Record(Properties),
}

impl Value {
    /// A `Bool`, or the text `true` or `false` in any case.
    #[must_use]
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => None,
        }
    }

    /// An `Int`, a `Float`, or text that is a number.
    #[must_use]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    /// A `Text`, an `Enum`, a `File` or a `Reference`.
    #[must_use]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Enum(text) | Self::File(text) | Self::Reference(text) => {
                Some(text)
            }
            _ => None,
        }
    }

    /// A `Point`.
    #[must_use]
    pub fn as_point(&self) -> Option<[f32; 2]> {
        if let Self::Point(point) = *self { Some(point) } else { None }
    }

    /// The items of a `List`. Any other value is a list of itself.
    #[must_use]
    pub fn as_list(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// From the digits of `RRGGBB` or `AARRGGBB`, with or without a `#`.
    pub(crate) fn color(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self::Color([red, green, blue, 255])),
            8 => Some(Self::Color([red, green, blue, alpha])),
            _ => None,
        }
    }

    /// Roughly the memory that it holds, or would if it shared none.
    fn bytes(&self) -> usize {
        match self {
            Self::List(items) => items.iter().map(|item| 32 + item.bytes()).sum(),
            Self::Record(members) => members.bytes(),
            other => other.as_str().map_or(0, |text| 32 + text.len()),
        }
    }
}

/// Custom properties, by name. A clone shares them.
///
/// They print as a JSON object. One that has no value, such as an empty reference, is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Option<Arc<[Entry]>>);

type Entry = (Arc<str>, Value);

pub(crate) static NO_PROPERTIES: Properties = Properties(None);

impl Properties {
    /// Of two with one name, the earlier wins.
    pub(crate) fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, earlier| later.0 == earlier.0);
        Self((!entries.is_empty()).then(|| entries.into()))
    }

    /// These, and the `defaults` that they do not override.
    pub(crate) fn or(self, defaults: &Self) -> Self {
        match (self.entries(), defaults.entries()) {
            (_, []) => self,
            ([], _) => defaults.clone(),
            (own, defaults) => Self::new(own.iter().chain(defaults).cloned()),
        }
    }

    /// Roughly the memory that dropping these would free.
    pub(crate) fn unshared_bytes(&self) -> usize {
        if self.0.as_ref().is_some_and(|all| Arc::strong_count(all) == 1) {
            self.bytes()
        } else {
            0
        }
    }

    fn bytes(&self) -> usize {
        self.iter().map(|(name, value)| 80 + name.len() + value.bytes()).sum()
    }

    fn entries(&self) -> &[Entry] {
        self.0.as_deref().unwrap_or_default()
    }

    /// The property with exactly this name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Value> {
        let place = self.entries().binary_search_by(|(other, _)| (**other).cmp(name)).ok()?;
        Some(&self.entries()[place].1)
    }

    /// Whether it has this tag, or this property [as `true`](Value::as_bool).
    #[must_use]
    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).and_then(Value::as_bool) == Some(true)
    }

    /// Each name and value, in the order of the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.entries().iter().map(|(name, value)| (&**name, value))
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.iter())
    }
}

impl fmt::Display for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
