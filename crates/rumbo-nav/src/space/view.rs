//! Which marks an eye may see: the tree from front to back, while walls close off directions.
//!
//! A disc that can go straight from one rim to another leaves room for a line between their centres,
//! so this finds every end of a tangent. It errs toward seeing.

use super::intervals::Intervals;
use super::leg::closest_to_origin;
use super::tree::{Leaf, Mark, Node, Tree};
use crate::vector::{Aabb, DVec2, Point, Vec2};

/// What grazes a wall is in view. A right angle is 1.
const GRAZE: f32 = 1.0 / 512.0;
const FAR: f32 = 4e9;

#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    eye: DVec2,
    /// Walls this near the eye hide nothing, since rounding decides which side they are on.
    blur: f64,
    open: Intervals<f32>,
    /// Holds the eye, the marks that it saw and the walls that ended its view.
    covered: Aabb,
    /// The ids of the marks that were found.
    pub(crate) seen: alloc::vec::Vec<u32>,
}

/// A stand-in for a direction's angle that keeps its order, from 0 to 4.
#[inline(always)]
fn bearing(offset: DVec2) -> f32 {
    let Vec2 { x, y } = Vec2 { x: offset.x as f32, y: offset.y as f32 };
    2.0 - (1.0 + x / (x.abs() + y.abs() + f32::MIN_POSITIVE)).copysign(y)
}

impl View {
    /// Looks from `eye`, but not into the wedge `blind`. Returns a box round all that it could see.
    pub(crate) fn look(
        &mut self,
        tree: &Tree,
        eye: DVec2,
        blur: f64,
        blind: Option<[DVec2; 2]>,
    ) -> Aabb {
        (self.eye, self.blur) = (eye, blur);
        self.open.reset([0.0, 4.0]);
        self.seen.clear();
        if let Some([first, last]) = blind {
            self.close(first, last);
        }
        self.covered = Aabb::around([eye.point()]);
        self.enter(tree, 0);
        let quadrants =
            [(0.0, [1.0, 1.0]), (1.0, [-1.0, 1.0]), (2.0, [-1.0, -1.0]), (3.0, [1.0, -1.0])];
        let endless = quadrants.into_iter().filter(|&(first, _)| self.is_open(first, first + 1.0));
        self.covered.union(Aabb::around(endless.map(|(_, signs)| signs.map(|sign| sign * FAR))))
    }

    pub(crate) fn capacity(&self) -> usize {
        self.seen.capacity().max(self.open.0.capacity())
    }

    fn enter(&mut self, tree: &Tree, mut node: u32) {
        while self.sees_box(&tree.bounds[node as usize]) {
            match tree.nodes[node as usize] {
                Node::Leaf(leaf) => return self.scan(&tree.leaves[leaf as usize]),
                Node::Split { axis, at, low } => {
                    let near = u32::from(self.eye.on_axis(axis.into()) >= f64::from(at));
                    self.enter(tree, low + near);
                    node = low + 1 - near;
                }
            }
        }
    }

    /// Its marks come first, since any of its walls may be behind them.
    fn scan(&mut self, leaf: &Leaf) {
        for &Mark { at, id } in &leaf.marks {
            let offset = self.offset(at);
            let bearing = bearing(offset);
            if self.is_open(bearing, bearing) || offset.magnitude() <= self.blur {
                self.seen.push(id);
                self.covered = self.covered.union(Aabb::around([at]));
            }
        }
        for piece in leaf.pieces.iter().filter(|piece| !piece.wall.is_one_way) {
            let (a, b) = (self.offset(piece.ends[0]), self.offset(piece.ends[1]));
            let (area, blur_squared) = (a.cross(b), self.blur * self.blur);
            if area * area > blur_squared * (b - a).length_squared()
                || closest_to_origin(a, b).length_squared() > blur_squared
            {
                let [first, last] = if area > 0.0 { [a, b] } else { [b, a] };
                if self.close(first, last) {
                    self.covered = self.covered.union(Aabb::around(piece.ends));
                }
            }
        }
    }

    #[inline(always)]
    fn offset(&self, point: Point) -> DVec2 {
        DVec2::from(point) - self.eye
    }

    /// Closes the directions from `first` on to `last`, at most half a turn. False if none was open.
    #[inline(always)]
    fn close(&mut self, first: DVec2, last: DVec2) -> bool {
        let (low, high) = (bearing(first), bearing(last));
        // Rounding can reverse a sliver, which must not be taken for a wrap past zero.
        if low - high > 1.0 {
            self.open.cut(low, 4.0) | self.open.cut(0.0, high)
        } else {
            high - low < 3.0 && self.open.cut(low, high)
        }
    }

    #[inline(always)]
    fn is_open(&self, low: f32, high: f32) -> bool {
        let wraps = low - high > 1.0;
        let (low, high) = (low - GRAZE, high + GRAZE + if wraps { 4.0 } else { 0.0 });
        self.open.meets(low, high)
            || (high > 4.0 && self.open.meets(0.0, high - 4.0))
            || (low < 0.0 && self.open.meets(low + 4.0, 4.0))
    }

    #[inline(always)]
    fn sees_box(&self, cell: &Aabb) -> bool {
        let (min, max) = (self.offset(cell.min), self.offset(cell.max));
        if (min.x <= self.blur)
            & (min.y <= self.blur)
            & (max.x >= -self.blur)
            & (max.y >= -self.blur)
        {
            return true;
        }
        // The two corners on its silhouette.
        let (right, above, left, below) = (min.x > 0.0, min.y > 0.0, max.x < 0.0, max.y < 0.0);
        // By index, since a branch here could not be predicted.
        let corner = |is_right: bool, is_high: bool| DVec2 {
            x: [min.x, max.x][usize::from(is_right)],
            y: [min.y, max.y][usize::from(is_high)],
        };
        let first = corner(above | (left & !below), left | (below & !right));
        let last = corner(below | (left & !above), right | (below & !left));
        self.is_open(bearing(first), bearing(last))
    }
}
