//! A serde `Deserializer` over parsed TOML, whose errors are [`Fault`]s rather than text.

use std::ops::Range;

use serde::de::value::SeqDeserializer;
use serde::de::{self, DeserializeSeed, Error, IntoDeserializer, Unexpected, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::DeValue;

use super::fault::Fault;
use super::tree::{Entry, in_file_order, integer, number};
use super::verbs::Verbed;
use super::versions;

#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub(super) value: &'a DeValue<'a>,
    pub(super) span: Range<usize>,
    /// The file's version. A key from a later one is refused.
    pub(super) format: u32,
}

impl<'a> Reader<'a> {
    fn child(&self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value: value.get_ref(), span: value.span(), format: self.format }
    }

    fn wrong_type(&self, expected: &str) -> Fault {
        let found = match self.value {
            DeValue::String(text) => Unexpected::Str(text),
            DeValue::Integer(_) => Unexpected::Signed(integer(self.value).unwrap_or(0) as i64),
            DeValue::Float(_) => Unexpected::Float(number(self.value).unwrap_or(0.0)),
            DeValue::Boolean(truth) => Unexpected::Bool(*truth),
            DeValue::Datetime(_) => Unexpected::Other("date"),
            DeValue::Array(_) => Unexpected::Seq,
            DeValue::Table(_) => Unexpected::Map,
        };
        Fault::invalid_type(found, &expected).at(self.span.clone())
    }
}

/// Methods that name the type themselves, where serde would give Rust's name for it.
macro_rules! expecting {
    ($($method:ident: $pattern:pat => $expected:literal,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.value {
                $pattern => self.deserialize_any(visitor),
                _ => Err(self.wrong_type($expected)),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let outcome = match self.value {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(truth) => visitor.visit_bool(*truth),
            DeValue::Integer(_) | DeValue::Float(_) => {
                match (integer(self.value).map(i64::try_from), number(self.value)) {
                    (Some(Ok(whole)), _) => visitor.visit_i64(whole),
                    (_, Some(number)) => visitor.visit_f64(number),
                    (_, None) => Err(Fault::custom("this number is too large")),
                }
            }
            DeValue::Datetime(_) => Err(Fault::invalid_type(Unexpected::Other("date"), &visitor)),
            DeValue::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.iter().map(|item| self.child(item))))
            }
            DeValue::Table(table) => {
                let entries = in_file_order(table).into_iter();
                visitor.visit_map(Entries { table: self.clone(), entries, current: None })
            }
        };
        outcome.map_err(|fault| fault.at(self.span))
    }

    expecting! {
        deserialize_f32: DeValue::Integer(_) | DeValue::Float(_) => "a number",
        deserialize_f64: DeValue::Integer(_) | DeValue::Float(_) => "a number",
        deserialize_bool: DeValue::Boolean(_) => "`true` or `false`",
        deserialize_seq: DeValue::Array(_) => "a list",
        deserialize_map: DeValue::Table(_) => "a table",
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if is_spanned(name) {
            let span = self.span.clone();
            let outcome = visitor.visit_map(SpannedDeserializer::new(self, span.clone()));
            return outcome.map_err(|fault| fault.at(span));
        }
        versions::check_keys(self.format, name, fields, self.value)?;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let is_step = name.ends_with("Step");
        versions::check_keys(self.format, name, variants, self.value)?;
        match self.value {
            DeValue::Table(table) if is_step => {
                visitor.visit_enum(Verbed::new(self, table, variants)?)
            }
            _ if is_step => Err(self.wrong_type("a step, such as { wait = 1 }")),
            DeValue::String(word) => visitor.visit_enum(word.as_ref().into_deserializer()),
            _ => Err(self.wrong_type(&format!("\"{}\"", variants.join("\" or \"")))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier
    }
}

impl IntoDeserializer<'_, Fault> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Entries<'a> {
    table: Reader<'a>,
    entries: std::vec::IntoIter<Entry<'a>>,
    current: Option<Entry<'a>>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        self.current = self.entries.next();
        let Some((key, _)) = self.current else { return Ok(None) };
        let value = &DeValue::String(key.get_ref().as_ref().into());
        seed.deserialize(Reader { value, span: key.span(), format: self.table.format }).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, value) = self.current.ok_or_else(|| Fault::custom("a value has no key"))?;
        let outcome = seed.deserialize(self.table.child(value));
        outcome.map_err(|fault| fault.at(value.span()).under(key.get_ref()))
    }
}
