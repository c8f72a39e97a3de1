//! A layer's cells as the file stores them, and what their numbers stand for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::property::Properties;
use crate::error::Result;
use crate::file::tile_data::{Block, Chunk};
use crate::limits::Budget;
use crate::outline::lattice::Lattice;

/// The bits of a Tiled gid that are not flags for flips and turns.
pub(crate) const GID_NUMBER: u32 = (1 << 28) - 1;

/// One layer's cells in one Tiled map or LDtk level.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) file: Arc<str>,
    pub(crate) lattice: Lattice,
    pub(crate) numbering: Numbering,
    /// Each with the number of its tile 0, in order.
    pub(crate) palettes: Arc<[(u32, Arc<Palette>)]>,
    pub(crate) chunks: Vec<Chunk>,
}

#[derive(Clone, Copy)]
pub(crate) enum Numbering {
    Gids,
    Values,
    /// LDtk's tile ids begin at 0, so each is stored with 1 added.
    TileIds,
}

/// The tiles of one tileset, or the values of one `IntGrid`, that have a class or properties.
pub(crate) type Palette = BTreeMap<u32, Kind>;

#[derive(Clone, Default)]
pub(crate) struct Kind {
    pub(crate) class: Arc<str>,
    pub(crate) properties: Properties,
}

impl Sheet {
    pub(crate) fn decode(&self, cells: &mut Budget) -> Result<Vec<Block>> {
        let blocks = self.chunks.iter().map(|chunk| chunk.decode(cells));
        blocks.collect::<Result<_>>().map_err(|error| error.in_file(&self.file))
    }

    /// The tile that a stored number stands for, or `None` for an empty cell.
    pub(crate) fn tile(&self, stored: u32) -> Option<u32> {
        match self.numbering {
            Numbering::Gids => Some(stored & GID_NUMBER).filter(|&tile| tile != 0),
            Numbering::Values => Some(stored).filter(|&value| value != 0),
            Numbering::TileIds => stored.checked_sub(1),
        }
    }

    pub(crate) fn kind(&self, tile: u32) -> Option<&Kind> {
        let after = self.palettes.partition_point(|&(first, _)| first <= tile);
        let (first, palette) = self.palettes[..after].last()?;
        palette.get(&(tile - first))
    }
}
