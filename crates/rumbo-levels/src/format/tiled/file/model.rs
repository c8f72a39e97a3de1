//! What a Tiled file says. `json` and `xml` both fill these.
//!
//! A map may have millions of objects, so the fields are as small as they can be.

use std::sync::Arc;

use kurbo::{Point, Size, Vec2};
use serde_json::value::RawValue;

use crate::file::tile_data::Chunk;

pub(crate) struct Map {
    pub(crate) grid: Grid,
    pub(crate) class: Box<str>,
    pub(crate) properties: RawProperties,
    pub(crate) tilesets: Box<[Box<Tileset>]>,
    pub(crate) layers: Box<[Layer]>,
}

/// The cells of a map, or those in which a tileset's collision shapes are drawn.
#[derive(Default)]
pub(crate) struct Grid {
    pub(crate) orientation: Option<Box<str>>,
    pub(crate) cell: Size,
    pub(crate) rows: f64,
    pub(crate) hexagon_side: f64,
    pub(crate) staggers_columns: bool,
    pub(crate) staggers_even: bool,
}

/// Properties stay as JSON until the project's types are known.
#[derive(Default)]
pub(crate) struct RawProperties(pub(crate) Option<Box<PropertyJson>>);

pub(crate) struct PropertyJson {
    /// A list, or before Tiled 1.2, an object of names and values.
    pub(crate) values: Box<RawValue>,
    /// With the older form, an object of names and types.
    pub(crate) types: Option<Box<RawValue>>,
}

impl RawProperties {
    pub(crate) fn new(values: Option<Box<RawValue>>, types: Option<Box<RawValue>>) -> Self {
        Self(values.map(|values| Box::new(PropertyJson { values, types })))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LayerKind {
    Tiles,
    Objects,
    Image,
    Group,
    Unknown,
}

pub(crate) struct Layer {
    pub(crate) kind: LayerKind,
    pub(crate) name: Box<str>,
    pub(crate) class: Box<str>,
    pub(crate) properties: RawProperties,
    pub(crate) offset: Vec2,
    /// Its `x` and `y`, in cells.
    pub(crate) shift: [i32; 2],
    pub(crate) chunks: Box<[Chunk]>,
    pub(crate) objects: Box<[Object]>,
    pub(crate) layers: Box<[Layer]>,
}

/// What is empty or absent comes from the template.
pub(crate) struct Object {
    pub(crate) id: Option<u32>,
    /// 0 in JSON, where it is not known.
    pub(crate) line: u32,
    pub(crate) template: Option<Arc<str>>,
    pub(crate) name: Box<str>,
    pub(crate) class: Box<str>,
    pub(crate) properties: RawProperties,
    pub(crate) position: Point,
    pub(crate) size: Size,
    pub(crate) rotation: Option<f64>,
    pub(crate) form: Form,
}

pub(crate) enum Form {
    /// Or whatever the template is.
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text(Box<str>),
    Polygon(Box<[Point]>),
    Polyline(Box<[Point]>),
    /// A gid, which counts from the tilesets of the file that holds it.
    Tile(u32),
}

/// A tileset, or with `source`, a link to one.
pub(crate) struct Tileset {
    pub(crate) first_gid: u32,
    pub(crate) source: Option<Box<str>>,
    pub(crate) tile_size: Size,
    pub(crate) tile_offset: Vec2,
    pub(crate) object_alignment: Box<str>,
    pub(crate) renders_at_grid_size: bool,
    pub(crate) keeps_aspect: bool,
    pub(crate) grid: Grid,
    pub(crate) tiles: Box<[Tile]>,
    /// Before Tiled 1.2, the tiles' properties were kept apart from them, by id.
    pub(crate) tile_properties: RawProperties,
}

pub(crate) struct Tile {
    pub(crate) id: u32,
    pub(crate) class: Box<str>,
    pub(crate) properties: RawProperties,
    /// In a collection of images, the size of the part that is used. A side that is not given is 0.
    pub(crate) size: Size,
    /// The path of its image, only if a side of `size` is not given.
    pub(crate) unmeasured_image: Option<Box<str>>,
    pub(crate) shapes: Box<[Object]>,
}

pub(crate) struct Template {
    pub(crate) tileset: Option<Box<Tileset>>,
    pub(crate) object: Object,
}

/// Tiled 1.9 says `class` where every other version says `type`.
pub(crate) fn class<T: Into<Box<str>>>(class: Option<T>, kind: Option<T>) -> Box<str> {
    let mut given = [class, kind].into_iter().flatten().map(T::into);
    given.find(|class| !class.is_empty()).unwrap_or_default()
}

impl Tile {
    /// Sets its size from that of the part that is used, or else from that of its image.
    pub(crate) fn sized(
        self,
        part: [Option<f64>; 2],
        whole: [Option<f64>; 2],
        image: Option<Box<str>>,
    ) -> Self {
        let side =
            |axis: usize| [part[axis], whole[axis]].into_iter().flatten().find(|&it| it > 0.0);
        let size = Size::new(side(0).unwrap_or(0.0), side(1).unwrap_or(0.0));
        Self { size, unmeasured_image: image.filter(|_| size.is_zero_area()), ..self }
    }
}
