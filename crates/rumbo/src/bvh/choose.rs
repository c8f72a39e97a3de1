//! Chooses the leaf for a new item, by branch and bound.
//!
//! Going down one way only would often miss it, since branches overlap. The item would stretch a
//! farther leaf, the branches would overlap more, and the tree would get worse with every edit.

use super::block::{Block, Entry, LANE_BITS};
use super::traverse::Children;
use super::tree::Bvh;
use crate::math::Aabb;
use crate::math::isa::Isa;
use crate::math::rank::hide;
use crate::math::simd::{dispatch, i32x8, prelude::*};

/// By the surface area heuristic, a leaf's growth is paid by all its items, and its size by one.
const WEIGHT_OF_SIZE: f32 = 1.0 / 8.0;
/// Where everything overlaps, the search settles for the best in this many branches.
const MOST_BRANCHES: u32 = 24;

struct Choice {
    aabb: Aabb,
    leaf: u32,
    rank: i32,
    branches: u32,
}

impl Bvh {
    pub(super) fn best_leaf_for(&self, item: Entry) -> u32 {
        let mut choice = Choice {
            aabb: item.aabb(),
            leaf: self.root,
            rank: f32::INFINITY.to_bits() as i32,
            branches: 0,
        };
        if self.height > 0 {
            self.choose_below(self.root, self.height, &mut choice);
        }
        choice.leaf
    }

    fn choose_below(&self, branch: u32, height: usize, choice: &mut Choice) {
        choice.branches += 1;
        dispatch!(const { Isa::baseline() }, simd => {
            // Among branches, size only breaks ties.
            let weight = if height == 1 { WEIGHT_OF_SIZE } else { 1e-4 };
            let (blocks, is_used) = (self.branch(branch), self.branches.lanes_in_use(simd, branch));
            let costs = [0, 1].map(|half| hide(!is_used[half], cost(simd, &blocks[half], choice.aabb, weight)));
            let mut children = Children::ranked(blocks, costs);
            while let Some((child, rank)) = children.next(i32x8::splat(simd, choice.rank)) {
                if height == 1 {
                    return (choice.leaf, choice.rank) = (child, (rank & !LANE_BITS) - 1);
                }
                self.choose_below(child, height - 1, choice);
                if choice.branches >= MOST_BRANCHES {
                    return;
                }
            }
        });
    }
}

/// How much each box must grow to hold `item`, plus a share of how much larger than it that leaves it.
#[inline(always)]
fn cost<S: Simd>(simd: S, boxes: &Block, item: Aabb, weight: f32) -> i32x8<S> {
    let Aabb { min, max } = boxes.load_aabbs(simd);
    let beyond =
        [min[0] - item.min[0], min[1] - item.min[1], -max[0] + item.max[0], -max[1] + item.max[1]];
    let [a, b, c, d] = beyond.map(|beyond| beyond.max(beyond * -weight));
    (a + b + c + d).abs().min(f32::MAX).bitcast()
}
