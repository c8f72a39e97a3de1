//! The few fields of an LDtk file that walls need, as every version has spelled them.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Project {
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
    /// If there are any, the root has no levels of its own.
    pub(super) worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) identifier: String,
    pub(super) int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub(super) struct ValueDefinition {
    /// Early versions go by place in the list.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) iid: String,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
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
    pub(super) layer_instances: Option<Vec<Layer>>,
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
    /// Includes `px_offset_x`, which is all that early versions have.
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) total_offset_y: Option<f64>,
    pub(super) px_offset_x: Option<f64>,
    pub(super) px_offset_y: Option<f64>,
    pub(super) int_grid_csv: Option<Vec<u32>>,
    pub(super) int_grid: Option<Vec<SparseCell>>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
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
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    pub(super) iid: String,
    pub(super) px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub(super) pivot: [f64; 2],
    pub(super) width: f64,
    pub(super) height: f64,
}
