//! A level's objects and their properties.

use std::borrow::Cow;
use std::ffi::c_char;

use rumbo_levels::{Object, Shape, Value};

use super::*;

/// An object's place in the list from rumbo_level_objects.
pub type RumboObjectId = u32;

pub const RUMBO_SHAPE_POINT: u32 = 1;
pub const RUMBO_SHAPE_RECTANGLE: u32 = 2;
pub const RUMBO_SHAPE_ELLIPSE: u32 = 3;
pub const RUMBO_SHAPE_CAPSULE: u32 = 4;
pub const RUMBO_SHAPE_POLYGON: u32 = 5;
pub const RUMBO_SHAPE_POLYLINE: u32 = 6;
pub const RUMBO_SHAPE_PATH: u32 = 7;
pub const RUMBO_SHAPE_TEXT: u32 = 8;
pub const RUMBO_SHAPE_TILE: u32 = 9;

/// A Tiled object, an LDtk entity, or an SVG shape that has a name. It need not be a wall.
#[repr(C)]
pub struct RumboObject {
    /// One of the RUMBO_SHAPE_ constants. Later releases may add more.
    pub shape: u32,
    pub layer: RumboLayerId,
    /// The point that the editor places it by, and turns it about.
    pub position: RumboPoint,
    /// The middle of the box round it.
    pub centre: RumboPoint,
    /// Its width and height before it is turned.
    pub size: RumboPoint,
    pub rotation: RumboAngle,
    /// The number of a tile object's tile, or RUMBO_NO_ID.
    pub tile: u32,
    /// The first of the walls that it gave, whose ids follow each other, or RUMBO_NO_ID.
    pub first_wall: RumboWallId,
    pub wall_count: u32,
}

impl From<Object<'_>> for RumboObject {
    fn from(object: Object) -> Self {
        Self {
            shape: match object.shape() {
                Shape::Point => RUMBO_SHAPE_POINT,
                Shape::Rectangle => RUMBO_SHAPE_RECTANGLE,
                Shape::Ellipse => RUMBO_SHAPE_ELLIPSE,
                Shape::Capsule => RUMBO_SHAPE_CAPSULE,
                Shape::Polygon => RUMBO_SHAPE_POLYGON,
                Shape::Polyline => RUMBO_SHAPE_POLYLINE,
                Shape::Path => RUMBO_SHAPE_PATH,
                Shape::Text => RUMBO_SHAPE_TEXT,
                Shape::Tile => RUMBO_SHAPE_TILE,
                _ => 0,
            },
            layer: object.layer_index() as u32,
            position: object.position().into(),
            centre: object.centre().into(),
            size: object.size().into(),
            rotation: object.rotation().to_bits(),
            tile: object.tile().unwrap_or(RUMBO_NO_ID),
            first_wall: id_or_none(object.walls().next().map(WallId::index)),
            wall_count: object.walls().len() as u32,
        }
    }
}

impl RumboLevel {
    fn object(&self, object: RumboObjectId) -> Outcome<Object<'_>> {
        known(self.0.objects().nth(object as usize), "object", object)
    }

    fn property(&self, object: RumboObjectId, name: &str) -> Outcome<&Value> {
        found(self.object(object)?.properties().get(name))
    }
}

fn text_of(object: Object<'_>, which: RumboTextId) -> Outcome<Cow<'_, str>> {
    Ok(Cow::Borrowed(match which {
        RUMBO_TEXT_NAME => object.name(),
        RUMBO_TEXT_CLASS => object.class(),
        RUMBO_TEXT_LAYER => object.layer(),
        RUMBO_TEXT_ID => object.id(),
        RUMBO_TEXT_PROPERTIES => return Ok(object.properties().to_string().into()),
        RUMBO_TEXT_CONTENT => object.text(),
        RUMBO_TEXT_LEVEL => object.level(),
        _ => known(None, "object's text", which)?,
    }))
}

/// Every object and entity, layer by layer, whether or not it gave walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_objects(
    level: Option<&RumboLevel>,
    objects: *mut RumboObject,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| buffer!(objects, capacity, count).fill(level.0.objects())?)
}

/// The objects whose name, class or other text is `value`, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_find_objects(
    level: Option<&RumboLevel>,
    which: RumboTextId,
    value: *const c_char,
    objects: *mut RumboObjectId,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| {
        let (value, buffer) = (string!(value), buffer!(objects, capacity, count));
        below(RUMBO_TEXT_LEVEL as usize + 1, "object's text", which)?;
        let matches = |object| text_of(object, which).is_ok_and(|text| text == value);
        buffer.fill(
            (0u32..)
                .zip(level.0.objects())
                .filter_map(|(id, object)| matches(object).then_some(id)),
        )?;
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_level_object(
    level: Option<&RumboLevel>,
    object: RumboObjectId,
    result: Option<&mut RumboObject>,
) -> RumboStatus {
    call!(|level, result| *result = level.object(object)?.into())
}

/// Any of an object's texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_object_text(
    level: Option<&RumboLevel>,
    object: RumboObjectId,
    which: RumboTextId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| buffer!(text, capacity, count)
        .text(&text_of(level.object(object)?, which)?)?)
}

/// The vertices of an object's polygon, polyline or path, or else the corners of its box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_object_points(
    level: Option<&RumboLevel>,
    object: RumboObjectId,
    points: *mut RumboPoint,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| buffer!(points, capacity, count)
        .fill(level.object(object)?.points().iter().copied())?)
}

/// An object's property that is a number, or a bool as 0 or 1. RUMBO_NONE if it has no such one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_object_number(
    level: Option<&RumboLevel>,
    object: RumboObjectId,
    property: *const c_char,
    number: Option<&mut f64>,
) -> RumboStatus {
    call!(|level, number| {
        let value = level.property(object, string!(property))?;
        *number = found(value.as_number().or(value.as_bool().map(f64::from)))?;
    })
}

/// An object's property that is text, an enum, a file or a reference. RUMBO_NONE if it has no such one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_level_object_string(
    level: Option<&RumboLevel>,
    object: RumboObjectId,
    property: *const c_char,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|level, count| {
        buffer!(text, capacity, count)
            .text(found(level.property(object, string!(property))?.as_str())?)?
    })
}
