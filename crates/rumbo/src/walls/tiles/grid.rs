use alloc::vec::Vec;
use core::fmt;

use super::outline::{Run, outline};
use crate::math::vector::{narrow, widen};
use crate::walls::error::{WallError, WallErrorKind, fault_in};
use crate::walls::limits::{MAX_TILES, MAX_WALLS};

/// A rectangle of solid and empty tiles, for [`Walls::add_tiles`](crate::Walls::add_tiles).
///
/// ```
/// # use rumbo::{TileGrid, Walls};
/// let ground = TileGrid::new([-48.0, 0.0], [16.0, 16.0], [6, 3], |_, _| true)?;
/// let mut walls = Walls::default();
/// let rock = walls.add_tiles(ground)?;
///
/// let hit = walls.cast([5.0, -20.0], [5.0, 100.0]).unwrap();
/// assert_eq!(walls.tile_behind(hit.wall(), hit.point()), Some((rock, [3, 0])));
/// walls.set_tile(rock, [3, 0], false)?;
/// assert_eq!(walls.cast([5.0, -20.0], [5.0, 100.0]).unwrap().point(), [5.0, 16.0]);
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[doc(alias = "tilemap", alias = "destructible")]
#[derive(Clone, PartialEq)]
pub struct TileGrid {
    origin: [f32; 2],
    cell: [f32; 2],
    size: [usize; 2],
    /// A bit for each tile, row by row.
    words: Vec<u32>,
}

impl TileGrid {
    /// The most tiles that one grid can have.
    pub const MAX_TILES: usize = MAX_TILES;

    /// A grid of `[columns, rows]` tiles, each `cell` wide and high, with its least corner at `origin`.
    ///
    /// `is_solid(column, row)` is asked once for each tile, row by row.
    ///
    /// # Errors
    ///
    /// If `cell` is not above zero, a corner is not finite or is past
    /// [`Walls::MAX_COORDINATE`](crate::Walls::MAX_COORDINATE), there are over
    /// [`MAX_TILES`](Self::MAX_TILES) tiles, or a side has over
    /// [`Walls::MAX_WALLS`](crate::Walls::MAX_WALLS).
    pub fn new(
        origin: impl Into<[f32; 2]>,
        cell: impl Into<[f32; 2]>,
        size: [usize; 2],
        mut is_solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, WallError> {
        let mut grid = Self { origin: origin.into(), cell: cell.into(), size, words: Vec::new() };
        grid.words = alloc::vec![0; grid.checked_word_count()?];
        for row in 0..size[1] {
            for column in (0..size[0]).filter(|&column| is_solid(column, row)) {
                grid.flip([column, row]);
            }
        }
        Ok(grid)
    }

    /// The least corner of tile `[0, 0]`.
    #[must_use]
    pub fn origin(&self) -> [f32; 2] {
        self.origin
    }

    /// One tile's width and height.
    #[must_use]
    pub fn cell(&self) -> [f32; 2] {
        self.cell
    }

    /// `[columns, rows]`.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Whether the tile at `[column, row]` is solid. Outside the grid, none is.
    #[inline]
    #[must_use]
    pub fn is_solid(&self, tile: [usize; 2]) -> bool {
        self.has(tile) && {
            let (word, bit) = self.bit_of(tile);
            self.words[word] & bit != 0
        }
    }

    /// The `[column, row]` that holds a point, or `None` outside the grid.
    ///
    /// A tile has its two lesser edges. The grid knows nothing of
    /// [`Walls::place_solid`](crate::Walls::place_solid).
    #[must_use]
    pub fn tile_at(&self, point: impl Into<[f32; 2]>) -> Option<[usize; 2]> {
        let point = point.into();
        let guess = self.in_tiles(widen(point));
        // The edges are rounded, so they and not the division have the last word.
        let place = |axis: usize| {
            let edge = |line: usize| self.corner([line as u32; 2])[axis];
            let guess = (guess[axis] as usize).min(self.size[axis]);
            (guess.saturating_sub(1)..self.size[axis].min(guess + 2))
                .find(|&line| (edge(line)..edge(line + 1)).contains(&point[axis]))
        };
        Some([place(0)?, place(1)?])
    }

    /// Its outline, unless that has over `most` runs.
    pub(in crate::walls) fn runs(&self, most: usize) -> Option<Vec<Run>> {
        let mut runs = Vec::new();
        let size = if self.words.is_empty() { [0, 0] } else { self.size };
        let take = |run| (runs.len() < most).then(|| runs.push(run)).ok_or(());
        outline(size, |column, row| self.is_solid([column, row]), take).ok()?;
        Some(runs)
    }

    #[cfg(feature = "serde")]
    pub(in crate::walls) fn words(&self) -> &[u32] {
        &self.words
    }

    #[inline]
    pub(in crate::walls) fn has(&self, [column, row]: [usize; 2]) -> bool {
        column < self.size[0] && row < self.size[1]
    }

    pub(super) fn flip(&mut self, tile: [usize; 2]) {
        let (word, bit) = self.bit_of(tile);
        self.words[word] ^= bit;
    }

    /// Where two lines of the grid cross.
    pub(super) fn corner(&self, lines: [u32; 2]) -> [f32; 2] {
        let (origin, cell) = (widen(self.origin), widen(self.cell));
        narrow([0, 1].map(|axis| origin[axis] + f64::from(lines[axis]) * cell[axis]))
    }

    pub(super) fn in_tiles(&self, point: [f64; 2]) -> [f64; 2] {
        let (origin, cell) = (widen(self.origin), widen(self.cell));
        [0, 1].map(|axis| (point[axis] - origin[axis]) / cell[axis])
    }

    #[inline]
    fn bit_of(&self, [column, row]: [usize; 2]) -> (usize, u32) {
        let place = row * self.size[0] + column;
        (place / 32, 1 << (place % 32))
    }

    fn checked_word_count(&self) -> Result<usize, WallError> {
        let [columns, rows] = self.size;
        let far_corner = || self.corner([columns as u32, rows as u32]);
        let is_sound = columns.max(rows) <= MAX_WALLS
            && columns.saturating_mul(rows) <= MAX_TILES
            && self.cell.iter().all(|&side| side > 0.0)
            && fault_in([self.origin, far_corner()]).is_none();
        if is_sound {
            Ok((columns * rows).div_ceil(32))
        } else {
            Err(WallError::of_no_wall(WallErrorKind::BadGrid))
        }
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileGrid")
            .field("origin", &self.origin)
            .field("cell", &self.cell)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
