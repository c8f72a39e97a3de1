use std::fmt;
use std::sync::Arc;

use super::cells::Cells;
use super::property::Properties;
use super::sheet::{Kind, Sheet};
use crate::error::LevelError;

/// A layer of a level file. It has nothing to do with the layer bits of [`rumbo::Walls`].
#[derive(Clone)]
pub struct Layer {
    pub(crate) name: Arc<str>,
    pub(crate) path: Arc<str>,
    pub(crate) wall_count: usize,
    pub(crate) is_taken: bool,
    pub(crate) kind: Kind,
    pub(crate) sheets: Option<Arc<[Sheet]>>,
}

impl Layer {
    /// Its name in the editor, which may be empty and need not be unique.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of its groups and then its own, joined by `/`.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.path
    }

    /// How many walls it gave: zero unless it was taken.
    #[must_use]
    pub fn wall_count(&self) -> usize {
        self.wall_count
    }

    /// Whether the options, or the default, chose it. It may still have given no walls.
    #[must_use]
    pub fn is_taken(&self) -> bool {
        self.is_taken
    }

    /// A Tiled layer's class.
    #[must_use]
    pub fn class(&self) -> &str {
        &self.kind.class
    }

    /// Its own properties and its class's, without those of its groups.
    #[must_use]
    pub fn properties(&self) -> &Properties {
        &self.kind.properties
    }

    /// Its tiles or `IntGrid` values, whether it was taken or not. Other layers have none.
    ///
    /// Each call decodes them, so keep the result.
    ///
    /// # Errors
    ///
    /// If its data is damaged or too large, which loading checks only for the layers that it takes.
    pub fn cells(&self) -> Result<Cells, LevelError> {
        let cells = Cells::decode(self.sheets.clone().unwrap_or_default());
        cells.map_err(|error| error.within("layer", &self.path))
    }
}

impl fmt::Debug for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Layer");
        fields.field("path", &self.path).field("wall_count", &self.wall_count);
        fields.field("is_taken", &self.is_taken).finish_non_exhaustive()
    }
}
