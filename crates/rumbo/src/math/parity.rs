//! Which side of closed loops a point is on, by counting crossings from a point that is known.
//!
//! Every point counts as nudged by (ε, ε²), which takes it off any line: simulation of simplicity.
//! A segment's ends are in fixed order.

use alloc::vec::Vec;

use super::Aabb;
use super::predicates::orientations;
use super::projection::Ends;
use super::vector::sqrt;

/// Whether a segment is crossed an odd number of times on the way along x and then along y.
#[inline]
pub(crate) fn is_crossed(segment @ [a, b]: Ends, from: [f32; 2], to: [f32; 2]) -> bool {
    let turn = [to[0], from[1]];
    let [first, second, third] = orientations([from, turn, to].map(|point| [a, b, point]))
        .map(|area| is_left(segment, area));
    (straddles(segment, 1, from[1]) && first != second)
        != (straddles(segment, 0, to[0]) && second != third)
}

#[inline]
fn straddles([a, b]: Ends, axis: usize, line: f32) -> bool {
    (a[axis] > line) != (b[axis] > line)
}

#[inline]
fn is_left([a, b]: Ends, area: f64) -> bool {
    area > 0.0 || (area == 0.0 && b[1] <= a[1])
}

/// Points spread evenly over a large shape, each known to be in or out, to keep the way short.
#[derive(Clone)]
pub(crate) struct Lattice {
    /// The columns' x and the rows' y, rising.
    lines: [Vec<f32>; 2],
    is_inside: Vec<bool>,
}

impl Lattice {
    /// Segments to a point.
    const SPACING: usize = 32;
    /// With fewer segments, the edge of the shape's box is never far.
    pub(crate) const FEWEST_SEGMENTS: usize = 16 * Self::SPACING;

    /// For `count` segments that fill `aabb`.
    pub(crate) fn new(segments: impl Iterator<Item = Ends>, count: usize, aabb: Aabb) -> Self {
        let (points, [width, height]) = (count / Self::SPACING, aabb.size().map(f64::from));
        let columns = (sqrt(points as f64 * width / height) as usize).clamp(1, points);
        let lines @ [xs, ys] = &[(0, columns), (1, points / columns)].map(|(axis, count)| {
            let step = aabb.size()[axis] / count as f32;
            Vec::from_iter((0..count).map(|line| aabb.min[axis] + (line as f32 + 0.5) * step))
        });
        // Each segment flips the first point past it in each row, and that flips all the rest.
        let mut is_inside = alloc::vec![false; xs.len() * ys.len()];
        for segment @ [a, b] in segments.filter(|[a, b]| a[1] != b[1]) {
            let first = ys.partition_point(|&y| y < a[1].min(b[1]));
            for row in (first..ys.len()).take_while(|&row| straddles(segment, 1, ys[row])) {
                let is_before = |&x: &f32| {
                    is_left(segment, orientations([[a, b, [x, ys[row]]]])[0]) == (b[1] > a[1])
                };
                let column = xs.partition_point(is_before);
                if column < columns {
                    is_inside[row * columns + column] ^= true;
                }
            }
        }
        for row in is_inside.chunks_mut(columns) {
            (1..columns).for_each(|column| row[column] ^= row[column - 1]);
        }
        Self { lines: lines.clone(), is_inside }
    }

    /// One of its points that is near to `point`, and whether that one is inside.
    pub(crate) fn near(&self, point: [f32; 2]) -> ([f32; 2], bool) {
        let [column, row] = [0, 1].map(|axis| {
            self.lines[axis].partition_point(|&line| line <= point[axis]).saturating_sub(1)
        });
        let [xs, ys] = &self.lines;
        ([xs[column], ys[row]], self.is_inside[row * xs.len() + column])
    }
}
