//! The fields of an LDtk file that are read, as every version has spelled them.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::file::tile_data::JsonData;

type Raw = Option<Box<RawValue>>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Project {
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Levels,
    /// If there are any, the root has no levels of its own.
    pub(super) worlds: Vec<World>,
}

/// Boxed, so that a list of millions has little spare room.
pub(super) type Levels = Vec<Box<Level>>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) entities: Vec<EntityDefinition>,
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) identifier: String,
    pub(super) int_grid_values: Vec<ValueDefinition>,
    pub(super) int_grid_values_groups: Option<Vec<ValueGroup>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    /// Early versions go by place in the list.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    pub(super) group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    pub(super) uid: Option<i64>,
    pub(super) identifier: Option<String>,
}

/// Early versions keep an entity's size, pivot and tags only here.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) identifier: Box<str>,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
    pub(super) tags: Raw,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) enum_tags: Option<Vec<Tag>>,
    pub(super) custom_data: Option<Vec<TileText>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileText {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) iid: String,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Levels,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) iid: String,
    pub(super) world_x: Option<f64>,
    pub(super) world_y: Option<f64>,
    pub(super) world_depth: i64,
    pub(super) px_wid: f64,
    pub(super) px_hei: f64,
    pub(super) external_rel_path: Option<String>,
    pub(super) field_instances: Raw,
    pub(super) layer_instances: Option<Box<[Layer]>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    /// Includes `px_offset_x`, which is all that early versions have.
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) total_offset_y: Option<f64>,
    pub(super) px_offset_x: Option<f64>,
    pub(super) px_offset_y: Option<f64>,
    pub(super) int_grid_csv: Option<JsonData>,
    /// That of `int_grid_csv`.
    #[serde(skip)]
    pub(super) line: usize,
    pub(super) int_grid: Option<Box<[SparseCell]>>,
    #[serde(default)]
    pub(super) grid_tiles: Box<[Tile]>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Box<[Tile]>,
    #[serde(default)]
    pub(super) entity_instances: Box<[Entity]>,
}

impl Layer {
    pub(super) fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    pub(super) fn is_entities(&self) -> bool {
        self.kind == "Entities"
    }

    /// From the bottom of each stack to its top.
    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.grid_tiles.iter().chain(&self.auto_layer_tiles)
    }
}

/// A cell as it was stored before version 0.8, when values counted from 0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseCell {
    pub(super) coord_id: u32,
    pub(super) v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) px: Option<[f64; 2]>,
    #[serde(rename = "t")]
    pub(super) id: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: Box<str>,
    pub(super) iid: Box<str>,
    pub(super) px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f64; 2]>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(rename = "__tags")]
    pub(super) tags: Raw,
    pub(super) field_instances: Raw,
}
