//! From a map's own coordinates to those in which the editor draws it.

use kurbo::{Affine, Point, Size, Vec2};

use super::model::Grid;
use crate::error::LevelErrorKind::{Malformed, Unsupported};
use crate::error::{Result, quoted};
use crate::outline::lattice::{Lattice, Layout};
use crate::outline::path;

#[derive(Clone, Copy)]
pub(crate) struct Projection {
    pub(crate) lattice: Lattice,
    /// Whether a tile's flags turn it by sixths, in place of flipping it diagonally.
    pub(crate) is_hexagonal: bool,
}

impl Projection {
    pub(crate) fn new(grid: &Grid) -> Result<Self> {
        let orientation = grid.orientation.as_deref().unwrap_or("orthogonal");
        let (is_hexagonal, size) = (orientation == "hexagonal", grid.cell);
        let lattice = match orientation {
            "orthogonal" => Lattice { origin: Point::ZERO, size, layout: Layout::Orthogonal },
            "isometric" => isometric(size, grid.rows),
            "staggered" => staggered(grid, 0.0),
            "hexagonal" => staggered(grid, grid.hexagon_side),
            other => {
                return Err(Unsupported.because(format!("{} maps are not read", quoted(other))));
            }
        };
        let is_sized = |size: Size| size.width > 0.0 && size.height > 0.0;
        if !is_sized(size) {
            return Err(Malformed.because("the map's tilewidth and tileheight must be above zero"));
        }
        let longest = if grid.staggers_columns { size.width } else { size.height };
        if !is_sized(lattice.size)
            || (is_hexagonal && !(0.0..=longest).contains(&grid.hexagon_side))
        {
            return Err(Malformed.because("the map's cells are too small for their shape"));
        }
        Ok(Self { lattice, is_hexagonal })
    }

    /// For a tileset's collision shapes, which are drawn as on a map of one cell.
    pub(crate) fn of_shapes(grid: &Grid, tile: Size) -> Option<Self> {
        let cell = if grid.cell.is_zero_area() { tile } else { grid.cell };
        let is_isometric = grid.orientation.as_deref() == Some("isometric") && !cell.is_zero_area();
        is_isometric.then(|| Self { lattice: isometric(cell, 1.0), is_hexagonal: false })
    }

    pub(crate) fn is_isometric(&self) -> bool {
        self.lattice.layout == Layout::Isometric
    }

    /// From an object's own space to its layer's.
    ///
    /// An isometric map measures objects along the diamonds' sides, in units of which a side has
    /// `tileheight`. Shapes lie flat on that ground, while tiles and text stand upright on it.
    pub(crate) fn place(
        this: Option<&Self>,
        position: Point,
        degrees: f64,
        is_upright: bool,
    ) -> Affine {
        let placed =
            |position: Point| Affine::translate(position.to_vec2()) * path::rotation(degrees);
        let Some(Self { lattice, .. }) = this.filter(|it| it.is_isometric()) else {
            return placed(position);
        };
        let across = lattice.size.width / 2.0 / lattice.size.height;
        let ground = Affine::new([across, 0.5, -across, 0.5, 0.0, 0.0]);
        let top_corner = Vec2::new(lattice.origin.x + lattice.size.width / 2.0, 0.0);
        placed(ground * position + top_corner) * if is_upright { Affine::IDENTITY } else { ground }
    }
}

/// The left corner of the last row is at x = 0.
fn isometric(size: Size, rows: f64) -> Lattice {
    let left = (rows * size.width / 2.0).floor() - size.width / 2.0;
    Lattice { origin: Point::new(left, 0.0), size, layout: Layout::Isometric }
}

/// The editor shrinks a cell by a pixel where that puts its corners on whole pixels.
fn staggered(grid: &Grid, side: f64) -> Lattice {
    let axis = usize::from(!grid.staggers_columns);
    let shrunk = |length: f64, side: f64| ((length - side) / 2.0).floor() * 2.0 + side;
    let [flat, upright] = if axis == 0 { [side, 0.0] } else { [0.0, side] };
    Lattice {
        origin: Point::ZERO,
        size: Size::new(shrunk(grid.cell.width, flat), shrunk(grid.cell.height, upright)),
        layout: Layout::Staggered { axis, parity: i64::from(!grid.staggers_even), side },
    }
}
