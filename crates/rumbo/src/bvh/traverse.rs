//! Branch and bound: depth first, the most promising child first, and none past the cutoff.

use super::block::{Block, LANE_BITS, WIDTH};
use super::tree::Bvh;
use crate::math::Strip;
use crate::math::rank::{hide, lane_numbers, least};
use crate::math::simd::{f32x8, i32x8, prelude::*};

/// A query, as the traversal sees it. What a [rank](crate::math::rank) measures is up to the query.
pub(crate) trait Search<'a, S: Simd> {
    /// For each box, at most the rank of anything in it.
    fn rank_children(&self, simd: S, boxes: &Block) -> i32x8<S>;
    /// The same for [strips](super::strips), where children have them.
    fn rank_strips(&self, strips: &Strip<f32x8<S>>) -> i32x8<S>;
    /// In every lane, the worst rank that is still of interest. A child's rank may be up to
    /// `LANE_BITS` too high when it is compared, so leave that margin, and stay as far below `NEVER`.
    fn cutoff(&self) -> i32x8<S>;
    fn visit(&mut self, simd: S, leaf: &'a Block);
}

impl Bvh {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn traverse<'a, S: Simd>(&'a self, simd: S, search: &mut impl Search<'a, S>) {
        match self.height {
            0 => search.visit(simd, self.visit_leaf(self.root)),
            height => self.descend(simd, search, self.root, height),
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn descend<'a, S: Simd>(
        &'a self,
        simd: S,
        search: &mut impl Search<'a, S>,
        branch: u32,
        height: usize,
    ) {
        let blocks = self.visit_branch(branch);
        let mut ranks =
            [search.rank_children(simd, &blocks[0]), search.rank_children(simd, &blocks[1])];
        if let Some([low, high]) = self.strips_of(branch) {
            ranks[0] = ranks[0].max(search.rank_strips(&low.load(simd)));
            ranks[1] = ranks[1].max(search.rank_strips(&high.load(simd)));
        }
        let mut children = Children::ranked(blocks, ranks);
        if height == 1 {
            while let Some((leaf, _)) = children.next(search.cutoff()) {
                self.prefetch_around(leaf);
                search.visit(simd, self.visit_leaf(leaf));
            }
        } else {
            while let Some((child, _)) = children.next(search.cutoff()) {
                self.recurse(simd, search, child, height - 1);
            }
        }
    }

    /// Recursion cannot be inlined, so it has to take up the instruction set again.
    fn recurse<'a, S: Simd>(
        &'a self,
        simd: S,
        search: &mut impl Search<'a, S>,
        branch: u32,
        height: usize,
    ) {
        simd.vectorize(
            #[cfg_attr(not(unoptimised), inline(always))]
            move || self.descend(simd, search, branch, height),
        );
    }
}

/// The children of a branch that have not been tried yet.
pub(super) struct Children<'a, S: Simd> {
    blocks: &'a [Block; 2],
    ranks: [i32x8<S>; 2],
}

impl<'a, S: Simd> Children<'a, S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn ranked(blocks: &'a [Block; 2], [low, high]: [i32x8<S>; 2]) -> Self {
        let lanes = lane_numbers(low.simd);
        let (low, high) =
            ((low & !LANE_BITS) | lanes, (high & !LANE_BITS) | (lanes + WIDTH as i32));
        Self { blocks, ranks: [low, high] }
    }

    /// The best one's node and rank.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn next(&mut self, cutoff: i32x8<S>) -> Option<(u32, i32)> {
        let [low, high] = self.ranks;
        let both = low.min(high);
        if both.simd_gt(cutoff).all_true() {
            return None;
        }
        let best = least(both);
        self.ranks = [hide(low.simd_eq(best), low), hide(high.simd_eq(best), high)];
        let lane = (best[0] & LANE_BITS) as usize;
        Some((self.blocks[lane / WIDTH].keys[lane % WIDTH], best[0]))
    }
}
