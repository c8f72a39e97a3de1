//! The LEVEL argument: a file from an editor, or a CSV with one wall on each row.

pub(crate) mod export;
mod flags;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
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

impl Loaded {
    /// Prints the notes, and fails if there are no walls.
    pub(crate) fn open(path: &Path, flags: &Flags) -> Result<Self> {
        let source = files::read(path)?;
        let loaded = Self::read(&source, flags)?;
        loaded.print_notes();
        loaded.require_walls(&source, flags)?;
        Ok(loaded)
    }

    pub(crate) fn into_walls(self) -> Walls {
        match self {
            Self::Drawn(level) => level.into_walls(),
            Self::Csv(walls) => walls,
        }
    }

    pub(crate) fn read(source: &Source, flags: &Flags) -> Result<Self> {
        if rumbo_levels::is_level(&source.name, &source.bytes) {
            let loading = flags.loader()?.begin(&source.name, &source.bytes)?;
            return Ok(Self::Drawn(loading.finish_from_disk()?));
        }
        ensure!(*flags == Flags::default(), "{}: a CSV has nothing to choose from", source.name);
        let rows = table::read(source, ["x1", "y1", "x2", "y2"], Walls::MAX_COORDINATE.into())?;
        let ends = |row: [f64; 4]| {
            let [x1, y1, x2, y2] = row.map(|value| value as f32);
            [[x1, y1], [x2, y2]]
        };
        Ok(Self::Csv(Walls::new(rows.into_iter().map(ends))?))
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

    pub(crate) fn require_walls(&self, source: &Source, flags: &Flags) -> Result<()> {
        let helps = |change: fn(&mut Flags)| {
            let mut flags = flags.clone();
            change(&mut flags);
            Self::read(source, &flags).is_ok_and(|it| !it.walls().is_empty())
        };
        let advice = || match self {
            Self::Csv(_) => "",
            _ if helps(|flags| flags.cells = true) => "; --cells makes its tiles solid",
            _ if helps(|flags| flags.tile_boxes = true) => {
                "; --tile-boxes makes its tile objects solid"
            }
            _ => "; `rumbo walls` lists its layers",
        };
        ensure!(!self.walls().is_empty(), "{}: the level has no walls{}", source.name, advice());
        Ok(())
    }
}
