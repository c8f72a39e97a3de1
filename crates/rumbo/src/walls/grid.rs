use alloc::vec::Vec;

use super::error::{WallError, WallErrorKind, checked};
use super::id::WallId;
use super::set::Walls;

impl Walls {
    /// The outlines of a grid's solid cells, with no inner edges, and one wall for each straight run.
    ///
    /// `size` is `[columns, rows]`, and `cell` is one cell's width and height. Cell `(0, 0)` has
    /// its corner at the origin, and everything outside the grid is empty. `is_solid(column, row)`
    /// is asked once for each cell, row by row. With y down, walls run clockwise round a solid.
    ///
    /// ```
    /// # use rumbo::Walls;
    /// let rows = [b"#...", b"#...", b"####"];
    /// let walls = Walls::grid([4, 3], [16.0, 16.0], |column, row| rows[row][column] == b'#')?;
    /// assert_eq!(walls.len(), 6);
    /// assert_eq!(walls.nearest([40.0, 20.0]).unwrap().point(), [40.0, 32.0]);
    /// # Ok::<(), rumbo::WallError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new). More columns or rows than [`MAX_WALLS`](Self::MAX_WALLS) count as too
    /// many walls.
    #[doc(alias = "tilemap", alias = "from_tiles")]
    pub fn grid(
        size: [usize; 2],
        cell: impl Into<[f32; 2]>,
        mut is_solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, WallError> {
        let ([columns, rows], [width, height]) = (size, cell.into().map(f64::from));
        if columns.max(rows) > Self::MAX_WALLS {
            return Err(WallError::new(WallId::new(Self::MAX_WALLS), WallErrorKind::TooMany));
        }
        let mut segments = Vec::new();
        let mut add = |from, to, forward: bool| {
            let place = |(x, y)| [(x as f64 * width) as f32, (y as f64 * height) as f32];
            let ends = if forward { [from, to] } else { [to, from] };
            checked(segments.len(), ends.map(place)).map(|ends| segments.push(ends))
        };
        // For each column: whether the cell above is solid, and the row where its left edge began.
        let mut above = alloc::vec![(false, 0); columns + 1];
        for y in 0..=rows {
            let (mut north_west, mut south_west, mut left) = (false, false, 0);
            for (x, (north_east, top)) in above.iter_mut().enumerate() {
                let south_east = x < columns && y < rows && is_solid(x, y);
                let horizontal = north_west == *north_east && south_west == south_east;
                let vertical = north_west == south_west && *north_east == south_east;
                // Unless the outline goes straight through this corner, its walls end here.
                if !horizontal && !vertical {
                    if north_west != south_west {
                        add((left, y), (x, y), south_west)?;
                    }
                    if north_west != *north_east {
                        add((x, *top), (x, y), north_west)?;
                    }
                    (left, *top) = (x, y);
                }
                (north_west, south_west, *north_east) = (*north_east, south_east, south_east);
            }
        }
        Ok(Self::build(&segments))
    }
}
