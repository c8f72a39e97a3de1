//! Where a layer's cells lie: squares, diamonds or hexagons.

use std::ops::Range;

use kurbo::{Point, Rect, Size, Vec2};

/// A column and a row.
pub(crate) type Place = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    /// The top left of the box round cell (0, 0), before any stagger.
    pub(crate) origin: Point,
    /// Of the box round each cell.
    pub(crate) size: Size,
    pub(crate) layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    Orthogonal,
    /// Diamonds. Columns run down to the right, and rows down to the left.
    Isometric,
    /// Hexagons, of which every other column or row is shifted by half a cell.
    Staggered {
        /// 0 if columns are shifted, and 1 if rows are.
        axis: usize,
        /// 0 if the even ones are shifted, and 1 if the odd ones are.
        parity: i64,
        /// The length of the two sides that lie along `axis`. At 0 the cells are diamonds.
        side: f64,
    },
}

impl Lattice {
    pub(crate) fn is_orthogonal(&self) -> bool {
        self.layout == Layout::Orthogonal
    }

    /// From the origin to the top left of the box round a cell.
    pub(crate) fn offset(&self, place: Place) -> Vec2 {
        let ([x, y], size) = (place.map(|index| index as f64), [self.size.width, self.size.height]);
        let [x, y] = match self.layout {
            Layout::Orthogonal => [x * size[0], y * size[1]],
            Layout::Isometric => [(x - y) * size[0] / 2.0, (x + y) * size[1] / 2.0],
            Layout::Staggered { axis, parity, side } => {
                let (mut offset, across) = ([x, y], 1 - axis);
                let shift = if place[axis] & 1 == parity { 0.5 } else { 0.0 };
                offset[axis] *= (size[axis] + side) / 2.0;
                offset[across] = (offset[across] + shift) * size[across];
                offset
            }
        };
        Vec2::new(x, y)
    }

    /// The inverse of [`offset`](Self::offset), rounded to a cell.
    pub(crate) fn place_near(&self, offset: Vec2) -> Place {
        let (offset, size) = ([offset.x, offset.y], [self.size.width, self.size.height]);
        let [x, y] = [0, 1].map(|axis| offset[axis] / size[axis]);
        let place = match self.layout {
            Layout::Orthogonal => [x, y],
            Layout::Isometric => [y + x, y - x],
            Layout::Staggered { axis, parity, side } => {
                let mut place = [x, y];
                place[axis] = (offset[axis] * 2.0 / (size[axis] + side)).round();
                place[1 - axis] -= if place[axis] as i64 & 1 == parity { 0.5 } else { 0.0 };
                place
            }
        };
        // Far enough from `i64`'s ends to have neighbours.
        place.map(|index| index.round().clamp(-1e15, 1e15) as i64)
    }

    /// Clockwise, from the top left of the cell's box.
    pub(crate) fn corners(&self) -> Vec<Vec2> {
        let Size { width, height } = self.size;
        let (axis, side) = match self.layout {
            Layout::Orthogonal => {
                let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
                return corners.map(Vec2::from).into();
            }
            Layout::Isometric => (0, 0.0),
            Layout::Staggered { axis, side, .. } => (axis, side),
        };
        let (flat, upright) = if axis == 0 { (side, 0.0) } else { (0.0, side) };
        let (left, top) = ((width - flat) / 2.0, (height - upright) / 2.0);
        let (right, bottom) = (left + flat, top + upright);
        let octagon = [
            (left, 0.0),
            (right, 0.0),
            (width, top),
            (width, bottom),
            (right, height),
            (left, height),
            (0.0, bottom),
            (0.0, top),
        ];
        let mut corners = Vec::from(octagon.map(Vec2::from));
        corners.dedup();
        corners
    }

    /// The box round a run of orthogonal cells.
    ///
    /// Neighbours get their shared edge from the same sum, so they always meet exactly.
    pub(crate) fn rect(&self, row: i64, columns: Range<i64>) -> Rect {
        let [low, high] = [[columns.start, row], [columns.end, row + 1]];
        Rect::from_points(self.origin + self.offset(low), self.origin + self.offset(high))
    }

    pub(crate) fn centre(&self, place: Place) -> Point {
        self.origin + self.offset(place) + self.size.to_vec2() / 2.0
    }

    /// The cell that holds a point. On an edge it is the one with the higher row or column.
    pub(crate) fn place_at(&self, point: Point) -> Option<Place> {
        let (point, corners) = (point - self.origin, self.corners());
        let [column, row] = self.place_near(point - self.size.to_vec2() / 2.0);
        let around = [1, 0, -1].map(|down| [1, 0, -1].map(|right| [column + right, row + down]));
        around.into_iter().flatten().find(|&place| {
            let (point, next) = (point - self.offset(place), corners.iter().cycle().skip(1));
            corners.iter().zip(next).all(|(&a, &b)| (b - a).cross(point - a) >= 0.0)
        })
    }
}
