//! A k-d tree of walls, each cut into a piece for every leaf that it crosses.
//!
//! Unlike the BVH in `Walls`, its leaves do not overlap, so they have a true front-to-back order
//! from any eye, which is what occlusion culling needs.

use alloc::vec::Vec;

use super::leg::{Leg, Wall};
use crate::vector::{Aabb, DVec2, Point};

const LEAF_PIECES: usize = 10;
const MOST_DEPTH: usize = 48;
/// Long walls that all cross would otherwise be cut into quadratically many pieces.
const PIECES_A_WALL: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) ends: [Point; 2],
    pub(super) wall: Wall,
}

/// A point with an id, which is found by whoever can see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) at: Point,
    pub(crate) id: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leaf {
    pub(super) pieces: Vec<Piece>,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    /// Its children are `low` and the next. What lies on the line is in the second.
    Split {
        axis: u8,
        at: f32,
        low: u32,
    },
    Leaf(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// For each node, a box round its pieces and marks. It does not shrink.
    pub(super) bounds: Vec<Aabb>,
    pub(super) leaves: Vec<Leaf>,
    /// How much insertions have lengthened searches. Nothing rebalances it but a new build.
    pub(super) wear: usize,
}

impl Tree {
    pub(super) fn new(walls: impl Iterator<Item = Wall>) -> Self {
        let pieces: Vec<_> = walls.map(|wall| Piece { ends: wall.ends, wall }).collect();
        let bounds = alloc::vec![bounds_of(&pieces, &[])];
        let leaves = alloc::vec![Leaf { pieces, marks: Vec::new() }];
        let mut tree = Self { nodes: alloc::vec![Node::Leaf(0)], bounds, leaves, wear: 0 };
        tree.split(0, 0, PIECES_A_WALL);
        tree.nodes.shrink_to_fit();
        tree.bounds.shrink_to_fit();
        tree.leaves.shrink_to_fit();
        tree.leaves.iter_mut().for_each(|leaf| leaf.pieces.shrink_to_fit());
        tree
    }

    /// Splits a leaf for as long as that helps, and multiplies its pieces by at most `growth`.
    fn split(&mut self, node: usize, depth: usize, growth: f32) {
        let Node::Leaf(index) = self.nodes[node] else { return };
        let leaf = &mut self.leaves[index as usize];
        if leaf.pieces.len() <= LEAF_PIECES || depth == MOST_DEPTH {
            return;
        }
        let Some((axis, at, [low, high])) = median_split(&leaf.pieces, self.bounds[node], growth)
        else {
            return;
        };
        let growth = growth * leaf.pieces.len() as f32 / (low.len() + high.len()) as f32;
        let marks: Vec<_> = leaf.marks.extract_if(.., |mark| mark.at[axis] >= at).collect();
        self.bounds.extend([bounds_of(&low, &leaf.marks), bounds_of(&high, &marks)]);
        leaf.pieces = low;
        let first = self.nodes.len();
        self.nodes.extend([Node::Leaf(index), Node::Leaf(self.leaves.len() as u32)]);
        self.leaves.push(Leaf { pieces: high, marks });
        self.nodes[node] = Node::Split { axis: axis as u8, at, low: first as u32 };
        self.split(first, depth + 1, growth);
        self.split(first + 1, depth + 1, growth);
    }

    pub(super) fn insert(&mut self, wall: Wall) {
        for (node, depth, leaf, piece) in self.pieces_of(wall) {
            let pieces = &mut self.leaves[leaf].pieces;
            pieces.push(piece);
            let (count, leaves) = (pieces.len(), self.leaves.len());
            // A leaf that will not split is tried again only when it has doubled.
            if count > LEAF_PIECES && count.is_power_of_two() {
                self.split(node, depth, 2.0);
                self.wear += if depth == MOST_DEPTH { count * count } else { 0 };
            }
            self.wear += self.leaves.len() - leaves;
        }
    }

    pub(super) fn remove(&mut self, wall: Wall) {
        for (_, _, leaf, _) in self.pieces_of(wall) {
            let pieces = &mut self.leaves[leaf].pieces;
            if let Some(place) = pieces.iter().position(|piece| piece.wall == wall) {
                pieces.swap_remove(place);
            }
        }
    }

    /// The node, depth and leaf of each piece that a wall is cut into. The boxes on the way grow
    /// to hold it.
    fn pieces_of(&mut self, wall: Wall) -> Vec<(usize, usize, usize, Piece)> {
        let (mut found, mut left) =
            (Vec::new(), Vec::from([(0, 0, Piece { ends: wall.ends, wall })]));
        while let Some((node, depth, piece)) = left.pop() {
            self.bounds[node] = self.bounds[node].union(Aabb::around(piece.ends));
            match self.nodes[node] {
                Node::Leaf(leaf) => found.push((node, depth, leaf as usize, piece)),
                Node::Split { axis, at, low } => {
                    let halves = (low as usize..).zip(piece.cut(axis.into(), at));
                    left.extend(halves.filter_map(|(child, half)| Some((child, depth + 1, half?))));
                }
            }
        }
        found
    }

    /// The marks of the leaf that holds `point`, to which one there may be added.
    pub(crate) fn marks_by(&mut self, point: Point) -> &mut Vec<Mark> {
        let mut node = 0;
        loop {
            self.bounds[node] = self.bounds[node].union(Aabb::around([point]));
            match self.nodes[node] {
                Node::Leaf(leaf) => return &mut self.leaves[leaf as usize].marks,
                Node::Split { axis, at, low } => {
                    node = low as usize + usize::from(point[usize::from(axis)] >= at);
                }
            }
        }
    }

    /// Whether `test` holds for a wall. It sees each within `reach` of the leg, once or more, and
    /// some others.
    #[inline]
    pub(crate) fn any(&self, leg: &Leg, reach: f64, mut test: impl FnMut(&Wall) -> bool) -> bool {
        let inverse = DVec2 { x: 1.0 / leg.direction.x, y: 1.0 / leg.direction.y };
        self.any_below(0, [0.0, leg.length], &(*leg, inverse, reach), &mut test)
    }

    fn any_below(
        &self,
        mut node: u32,
        [mut start, end]: [f64; 2],
        probe @ (leg, inverse, reach): &(Leg, DVec2, f64),
        test: &mut impl FnMut(&Wall) -> bool,
    ) -> bool {
        loop {
            let (axis, at, low) = match self.nodes[node as usize] {
                Node::Split { axis, at, low } => (usize::from(axis), f64::from(at), low),
                Node::Leaf(leaf) => {
                    return leg.may_pass(&self.bounds[node as usize], *reach)
                        && self.leaves[leaf as usize].pieces.iter().any(|it| test(&it.wall));
                }
            };
            // When the leg comes within reach of the far side, and leaves that of the near. A leg
            // along the line gives infinities, or a NaN that the comparisons take as "both".
            let (gap, rate) = (at - leg.from.on_axis(axis), inverse.on_axis(axis));
            let margin = reach.copysign(rate);
            let (comes, leaves) = ((gap - margin) * rate, (gap + margin) * rate);
            let near = low + u32::from(rate < 0.0);
            let far = low + u32::from(rate >= 0.0);
            if comes > end {
                node = near;
            } else if leaves < start {
                node = far;
            } else if self.any_below(near, [start, end.min(leaves)], probe, test) {
                return true;
            } else {
                (node, start) = (far, start.max(comes));
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let contents = |leaf: &Leaf| {
            leaf.pieces.capacity() * size_of::<Piece>() + leaf.marks.capacity() * size_of::<Mark>()
        };
        self.nodes.capacity() * (size_of::<Node>() + size_of::<Aabb>())
            + self.leaves.capacity() * size_of::<Leaf>()
            + self.leaves.iter().map(contents).sum::<usize>()
    }
}

impl Piece {
    /// Its parts below and above a line. They share their cut end to the bit, so no light leaks.
    fn cut(self, axis: usize, at: f32) -> [Option<Self>; 2] {
        let [a, b] = self.ends;
        let [low, high] = if a[axis] <= b[axis] { [a, b] } else { [b, a] };
        if high[axis] < at {
            return [Some(self), None];
        } else if low[axis] >= at {
            return [None, Some(self)];
        }
        let [from, to] = self.wall.wide_ends();
        let share = (f64::from(at) - from.on_axis(axis)) / (to - from).on_axis(axis);
        let mut middle = if high[axis] == at { high } else { (from + (to - from) * share).point() };
        middle[axis] = at;
        let piece = |ends| Some(Self { ends, ..self });
        [piece([low, middle]), piece([middle, high]).filter(|_| high[axis] > at)]
    }
}

fn bounds_of(pieces: &[Piece], marks: &[Mark]) -> Aabb {
    Aabb::around(pieces.iter().flat_map(|piece| piece.ends).chain(marks.iter().map(|mark| mark.at)))
}

/// The axis, place and halves of a split that leaves fewer pieces on each side.
fn median_split(
    pieces: &[Piece],
    bounds: Aabb,
    growth: f32,
) -> Option<(usize, f32, [Vec<Piece>; 2])> {
    let longer = usize::from(bounds.max[1] - bounds.min[1] > bounds.max[0] - bounds.min[0]);
    [longer, 1 - longer].into_iter().find_map(|axis| {
        let middle = |piece: &Piece| piece.ends[0][axis].midpoint(piece.ends[1][axis]);
        let mut middles: Vec<f32> = pieces.iter().map(middle).collect();
        let at = *middles.select_nth_unstable_by(pieces.len() / 2, f32::total_cmp).1;
        let mut halves = [(); 2].map(|()| Vec::with_capacity(pieces.len() * 3 / 4));
        for piece in pieces {
            for (half, part) in halves.iter_mut().zip(piece.cut(axis, at)) {
                half.extend(part);
            }
        }
        let [low, high] = [halves[0].len(), halves[1].len()];
        let is_cheap = (low + high) as f32 <= growth * pieces.len() as f32;
        (low.max(high) < pieces.len() && is_cheap).then_some((axis, at, halves))
    })
}
