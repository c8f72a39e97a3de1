use std::ops::Range;
use std::sync::Arc;

use rumbo::{WallId, Walls};

use crate::file::kind::Format;

/// A level's walls, and where each came from.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) format: Format,
    pub(crate) walls: Walls,
    pub(crate) layers: Vec<Layer>,
    pub(crate) parts: Vec<Part>,
    pub(crate) notes: Vec<String>,
}

impl Level {
    /// The kind of file that it came from.
    #[must_use]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The walls, in the file's own units, with y down. There may be none.
    ///
    /// All have [`Walls::DEFAULT_LAYERS`] as their layer bits, whichever layer they came from.
    #[must_use]
    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The walls, for opening a door or setting layer bits.
    ///
    /// Edits keep the ids, so [`part_of`](Self::part_of) stays true. A wall that you add has no part.
    pub fn walls_mut(&mut self) -> &mut Walls {
        &mut self.walls
    }

    /// The walls alone.
    #[must_use]
    pub fn into_walls(self) -> Walls {
        self.walls
    }

    /// Every layer of the file in its order, taken or not. Tiled's groups are not listed.
    #[must_use]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Everything that gave walls, in the order of the walls' ids.
    ///
    /// Names need not be unique: to find "the door", filter these by [`Part::name`].
    #[must_use]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// What a wall came from. `None` if it did not come from the file.
    #[must_use]
    pub fn part_of(&self, wall: WallId) -> Option<&Part> {
        self.parts.get(self.parts.partition_point(|part| part.walls.end <= wall.index()))
    }

    /// Sentences for a log: what was taken by default, and what was skipped.
    ///
    /// They hold no control characters. Their wording may change.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }
}

/// A layer of a level file. It has nothing to do with the layer bits of [`Walls`].
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) name: Arc<str>,
    pub(crate) path: Arc<str>,
    pub(crate) wall_count: usize,
    pub(crate) is_taken: bool,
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
}

/// What a file calls an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label {
    pub(crate) id: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) class: Arc<str>,
}

/// Walls with one origin: an object, an SVG shape, or tiles of one layer.
///
/// Text that the file does not give is empty.
#[derive(Clone, Debug)]
pub struct Part {
    pub(crate) layer: Arc<str>,
    pub(crate) layer_index: usize,
    pub(crate) label: Label,
    pub(crate) walls: Range<usize>,
}

impl Part {
    /// The name of its layer.
    #[must_use]
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Its layer's place in [`Level::layers`].
    #[must_use]
    pub fn layer_index(&self) -> usize {
        self.layer_index
    }

    /// A Tiled object's id, an LDtk entity's `iid`, or an SVG element's `id`.
    #[must_use]
    pub fn id(&self) -> &str {
        &self.label.id
    }

    /// A Tiled object's name, an LDtk entity's identifier, or an SVG element's label or else `id`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.label.name
    }

    /// A Tiled object's class, an LDtk entity's identifier, or an SVG element's whole `class`.
    #[must_use]
    pub fn class(&self) -> &str {
        &self.label.class
    }

    /// Its walls, of which there is at least one. The iterator does not borrow the level.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = WallId> + Clone + use<> {
        self.walls.clone().map(WallId::new)
    }
}
