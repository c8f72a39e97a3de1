use std::fmt;

use rumbo::{Angle, WallId};

use super::catalogue::{Catalogue, Details, Shape, StoredObject};
use super::property::Properties;

/// A Tiled object, an LDtk entity, or an SVG shape that someone has named. It need not be a wall.
///
/// Its places are in the level's coordinates, like the walls. Text that the file does not give is
/// empty.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) stored: &'a StoredObject,
}

impl<'a> Object<'a> {
    fn details(self) -> &'a Details {
        &self.catalogue.details[self.stored.details as usize]
    }

    /// A Tiled object's id, an LDtk entity's `iid`, or an SVG element's `id`.
    ///
    /// In a Tiled world, the map comes first, as in `cave.tmx#7`.
    #[must_use]
    pub fn id(self) -> &'a str {
        self.catalogue.label(self.stored.label).id
    }

    /// A Tiled object's name, an LDtk entity's identifier, or an SVG element's label or else `id`.
    #[must_use]
    pub fn name(self) -> &'a str {
        self.catalogue.label(self.stored.label).name
    }

    /// A Tiled object's class, an LDtk entity's identifier, or an SVG element's whole `class`.
    #[must_use]
    pub fn class(self) -> &'a str {
        self.catalogue.label(self.stored.label).class
    }

    /// The name of its layer.
    #[must_use]
    pub fn layer(self) -> &'a str {
        &self.catalogue.layer_names[self.layer_index()]
    }

    /// Its layer's place in [`Level::layers`](crate::Level::layers).
    #[must_use]
    pub fn layer_index(self) -> usize {
        self.catalogue.layer_of(self.stored.label)
    }

    /// The LDtk level that it is in, or the map of a Tiled world.
    #[must_use]
    pub fn level(self) -> &'a str {
        self.catalogue.text(self.details().level)
    }

    /// What kind of thing it is.
    #[must_use]
    pub fn shape(self) -> Shape {
        self.details().shape
    }

    /// The point that the editor places it by, and turns it about.
    ///
    /// That is a box's top left, a tile object's anchor, an LDtk entity's pivot, the centre of an
    /// SVG circle, or the start of an SVG path.
    #[must_use]
    pub fn position(self) -> [f32; 2] {
        self.stored.position
    }

    /// The middle of the box round its [`points`](Self::points), or its position if it has none.
    #[must_use]
    #[doc(alias = "center")]
    pub fn centre(self) -> [f32; 2] {
        [0, 1].map(|axis| {
            let edge = |pick| self.points().iter().map(|point| point[axis]).reduce(pick);
            let edges = edge(f32::min as fn(_, _) -> _).zip(edge(f32::max));
            edges.map_or(self.position()[axis], |(low, high)| low.midpoint(high))
        })
    }

    /// Its width and height before it is turned or projected. A chain of lines has none.
    #[must_use]
    pub fn size(self) -> [f32; 2] {
        self.details().size
    }

    /// How far it is turned, clockwise.
    #[must_use]
    pub fn rotation(self) -> Angle {
        Angle::from_degrees(self.degrees())
    }

    /// Its [`rotation`](Self::rotation) as the file gives it.
    #[must_use]
    pub fn degrees(self) -> f32 {
        self.details().degrees
    }

    /// The vertices of a polygon, a polyline or a flattened path, or else the corners of its box.
    ///
    /// A point has none, and neither has SVG's text.
    #[must_use]
    pub fn points(self) -> &'a [[f32; 2]] {
        &self.catalogue.points[self.stored.points.range()]
    }

    /// What a text object says.
    #[must_use]
    pub fn text(self) -> &'a str {
        self.catalogue.text(self.details().text)
    }

    /// The [number](crate::Cell::tile) of a Tiled tile object's tile.
    #[must_use]
    pub fn tile(self) -> Option<u32> {
        Some(self.details().tile).filter(|&tile| tile != 0)
    }

    /// Its own properties, and those that it gets from its template, its tile and its class.
    #[must_use]
    pub fn properties(self) -> &'a Properties {
        &self.details().properties
    }

    /// Whether the options, or the default, chose it. A point or a text still gives no walls.
    #[must_use]
    #[doc(hidden)]
    pub fn is_taken(self) -> bool {
        self.details().is_taken
    }

    /// The walls that it gave, if any. The iterator does not borrow the level.
    pub fn walls(self) -> impl ExactSizeIterator<Item = WallId> + Clone + use<> {
        self.stored.walls.range().map(WallId::new)
    }
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Object");
        fields.field("label", &self.catalogue.label(self.stored.label));
        fields.field("shape", &self.shape()).field("position", &self.position());
        fields.field("properties", self.properties()).finish_non_exhaustive()
    }
}
