//! The few walls round a short move.
//!
//! With so little to prune, ordering the search costs more than it saves. So this is a plain
//! overlap query, which gives up when it finds that it has more to do.

use arrayvec::ArrayVec;

use crate::bvh::{Block, WIDTH};
use crate::math::Aabb;
use crate::math::simd::{dispatch, mask32x8, prelude::*};
use crate::walls::query::Query;
use crate::walls::wall::Wall;

const MOST_WALLS: usize = 24;
const MOST_NODES: usize = 32;
/// Beside a wall this many radii long, rounding can put a hit before the wall's own box. Only a
/// search corrects that.
const VAST: f32 = (1 << 22) as f32;

pub(in crate::walls) type Few = ArrayVec<Wall, MOST_WALLS>;

impl Query<'_> {
    /// Adds the walls whose boxes overlap `aabb`, for a circle in it. False if it gave up.
    pub(in crate::walls) fn few_in(&self, aabb: Aabb, radius: f32, found: &mut Few) -> bool {
        dispatch!(self.walls.isa, simd => self.few_in_lanes(simd, aabb, radius, found))
    }

    #[inline(always)]
    fn few_in_lanes<S: Simd>(&self, simd: S, aabb: Aabb, radius: f32, found: &mut Few) -> bool {
        let bvh = &self.walls.bvh;
        // Breadth first: each height's nodes follow those of the height above.
        let (mut nodes, mut start, mut len) = ([bvh.root(); MOST_NODES], 0, 1);
        for _ in 0..bvh.height() {
            let end = len;
            for index in start..end {
                let blocks = bvh.visit_branch(nodes[index % MOST_NODES]);
                let mut lanes = self.overlaps(simd, aabb, &blocks[0], false)
                    | self.overlaps(simd, aabb, &blocks[1], false) << WIDTH;
                while lanes != 0 {
                    let Some(slot) = nodes.get_mut(len) else { return false };
                    let lane = lanes.trailing_zeros() as usize;
                    *slot = blocks[lane / WIDTH % 2].keys[lane % WIDTH];
                    (len, lanes) = (len + 1, lanes & (lanes - 1));
                }
            }
            if len == end {
                return true;
            }
            start = end;
        }
        for &leaf in &nodes[start..len] {
            let walls = bvh.visit_leaf(leaf);
            let mut lanes = self.overlaps(simd, aabb, walls, true);
            while lanes != 0 {
                let wall = Wall::in_leaf(walls.get(lanes.trailing_zeros() as usize % WIDTH));
                let is_vast = Aabb::around(wall.ends).half_perimeter() > VAST * radius;
                if is_vast || found.try_push(wall).is_err() {
                    return false;
                }
                lanes &= lanes - 1;
            }
        }
        true
    }

    /// A bit for each entry that overlaps. A wall's diagonal may run either way in y.
    #[inline(always)]
    fn overlaps<S: Simd>(&self, simd: S, aabb: Aabb, block: &Block, is_leaf: bool) -> u32 {
        let [[left, y0], [right, y1]] = block.load_diagonals(simd);
        let (top, bottom) = if is_leaf { (y0.min(y1), y0.max(y1)) } else { (y0, y1) };
        let misses: mask32x8<S> = left.simd_gt(aabb.max[0])
            | top.simd_gt(aabb.max[1])
            | right.simd_lt(aabb.min[0])
            | bottom.simd_lt(aabb.min[1])
            | block.is_on_none_of(simd, self.layers);
        u32::from(!misses.to_bitmask() as u8)
    }
}
