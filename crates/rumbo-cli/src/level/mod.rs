//! The LEVEL argument: a file from an editor, or a CSV with one wall on each row.

pub(crate) mod export;
mod flags;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rumbo::Walls;
use rumbo_levels::Level;

pub(crate) use flags::Flags;

use crate::files::{self, Source};
use crate::{table, text};

pub(crate) const HELP: &str =
    "A Tiled map or world, an LDtk project, an SVG drawing, or a CSV of walls: x1,y1,x2,y2";

pub(crate) enum Loaded {
    Drawn(Level),
    Csv(Walls),
}

/// The walls, of which there must be some.
pub(crate) fn load(path: &Path, flags: &Flags) -> Result<Walls> {
    Loaded::open(path, flags).map(Loaded::into_walls)
}

/// A level's file, which may be loaded again with other flags.
pub(crate) struct Input<'a> {
    path: &'a Path,
    pub(crate) name: String,
    /// Kept after a load only if it cannot be read again: the largest levels need the room.
    source: Option<Source>,
}

impl<'a> Input<'a> {
    pub(crate) fn open(path: &'a Path) -> Result<Self> {
        let source = files::read(path)?;
        Ok(Self { path, name: source.name.clone(), source: Some(source) })
    }

    pub(crate) fn is_csv(&self) -> bool {
        self.source.as_ref().is_some_and(|it| !rumbo_levels::is_level(&it.name, &it.bytes))
    }

    pub(crate) fn load(&mut self, flags: &Flags) -> Result<Loaded> {
        let is_csv = self.is_csv();
        let source = self.source.take().map_or_else(|| files::read(self.path), Ok)?;
        let source = self.source.insert(source);
        if is_csv {
            ensure!(*flags == Flags::default(), "{}: a CSV has nothing to choose from", self.name);
            let rows = table::read(source, ["x1", "y1", "x2", "y2"], Walls::MAX_COORDINATE.into())?;
            let ends = |row: [f64; 4]| {
                let [x1, y1, x2, y2] = row.map(|value| value as f32);
                [[x1, y1], [x2, y2]]
            };
            return Ok(Loaded::Csv(Walls::new(rows.into_iter().map(ends))?));
        }
        let loading = flags.loader()?.begin(&source.name, &source.bytes)?;
        self.source.take_if(|_| !files::is_standard_input(self.path) && self.path.is_file());
        Ok(Loaded::Drawn(loading.finish_from_disk()?))
    }
}

impl Loaded {
    /// Prints the notes, and fails if there are no walls.
    pub(crate) fn open(path: &Path, flags: &Flags) -> Result<Self> {
        let mut input = Input::open(path)?;
        let loaded = input.load(flags)?;
        loaded.print_notes();
        loaded.require_walls(&mut input, flags)?;
        Ok(loaded)
    }

    pub(crate) fn into_walls(self) -> Walls {
        match self {
            Self::Drawn(level) => level.into_walls(),
            Self::Csv(walls) => walls,
        }
    }

    pub(crate) fn walls(&self) -> &Walls {
        match self {
            Self::Drawn(level) => level.walls(),
            Self::Csv(walls) => walls,
        }
    }

    pub(crate) fn level(&self) -> Option<&Level> {
        match self {
            Self::Drawn(level) => Some(level),
            Self::Csv(_) => None,
        }
    }

    pub(crate) fn print_notes(&self) {
        for note in self.level().into_iter().flat_map(Level::notes) {
            // A note that cannot be shown is no reason to stop.
            let _ = writeln!(io::stderr(), "note: {}", text::printable(note));
        }
    }

    pub(crate) fn require_walls(&self, input: &mut Input<'_>, flags: &Flags) -> Result<()> {
        if !self.walls().is_empty() {
            return Ok(());
        }
        let mut helps = |change: fn(&mut Flags)| {
            let mut flags = flags.clone();
            change(&mut flags);
            input.load(&flags).is_ok_and(|it| !it.walls().is_empty())
        };
        let advice = match self {
            Self::Csv(_) => "",
            _ if helps(|flags| flags.cells = true) => "; --cells makes its tiles solid",
            _ if helps(|flags| flags.tile_boxes = true) => {
                "; --tile-boxes makes its tile objects solid"
            }
            _ => "; `rumbo walls` lists its layers",
        };
        bail!("{}: the level has no walls{advice}", input.name)
    }
}
