use std::io;
use std::path::Path;

use crate::choice::filter::{Filter, Key};
use crate::choice::options::{Options, Rule};
use crate::error::{LevelError, LevelErrorKind};
use crate::file::disk;
use crate::level::Level;
use crate::loading::Loading;

/// Chooses what counts as a wall, and loads levels.
///
/// With nothing named, it makes [a choice](crate#defaults) and tells it in [`Level::notes`]. Naming
/// layers, classes, names, properties or tiles replaces that choice, and they narrow each other.
/// Names must match exactly. One that matches nothing is an error, and so is an option that the
/// file's format has no use for.
///
/// Rules then amend the choice, each for the things that a [`Filter`] picks. A filter that picks no
/// wall is only a note, so that one loader can serve all of a game's levels.
///
/// ```no_run
/// use rumbo_levels::{Filter, Loader};
///
/// let level = Loader::new()
///     .layer("Ground")
///     .also(Filter::new().class("Door"))
///     .one_way(Filter::new().property("ledge"))
///     .open("cave.tmx")?;
/// # Ok::<(), rumbo_levels::LevelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    options: Options,
}

impl Loader {
    /// A loader with no options set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the layers with this name or [path](crate::Layer::path), hidden or not. A group gives
    /// all of its layers. Call it again for more.
    ///
    /// A tile layer that has no collision shapes or marks, and does not
    /// [sound solid](crate#defaults), gives no walls without [`cells`](Self::cells).
    pub fn layer(self, name: impl Into<String>) -> Self {
        self.narrow(|filter| filter.layer(name))
    }

    /// Takes only things of this class, and what they hold. Call it again for more.
    ///
    /// These are SVG elements, LDtk's entities and `IntGrid` values, and Tiled's objects, tiles and
    /// layers. If layers are named too, a thing must be in one of them. LDtk keeps entities apart
    /// from cells, so there a layer of cells and a class of entity give both.
    pub fn class(self, name: impl Into<String>) -> Self {
        self.narrow(|filter| filter.class(name))
    }

