//! The nearest wall, rays and moving circles.

use std::cell::RefCell;

use rumbo::{Angle, Hit, Nearest, Slides};

use super::{RumboWallId, RumboWalls};
use crate::status::*;
use crate::values::*;

thread_local! {
    static WITHIN: RefCell<Vec<Nearest>> = RefCell::default();
    // These two also start the next call's searches, which never changes an answer.
    static NEAREST: RefCell<Vec<Option<Nearest>>> = RefCell::default();
    static SLIDES: RefCell<Slides> = RefCell::default();
}

/// How a wall lies from a point.
#[repr(C)]
#[derive(Default)]
pub struct RumboNearest {
    pub wall: RumboWallId,
    pub distance: f32,
    /// The wall's closest point.
    pub point: RumboPoint,
    /// The unit vector from there toward the point that asked.
    pub normal: RumboPoint,
    /// The direction to the wall. Zero at distance zero, where there is none.
    pub angle: RumboAngle,
    /// Where the closest point is: 0 at the wall's start, and 1 at its end.
    pub along: f32,
}

impl From<&Nearest> for RumboNearest {
    fn from(near: &Nearest) -> Self {
        Self {
            wall: near.wall().index() as u32,
            distance: near.distance(),
            point: near.point().into(),
            normal: near.normal().into(),
            angle: near.angle().unwrap_or_default().to_bits(),
            along: near.along(),
        }
    }
}

/// Where a ray or a moving circle first met a wall or a circle.
#[repr(C)]
pub struct RumboHit {
    /// The wall, or RUMBO_NO_ID if it was a circle.
    pub wall: RumboWallId,
    /// The circle, or RUMBO_NO_ID if it was a wall.
    pub circle: u32,
    /// How far the ray, or the moving circle's centre, went.
    pub distance: f32,
    /// The point that was touched.
    pub point: RumboPoint,
    /// Where the moving circle's centre was.
    pub centre: RumboPoint,
    /// The unit vector out of what was hit.
    pub normal: RumboPoint,
}

impl From<Hit> for RumboHit {
    fn from(hit: Hit) -> Self {
        let [point, centre, normal] = [hit.point(), hit.centre(), hit.normal()].map(Into::into);
        let wall = hit.wall().index() as u32;
        Self { wall, circle: RUMBO_NO_ID, distance: hit.distance(), point, centre, normal }
    }
}

/// A circle, and where it tries to go.
#[repr(C)]
pub struct RumboSlide {
    pub start: RumboPoint,
    pub end: RumboPoint,
    pub radius: f32,
}

/// A box, by its least and greatest corners.
#[repr(C)]
pub struct RumboBounds {
    pub low: RumboPoint,
    pub high: RumboPoint,
}

/// The nearest wall within `range`, which may be infinite, or RUMBO_NONE. The lowest id wins a tie.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_nearest(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    range: f32,
    nearest: Option<&mut RumboNearest>,
) -> RumboStatus {
    call!(
        |walls, nearest| *nearest = (&found(walls.on(layers).range(range).nearest([x, y]))?).into()
    )
}

/// The same for each point, with a wall of RUMBO_NO_ID where there is none.
///
/// Each search starts from this thread's last answer in that place, so keep the points in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_nearest_each(
    walls: Option<&RumboWalls>,
    layers: u32,
    points: *const RumboPoint,
    length: u32,
    range: f32,
    list: *mut RumboNearest,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|walls, count| with_scratch(&NEAREST, |each| {
        walls.on(layers).range(range).nearest_each(array!(points, length), each);
        let none = || RumboNearest { wall: RUMBO_NO_ID, ..RumboNearest::default() };
        buffer!(list, capacity, count)
            .fill(each.iter().map(|near| near.as_ref().map_or_else(none, Into::into)))
    })?)
}

