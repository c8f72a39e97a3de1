//! Nested uniform grids, each stored row by row, so that cells side by side are one span of places.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;

use super::columns::LANES;
use super::frame::{CELLS_A_TILE, Frame};
use crate::math::Aabb;
use crate::math::vector::sqrt;

/// A tile with more circles gets a grid of its own.
pub(super) const DENSE: usize = 16 * LANES;
/// In place of the starts of such a tile's inner cells: this bit, and the number of its grid.
const NESTED: u32 = 1 << 31;
/// Or this, if there was no room to keep that grid.
const FORGOTTEN: u32 = u32::MAX;
/// Past this many rows or tiles, the tree is quicker.
const MOST_SPANS: usize = 8;

pub(super) type Spans = ArrayVec<Range<u32>, MOST_SPANS>;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) frame: Frame,
    pub(super) first_cell: usize,
    /// Whether no tile holds much more than the mean.
    pub(super) is_even: bool,
}

#[derive(Clone, Default)]
pub(super) struct Grids {
    /// The outermost first. There are none if there are no circles.
    pub(super) grids: Vec<Grid>,
    /// For each grid: the first place of each cell, and then the end of the last.
    pub(super) starts: Vec<u32>,
}

impl Grids {
    /// Puts the grid whose cells were added last into the tile that starts at that cell. It is
    /// forgotten if that makes more than `most_cells`, or if the grid of the tile was.
    pub(super) fn nest(&mut self, tile: usize, grid: Grid, most_cells: usize) {
        // Tiles are taken depth first, so the cells of a forgotten parent lie where these now do.
        let has_parent = tile < grid.first_cell;
        let is_kept = has_parent && self.starts.len() <= most_cells;
        if has_parent {
            let mark = if is_kept { NESTED | self.grids.len() as u32 } else { FORGOTTEN };
            self.starts[tile + 1..tile + CELLS_A_TILE].fill(mark);
        }
        if is_kept {
            self.grids.push(grid);
        } else {
            self.starts.truncate(grid.first_cell);
        }
    }

    /// The side of a square near `point` that holds one centre, on average.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn spacing_at(&self, point: [f32; 2]) -> f32 {
        let Some(mut grid) = self.grids.first() else { return 0.0 };
        while !grid.is_even {
            let tile =
                grid.first_cell + grid.frame.cell(point) as usize / CELLS_A_TILE * CELLS_A_TILE;
            let Some(inner) = self.nested_in(tile) else {
                let count = self.starts[tile + CELLS_A_TILE] - self.starts[tile];
                return grid.frame.tile_side / sqrt(f64::from(count) + 1.0) as f32;
            };
            grid = inner;
        }
        grid.frame.tile_side / LANES.isqrt() as f32
    }

    /// Adds spans that hold every centre in `aabb`. False if they would be many or long.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn cover(&self, aabb: Aabb, spans: &mut Spans) -> bool {
        self.grids.first().is_none_or(
            #[inline(always)]
            |grid| self.cover_in(grid, aabb, spans),
        )
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn cover_in(&self, grid: &Grid, Aabb { min, max }: Aabb, spans: &mut Spans) -> bool {
        let line = |axis, coordinate| grid.frame.line(axis, coordinate) as usize;
        let (left, right) = (line(0, min[0]), line(0, max[0]) + 1);
        let (top, bottom) = (line(1, min[1]), line(1, max[1]));
        // A row too many costs less than a mispredicted branch on whether there are two.
        let end = (bottom + 1).max(top + 2 * usize::from(grid.is_even)).min(grid.frame.rows);
        if end - top > MOST_SPANS {
            return false;
        }
        for row in top..end {
            let row = grid.first_cell + row * grid.frame.columns;
            if !(self.add_span(row + left..row + right, spans)
                || self.cover_by_tile(row, left..right, Aabb { min, max }, spans))
            {
                return false;
            }
        }
        true
    }

    /// False if the cells are in a dense tile, or hold enough to reach across one.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_span(&self, cells: Range<usize>, spans: &mut Spans) -> bool {
        let span = self.starts[cells.start]..self.starts[cells.end];
        (span.start | span.end) < NESTED && span.len() <= DENSE && spans.try_push(span).is_ok()
    }

    fn cover_by_tile(
        &self,
        row: usize,
        columns: Range<usize>,
        aabb: Aabb,
        spans: &mut Spans,
    ) -> bool {
        let tiles = columns.start / CELLS_A_TILE..columns.end.div_ceil(CELLS_A_TILE);
        tiles.map(|tile| tile * CELLS_A_TILE).all(|tile| match self.nested_in(row + tile) {
            Some(inner) => self.cover_in(inner, aabb, spans),
            None => {
                let (start, end) = (columns.start.max(tile), columns.end.min(tile + CELLS_A_TILE));
                self.add_span(row + start..row + end, spans)
            }
        })
    }

    /// The grid in the tile that starts at that cell.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn nested_in(&self, tile: usize) -> Option<&Grid> {
        self.grids.get((self.starts[tile + 1] ^ NESTED) as usize)
    }
}
