use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::choice::options::Options;
use crate::error::{LevelError, LevelErrorKind};
use crate::level::Level;
use crate::limits::MAX_BYTES;
use crate::loading::Loading;

/// Chooses what counts as a wall, and loads levels.
///
/// With no layer or class named, it makes [a choice](crate#defaults) and tells it in
/// [`Level::notes`]. Names must match exactly. One that matches nothing is an error, and so is an
/// option that the file's format has no use for.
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
    /// A tile layer that has no collision shapes, and does not [sound solid](crate#defaults), gives
    /// no walls without [`cells`](Self::cells).
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.options.layers.insert(name.into());
        self
    }

    /// Takes only things of this class, and what they hold. Call it again for more.
    ///
    /// These are SVG elements, LDtk entities, and Tiled's objects, tiles and layers. If layers are
    /// named too, a thing must be in one of them.
    pub fn class(mut self, name: impl Into<String>) -> Self {
        self.options.classes.insert(name.into());
        self
    }

    /// Whether every cell that holds a tile is solid, in place of the tile's collision shapes.
    ///
    /// It applies to the tile layers of Tiled and LDtk, and is off by default.
    pub fn cells(mut self, solid: bool) -> Self {
        self.options.cells = solid;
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
    pub fn value(mut self, value: u32) -> Self {
        self.options.values.insert(value);
        self
    }

    /// Takes only the LDtk level with this name or `iid`, with its top left corner at the origin.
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

    /// How far walls may stray from a curve, in the level's units. The default is 0.1.
    ///
    /// Loading fails unless it is finite and above zero.
    pub fn tolerance(mut self, distance: f32) -> Self {
        self.options.tolerance = distance;
        self
    }

    /// Loads a level, and the files that it links to, from disk.
    ///
    /// A link may name any regular file. To confine links, use [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load), or if `path` cannot be read.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Level, LevelError> {
        let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
        let unreadable = |error| LevelErrorKind::Unreadable.because(error).in_file(&name);
        self.load(&name, &read(path).map_err(unreadable)?, |link| read(Path::new(link)))
    }

    /// Loads a level from its bytes, which tell its format. `name` is its path.
    ///
    /// `resolve` is asked once for each tileset, template and separate LDtk level, and never for
    /// an image. It gets the link joined to the folder of the file that holds it, with `/` between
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

/// Reads one byte past the limit, so that loading can refuse the file.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    // A pipe or a device could block for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