/// Every wall at most `range` from a point: nearest first, then by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_within(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    range: f32,
    list: *mut RumboNearest,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|walls, count| with_scratch(&WITHIN, |within| {
        walls.on(layers).within([x, y], range, within);
        buffer!(list, capacity, count).fill(within.iter())
    })?)
}

/// The box round the walls that are switched on, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_bounds(
    walls: Option<&RumboWalls>,
    layers: u32,
    bounds: Option<&mut RumboBounds>,
) -> RumboStatus {
    call!(|walls, bounds| {
        let [low, high] = found(walls.on(layers).bounds())?.map(Into::into);
        *bounds = RumboBounds { low, high };
    })
}

/// The first wall that a ray touches, or RUMBO_NONE. No ray slips through a joint.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_cast(
    walls: Option<&RumboWalls>,
    layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    hit: Option<&mut RumboHit>,
) -> RumboStatus {
    call!(|walls, hit| *hit = found(walls.on(layers).cast([from_x, from_y], [to_x, to_y]))?.into())
}

/// Whether no wall touches the line between two points. It is quicker than a cast.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_is_clear(
    walls: Option<&RumboWalls>,
    layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    clear: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|walls, clear| *clear = walls.on(layers).is_clear([from_x, from_y], [to_x, to_y]).into())
}

/// The last point of a ray that can be seen from its start: the place for a blast or a light.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_stop_short(
    walls: Option<&RumboWalls>,
    layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    end: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|walls, end| *end = walls.on(layers).stop_short([from_x, from_y], [to_x, to_y]).into())
}

/// The first wall that a moving circle runs into, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_sweep(
    walls: Option<&RumboWalls>,
    layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    hit: Option<&mut RumboHit>,
) -> RumboStatus {
    let (from, to) = ([from_x, from_y], [to_x, to_y]);
    call!(|walls, hit| *hit = found(walls.on(layers).sweep(from, to, radius))?.into())
}

/// Where a moving circle ends up, sliding along walls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_slide(
    walls: Option<&RumboWalls>,
    layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    end: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|walls, end| *end = walls.on(layers).slide([from_x, from_y], [to_x, to_y], radius).into())
}

/// The same for each circle. This thread remembers the walls round each, so keep them in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_slide_each(
    walls: Option<&RumboWalls>,
    layers: u32,
    slides: *const RumboSlide,
    length: u32,
    ends: *mut RumboPoint,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|walls, count| with_scratch(&SLIDES, |slid| {
        let moves =
            array!(slides, length).iter().map(|slide| (&slide.start, &slide.end, slide.radius));
        walls.on(layers).slide_each(moves, slid);
        buffer!(ends, capacity, count).fill(slid.ends().iter().copied())
    })?)
}

/// Where a ball is after bouncing for `distance`, and its heading there.
#[repr(C)]
pub struct RumboRicochet {
    pub position: RumboPoint,
    pub heading: RumboAngle,
}

/// Bounces a circle off the walls for `distance`, or a ray if the radius is zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_walls_ricochet(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    heading: RumboAngle,
    distance: f32,
    radius: f32,
    end: Option<&mut RumboRicochet>,
) -> RumboStatus {
    call!(|walls, end| {
        let path = walls.on(layers).ricochet([x, y], Angle::from_bits(heading), distance, radius);
        let (position, heading) = path.finish();
        *end = RumboRicochet { position: position.into(), heading: heading.to_bits() };
    })
}

/// The first `most` bounces of that ricochet. For an endless ray, `distance` is FLT_MAX.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_walls_bounces(
    walls: Option<&RumboWalls>,
    layers: u32,
    x: f32,
    y: f32,
    heading: RumboAngle,
    distance: f32,
    radius: f32,
    most: u32,
    hits: *mut RumboHit,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|walls, count| {
        let path = walls.on(layers).ricochet([x, y], Angle::from_bits(heading), distance, radius);
        buffer!(hits, capacity, count).fill(path.take(most as usize))?;
    })
}
