//! Circles that move.

use std::cell::RefCell;

use rumbo::{CircleHit, CircleQuery, Circles, Impact, Neighbour};

use crate::boundary::handle;
use crate::sight::RumboCone;
use crate::status::*;
use crate::values::*;
use crate::walls::{RumboHit, RumboWalls};

thread_local! {
    static NEIGHBOURS: RefCell<Vec<Neighbour>> = RefCell::default();
    static NEAREST: RefCell<Vec<Option<Neighbour>>> = RefCell::default();
    static PAIRS: RefCell<Vec<[u32; 2]>> = RefCell::default();
}

/// A circle's place in the input, from zero.
pub type RumboCircleId = u32;

/// Circles, indexed for the nearest, those in range, rays and overlapping pairs.
///
/// A search leaves out the circle `except_id`, such as the one that asks. That may be RUMBO_NO_ID.
pub struct RumboCircles(Circles);

impl RumboCircles {
    fn on(&self, layers: u32) -> CircleQuery<'_> {
        self.0.query().layers(layers)
    }

    fn among(&self, layers: u32, except_id: RumboCircleId) -> Outcome<CircleQuery<'_>> {
        Ok(match except_id {
            RUMBO_NO_ID => self.on(layers),
            _ => self.on(layers).except(below(self.0.len(), "circle", except_id)?),
        })
    }
}

/// An array of these is an array of floats: x, y, radius.
#[repr(C)]
pub struct RumboCircle {
    pub centre: RumboPoint,
    pub radius: f32,
}

/// A circle that a search found.
#[repr(C)]
#[derive(Default)]
pub struct RumboNeighbour {
    pub index: RumboCircleId,
    /// To its rim. It is negative inside.
    pub distance: f32,
    pub centre: RumboPoint,
    pub radius: f32,
}

impl From<&Neighbour> for RumboNeighbour {
    fn from(near: &Neighbour) -> Self {
        let (index, centre) = (near.index() as u32, near.centre().into());
        Self { index, distance: near.distance(), centre, radius: near.radius() }
    }
}

fn or_none(near: &Option<Neighbour>) -> RumboNeighbour {
    near.as_ref().map_or(RumboNeighbour { index: RUMBO_NO_ID, ..Default::default() }, Into::into)
}

/// Two circles that overlap or touch.
#[repr(C)]
pub struct RumboPair {
    pub first: RumboCircleId,
    pub second: RumboCircleId,
}

impl From<&[u32; 2]> for RumboPair {
    fn from(&[first, second]: &[u32; 2]) -> Self {
        Self { first, second }
    }
}

impl From<CircleHit> for RumboHit {
    fn from(hit: CircleHit) -> Self {
        let [point, centre, normal] = [hit.point(), hit.centre(), hit.normal()].map(Into::into);
        let circle = hit.index() as u32;
        Self { wall: RUMBO_NO_ID, circle, distance: hit.distance(), point, centre, normal }
    }
}

/// A set with no circles. Keep it, and rebuild it every frame.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_circles_new(circles: Option<&mut *mut RumboCircles>) -> RumboStatus {
    call!(|circles| *circles = handle(RumboCircles(Circles::default())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_circles_free(circles: Option<Box<RumboCircles>>) {
    drop(circles);
}

/// Replaces all the circles. If one is refused, the old ones stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_rebuild(
    circles: Option<&mut RumboCircles>,
    items: *const RumboCircle,
    length: u32,
) -> RumboStatus {
    call!(|circles| circles
        .0
        .rebuild(array!(items, length).iter().map(|item| (&item.centre, item.radius)))?)
}

/// The same, with layer bits for each. Both arrays have `length` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_rebuild_layered(
    circles: Option<&mut RumboCircles>,
    layers: *const u32,
    items: *const RumboCircle,
    length: u32,
) -> RumboStatus {
    call!(|circles| {
        let items = array!(items, length).iter().zip(array!(layers, length));
        circles.0.rebuild(items.map(|(item, &layers)| (&item.centre, item.radius, layers)))?;
    })
}

/// The circle whose rim is nearest within `range`, which may be infinite, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_circles_nearest(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    x: f32,
    y: f32,
    range: f32,
    nearest: Option<&mut RumboNeighbour>,
) -> RumboStatus {
    call!(|circles, nearest| {
        *nearest = (&found(circles.among(layers, except_id)?.range(range).nearest([x, y]))?).into();
    })
}

