//! Making and editing walls.

mod mover;
mod query;
mod solid;

use rumbo::{Query, WallId, Walls};

pub(crate) use self::query::RumboHit;
pub(crate) use self::solid::RumboSolidId;
use crate::boundary::handle;
use crate::status::*;
use crate::values::*;

/// A wall's place in the input, from zero. A new wall takes the lowest that is not in use.
pub type RumboWallId = u32;

/// Line segments, indexed for the nearest wall, rays and moving circles.
#[derive(Clone)]
pub struct RumboWalls(pub(crate) Walls);

impl RumboWalls {
    pub(crate) fn on(&self, layers: u32) -> Query<'_> {
        self.0.query().layers(layers)
    }

    fn checked(&self, wall: RumboWallId) -> Outcome<WallId> {
        known(self.0.ends(id(wall)), "wall", wall).map(|_| id(wall))
    }
}

fn id(wall: RumboWallId) -> WallId {
    WallId::new(wall as usize)
}

/// An array of these is an array of floats: x1, y1, x2, y2.
#[repr(C)]
pub struct RumboSegment {
    pub start: RumboPoint,
    pub end: RumboPoint,
}

/// A wall as it stands.
#[repr(C)]
pub struct RumboWall {
    pub id: RumboWallId,
    pub start: RumboPoint,
    pub end: RumboPoint,
    pub layers: u32,
    /// The solid that it bounds, or RUMBO_NO_ID.
    pub solid: RumboSolidId,
    pub is_enabled: RumboBool,
    pub is_one_way: RumboBool,
}

impl RumboWall {
    fn of(walls: &Walls, wall: WallId) -> Option<Self> {
        let [start, end] = walls.ends(wall)?.map(RumboPoint::from);
        Some(Self {
            id: wall.index() as u32,
            start,
            end,
            layers: walls.layers(wall)?,
            solid: id_or_none(walls.solid_of(wall).map(|solid| solid.index())),
            is_enabled: walls.is_enabled(wall).into(),
            is_one_way: walls.is_one_way(wall).into(),
        })
    }
}

/// Walls from segments, of which there may be none. Coordinates lie within 1e9 of zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_new(
    segments: *const RumboSegment,
    length: u32,
    walls: Option<&mut *mut RumboWalls>,
) -> RumboStatus {
    call!(|walls| {
        let ends = array!(segments, length).iter().map(|segment| [&segment.start, &segment.end]);
        *walls = handle(RumboWalls(Walls::new(ends)?));
    })
}

/// Walls that join each point to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_polyline(
    points: *const RumboPoint,
    length: u32,
    walls: Option<&mut *mut RumboWalls>,
) -> RumboStatus {
    call!(|walls| *walls = handle(RumboWalls(Walls::polyline(array!(points, length))?)))
}

/// A polyline, and a last wall back to the first point. It is hollow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_polygon(
    points: *const RumboPoint,
    length: u32,
    walls: Option<&mut *mut RumboWalls>,
) -> RumboStatus {
    call!(|walls| *walls = handle(RumboWalls(Walls::polygon(array!(points, length))?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_clone(
    walls: Option<&RumboWalls>,
    copy: Option<&mut *mut RumboWalls>,
) -> RumboStatus {
    call!(|walls, copy| *copy = handle(walls.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_free(walls: Option<Box<RumboWalls>>) {
    drop(walls);
}

/// How many walls there are, counting those switched off.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_count(
    walls: Option<&RumboWalls>,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|walls, count| *count = walls.0.len() as u32)
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_get(
    walls: Option<&RumboWalls>,
    wall: RumboWallId,
    result: Option<&mut RumboWall>,
) -> RumboStatus {
    call!(|walls, result| *result = known(RumboWall::of(&walls.0, id(wall)), "wall", wall)?)
}

/// Every wall, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_all(
    walls: Option<&RumboWalls>,
    list: *mut RumboWall,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|walls, count| {
        let all = walls.0.iter().filter_map(|(wall, _)| RumboWall::of(&walls.0, wall));
        buffer!(list, capacity, count).fill(all)?;
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_add(
    walls: Option<&mut RumboWalls>,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    wall: Option<&mut RumboWallId>,
) -> RumboStatus {
    call!(|walls, wall| *wall = walls.0.add([[x1, y1], [x2, y2]])?.index() as u32)
}

/// Removes a wall. Like any change to one wall of a solid, it leaves that solid as bare lines.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_remove(
    walls: Option<&mut RumboWalls>,
    wall: RumboWallId,
) -> RumboStatus {
    call!(|walls| walls.0.remove(id(wall))?)
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_ends(
    walls: Option<&mut RumboWalls>,
    wall: RumboWallId,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
) -> RumboStatus {
    call!(|walls| walls.0.set_ends(id(wall), [[x1, y1], [x2, y2]])?)
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_layers(
    walls: Option<&mut RumboWalls>,
    wall: RumboWallId,
    layers: u32,
) -> RumboStatus {
    call!(|walls| walls.0.set_layers(id(wall), layers)?)
}

/// Switches a wall on or off, as for a door.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_enabled(
    walls: Option<&mut RumboWalls>,
    wall: RumboWallId,
    enabled: RumboBool,
) -> RumboStatus {
    call!(|walls| walls.0.set_enabled(id(wall), enabled != 0)?)
}

/// Makes a wall block from one side only: from above, if it runs left to right and y is down.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_set_one_way(
    walls: Option<&mut RumboWalls>,
    wall: RumboWallId,
    one_way: RumboBool,
) -> RumboStatus {
    call!(|walls| walls.0.set_one_way(id(wall), one_way != 0)?)
}

/// Makes the nearest wall quicker to find, in a level that mostly stands still. No answer changes.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_bake(walls: Option<&mut RumboWalls>) -> RumboStatus {
    call!(|walls| walls.0.bake())
}
