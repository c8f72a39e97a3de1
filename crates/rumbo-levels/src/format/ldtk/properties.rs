//! Fields, tags and the names of values, as properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::model::{LayerDefinition, Tileset};
use crate::builder::objects::CatalogueWriter;
use crate::error::Result;
use crate::file::json::{self, items, text};
use crate::level::property::{Properties, Value};
use crate::level::sheet::{Kind, Palette};
use crate::outline::lattice::Lattice;
use crate::outline::segments::narrow;

/// What an entry of a palette costs.
const ENTRY_BYTES: usize = 256;

fn tag(name: &str) -> (Arc<str>, Value) {
    (name.into(), Value::Bool(true))
}

/// The items of a list that may be absent.
fn list(raw: Option<&RawValue>) -> Result<Json> {
    raw.filter(|raw| raw.get() != "[]").map_or(Ok(Json::Null), |raw| json::properties(raw.get()))
}

/// A field wins over a tag of its name. Points are cells of `lattice`.
pub(super) fn of_fields(
    fields: Option<&RawValue>,
    tags: Option<&RawValue>,
    lattice: &Lattice,
) -> Result<Properties> {
    let (fields, tags) = (list(fields)?, list(tags)?);
    let fields = items(&fields).iter().filter_map(|field| {
        let value = value(&field["__value"], text(&field["__type"]), lattice)?;
        Some((text(&field["__identifier"]).into(), value))
    });
    Ok(Properties::new(fields.chain(items(&tags).iter().map(|name| tag(text(name))))))
}

/// `kind` is such as `Int`, `LocalEnum.Item` or `Array<Point>`.
fn value(json: &Json, kind: &str, lattice: &Lattice) -> Option<Value> {
    let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
    Some(match json {
        Json::Null => return None,
        &Json::Bool(value) => Value::Bool(value),
        Json::Number(number) => match number.as_i64().filter(|_| kind != "Float") {
            Some(whole) => Value::Int(whole),
            None => Value::Float(number.as_f64()?),
        },
        Json::String(text) => match kind {
            "Color" => Value::color(text)?,
            "FilePath" => Value::File(text.as_str().into()),
            _ if kind.contains("Enum") => Value::Enum(text.as_str().into()),
            _ => Value::Text(text.as_str().into()),
        },
        Json::Array(list) => {
            Value::List(list.iter().filter_map(|it| value(it, kind, lattice)).collect())
        }
        Json::Object(members) => match kind {
            "Point" => {
                Value::Point(narrow(lattice.centre([json["cx"].as_i64()?, json["cy"].as_i64()?])))
            }
            "EntityRef" => Value::Reference(json["entityIid"].as_str()?.into()),
            _ => {
                let member = |(name, it): (&String, _)| {
                    Some((name.as_str().into(), value(it, "", lattice)?))
                };
                Value::Record(Properties::new(members.iter().filter_map(member)))
            }
        },
    })
}

/// Each tile's tags. Its custom data is the property `data`.
pub(super) fn of_tiles(tileset: &Tileset, catalogue: &mut CatalogueWriter) -> Result<Palette> {
    let mut tiles = BTreeMap::<u32, Vec<_>>::new();
    for it in tileset.enum_tags.iter().flatten() {
        catalogue.spend(ENTRY_BYTES * 2 * it.tile_ids.len())?;
        let tag = tag(&it.enum_value_id);
        it.tile_ids.iter().for_each(|&id| tiles.entry(id).or_default().push(tag.clone()));
    }
    for it in tileset.custom_data.iter().flatten() {
        catalogue.spend(ENTRY_BYTES * 2)?;
        tiles
            .entry(it.tile_id)
            .or_default()
            .push(("data".into(), Value::Text(it.data.as_str().into())));
    }
    let kind = |entries| Kind { properties: Properties::new(entries), ..Kind::default() };
    Ok(tiles.into_iter().map(|(id, entries)| (id, kind(entries))).collect())
}

/// A value's name is its class. That and its group's name are its tags.
pub(super) fn of_values(
    layer: &LayerDefinition,
    catalogue: &mut CatalogueWriter,
) -> Result<Palette> {
    catalogue.spend(ENTRY_BYTES * (1 + layer.int_grid_values.len()))?;
    let groups = layer.int_grid_values_groups.iter().flatten();
    let groups: BTreeMap<_, _> =
        groups.filter_map(|group| Some((group.uid?, tag(group.identifier.as_ref()?)))).collect();
    let values = (1..).zip(&layer.int_grid_values).map(|(place, it)| {
        let group = it.group_uid.and_then(|uid| groups.get(&uid).cloned());
        let properties =
            Properties::new(it.identifier.as_deref().map(tag).into_iter().chain(group));
        let class = it.identifier.as_deref().unwrap_or_default().into();
        (it.value.unwrap_or(place), Kind { class, properties })
    });
    Ok(values.collect())
}