    /// Takes only objects, shapes or LDtk `IntGrid` values with this name. Call it again for more.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.narrow(|filter| filter.name(name))
    }

    /// Takes only things with this property or LDtk tag, and what they hold. Call it again for more.
    ///
    /// It is `NAME=VALUE`, or `NAME` for one that is true. A tile that is taken gives its collision
    /// shapes, or else its cell.
    pub fn property(self, property: impl Into<String>) -> Self {
        self.narrow(|filter| filter.property(property))
    }

    /// Takes only tiles with this [number](crate::Cell::tile), flipped or not. Call it again for more.
    ///
    /// Each gives its collision shapes, or else its cell. It is enough that the level has one of them.
    pub fn tile(self, number: u32) -> Self {
        self.narrow(|filter| filter.tile(number))
    }

    fn narrow(mut self, change: impl FnOnce(Filter) -> Filter) -> Self {
        self.options.filter = change(self.options.filter);
        self
    }

    /// Takes these things too, from any layer. A tile gives its collision shapes, or else its cell.
    pub fn also(self, filter: Filter) -> Self {
        self.rule(Rule::Also, filter)
    }

    /// Leaves these things out, whatever else takes them.
    pub fn without(self, filter: Filter) -> Self {
        self.rule(Rule::Without, filter)
    }

    /// Makes these things, where they are taken, into ledges that block only from above.
    ///
    /// Cells and closed shapes keep only the walls that face up.
    pub fn one_way(self, filter: Filter) -> Self {
        self.rule(Rule::OneWay, filter)
    }

    /// Makes these closed shapes, where they are taken, into solids.
    ///
    /// Cells and tiles' shapes always are. Any other shape may be a room, and is left hollow.
    pub fn solid(self, filter: Filter) -> Self {
        self.rule(Rule::Solid, filter)
    }

    /// Gives these things, where they are taken, `bits` in place of the default layer bits.
    ///
    /// A thing that several such filters pick gets the bits of them all.
    pub fn layer_bits(self, filter: Filter, bits: u32) -> Self {
        self.rule(Rule::LayerBits(bits), filter)
    }

    fn rule(mut self, rule: Rule, filter: Filter) -> Self {
        self.options.rules.push((rule, filter));
        self
    }

    /// Whether every cell that holds a tile is solid, in place of the tile's collision shapes.
    ///
    /// It applies to the tile layers of Tiled and LDtk, and is off by default.
    pub fn cells(mut self, solid: bool) -> Self {
        self.options.cells = solid;
        self
    }

    /// Whether a tile with no collision shape gives its cell, while the others give their shapes.
    ///
    /// A Tiled tile object gives its box. It is off by default.
    pub fn shapes_or_cells(mut self, either: bool) -> Self {
        self.options.shapes_or_cells = either;
        self
    }

    /// Whether a layer of solid cells gets an outline for each class, or each named LDtk value.
    ///
    /// It is off by default: they merge, and the [part](crate::Part) has a class only if they share it.
    pub fn split_classes(mut self, split: bool) -> Self {
        self.options.split_classes = split;
        self
    }

    /// Whether a Tiled tile object gives its whole box, in place of its collision shapes.
    ///
    /// It is off by default.
    pub fn tile_boxes(mut self, whole: bool) -> Self {
        self.options.tile_boxes = whole;
        self
    }

    /// Makes this LDtk `IntGrid` value solid. Call it again for more. By default all but 0 are.
    ///
    /// Naming 0 makes the empty cells solid.
    pub fn value(self, value: u32) -> Self {
        self.narrow(|filter| filter.value(value))
    }

    /// As [`value`](Self::value), by the value's name.
    pub fn value_name(self, name: impl Into<String>) -> Self {
        self.narrow(|filter| filter.with(Key::Value, name.into()))
    }

    /// Takes only the LDtk level with this name or `iid`, with its top left corner at the origin.
    /// In a Tiled world, it takes the map with this file name.
    ///
    /// If several worlds have a level of that name, choose the [`world`](Self::world) too.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.options.level = Some(name.into());
        self
    }

    /// Takes the LDtk world with this name or `iid`, in place of the first.
    pub fn world(mut self, name: impl Into<String>) -> Self {
        self.options.world = Some(name.into());
        self
    }

    /// Takes only the LDtk levels at this depth. By default, all depths are laid over each other.
    pub fn depth(mut self, depth: i64) -> Self {
        self.options.depth = Some(depth);
        self
    }

    /// Reads Tiled's class defaults and enums from this `.tiled-project`, or file of object types.
    ///
    /// The path is relative to the level, like a link in it. [`open`](Self::open) needs none.
    pub fn project(mut self, path: impl Into<String>) -> Self {
        self.options.project = Some(path.into());
        self
    }

    /// How far walls may stray from a curve, in the level's units. The default is 0.1.
    ///
    /// Loading fails unless it is finite and above zero.
    pub fn tolerance(mut self, distance: f32) -> Self {
        self.options.tolerance = distance;
        self
    }

    /// Loads a level, and the files that it links to, from disk.
    ///
    /// For Tiled it also looks at what a map does not link to: the nearest project, up to three
    /// folders above, and the header of any image whose size a tileset leaves out.
    ///
    /// A link may name any regular file. To confine links, use [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load), or if `path` cannot be read.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Level, LevelError> {
        let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
        let unreadable = |error| LevelErrorKind::Unreadable.because(error).in_file(&name);
        let loading = self.begin(&name, &disk::read(path).map_err(unreadable)?)?;
        loading.finish_from_disk()
    }

    /// Loads a level from its bytes, which tell its format. `name` is its path.
    ///
    /// `resolve` is asked once for each tileset, template, map of a world and separate LDtk level,
    /// and never for an image. It gets the link joined to the folder of the file that holds it, with `/` between
    /// names: `../sets/a.tsx` in `maps/cave.tmx` is `sets/a.tsx`. The result may be absolute, or
    /// begin with `..`.
    ///
    /// # Errors
    ///
    /// For each [`LevelErrorKind`]. A level with no walls is not an error.
    pub fn load(
        &self,
        name: &str,
        bytes: &[u8],
        mut resolve: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Level, LevelError> {
        let mut loading = self.begin(name, bytes)?;
        while let Some(path) = loading.wanted() {
            let file = resolve(path);
            loading.supply(file);
        }
        loading.finish()
    }

    /// Starts to [`load`](Self::load), and leaves the caller to fetch each linked file.
    ///
    /// ```
    /// # use rumbo_levels::{Level, LevelError, Loader};
    /// # async fn fetch(path: &str) -> std::io::Result<Vec<u8>> { std::fs::read(path) }
    /// async fn load(name: &str, bytes: &[u8]) -> Result<Level, LevelError> {
    ///     let mut loading = Loader::new().begin(name, bytes)?;
    ///     while let Some(path) = loading.wanted() {
    ///         let file = fetch(path).await;
    ///         loading.supply(file);
    ///     }
    ///     loading.finish()
    /// }
    /// # fn is_send(_: impl Send) {}
    /// # is_send(load("", &[]));
    /// ```
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load), though some faults show only in [`Loading::finish`].
    pub fn begin(&self, name: &str, bytes: &[u8]) -> Result<Loading, LevelError> {
        Loading::begin(&self.options, name, bytes).map_err(|error| error.in_file(name))
    }
}
