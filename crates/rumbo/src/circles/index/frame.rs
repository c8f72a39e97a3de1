//! Where a uniform grid lies, and which of its cells holds a point.
//!
//! A row is as high as a square tile that holds `LANES` circles on average. A tile is cut into
//! narrow cells, so that a stretch of a row holds little more than what was asked for.

use super::columns::LANES;
use crate::math::Aabb;
use crate::math::vector::{sqrt, sub, widen};

pub(super) const CELLS_A_TILE: usize = 8;
/// From here up, an `f32` has no bits for fractions.
const WHOLE: f32 = (1 << 23) as f32;

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    origin: [f32; 2],
    cells_a_unit: [f32; 2],
    /// The numbers of the last column and the last row.
    last: [f32; 2],
    pub(super) tile_side: f32,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Frame {
    /// For `count` points in `aabb`, which may have no width or no height.
    pub(super) fn new(aabb: Aabb, count: usize) -> Self {
        let ([width, height], tiles) =
            (sub(widen(aabb.max), widen(aabb.min)), count.div_ceil(LANES));
        let rows = ((sqrt(tiles as f64 * height / width) + 0.5) as usize).clamp(1, tiles);
        let columns = tiles / rows * CELLS_A_TILE;
        let density = |cells: usize, size: f64| ((cells as f64 / size) as f32).min(f32::MAX);
        let cells_a_unit @ [across, down] = [density(columns, width), density(rows, height)];
        Self {
            tile_side: (CELLS_A_TILE as f32 / across).max(1.0 / down).min(f32::MAX),
            origin: aabb.min,
            cells_a_unit,
            last: [(columns - 1) as f32, (rows - 1) as f32].map(|last| last.min(WHOLE - 1.0)),
            columns,
            rows,
        }
    }

    /// The most cells that a grid of `count` points has.
    pub(super) fn most_cells(count: usize) -> usize {
        count.div_ceil(LANES) * CELLS_A_TILE
    }

    /// A coordinate's column or row, or the nearest one. It never falls as the coordinate rises,
    /// whatever the rounding, which is all that a query relies on.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn line(&self, axis: usize, coordinate: f32) -> u32 {
        let line = (coordinate - self.origin[axis]) * self.cells_a_unit[axis] - 0.5;
        let line = if line > 0.0 { line } else { 0.0 };
        let line = if line < self.last[axis] { line } else { self.last[axis] };
        // This rounds to nearest and, unlike `as`, vectorises.
        (line + WHOLE).to_bits() - WHOLE.to_bits()
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn cell(&self, [x, y]: [f32; 2]) -> u32 {
        self.line(1, y) * self.columns as u32 + self.line(0, x)
    }
}
