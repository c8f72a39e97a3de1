//! Tiled's JSON as every version has written it, into the model.

use std::fmt;
use std::sync::Arc;

use kurbo::{Point, Size, Vec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::model::{
    self, Form, Grid, Layer, LayerKind, Map, Object, RawProperties, Template, Tile, Tileset,
};
use crate::file::tile_data::{Chunk, Encoded, JsonData};
use crate::limits;

type Raw = Option<Box<RawValue>>;
type Text = Option<Box<str>>;

/// Each thing shrinks to the model's form as soon as it is read.
macro_rules! read_through {
    ($($json:ty => $model:ty),*) => {$(
        impl<'de> Deserialize<'de> for $model {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <$json>::deserialize(input).map(Self::from)
            }
        }
    )*};
}

read_through! {
    JsonMap => Map, JsonLayer => Layer, JsonObject => Object, JsonTileset => Tileset,
    JsonTile => Tile, JsonTemplate => Template
}

#[derive(Deserialize)]
struct JsonTemplate {
    tileset: Option<Box<Tileset>>,
    object: Object,
}

impl From<JsonTemplate> for Template {
    fn from(JsonTemplate { tileset, object }: JsonTemplate) -> Self {
        Self { tileset, object }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonMap {
    orientation: Text,
    tilewidth: f64,
    tileheight: f64,
    height: Option<f64>,
    hexsidelength: Option<f64>,
    staggeraxis: Text,
    staggerindex: Text,
    class: Text,
    properties: Raw,
    propertytypes: Raw,
    tilesets: Box<[Box<Tileset>]>,
    layers: Box<[Layer]>,
}

impl From<JsonMap> for Map {
    fn from(map: JsonMap) -> Self {
        Self {
            grid: Grid {
                orientation: map.orientation,
                cell: Size::new(map.tilewidth, map.tileheight),
                rows: map.height.unwrap_or(0.0),
                hexagon_side: map.hexsidelength.unwrap_or(0.0),
                staggers_columns: map.staggeraxis.as_deref() == Some("x"),
                staggers_even: map.staggerindex.as_deref() == Some("even"),
            },
            class: map.class.unwrap_or_default(),
            properties: RawProperties::new(map.properties, map.propertytypes),
            tilesets: map.tilesets,
            layers: map.layers,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer {
    #[serde(rename = "type")]
    kind: Box<str>,
    name: Box<str>,
    class: Box<str>,
    properties: Raw,
    propertytypes: Raw,
    offsetx: f64,
    offsety: f64,
    x: Option<f64>,
    y: Option<f64>,
    /// Where `data` begins. Chunks have places of their own.
    startx: Option<f64>,
    starty: Option<f64>,
    width: u32,
    height: u32,
    compression: Option<Arc<str>>,
    data: Option<JsonData>,
    chunks: Vec<JsonChunk>,
    objects: Box<[Object]>,
    layers: Box<[Layer]>,
}

#[derive(Deserialize)]
struct JsonChunk {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: JsonData,
}

impl From<JsonLayer> for Layer {
    fn from(layer: JsonLayer) -> Self {
        let cells = |count: Option<f64>| count.unwrap_or(0.0) as i32;
        let (x, y) = (cells(layer.startx), cells(layer.starty));
        let (width, height) = (layer.width, layer.height);
        let whole = layer.data.map(|data| JsonChunk { x, y, width, height, data });
        let chunk = |JsonChunk { x, y, width, height, mut data }| {
            if let Encoded::Base64 { compression, .. } = &mut data.encoded {
                compression.clone_from(&layer.compression);
            }
            // The linker, which has the text, turns the address into a line.
            let (encoded, line) = (data.encoded, data.address);
            Chunk { corner: [x.into(), y.into()], size: [width, height], encoded, line }
        };
        Self {
            kind: match &*layer.kind {
                "tilelayer" => LayerKind::Tiles,
                "objectgroup" => LayerKind::Objects,
                "imagelayer" => LayerKind::Image,
                "group" => LayerKind::Group,
                _ => LayerKind::Unknown,
            },
            chunks: whole.into_iter().chain(layer.chunks).map(chunk).collect(),
            name: layer.name,
            class: layer.class,
            properties: RawProperties::new(layer.properties, layer.propertytypes),
            offset: Vec2::new(layer.offsetx, layer.offsety),
            shift: [layer.x, layer.y].map(cells),
            objects: layer.objects,
            layers: layer.layers,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonObject {
    id: Option<u32>,
    template: Option<Arc<str>>,
    name: Text,
    #[serde(rename = "type")]
    kind: Text,
    class: Text,
    properties: Raw,
    propertytypes: Raw,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    gid: Option<u32>,
    ellipse: bool,
    capsule: bool,
    point: bool,
    text: Raw,
    polygon: Option<Vec<Pair>>,
    polyline: Option<Vec<Pair>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pair {
    x: f64,
    y: f64,
}

#[derive(Default, Deserialize)]
struct Words {
    text: Box<str>,
}

impl From<JsonObject> for Object {
    fn from(object: JsonObject) -> Self {
        let points =
            |pairs: Vec<Pair>| pairs.into_iter().map(|it| Point::new(it.x, it.y)).collect();
        let form = match (object.gid, object.polygon, object.polyline, object.text) {
            (Some(gid @ 1..), ..) => Form::Tile(gid),
            (_, Some(pairs), ..) => Form::Polygon(points(pairs)),
            (_, _, Some(pairs), _) => Form::Polyline(points(pairs)),
            _ if object.ellipse => Form::Ellipse,
            _ if object.capsule => Form::Capsule,
            _ if object.point => Form::Point,
            (.., Some(raw)) => {
                Form::Text(serde_json::from_str::<Words>(raw.get()).unwrap_or_default().text)
            }
            _ => Form::Rectangle,
        };
        Self {
            id: object.id,
            line: 0,
            template: object.template,
            name: object.name.unwrap_or_default(),
            class: model::class(object.class, object.kind),
            properties: RawProperties::new(object.properties, object.propertytypes),
            position: Point::new(object.x, object.y),
            size: Size::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0)),
            rotation: object.rotation,
            form,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Text,
    tilewidth: f64,
    tileheight: f64,
    tileoffset: Pair,
    objectalignment: Box<str>,
    tilerendersize: Box<str>,
    fillmode: Box<str>,
    grid: JsonGrid,
    #[serde(deserialize_with = "tiles")]
    tiles: Vec<Tile>,
    tileproperties: Raw,
    tilepropertytypes: Raw,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonGrid {
    orientation: Text,
    width: f64,
    height: f64,
}

impl From<JsonTileset> for Tileset {
    fn from(set: JsonTileset) -> Self {
        let JsonGrid { orientation, width, height } = set.grid;
        Self {
            first_gid: set.firstgid,
            source: set.source,
            tile_size: Size::new(set.tilewidth, set.tileheight),
            tile_offset: Vec2::new(set.tileoffset.x, set.tileoffset.y),
            object_alignment: set.objectalignment,
            renders_at_grid_size: &*set.tilerendersize == "grid",
            keeps_aspect: &*set.fillmode == "preserve-aspect-fit",
            grid: Grid { orientation, cell: Size::new(width, height), ..Grid::default() },
            tiles: set.tiles.into(),
            tile_properties: RawProperties::new(set.tileproperties, set.tilepropertytypes),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTile {
    id: u32,
    #[serde(rename = "type")]
    kind: Text,
    class: Text,
    properties: Raw,
    width: Option<f64>,
    height: Option<f64>,
    image: Text,
    imagewidth: Option<f64>,
    imageheight: Option<f64>,
    objectgroup: Option<Shapes>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shapes {
    objects: Box<[Object]>,
}

impl From<JsonTile> for Tile {
    fn from(tile: JsonTile) -> Self {
        Self {
            id: tile.id,
            class: model::class(tile.class, tile.kind),
            properties: RawProperties::new(tile.properties, None),
            size: Size::ZERO,
            unmeasured_image: None,
            shapes: tile.objectgroup.unwrap_or_default().objects,
        }
        .sized([tile.width, tile.height], [tile.imagewidth, tile.imageheight], tile.image)
    }
}

/// A list, or before Tiled 1.2, an object whose keys are the ids.
fn tiles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Tile>, D::Error> {
    struct Tiles(Vec<Tile>);
    impl<'de> Visitor<'de> for Tiles {
        type Value = Vec<Tile>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of tiles")
        }

        fn visit_unit<E>(self) -> Result<Vec<Tile>, E> {
            Ok(self.0)
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<Tile>, A::Error> {
            while let Some(tile) = list.next_element()? {
                limits::push(&mut self.0, tile);
            }
            Ok(self.0)
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut by_id: A) -> Result<Vec<Tile>, A::Error> {
            while let Some((id, tile)) = by_id.next_entry()? {
                limits::push(&mut self.0, Tile { id, ..tile });
            }
            Ok(self.0)
        }
    }
    input.deserialize_any(Tiles(Vec::new()))
}
