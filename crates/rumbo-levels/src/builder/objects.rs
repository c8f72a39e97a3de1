//! Writes labels and objects into the catalogue, within its limit.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Size};

use crate::error::Result;
use crate::level::catalogue::{
    Catalogue, Details, Label, LabelId, Shape, Span, StoredLabel, StoredObject,
};
use crate::level::property::Properties;
use crate::limits::{self, Budget, MAX_CATALOGUE_BYTES};
use crate::outline::segments::narrow;

/// An object as a reader finds it. [`Object`](crate::Object) explains each field.
#[derive(Default)]
pub(crate) struct Found<'a> {
    pub(crate) level: &'a str,
    pub(crate) shape: Shape,
    pub(crate) is_taken: bool,
    pub(crate) position: Point,
    pub(crate) size: Size,
    pub(crate) degrees: f64,
    pub(crate) tile: u32,
    pub(crate) text: &'a str,
    pub(crate) walls: Range<usize>,
    pub(crate) properties: Properties,
}

pub(crate) struct CatalogueWriter {
    catalogue: Catalogue,
    bytes: Budget,
    /// The index of the current layer.
    pub(crate) layer: usize,
}

impl CatalogueWriter {
    pub(super) fn new() -> Self {
        let bytes = Budget::new(MAX_CATALOGUE_BYTES, "bytes of names, objects and properties");
        Self { catalogue: Catalogue::default(), bytes, layer: 0 }
    }

    pub(super) fn add_layer(&mut self, name: &Arc<str>) -> usize {
        self.layer = self.catalogue.layer_names.len();
        self.catalogue.layer_names.push(name.clone());
        self.layer
    }

    /// Counts memory that the level will keep.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes.spend(bytes)
    }

    /// Counts properties, unless they share another thing's.
    pub(crate) fn keep(&mut self, properties: Properties) -> Result<Properties> {
        self.spend(properties.unshared_bytes()).map(|()| properties)
    }

    /// Stores text, unless it is what `earlier` holds.
    fn text(&mut self, text: &str, earlier: Span) -> Result<Span> {
        if text.is_empty() {
            return Ok(Span::default());
        } else if self.catalogue.text(earlier) == text {
            // Comparing takes time, even if it saves room.
            return self.spend(text.len() / 32).map(|()| earlier);
        }
        self.spend(text.len())?;
        let all = &mut self.catalogue.text;
        all.push_str(text);
        Ok(Span::new(all.len() - text.len()..all.len()))
    }

    /// Stores a label in the current layer.
    pub(crate) fn label(&mut self, label: Label<'_>) -> Result<LabelId> {
        let last = self.catalogue.labels.last().copied();
        let earlier = last.unwrap_or_default();
        let id = self.text(label.id, earlier.id)?;
        let name = self.text(label.name, if label.name == label.id { id } else { earlier.name })?;
        let class = self.text(label.class, earlier.class)?;
        let stored = StoredLabel { layer: self.layer as u32, id, name, class };
        if last != Some(stored) {
            self.spend(size_of::<StoredLabel>())?;
            limits::push(&mut self.catalogue.labels, stored);
        }
        Ok(LabelId(self.catalogue.labels.len() as u32 - 1))
    }

    pub(super) fn are_alike(&self, a: LabelId, b: LabelId) -> bool {
        let whole = |id| (self.catalogue.layer_of(id), self.catalogue.label(id));
        a == b || whole(a) == whole(b)
    }

    pub(crate) fn add_object(
        &mut self,
        label: LabelId,
        found: Found<'_>,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<()> {
        let first = self.catalogue.points.len();
        for point in points {
            self.spend(size_of::<[f32; 2]>())?;
            limits::push(&mut self.catalogue.points, narrow(point));
        }
        let last_level = self.catalogue.details.last().map(|it| it.level).unwrap_or_default();
        let details = Details {
            level: self.text(found.level, last_level)?,
            shape: found.shape,
            is_taken: found.is_taken || !found.walls.is_empty(),
            size: narrow(found.size.to_vec2().to_point()),
            degrees: found.degrees as f32 + 0.0,
            tile: found.tile,
            text: self.text(found.text, Span::default())?,
            properties: self.keep(found.properties)?,
        };
        // Comparing properties could take longer than storing them.
        if !details.properties.is_empty() || self.catalogue.details.last() != Some(&details) {
            self.spend(size_of::<Details>())?;
            limits::push(&mut self.catalogue.details, details);
        }
        let object = StoredObject {
            label,
            details: self.catalogue.details.len() as u32 - 1,
            position: narrow(found.position),
            points: Span::new(first..self.catalogue.points.len()),
            walls: Span::new(found.walls),
        };
        limits::push(&mut self.catalogue.objects, object);
        self.spend(size_of::<StoredObject>())
    }

    pub(super) fn finish(self) -> Catalogue {
        let mut catalogue = self.catalogue;
        catalogue.text.shrink_to_fit();
        catalogue.points.shrink_to_fit();
        catalogue.labels.shrink_to_fit();
        catalogue.objects.shrink_to_fit();
        catalogue.details.shrink_to_fit();
        catalogue
    }
}
