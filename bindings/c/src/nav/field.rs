//! Flow fields.

use rumbo_nav::FlowField;

use crate::boundary::handle;
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

/// The way to the nearest goal from everywhere, for any number of discs of one radius.
pub struct RumboField(pub(super) FlowField);

/// Which way to go from one point of a field.
#[repr(C)]
pub struct RumboFlow {
    /// A unit vector, or zero at the goal.
    pub direction: RumboPoint,
    /// A point in that direction, with no wall in between.
    pub next: RumboPoint,
    /// About how long the whole way is.
    pub distance: f32,
    /// Which of the goals it leads to, from zero.
    pub goal: u32,
}

/// A field that will cover the walls and the goals. A cell of two to four radii suits most levels.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_field_new(
    radius: f32,
    cell: f32,
    field: Option<&mut *mut RumboField>,
) -> RumboStatus {
    call!(|field| *field = handle(RumboField(FlowField::new(radius, cell))))
}

/// A field that covers only the box between two corners.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_field_with_area(
    radius: f32,
    cell: f32,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    field: Option<&mut *mut RumboField>,
) -> RumboStatus {
    call!(|field| *field =
        handle(RumboField(FlowField::new(radius, cell).area([[x1, y1], [x2, y2]]))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_field_free(field: Option<Box<RumboField>>) {
    drop(field);
}

/// Makes it lead to the nearest of these goals. It costs nothing if they and the walls are unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_field_update(
    field: Option<&mut RumboField>,
    walls: Option<&RumboWalls>,
    layers: u32,
    goals: *const RumboPoint,
    length: u32,
) -> RumboStatus {
    call!(|field, walls| field.0.update(walls.on(layers), array!(goals, length))?)
}

/// Which way to go from a point. RUMBO_NONE if no goal can be reached from there.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_field_flow(
    field: Option<&RumboField>,
    x: f32,
    y: f32,
    flow: Option<&mut RumboFlow>,
) -> RumboStatus {
    call!(|field, flow| {
        let way = found(field.0.flow([x, y]))?;
        let [direction, next] = [way.direction(), way.next()].map(Into::into);
        *flow = RumboFlow { direction, next, distance: way.distance(), goal: way.goal() as u32 };
    })
}
