use crate::error::NavError;
use crate::vector::{Aabb, DVec2};

/// The most cells in a field.
pub(super) const MAX_CELLS: usize = 1 << 22;

/// Square cells whose corners are multiples of their size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Grid {
    pub(super) cell: f64,
    /// In cells.
    origin: [f64; 2],
    pub(super) size: [usize; 2],
}

/// A column and a row.
pub(super) type Cell = [usize; 2];

impl Grid {
    /// Its edges are on multiples of `snap` cells.
    pub(super) fn covering(area: Aabb, cell: f64, snap: f64) -> Result<Self, NavError> {
        let snapped = |value: f32| libm::floor(f64::from(value) / cell / snap) * snap;
        let (origin, end) = (area.min.map(snapped), area.max.map(snapped));
        let size = [0, 1].map(|axis| (end[axis] - origin[axis]) + snap);
        if size[0] * size[1] > MAX_CELLS as f64 {
            let cause = "the field has too many cells: enlarge them, or give an area";
            return Err(NavError::too_large(cause));
        }
        Ok(Self { cell, origin, size: size.map(|cells| cells as usize) })
    }

    pub(super) fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    #[inline]
    pub(super) fn index(&self, [column, row]: Cell) -> usize {
        row * self.size[0] + column
    }

    #[inline]
    pub(super) fn cell_of(&self, index: usize) -> Cell {
        [index % self.size[0], index / self.size[0]]
    }

    #[inline]
    pub(super) fn centre(&self, [column, row]: Cell) -> DVec2 {
        let corner = DVec2 { x: self.origin[0] + column as f64, y: self.origin[1] + row as f64 };
        (corner + DVec2 { x: 0.5, y: 0.5 }) * self.cell
    }

    /// The cell nearest to a point, and whether it holds it.
    #[inline]
    pub(super) fn locate(&self, point: DVec2) -> (Cell, bool) {
        let places = [point.x / self.cell - self.origin[0], point.y / self.cell - self.origin[1]];
        let holds = |axis: usize| places[axis] >= 0.0 && places[axis] < self.size[axis] as f64;
        let nearest = |axis: usize| (places[axis] as u32 as usize).min(self.size[axis] - 1);
        ([nearest(0), nearest(1)], holds(0) && holds(1))
    }

    pub(super) fn all(&self) -> Block {
        Block { first: [0; 2], last: self.size.map(|cells| cells - 1) }
    }

    pub(super) fn block_over(&self, area: Aabb) -> Block {
        Block { first: self.locate(area.min.into()).0, last: self.locate(area.max.into()).0 }
    }

    /// A block and the cells round it.
    #[inline]
    pub(super) fn around(&self, Block { first, last }: Block) -> Block {
        Block {
            first: first.map(|place| place.saturating_sub(1)),
            last: [0, 1].map(|axis| (last[axis] + 1).min(self.size[axis] - 1)),
        }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl From<Cell> for Block {
    fn from(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }
}

impl Block {
    #[inline]
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let columns = self.first[0]..self.last[0] + 1;
        (self.first[1]..self.last[1] + 1)
            .flat_map(move |row| columns.clone().map(move |it| [it, row]))
    }

    pub(super) fn holds(self, cell: Cell) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }
}
