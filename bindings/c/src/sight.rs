//! View cones, as values.

use std::cell::RefCell;

use rumbo::ViewCone;

use crate::sector::RumboSector;
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

thread_local!(static OUTLINE: RefCell<Vec<[f32; 2]>> = RefCell::default());

/// What an eye can see: a sector of directions, out to a range.
///
/// To pay no regard to walls, ask about no layers.
#[repr(C)]
pub struct RumboCone {
    pub eye: RumboPoint,
    pub sector: RumboSector,
    pub range: f32,
}

impl RumboCone {
    pub(crate) fn checked(&self) -> Outcome<ViewCone> {
        Ok(ViewCone::new(&self.eye, self.sector.checked()?, self.range))
    }
}

/// Whether a point is in the cone, and the line to it is clear.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_cone_sees(
    cone: Option<&RumboCone>,
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    seen: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|cone, walls, seen| *seen = cone.checked()?.sees(walls.on(layers), [x, y]).into())
}

/// Whether any part of a circle can be seen, through however thin a gap.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_cone_sees_circle(
    cone: Option<&RumboCone>,
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    radius: f32,
    seen: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|cone, walls, seen| *seen =
        cone.checked()?.sees_circle(walls.on(layers), [x, y], radius).into())
}

/// The outline of all that can be seen, to draw as a fan of triangles about the eye.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_cone_outline(
    cone: Option<&RumboCone>,
    walls: Option<&RumboWalls>,
    layers: u32,
    points: *mut RumboPoint,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|cone, walls, count| with_scratch(&OUTLINE, |outline| {
        cone.checked()?.outline(walls.on(layers), outline);
        buffer!(points, capacity, count).fill(outline.iter().copied())
    })?)
}
