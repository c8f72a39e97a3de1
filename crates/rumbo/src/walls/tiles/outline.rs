//! The edges between solid and empty tiles, in the longest straight runs.

/// A straight part of an outline, along a line of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::walls) struct Run {
    /// The axis that it runs along.
    pub(super) axis: u8,
    /// Its place on the other axis.
    pub(super) line: u32,
    /// It covers `start..end`.
    pub(super) start: u32,
    pub(super) end: u32,
    /// Whether the solid tiles are past the line, rather than before it.
    pub(super) is_solid_past: bool,
}

impl Run {
    /// Its start and end as a wall, in tiles. With y down, that goes clockwise round the solid.
    pub(in crate::walls) fn corners(self) -> [[u32; 2]; 2] {
        let [low, high] = [self.start, self.end].map(|along| self.place(along, self.line));
        if self.is_solid_past == (self.axis == 0) { [low, high] } else { [high, low] }
    }

    /// The solid tile that it bounds, nearest to a point given in tiles.
    pub(super) fn tile_near(self, point: [f64; 2]) -> [usize; 2] {
        let along = (point[usize::from(self.axis)] as u32).clamp(self.start, self.end - 1);
        self.place(along, self.line - u32::from(!self.is_solid_past)).map(|place| place as usize)
    }

    fn place(self, along: u32, across: u32) -> [u32; 2] {
        if self.axis == 0 { [along, across] } else { [across, along] }
    }
}

/// Asks for each tile once, row by row, and hands out each run as it ends.
pub(in crate::walls) fn outline<E>(
    [columns, rows]: [usize; 2],
    mut is_solid: impl FnMut(usize, usize) -> bool,
    mut take: impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let mut take = |axis, [line, start, end]: [usize; 3], is_solid_past| {
        take(Run { axis, line: line as u32, start: start as u32, end: end as u32, is_solid_past })
    };
    // For each column: whether the tile above is solid, and the row where its left edge began.
    let mut above = alloc::vec![(false, 0_u32); columns + 1];
    for y in 0..=rows {
        let (mut north_west, mut south_west, mut left) = (false, false, 0);
        for (x, (north_east, top)) in above.iter_mut().enumerate() {
            let south_east = x < columns && y < rows && is_solid(x, y);
            let horizontal = north_west == *north_east && south_west == south_east;
            let vertical = north_west == south_west && *north_east == south_east;
            // Unless the outline goes straight through this corner, its runs end here.
            if !horizontal && !vertical {
                if north_west != south_west {
                    take(0, [y, left, x], south_west)?;
                }
                if north_west != *north_east {
                    take(1, [x, *top as usize, y], *north_east)?;
                }
                (left, *top) = (x, y as u32);
            }
            (north_west, south_west, *north_east) = (*north_east, south_east, south_east);
        }
    }
    Ok(())
}