/// The `most` nearest circles within `range`: nearest first, then by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_k_nearest(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    x: f32,
    y: f32,
    range: f32,
    most: u32,
    list: *mut RumboNeighbour,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, count| with_scratch(&NEIGHBOURS, |nearest| {
        circles.among(layers, except_id)?.range(range).k_nearest([x, y], most as usize, nearest);
        buffer!(list, capacity, count).fill(nearest.iter())
    })?)
}

/// The nearest circle to each point, with an index of RUMBO_NO_ID where there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_nearest_each(
    circles: Option<&RumboCircles>,
    layers: u32,
    points: *const RumboPoint,
    length: u32,
    range: f32,
    list: *mut RumboNeighbour,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, count| with_scratch(&NEAREST, |each| {
        circles.on(layers).range(range).nearest_each(array!(points, length), each);
        buffer!(list, capacity, count).fill(each.iter().map(or_none))
    })?)
}

/// The same for each circle's centre, leaving out that circle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_nearest_others(
    circles: Option<&RumboCircles>,
    layers: u32,
    range: f32,
    list: *mut RumboNeighbour,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, count| with_scratch(&NEAREST, |each| {
        circles.on(layers).range(range).nearest_others(each);
        buffer!(list, capacity, count).fill(each.iter().map(or_none))
    })?)
}

/// Every circle whose rim is at most `range` from a point, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_within(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    x: f32,
    y: f32,
    range: f32,
    list: *mut RumboNeighbour,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, count| with_scratch(&NEIGHBOURS, |within| {
        circles.among(layers, except_id)?.within([x, y], range, within);
        buffer!(list, capacity, count).fill(within.iter())
    })?)
}

/// Every circle that a cone overlaps, with no regard to walls, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_in_cone(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    cone: Option<&RumboCone>,
    list: *mut RumboNeighbour,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, cone, count| with_scratch(&NEIGHBOURS, |inside| {
        circles.among(layers, except_id)?.in_cone(cone.checked()?, inside);
        buffer!(list, capacity, count).fill(inside.iter())
    })?)
}

/// The nearest circle of which a cone sees any part, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_circles_nearest_visible(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    cone: Option<&RumboCone>,
    walls: Option<&RumboWalls>,
    wall_layers: u32,
    nearest: Option<&mut RumboNeighbour>,
) -> RumboStatus {
    call!(|circles, cone, walls, nearest| {
        let visible = circles
            .among(layers, except_id)?
            .nearest_visible(cone.checked()?, walls.on(wall_layers));
        *nearest = (&found(visible)?).into();
    })
}

/// The first circle that a moving one touches, or RUMBO_NONE. With no radius it is a ray.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_circles_sweep(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    hit: Option<&mut RumboHit>,
) -> RumboStatus {
    let (from, to) = ([from_x, from_y], [to_x, to_y]);
    call!(|circles, hit| *hit =
        found(circles.among(layers, except_id)?.sweep(from, to, radius))?.into())
}

/// The first wall or circle that a moving circle touches, or RUMBO_NONE. A wall wins a tie.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_circles_first_hit(
    circles: Option<&RumboCircles>,
    layers: u32,
    except_id: RumboCircleId,
    walls: Option<&RumboWalls>,
    wall_layers: u32,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    hit: Option<&mut RumboHit>,
) -> RumboStatus {
    let (from, to) = ([from_x, from_y], [to_x, to_y]);
    call!(|circles, walls, hit| {
        *hit = match circles.among(layers, except_id)?.first_hit(
            walls.on(wall_layers),
            from,
            to,
            radius,
        ) {
            Some(Impact::Wall(hit)) => hit.into(),
            Some(Impact::Circle(hit)) => hit.into(),
            _ => return Err(Failure(RUMBO_NONE)),
        };
    })
}

/// Every two circles whose rims are at most `gap` apart: zero for those that overlap or touch.
///
/// The lower id is first, and the pairs are sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_overlaps(
    circles: Option<&RumboCircles>,
    layers: u32,
    gap: f32,
    pairs: *mut RumboPair,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, count| with_scratch(&PAIRS, |overlaps| {
        circles.on(layers).range(gap).overlaps(overlaps);
        buffer!(pairs, capacity, count).fill(overlaps.iter())
    })?)
}

/// The same between two sets, or two layers of one. The second of each pair is of `others`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_circles_overlaps_with(
    circles: Option<&RumboCircles>,
    layers: u32,
    others: Option<&RumboCircles>,
    other_layers: u32,
    gap: f32,
    pairs: *mut RumboPair,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|circles, others, count| with_scratch(&PAIRS, |overlaps| {
        circles.on(layers).range(gap).overlaps_with(others.on(other_layers), overlaps);
        buffer!(pairs, capacity, count).fill(overlaps.iter())
    })?)
}
