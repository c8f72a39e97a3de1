//! Gives properties their types. A value that does not fit its type is kept as it is written.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::file::model::RawProperties;
use super::file::project::Types;
use crate::error::Result;
use crate::file::json::{self, items, text};
use crate::level::property::{NO_PROPERTIES, Properties, Value};
use crate::limits::{self, Budget, MAX_CATALOGUE_BYTES};

/// Classes may hold each other. Past this depth, members get no defaults.
const MAX_CLASS_DEPTH: usize = 8;

pub(super) struct PropertyReader<'a> {
    types: &'a Types,
    defaults: BTreeMap<&'a str, Properties>,
    /// What goes before the id in a reference.
    pub(super) id_prefix: String,
    bytes: Budget,
}

impl<'a> PropertyReader<'a> {
    pub(super) fn new(types: &'a Types) -> Result<Self> {
        let bytes = Budget::new(MAX_CATALOGUE_BYTES, "bytes of properties");
        let mut reader = Self { types, defaults: BTreeMap::new(), id_prefix: String::new(), bytes };
        for (class, members) in &types.classes {
            let defaults = reader.list(members, &Json::Null, 0)?;
            reader.defaults.insert(class, defaults);
        }
        Ok(reader)
    }

    pub(super) fn defaults(&self, class: &str) -> &Properties {
        self.defaults.get(class).unwrap_or(&NO_PROPERTIES)
    }

    pub(super) fn read(&mut self, raw: &RawProperties) -> Result<Properties> {
        match parse(raw)? {
            Some([values, types]) => self.list(&values, &types, 0),
            None => Ok(Properties::default()),
        }
    }

    /// The older form of a tileset's properties: an object with an entry for each tile.
    pub(super) fn read_by_tile(
        &mut self,
        raw: &RawProperties,
    ) -> Result<BTreeMap<u32, Properties>> {
        let [values, types] = parse(raw)?.unwrap_or_default();
        let tiles = values.as_object().into_iter().flatten();
        let tiles = tiles.filter_map(|(id, values)| Some((id.parse().ok()?, values, &types[id])));
        tiles.map(|(id, values, types)| Ok((id, self.list(values, types, 0)?))).collect()
    }

    /// `values` is a list of properties, or an object of names and values. For the second, `types`
    /// is an object of names and types, or the list of a class's members.
    fn list(&mut self, values: &Json, types: &Json, depth: usize) -> Result<Properties> {
        let mut entries = Vec::<(Arc<str>, _)>::new();
        // Reversed, since the last of two with one name wins in the editor.
        for property in items(values).iter().rev() {
            let value = self.value(&property["value"], property, depth)?;
            entries.extend(value.map(|value| (Arc::from(text(&property["name"])), value)));
        }
        for (name, value) in values.as_object().into_iter().flatten() {
            self.bytes.spend(items(types).len())?;
            let member = items(types).iter().find(|member| member["name"] == **name);
            let value = self.value(value, member.unwrap_or(&types[name]), depth)?;
            entries.extend(value.map(|value| (Arc::from(&**name), value)));
        }
        self.bytes.spend(entries.iter().map(|(name, _)| name.len()).sum())?;
        Ok(Properties::new(entries))
    }

    /// `declared` is the name of the type, or an object with that and the name of a custom one.
    fn value(&mut self, value: &Json, declared: &Json, depth: usize) -> Result<Option<Value>> {
        limits::check_depth(depth)?;
        self.bytes.spend(128 + text(value).len())?;
        let kind = text(declared.get("type").unwrap_or(declared));
        let custom = text(declared.get("propertytype").unwrap_or(&declared["propertyType"]));
        let written = text(value).trim();
        let whole = || value.as_i64().or_else(|| written.parse().ok());
        let typed = match kind {
            "class" => return self.record(value, custom, depth).map(Some),
            "list" => {
                let item = |item: &Json| self.value(&item["value"], item, depth + 1).transpose();
                Some(Value::List(items(value).iter().filter_map(item).collect::<Result<_>>()?))
            }
            _ if !custom.is_empty() && !value.is_object() => {
                self.enum_value(value, kind, custom)?
            }
            "bool" => written.parse().ok().map(Value::Bool),
            "int" => whole().map(Value::Int),
            "float" => value.as_f64().or_else(|| written.parse().ok()).map(Value::Float),
            "color" | "file" if written.is_empty() => return Ok(None),
            "color" => Value::color(written),
            "file" => Some(Value::File(written.into())),
            "object" if whole() == Some(0) => return Ok(None),
            "object" => {
                whole().map(|id| Value::Reference(format!("{}{id}", self.id_prefix).into()))
            }
            _ => None,
        };
        Ok(match (typed, value) {
            (Some(typed), _) => Some(typed),
            (_, Json::Null) => None,
            (_, &Json::Bool(value)) => Some(Value::Bool(value)),
            (_, Json::Number(_)) => whole().map(Value::Int).or(value.as_f64().map(Value::Float)),
            (_, Json::String(text)) => Some(Value::Text(text.as_str().into())),
            (_, Json::Object(_)) => Some(self.record(value, custom, depth)?),
            (_, Json::Array(list)) => {
                let item = |item| self.value(item, &Json::Null, depth + 1).transpose();
                Some(Value::List(list.iter().filter_map(item).collect::<Result<_>>()?))
            }
        })
    }

    /// A file stores only the members that differ from the class's.
    fn record(&mut self, value: &Json, class: &str, depth: usize) -> Result<Value> {
        let members = self.types.classes.get(class).filter(|_| depth < MAX_CLASS_DEPTH);
        let members = members.unwrap_or(&Json::Null);
        let own = self.list(value, members, depth + 1)?;
        Ok(Value::Record(own.or(&self.list(members, &Json::Null, depth + 1)?)))
    }

    /// `None` for a number whose names are not known.
    fn enum_value(&mut self, value: &Json, kind: &str, custom: &str) -> Result<Option<Value>> {
        let known = self.types.enums.get(custom);
        let is_flags = known.map_or(text(value).contains(','), |known| known.is_flags);
        let names: Vec<&str> = if kind == "int" || value.is_number() {
            let number = value.as_u64().or_else(|| text(value).parse().ok());
            let Some((known, number)) = known.zip(number) else { return Ok(None) };
            match is_flags {
                true => (0..64)
                    .zip(&known.values)
                    .filter(|it| number >> it.0 & 1 == 1)
                    .map(|it| &**it.1)
                    .collect(),
                false => Vec::from_iter(
                    usize::try_from(number)
                        .ok()
                        .and_then(|it| known.values.get(it))
                        .map(|it| &**it),
                ),
            }
        } else if is_flags {
            text(value).split(',').filter(|name| !name.is_empty()).collect()
        } else {
            vec![text(value)]
        };
        self.bytes.spend(names.iter().map(|name| 64 + name.len()).sum())?;
        let mut names = names.into_iter().map(|name| Value::Enum(name.into()));
        Ok(if is_flags { Some(Value::List(names.collect())) } else { names.next() })
    }
}

fn parse(raw: &RawProperties) -> Result<Option<[Json; 2]>> {
    let Some(raw) = &raw.0 else { return Ok(None) };
    let types = raw.types.as_ref().map(|types| json::properties(types.get())).transpose()?;
    Ok(Some([json::properties(raw.values.get())?, types.unwrap_or_default()]))
}
