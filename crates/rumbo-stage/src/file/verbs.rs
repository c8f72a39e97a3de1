//! Tables in which one key, the verb, says which variant of an enum the whole table is.
//!
//! `{ left = 90, radius = 20 }` is `Step::Left { left, radius }`. Some verbs are also options of
//! others, as `speed` is, so the first variant that the table has wins.

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IntoDeserializer, VariantAccess, Visitor,
};
use toml::de::DeTable;

use super::fault::{Cause, Fault};
use super::tree::{Entry, in_file_order};
use crate::error::closest;

type Keys = &'static [&'static str];

pub(super) struct Verbed<'a, R> {
    /// Reads the whole table.
    reader: R,
    entries: Vec<Entry<'a>>,
    verbs: Keys,
    verb: &'static str,
}

impl<'a, R> Verbed<'a, R> {
    pub(super) fn new(reader: R, table: &'a DeTable<'a>, verbs: Keys) -> Result<Self, Fault> {
        let entries = in_file_order(table);
        if let Some(verb) = verbs.iter().find(|&&verb| table.contains_key(verb)) {
            return Ok(Self { reader, entries, verbs, verb });
        }
        let mut keys = entries.iter().map(|(key, _)| key);
        let slip = keys.clone().find(|key| closest(key.get_ref(), verbs.iter().copied()).is_some());
        let choices = format!("a step needs one of `{}`", verbs.join("`, `"));
        Err(match (slip, keys.next()) {
            (Some(key), _) => Fault::unknown_field(key.get_ref(), verbs).at(key.span()),
            (None, Some(key)) => {
                Fault::custom(format!("`{}` is no step; {choices}", key.get_ref())).at(key.span())
            }
            (None, None) => Fault::custom(choices),
        })
    }

    fn stray(&self, (key, value): Entry<'_>, fields: Keys) -> Fault {
        let (name, verb) = (key.get_ref().as_ref(), self.verb);
        if self.verbs.contains(&name) {
            return Fault::custom(format!("a step cannot have both `{verb}` and `{name}`"))
                .at(value.span());
        }
        if closest(name, fields.iter().copied()).is_some() {
            return Fault::unknown_field(name, fields).at(key.span());
        }
        let options = match &fields[1..] {
            [] => "nothing else".to_owned(),
            options => format!("`{}`", options.join("`, `")),
        };
        Fault::custom(format!("`{name}` does not go with `{verb}`, which takes {options}"))
            .at(value.span())
    }
}

impl<'de, R: Deserializer<'de, Error = Fault>> EnumAccess<'de> for Verbed<'_, R> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Fault> {
        Ok((seed.deserialize(IntoDeserializer::<Fault>::into_deserializer(self.verb))?, self))
    }
}

impl<'de, R: Deserializer<'de, Error = Fault>> VariantAccess<'de> for Verbed<'_, R> {
    type Error = Fault;

    fn struct_variant<V: Visitor<'de>>(self, fields: Keys, visitor: V) -> Result<V::Value, Fault> {
        let is_stray = |(key, _): &&Entry<'_>| !fields.contains(&key.get_ref().as_ref());
        if let Some(&entry) = self.entries.iter().find(is_stray) {
            return Err(self.stray(entry, fields));
        }
        self.reader.deserialize_any(visitor).map_err(|fault| match (&fault.cause, &fault.key) {
            (Cause::MissingKey(key), None) => {
                Fault::custom(format!("`{}` needs a `{key}`", self.verb))
            }
            _ => fault,
        })
    }

    fn unit_variant(self) -> Result<(), Fault> {
        Err(only_structs())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, _: T) -> Result<T::Value, Fault> {
        Err(only_structs())
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, Fault> {
        Err(only_structs())
    }
}

fn only_structs() -> Fault {
    Fault::custom("a step's variant must have named fields")
}
