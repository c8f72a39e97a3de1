use std::fmt;
use std::sync::Arc;

use rumbo::WallId;

use super::catalogue::{Catalogue, LabelId, Span};

/// Walls with one origin: an object, an SVG shape, or tiles of one layer.
///
/// Text that the file does not give is empty.
#[derive(Clone)]
pub struct Part {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) label: LabelId,
    pub(crate) walls: Span,
}

impl Part {
    /// The name of its layer.
    #[must_use]
    pub fn layer(&self) -> &str {
        &self.catalogue.layer_names[self.layer_index()]
    }

    /// Its layer's place in [`Level::layers`](crate::Level::layers).
    #[must_use]
    pub fn layer_index(&self) -> usize {
        self.catalogue.layer_of(self.label)
    }

    /// The [id of its object](crate::Object::id).
    #[must_use]
    pub fn id(&self) -> &str {
        self.catalogue.label(self.label).id
    }

    /// The name of its collision shape, or else [of its object](crate::Object::name).
    #[must_use]
    pub fn name(&self) -> &str {
        self.catalogue.label(self.label).name
    }

    /// The class of its collision shape, or else [of its object](crate::Object::class) or tiles.
    #[must_use]
    pub fn class(&self) -> &str {
        self.catalogue.label(self.label).class
    }

    /// Its walls, of which there is at least one. The iterator does not borrow the level.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = WallId> + Clone + use<> {
        self.walls.range().map(WallId::new)
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Part");
        fields.field("layer", &self.layer()).field("label", &self.catalogue.label(self.label));
        fields.field("walls", &self.walls.range()).finish()
    }
}
