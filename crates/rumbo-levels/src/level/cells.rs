use std::fmt;
use std::sync::Arc;

use kurbo::{Point, Rect, Size};
use rumbo::TileGrid;

use super::property::{NO_PROPERTIES, Properties};
use super::sheet::Sheet;
use crate::error::LevelErrorKind::{TooLarge, Unsupported};
use crate::error::{LevelError, Result};
use crate::file::tile_data::Block;
use crate::limits::{Budget, MAX_CELLS};
use crate::outline::lattice::Place;
use crate::outline::segments::narrow;

/// The cells of a layer that hold a tile, or an LDtk `IntGrid` value.
#[derive(Clone)]
pub struct Cells {
    sheets: Arc<[Sheet]>,
    /// Those of each sheet.
    blocks: Vec<Vec<Block>>,
}

/// One of a layer's [`Cells`].
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    sheet: &'a Sheet,
    place: Place,
    tile: u32,
}

impl Cells {
    pub(crate) fn decode(sheets: Arc<[Sheet]>) -> Result<Self> {
        let mut budget = Budget::new(MAX_CELLS, "cells");
        let blocks = sheets.iter().map(|sheet| sheet.decode(&mut budget)).collect::<Result<_>>()?;
        Ok(Self { sheets, blocks })
    }

    fn blocks(&self) -> impl Iterator<Item = (&Sheet, &Block)> {
        let sheets = self.sheets.iter().zip(&self.blocks);
        sheets.flat_map(|(sheet, blocks)| blocks.iter().map(move |block| (sheet, block)))
    }

    /// Row by row, in each chunk of each map or level.
    pub fn iter(&self) -> impl Iterator<Item = Cell<'_>> {
        self.blocks().flat_map(|(sheet, block)| {
            let runs = block.runs().filter_map(|(row, run, it)| Some((row, run, sheet.tile(it)?)));
            runs.flat_map(move |(row, columns, tile)| {
                columns.map(move |column| Cell { sheet, place: [column, row], tile })
            })
        })
    }

    /// The cell that holds a point, unless it is empty.
    ///
    /// It tries each level of a world, and each chunk of an infinite map, in turn.
    #[must_use]
    pub fn at(&self, point: impl Into<[f32; 2]>) -> Option<Cell<'_>> {
        let [x, y] = point.into().map(f64::from);
        self.sheets.iter().zip(&self.blocks).find_map(|(sheet, blocks)| {
            let place = sheet.lattice.place_at(Point::new(x, y))?;
            let stored = blocks.iter().find_map(|it| Some(it.numbers[it.index_of(place)?]))?;
            Some(Cell { sheet, place, tile: sheet.tile(stored)? })
        })
    }

    /// A grid of breakable tiles that covers the layer, for [`rumbo::Walls::add_tiles`].
    ///
    /// Load the level [`without`](crate::Loader::without) this layer, or it is there twice.
    ///
    /// # Errors
    ///
    /// If the layer has no cells, or they are not rectangles, or they do not line up from one map
    /// or level to the next. If the grid would have more cells than a level may.
    pub fn to_grid(
        &self,
        mut is_solid: impl FnMut(Cell<'_>) -> bool,
    ) -> Result<TileGrid, LevelError> {
        let file = self.sheets.first().map_or("level", |sheet| &sheet.file);
        let (extent, cell) = self.extent().map_err(|error| error.in_file(file))?;
        let [columns, rows] = [extent.width() / cell.width, extent.height() / cell.height]
            .map(|count| count.round() as usize);
        let count = columns.saturating_mul(rows);
        Budget::new(MAX_CELLS, "cells").spend(count).map_err(|error| error.in_file(file))?;
        let mut solid = vec![false; count];
        for it in self.iter().filter(|&it| is_solid(it)) {
            let centre = it.sheet.lattice.centre(it.place) - extent.origin();
            let [column, row] = [centre.x / cell.width, centre.y / cell.height];
            if let Some(solid) = solid.get_mut(row as usize * columns + column as usize) {
                *solid = true;
            }
        }
        let [origin, cell] = [extent.origin(), cell.to_vec2().to_point()].map(narrow);
        TileGrid::new(origin, cell, [columns, rows], |column, row| solid[row * columns + column])
            .map_err(|error| TooLarge.because(error).in_file(file))
    }

    /// The box round all the blocks, and the size of a cell, if they make one grid.
    fn extent(&self) -> Result<(Rect, Size)> {
        let boxes = self.blocks().map(|(sheet, &Block { corner: [left, top], size, .. })| {
            let [columns, rows] = size.map(i64::from);
            let row = |row| sheet.lattice.rect(row, left..left + columns);
            row(top).union(row(top + rows.max(1) - 1))
        });
        let extent = boxes.reduce(|a, b| a.union(b));
        let extent = extent.ok_or_else(|| Unsupported.because("the layer has no cells"))?;
        let cell = self.sheets[0].lattice.size;
        let is_whole = |count: f64| (count - count.round()).abs() < 1e-6;
        let lines_up = |Sheet { lattice, .. }: &Sheet| {
            let shift = lattice.origin - extent.origin();
            lattice.size == cell
                && is_whole(shift.x / cell.width)
                && is_whole(shift.y / cell.height)
        };
        if !self.sheets.iter().all(|sheet| sheet.lattice.is_orthogonal()) {
            Err(Unsupported.because("only an orthogonal layer can be a grid of breakable tiles"))
        } else if !self.sheets.iter().all(lines_up) {
            Err(Unsupported.because("the levels' cells do not line up; choose one level"))
        } else {
            Ok((extent, cell))
        }
    }
}

impl<'a> Cell<'a> {
    /// Its column and row in its own map or level.
    #[must_use]
    pub fn place(self) -> [i64; 2] {
        self.place
    }

    /// Its centre, in the level's coordinates.
    #[must_use]
    #[doc(alias = "center")]
    pub fn centre(self) -> [f32; 2] {
        narrow(self.sheet.lattice.centre(self.place))
    }

    /// The width and height of the box round it.
    #[must_use]
    pub fn size(self) -> [f32; 2] {
        narrow(self.sheet.lattice.size.to_vec2().to_point())
    }

    /// Tiled's global tile id without its flips, an LDtk tile's id, or an `IntGrid` value.
    #[must_use]
    pub fn tile(self) -> u32 {
        self.tile
    }

    /// A Tiled tile's class, or the name of an `IntGrid` value.
    #[must_use]
    pub fn class(self) -> &'a str {
        self.sheet.kind(self.tile).map_or("", |kind| &kind.class)
    }

    /// Its tile's properties or tags.
    #[must_use]
    pub fn properties(self) -> &'a Properties {
        self.sheet.kind(self.tile).map_or(&NO_PROPERTIES, |kind| &kind.properties)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells").finish_non_exhaustive()
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("place", &self.place).field("tile", &self.tile).finish()
    }
}
