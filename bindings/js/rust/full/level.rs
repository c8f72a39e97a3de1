use std::collections::btree_map::{BTreeMap, Entry};

use rumbo::WallId;
use rumbo_levels::{Cell, Cells, Layer, Object, Part, Properties, Value as Property};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::angle::radians;
use crate::error::{Outcome, RumboError, name_of};
use crate::reply::{Row, reply};
use crate::walls::Walls;

/// Each is an object in JavaScript.
const MAX_LISTED_CELLS: usize = 1 << 20;

fn point([x, y]: [f32; 2]) -> Value {
    json!({ "x": x, "y": y })
}

fn ids(walls: impl Iterator<Item = WallId>) -> Value {
    walls.map(WallId::index).collect()
}

fn property(value: &Property) -> Value {
    match value {
        Property::Point(place) => point(*place),
        Property::List(items) => items.iter().map(property).collect(),
        Property::Record(fields) => properties(fields),
        plain => json!(plain),
    }
}

fn properties(all: &Properties) -> Value {
    all.iter().map(|(name, value)| (name, property(value))).collect()
}

fn layer(layer: &Layer) -> Value {
    json!({
        "name": layer.name(),
        "path": layer.path(),
        "class": layer.class(),
        "properties": properties(layer.properties()),
        "isTaken": layer.is_taken(),
        "wallCount": layer.wall_count(),
    })
}

fn part(part: &Part) -> Value {
    json!({
        "id": part.id(),
        "name": part.name(),
        "class": part.class(),
        "layer": part.layer(),
        "walls": ids(part.walls()),
    })
}

fn object(object: Object<'_>) -> Value {
    json!({
        "id": object.id(),
        "name": object.name(),
        "class": object.class(),
        "layer": object.layer(),
        "level": object.level(),
        "shape": name_of(&object.shape()),
        "position": point(object.position()),
        "centre": point(object.centre()),
        "width": object.size()[0],
        "height": object.size()[1],
        "rotation": radians(object.rotation()),
        "points": object.points().as_flattened(),
        "text": object.text(),
        "tile": object.tile(),
        "properties": properties(object.properties()),
        "walls": ids(object.walls()),
    })
}

fn cell(cell: Cell<'_>) -> Value {
    json!({
        "column": cell.place()[0],
        "row": cell.place()[1],
        "centre": point(cell.centre()),
        "width": cell.size()[0],
        "height": cell.size()[1],
        "tile": cell.tile(),
        "class": cell.class(),
        "properties": properties(cell.properties()),
    })
}

/// A JSON array, made an item at a time, since a tree of values is ten times the size of its text.
fn array(items: impl Iterator<Item = Value>) -> String {
    format!("[{}]", items.map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

#[wasm_bindgen]
pub struct Level {
    level: rumbo_levels::Level,
    /// The layers that have been decoded.
    cells: BTreeMap<String, Cells>,
}

impl From<rumbo_levels::Level> for Level {
    fn from(level: rumbo_levels::Level) -> Self {
        Self { level, cells: BTreeMap::new() }
    }
}

impl Level {
    fn cells_of(&mut self, name: &str) -> Outcome<&Cells> {
        let missing = || RumboError::new("missing", &format!("the level has no layer {name:?}"));
        Ok(match self.cells.entry(name.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.level.layer(name).ok_or_else(missing)?.cells()?),
        })
    }
}

#[wasm_bindgen]
impl Level {
    pub fn take_walls(&mut self) -> Walls {
        std::mem::take(self.level.walls_mut()).into()
    }

    pub fn describe(&self) -> String {
        let facts = json!({
            "format": name_of(&self.level.format()),
            "notes": self.level.notes().collect::<Value>(),
            "properties": properties(self.level.properties()),
            "layers": self.level.layers().iter().map(layer).collect::<Value>(),
        });
        facts.to_string()
    }

    pub fn objects(&self) -> String {
        array(self.level.objects().map(object))
    }

    pub fn parts(&self) -> String {
        array(self.level.parts().iter().map(part))
    }

    /// Its place among the parts.
    pub fn part_of(&self, wall: usize) -> Option<usize> {
        let found = self.level.part_of(WallId::new(wall))?;
        let first = self.level.parts().as_ptr().addr();
        Some((std::ptr::from_ref(found).addr() - first) / size_of::<Part>())
    }

    pub fn cells(&mut self, layer: &str) -> Outcome<String> {
        let cells = self.cells_of(layer)?;
        if cells.iter().nth(MAX_LISTED_CELLS).is_some() {
            let message = format!("the layer has over {MAX_LISTED_CELLS} cells: use cellAt");
            return Err(RumboError::new("tooLarge", &message));
        }
        Ok(array(cells.iter().map(cell)))
    }

    pub fn cell_at(&mut self, layer: &str, x: f32, y: f32) -> Outcome<Option<String>> {
        Ok(self.cells_of(layer)?.at([x, y]).map(|found| cell(found).to_string()))
    }

    pub fn tile_grid(&mut self, layer: &str, tiles: Option<Vec<u32>>) -> Outcome<Row> {
        let is_solid = |cell: Cell<'_>| tiles.as_ref().is_none_or(|all| all.contains(&cell.tile()));
        Ok(reply(&self.cells_of(layer)?.to_grid(is_solid)?))
    }
}
