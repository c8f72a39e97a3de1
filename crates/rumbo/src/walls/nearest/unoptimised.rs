//! `search` for a build with no optimiser, where eight lanes cost eight times as much as one.
//!
//! It ranks a leaf's walls by their boxes too, so that only a few are measured. Iterators and
//! helpers would each be a call there, so the loops are written out.

use super::search::Filter;
use crate::bvh::{Block, Bvh, WIDTH};
use crate::math::projection;
use crate::walls::closest::Closest;
use crate::walls::noise::cutoff_for;

/// More than a branch's boxes are [padded](crate::math::Aabb::padded) by, as a share of their size.
const PADDING: f32 = 1.0 / (1 << 20) as f32;

struct Descent<'a> {
    bvh: &'a Bvh,
    point: [f32; 2],
    layers: u32,
    closest: Closest<'a>,
    /// The greatest squared distance of a box that can still matter.
    cutoff: f32,
}

pub(super) fn search(bvh: &Bvh, point: [f32; 2], Filter { reach, layers }: Filter) -> Closest<'_> {
    let closest = Closest::none_within(reach);
    let mut descent = Descent { bvh, point, layers, closest, cutoff: cutoff_of(closest) };
    descent.visit(bvh.root(), bvh.height());
    descent.closest
}

fn cutoff_of(closest: Closest<'_>) -> f32 {
    const INFINITY: i32 = f32::INFINITY.to_bits() as i32;
    let rank = cutoff_for(closest.rank());
    f32::from_bits(if rank < INFINITY { rank } else { INFINITY } as u32)
}

/// The entries of one node that may still matter, in no order.
struct Candidates {
    /// Each one's squared distance and lane.
    entries: [(f32, u32); 2 * WIDTH],
    len: usize,
}

impl Candidates {
    /// Takes the nearest, and drops all that are past the cutoff.
    fn pop(&mut self, cutoff: f32) -> Option<usize> {
        let (mut best, mut kept, mut next) = ((cutoff, u32::MAX), 0, 0);
        while next < self.len {
            let mut entry = self.entries[next];
            next += 1;
            if entry.0 <= best.0 {
                (entry, best) = (best, entry);
            }
            if entry.0 <= cutoff && entry.1 != u32::MAX {
                self.entries[kept] = entry;
                kept += 1;
            }
        }
        self.len = kept;
        if best.1 == u32::MAX { None } else { Some(best.1 as usize) }
    }
}

impl<'a> Descent<'a> {
    fn visit(&mut self, node: u32, height: usize) {
        let mut candidates = Candidates { entries: const { [(0.0, 0); 2 * WIDTH] }, len: 0 };
        if height == 0 {
            let leaf = self.bvh.visit_leaf(node);
            self.gather(leaf, 0, &mut candidates);
            while let Some(lane) = candidates.pop(self.cutoff) {
                self.measure(leaf, lane);
            }
        } else {
            let blocks = self.bvh.visit_branch(node);
            self.gather(&blocks[0], 0, &mut candidates);
            self.gather(&blocks[1], WIDTH as u32, &mut candidates);
            while let Some(lane) = candidates.pop(self.cutoff) {
                self.visit(blocks[lane / WIDTH].keys[lane % WIDTH], height - 1);
            }
        }
    }

    fn gather(&self, block: &Block, first_lane: u32, found: &mut Candidates) {
        let ([[x0, y0], [x1, y1]], [x, y]) = (&block.diagonals, self.point);
        // Along one axis: how far a point is outside a span, and the span's length.
        macro_rules! gap {
            ($at:ident, $a:expr, $b:expr) => {{
                let (low, high) = if $a < $b { ($a, $b) } else { ($b, $a) };
                (if $at < low { low - $at } else { $at - high }, high - low)
            }};
        }
        // With the lanes as literals, there is no counter and no bounds check.
        macro_rules! gather {
            ($($lane:literal)*) => {$(
                if block.layers[$lane] & self.layers != 0 {
                    let (dx, width) = gap!(x, x0[$lane], x1[$lane]);
                    let (dy, height) = gap!(y, y0[$lane], y1[$lane]);
                    let padding = (width + height) * PADDING;
                    let dx = if dx > padding { dx - padding } else { 0.0 };
                    let dy = if dy > padding { dy - padding } else { 0.0 };
                    let square = dx * dx + dy * dy;
                    if square <= self.cutoff {
                        found.entries[found.len] = (square, first_lane + $lane);
                        found.len += 1;
                    }
                }
            )*};
        }
        gather!(0 1 2 3 4 5 6 7);
    }

    fn measure(&mut self, leaf: &'a Block, lane: usize) {
        let ([[x0, y0], [x1, y1]], [x, y]) = (&leaf.diagonals, self.point);
        let square = projection::distance_squared(
            [x as f64, y as f64],
            [x0[lane] as f64, y0[lane] as f64],
            [x1[lane] as f64, y1[lane] as f64],
        );
        self.closest.consider_lane(leaf, lane, (square as f32).to_bits() as i32);
        self.cutoff = cutoff_of(self.closest);
    }
}

#[cfg(test)]
mod tests {
    use super::{Filter, search};
    use crate::{WallId, Walls};

    #[test]
    fn it_finds_what_simd_does() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for (count, scale) in [(0, 1.0), (5, 1.0), (300, 1e-22), (300, 1e7), (3000, 0.1)] {
            // A lattice makes ties.
            let mut point = || [(); 2].map(|()| rng.i32(-40..40) as f32 * scale);
            let mut walls = Walls::new((0..count).map(|_| [point(), point()])).unwrap();
            (0..count).step_by(3).for_each(|id| walls.set_layers(WallId::new(id), 2).unwrap());
            for reach in [0.0, 4.0 * scale * scale, f32::MAX].repeat(100) {
                for filter in [1, 2, 3].map(|layers| Filter::new(reach, layers)) {
                    let [x, y] = point();
                    let found = search(&walls.bvh, [x, y], filter).found([x, y]);
                    assert!(found == walls.search(x, y, filter).found([x, y]), "{count}: {x}, {y}");
                }
            }
        }
    }
}
