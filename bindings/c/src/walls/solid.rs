//! Solids, and grids of breakable tiles.

use rumbo::{Angle, SolidId, TileGrid};

use super::{RumboWallId, RumboWalls};
use crate::status::*;
use crate::values::*;

/// Names closed loops of walls whose inside is filled.
pub type RumboSolidId = u32;

fn id(solid: RumboSolidId) -> SolidId {
    SolidId::new(solid as usize)
}

/// One tile of a grid.
#[repr(C)]
pub struct RumboTile {
    pub solid: RumboSolidId,
    pub column: u32,
    pub row: u32,
}

/// Adds the walls of a polygon, and makes its inside solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_add_solid(
    walls: Option<&mut RumboWalls>,
    points: *const RumboPoint,
    length: u32,
    solid: Option<&mut RumboSolidId>,
) -> RumboStatus {
    call!(|walls, solid| *solid = walls.0.add_solid(array!(points, length))?.index() as u32)
}

/// Makes a solid of walls that form closed loops. A loop within another is a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_make_solid(
    walls: Option<&mut RumboWalls>,
    outline: *const RumboWallId,
    length: u32,
    solid: Option<&mut RumboSolidId>,
) -> RumboStatus {
    call!(|walls, solid| {
        *solid = walls.0.make_solid(array!(outline, length).iter().copied().map(super::id))?.index()
            as u32;
    })
}

/// Puts a solid where it was made, turned about the origin by `facing`, and then moved by (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_place_solid(
    walls: Option<&mut RumboWalls>,
    solid: RumboSolidId,
    x: f32,
    y: f32,
    facing: RumboAngle,
) -> RumboStatus {
    call!(|walls| walls.0.place_solid(id(solid), [x, y], Angle::from_bits(facing))?)
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_solid_enabled(
    walls: Option<&mut RumboWalls>,
    solid: RumboSolidId,
    enabled: RumboBool,
) -> RumboStatus {
    call!(|walls| walls.0.set_solid_enabled(id(solid), enabled != 0)?)
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_solid_layers(
    walls: Option<&mut RumboWalls>,
    solid: RumboSolidId,
    layers: u32,
) -> RumboStatus {
    call!(|walls| walls.0.set_solid_layers(id(solid), layers)?)
}

/// Removes a solid and all its walls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_remove_solid(
    walls: Option<&mut RumboWalls>,
    solid: RumboSolidId,
) -> RumboStatus {
    call!(|walls| walls.0.remove_solid(id(solid))?)
}

/// The solid of lowest id that a point is in or on, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_solid_at(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    solid: Option<&mut RumboSolidId>,
) -> RumboStatus {
    call!(|walls, solid| *solid = found(walls.on(layers).solid_at([x, y]))?.index() as u32)
}

/// The distance to the nearest wall, or in a solid, minus the shortest way out. RUMBO_NONE if there
/// is no wall.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_signed_distance(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    distance: Option<&mut f32>,
) -> RumboStatus {
    call!(|walls, distance| *distance = found(walls.on(layers).signed_distance([x, y]))?)
}

/// The nearest place within `range` where a circle is in no solid and overlaps no wall, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_nearest_free(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    radius: f32,
    range: f32,
    place: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|walls, place| *place =
        found(walls.on(layers).range(range).nearest_free([x, y], radius))?.into())
}

/// Adds a grid as one solid, whose tiles can be set and cleared. Its least corner is (x, y).
///
/// `tiles` has a byte for each, row by row, which is zero for an empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_add_tiles(
    walls: Option<&mut RumboWalls>,
    x: f32,
    y: f32,
    tile_width: f32,
    tile_height: f32,
    columns: u32,
    tiles: *const u8,
    length: u32,
    solid: Option<&mut RumboSolidId>,
) -> RumboStatus {
    call!(|walls, solid| {
        let (tiles, columns) = (array!(tiles, length), columns as usize);
        if tiles.len().checked_rem(columns) != Some(0) {
            return Err(refuse(format_args!("{length} tiles do not make rows of {columns}")));
        }
        let is_solid = |column: usize, row: usize| tiles[row * columns + column] != 0;
        let size = [columns, tiles.len() / columns];
        let grid = TileGrid::new([x, y], [tile_width, tile_height], size, is_solid)?;
        *solid = walls.0.add_tiles(grid)?.index() as u32;
    })
}

/// Makes a tile solid or empty. That changes at most eight walls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_tile(
    walls: Option<&mut RumboWalls>,
    solid: RumboSolidId,
    column: u32,
    row: u32,
    is_solid: RumboBool,
) -> RumboStatus {
    call!(|walls| walls.0.set_tile(id(solid), [column as usize, row as usize], is_solid != 0)?)
}

/// Whether a tile is solid. Outside the grid, none is.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_tile(
    walls: Option<&RumboWalls>,
    solid: RumboSolidId,
    column: u32,
    row: u32,
    is_solid: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|walls, is_solid| {
        let grid = known(walls.0.tiles(id(solid)), "grid of tiles", solid)?;
        *is_solid = grid.is_solid([column as usize, row as usize]).into();
    })
}

/// The tile that a hit on a wall at (x, y) breaks. RUMBO_NONE if the wall is not a grid's.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_tile_behind(
    walls: Option<&RumboWalls>,
    wall: RumboWallId,
    x: f32,
    y: f32,
    tile: Option<&mut RumboTile>,
) -> RumboStatus {
    call!(|walls, tile| {
        let (solid, [column, row]) = found(walls.0.tile_behind(walls.checked(wall)?, [x, y]))?;
        *tile = RumboTile { solid: solid.index() as u32, column: column as u32, row: row as u32 };
    })
}
