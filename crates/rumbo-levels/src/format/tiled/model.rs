//! What a Tiled file says about walls. JSON fills these through serde, and XML through `xml`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Map {
    pub(super) orientation: Option<String>,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) compression: Option<String>,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

/// Tiles stay as text until their layer is taken.
pub(super) enum Data {
    Csv(String),
    Base64(String),
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(input)?.get();
        match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(numbers) => Ok(Self::Csv(numbers.into())),
            None => serde_json::from_str(text)
                .map(Self::Base64)
                .map_err(|_| Error::custom("a layer's data must be a list or a string")),
        }
    }
}

/// What is absent comes from the template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: Option<u32>,
    pub(super) template: Option<String>,
    #[serde(deserialize_with = "shared")]
    pub(super) name: Option<Arc<str>>,
    /// The class, in every version but 1.9.
    #[serde(rename = "type", deserialize_with = "shared")]
    pub(super) kind: Option<Arc<str>>,
    #[serde(deserialize_with = "shared")]
    pub(super) class: Option<Arc<str>>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) text: Option<serde::de::IgnoredAny>,
    pub(super) polygon: Option<Vec<Offset>>,
    pub(super) polyline: Option<Vec<Offset>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Offset {
    pub(super) x: f64,
    pub(super) y: f64,
}

/// A tileset, or with `source`, a link to one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) tileoffset: Offset,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) fillmode: String,
    pub(super) grid: Grid,
    #[serde(deserialize_with = "tiles_by_id")]
    pub(super) tiles: BTreeMap<u32, Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    pub(super) orientation: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type", deserialize_with = "shared")]
    pub(super) kind: Option<Arc<str>>,
    #[serde(deserialize_with = "shared")]
    pub(super) class: Option<Arc<str>>,
    /// Of the part of the image that is used, if that is not all of it.
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) imagewidth: Option<f64>,
    pub(super) imageheight: Option<f64>,
    pub(super) objectgroup: Option<Shapes>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Shapes {
    pub(super) objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

fn shared<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Arc<str>>, D::Error> {
    Ok(Option::<String>::deserialize(input)?.map(Arc::from))
}

/// A list, or before Tiled 1.2, an object whose keys are the ids.
fn tiles_by_id<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    struct Tiles;
    impl<'de> Visitor<'de> for Tiles {
        type Value = BTreeMap<u32, Tile>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of tiles")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(BTreeMap::new())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            let tiles = Vec::<Tile>::deserialize(SeqAccessDeserializer::new(list))?;
            Ok(tiles.into_iter().map(|tile| (tile.id, tile)).collect())
        }

        fn visit_map<A: MapAccess<'de>>(self, by_id: A) -> Result<Self::Value, A::Error> {
            BTreeMap::deserialize(MapAccessDeserializer::new(by_id))
        }
    }
    input.deserialize_any(Tiles)
}
