//! A loaded level.

pub(crate) mod catalogue;
pub(crate) mod cells;
pub(crate) mod layer;
pub(crate) mod object;
pub(crate) mod part;
pub(crate) mod property;
pub(crate) mod sheet;

use std::fmt;
use std::sync::Arc;

use rumbo::{WallId, Walls};

use crate::file::kind::Format;
use catalogue::Catalogue;
use layer::Layer;
use object::Object;
use part::Part;
use property::Properties;

/// A level's walls and where each came from, with its objects and its layers' cells.
#[derive(Clone)]
pub struct Level {
    pub(crate) format: Format,
    pub(crate) walls: Walls,
    pub(crate) layers: Vec<Layer>,
    pub(crate) parts: Vec<Part>,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) properties: Properties,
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
    /// Cells and tiles' closed shapes are solids. Walls have [`Walls::DEFAULT_LAYERS`] as their layer
    /// bits, unless [`Loader::layer_bits`](crate::Loader::layer_bits) gave them others.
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

    /// The first layer with this [path](Layer::path), or else with this name.
    #[must_use]
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        let find = |key: fn(&Layer) -> &str| self.layers.iter().find(|layer| key(layer) == name);
        find(Layer::path).or_else(|| find(Layer::name))
    }

    /// Everything that gave walls, in the order of the walls' ids.
    ///
    /// Names need not be unique: to find "the door", filter these by [`Part::name`].
    #[must_use]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// What a wall came from. `None` if it did not come from the file.
    ///
    /// It goes by the id, which a new wall may take once the old one is removed. To keep this true,
    /// switch the file's walls off rather than remove them.
    #[must_use]
    pub fn part_of(&self, wall: WallId) -> Option<&Part> {
        self.parts.get(self.parts.partition_point(|part| part.walls.range().end <= wall.index()))
    }

    /// Every object and entity, layer by layer, whether or not it gave walls.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Object<'_>> + Clone {
        (0..self.catalogue.objects.len()).map(|index| self.object_at(index))
    }

    /// The first object with this [id](Object::id), as a [`Value::Reference`] gives it.
    ///
    /// [`Value::Reference`]: crate::Value::Reference
    #[must_use]
    pub fn object(&self, id: &str) -> Option<Object<'_>> {
        let object = |&index: &u32| self.object_at(index as usize);
        let by_id = self.catalogue.by_id.get_or_init(|| {
            let mut indexes: Vec<u32> = (0..self.catalogue.objects.len() as u32).collect();
            indexes.sort_by_key(|index| object(index).id());
            indexes
        });
        let first = by_id.get(by_id.partition_point(|index| object(index).id() < id));
        first.map(object).filter(|found| !id.is_empty() && found.id() == id)
    }

    /// The object that gave a wall. `None` for the walls of a tile layer.
    #[must_use]
    pub fn object_of(&self, wall: WallId) -> Option<Object<'_>> {
        let objects = &self.catalogue.objects;
        let index = objects.partition_point(|object| object.walls.range().end <= wall.index());
        objects.get(index)?.walls.range().contains(&wall.index()).then(|| self.object_at(index))
    }

    fn object_at(&self, index: usize) -> Object<'_> {
        Object { catalogue: &self.catalogue, stored: &self.catalogue.objects[index] }
    }

    /// The properties of the map, the LDtk level or the SVG's root. Several maps or levels have none.
    #[must_use]
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Sentences for a log: what was taken by default, what looks doubtful, and what was skipped.
    ///
    /// They hold no control characters. Their wording may change.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Level");
        fields.field("walls", &self.walls).field("layers", &self.layers);
        fields.field("parts", &self.parts).field("notes", &self.notes).finish_non_exhaustive()
    }
}
