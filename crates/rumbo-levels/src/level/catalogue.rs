//! The names and points of a level's parts and objects.
//!
//! They lie in a few shared lists, since a level may have millions of each.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::property::Properties;

/// A part of one of the lists.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Default)]
pub(crate) struct Catalogue {
    pub(crate) text: String,
    pub(crate) points: Vec<[f32; 2]>,
    pub(crate) layer_names: Vec<Arc<str>>,
    pub(crate) labels: Vec<StoredLabel>,
    pub(crate) objects: Vec<StoredObject>,
    pub(crate) details: Vec<Details>,
    /// The objects' indexes, in the order of their ids.
    pub(crate) by_id: OnceLock<Vec<u32>>,
}

/// What a file calls an object or a tile. Text that it does not give is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Label<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) class: &'a str,
}

/// An index into `labels`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LabelId(pub(crate) u32);

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct StoredLabel {
    pub(crate) layer: u32,
    pub(crate) id: Span,
    pub(crate) name: Span,
    pub(crate) class: Span,
}

pub(crate) struct StoredObject {
    pub(crate) label: LabelId,
    /// An index into `details`.
    pub(crate) details: u32,
    pub(crate) position: [f32; 2],
    pub(crate) points: Span,
    pub(crate) walls: Span,
}

/// What a run of objects may have in common.
#[derive(PartialEq)]
pub(crate) struct Details {
    pub(crate) level: Span,
    pub(crate) shape: Shape,
    pub(crate) is_taken: bool,
    pub(crate) size: [f32; 2],
    pub(crate) degrees: f32,
    /// 0 if it has none.
    pub(crate) tile: u32,
    pub(crate) text: Span,
    pub(crate) properties: Properties,
}

/// What kind of thing an [`Object`](crate::Object) is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A place with no size.
    #[default]
    Point,
    /// A box. LDtk's entities are all boxes.
    Rectangle,
    /// An ellipse or a circle.
    Ellipse,
    /// A box with two round ends.
    Capsule,
    /// A closed chain of lines.
    Polygon,
    /// An open chain of lines, or one line.
    Polyline,
    /// An SVG path.
    Path,
    /// Text.
    Text,
    /// A Tiled tile object, or an SVG image.
    Tile,
}

impl Catalogue {
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub(crate) fn label(&self, id: LabelId) -> Label<'_> {
        let StoredLabel { id, name, class, .. } = self.labels[id.0 as usize];
        Label { id: self.text(id), name: self.text(name), class: self.text(class) }
    }

    pub(crate) fn layer_of(&self, id: LabelId) -> usize {
        self.labels[id.0 as usize].layer as usize
    }
}
