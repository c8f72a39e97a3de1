//! A level's walls, layers and cells.

mod loader;
mod object;

use std::ffi::c_char;

use rumbo::WallId;
use rumbo_levels::{Cell, Layer, Level};

use crate::boundary::handle;
use crate::status::*;
use crate::values::*;
use crate::walls::{RumboSolidId, RumboWallId, RumboWalls};

/// A level file's walls, objects and cells, in the file's own units, with y down. It never changes.
pub struct RumboLevel(Level);

/// A layer's place in its file, from zero. It has nothing to do with layer bits.
pub type RumboLayerId = u32;

/// Which of a thing's texts to get: one of the RUMBO_TEXT_ constants. One that the file does not give
/// is empty.
pub type RumboTextId = u32;

pub const RUMBO_TEXT_NAME: RumboTextId = 0;
pub const RUMBO_TEXT_CLASS: RumboTextId = 1;
/// The name of its layer. For a layer itself, its groups' names and its own, joined by `/`.
pub const RUMBO_TEXT_LAYER: RumboTextId = 2;
/// A Tiled object's id, an LDtk entity's iid, or an SVG element's id.
pub const RUMBO_TEXT_ID: RumboTextId = 3;
/// Its custom properties, as a JSON object.
pub const RUMBO_TEXT_PROPERTIES: RumboTextId = 4;
/// What a text object says.
pub const RUMBO_TEXT_CONTENT: RumboTextId = 5;
/// The LDtk level that an object is in, or the map of a Tiled world.
pub const RUMBO_TEXT_LEVEL: RumboTextId = 6;

impl RumboLevel {
    fn layer(&self, layer: RumboLayerId) -> Outcome<&Layer> {
        known(self.0.layers().get(layer as usize), "layer", layer)
    }
}

/// A cell of a layer that holds a tile, or an LDtk IntGrid value.
#[repr(C)]
pub struct RumboCell {
    /// Tiled's global tile id without its flips, an LDtk tile's id, or an IntGrid value.
    pub tile: u32,
    pub centre: RumboPoint,
    pub size: RumboPoint,
}

impl From<Cell<'_>> for RumboCell {
    fn from(cell: Cell) -> Self {
        Self { tile: cell.tile(), centre: cell.centre().into(), size: cell.size().into() }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_level_free(level: Option<Box<RumboLevel>>) {
    drop(level);
}

/// A copy of its walls, with the ids that the level knows them by. It is yours to edit and to free.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_level_walls(
    level: Option<&RumboLevel>,
    walls: Option<&mut *mut RumboWalls>,
) -> RumboStatus {
    call!(|level, walls| *walls = handle(RumboWalls(level.0.walls().clone())))
}

/// Lines for a log: what was taken by default, what looks doubtful, and what was skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_notes(
    level: Option<&RumboLevel>,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| buffer!(text, capacity, count).lines(level.0.notes())?)
}

/// The custom properties of the whole map, as a JSON object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_properties(
    level: Option<&RumboLevel>,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| buffer!(text, capacity, count).text(&level.0.properties().to_string())?)
}

/// The name, class, layer or id of what one of the file's walls came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_wall_text(
    level: Option<&RumboLevel>,
    wall: RumboWallId,
    which: RumboTextId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| {
        let part = known(level.0.part_of(WallId::new(wall as usize)), "wall", wall)?;
        buffer!(text, capacity, count).text(match which {
            RUMBO_TEXT_NAME => part.name(),
            RUMBO_TEXT_CLASS => part.class(),
            RUMBO_TEXT_LAYER => part.layer(),
            RUMBO_TEXT_ID => part.id(),
            _ => known(None, "wall's text", which)?,
        })?;
    })
}

/// How many layers the file has, taken or not.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_level_layer_count(
    level: Option<&RumboLevel>,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| *count = level.0.layers().len() as u32)
}

/// The first layer with this path, or else with this name, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_find_layer(
    level: Option<&RumboLevel>,
    name: *const c_char,
    layer: Option<&mut RumboLayerId>,
) -> RumboStatus {
    call!(|level, layer| {
        let wanted = found(level.0.layer(string!(name)))?;
        *layer =
            found(level.0.layers().iter().position(|layer| std::ptr::eq(layer, wanted)))? as u32;
    })
}

/// A layer's name, class, path or properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_layer_text(
    level: Option<&RumboLevel>,
    layer: RumboLayerId,
    which: RumboTextId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| {
        let (layer, buffer) = (level.layer(layer)?, buffer!(text, capacity, count));
        match which {
            RUMBO_TEXT_NAME => buffer.text(layer.name()),
            RUMBO_TEXT_CLASS => buffer.text(layer.class()),
            RUMBO_TEXT_LAYER => buffer.text(layer.path()),
            RUMBO_TEXT_PROPERTIES => buffer.text(&layer.properties().to_string()),
            _ => known(None, "layer's text", which),
        }?;
    })
}

/// A layer's cells, row by row, whether it was taken or not. Each call decodes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_cells(
    level: Option<&RumboLevel>,
    layer: RumboLayerId,
    cells: *mut RumboCell,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| buffer!(cells, capacity, count).fill(level.layer(layer)?.cells()?.iter())?)
}

/// Adds a layer's cells to `walls` as a grid of breakable tiles. Load the level "without" that layer.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_level_add_tiles(
    level: Option<&RumboLevel>,
    layer: RumboLayerId,
    walls: Option<&mut RumboWalls>,
    solid: Option<&mut RumboSolidId>,
) -> RumboStatus {
    call!(|level, walls, solid| {
        *solid = walls.0.add_tiles(level.layer(layer)?.cells()?.to_grid(|_| true)?)?.index() as u32;
    })
}
