//! The one traversal: depth first, and the most promising child first.

use fearless_simd::{f32x8, i32x4, i32x8, mask32x8, prelude::*, u32x8};

use crate::bvh::Tree;
use crate::bvh::arena::BRANCH_WIDTH;
use crate::bvh::block::{Block, WIDTH};

/// The rank of something that is not worth a look.
pub(crate) const NEVER: i32 = i32::MAX;
/// A child's lane travels in the low bits of its rank, so that one minimum finds both.
pub(crate) const LANE_BITS: i32 = BRANCH_WIDTH as i32 - 1;

/// The two ends of eight walls, or the low and high corners of eight boxes.
pub(crate) type Corners<S> = [[f32x8<S>; 2]; 2];

/// What a walk is looking for.
///
/// Ranks are the bits of floats that are not negative, which order the same and compare faster.
pub(crate) trait Search<'a, S: Simd> {
    /// For each box, at most the rank of anything in it.
    fn rank_boxes(&self, simd: S, boxes: &Block) -> i32x8<S>;
    /// In every lane, the worst rank that is still of interest. Below `NEVER` by over `LANE_BITS`.
    fn cutoff(&self) -> i32x8<S>;
    fn visit(&mut self, simd: S, walls: &'a Block);
}

impl Tree {
    #[inline(always)]
    pub(crate) fn walk<'a, S: Simd>(&'a self, simd: S, search: &mut impl Search<'a, S>) {
        match self.height {
            0 => search.visit(simd, self.leaf(self.root)),
            height => self.visit_branch(simd, search, self.root, height),
        }
    }

    #[inline(always)]
    fn visit_branch<'a, S: Simd>(
        &'a self,
        simd: S,
        search: &mut impl Search<'a, S>,
        branch: u32,
        height: usize,
    ) {
        let mut children = Children::of(self.branch(branch), simd, search);
        if height == 1 {
            while let Some(leaf) = children.next(search.cutoff()) {
                search.visit(simd, self.leaf(leaf));
            }
        } else {
            while let Some(child) = children.next(search.cutoff()) {
                self.recurse(simd, search, child, height - 1);
            }
        }
    }

    fn recurse<'a, S: Simd>(
        &'a self,
        simd: S,
        search: &mut impl Search<'a, S>,
        branch: u32,
        height: usize,
    ) {
        simd.vectorize(
            #[inline(always)]
            move || self.visit_branch(simd, search, branch, height),
        );
    }
}

/// The children of a branch that have not been tried yet.
struct Children<'a, S: Simd> {
    blocks: &'a [Block; 2],
    ranks: [i32x8<S>; 2],
}

impl<'a, S: Simd> Children<'a, S> {
    #[inline(always)]
    fn of(blocks: &'a [Block; 2], simd: S, search: &impl Search<'a, S>) -> Self {
        let lanes = lane_numbers(simd);
        let low = (search.rank_boxes(simd, &blocks[0]) & !LANE_BITS) | lanes;
        let high = (search.rank_boxes(simd, &blocks[1]) & !LANE_BITS) | (lanes + WIDTH as i32);
        Self { blocks, ranks: [low, high] }
    }

    #[inline(always)]
    fn next(&mut self, cutoff: i32x8<S>) -> Option<u32> {
        let [low, high] = self.ranks;
        let both = low.min(high);
        if both.simd_gt(cutoff).all_true() {
            return None;
        }
        let best = least(both);
        self.ranks = [hide(low.simd_eq(best), low), hide(high.simd_eq(best), high)];
        let lane = (best[0] & LANE_BITS) as usize;
        Some(self.blocks[lane / WIDTH].items[lane % WIDTH])
    }
}

#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> i32x8<S> {
    i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}

/// The least lane, in every lane.
#[inline(always)]
pub(crate) fn least<S: Simd>(lanes: i32x8<S>) -> i32x8<S> {
    let (low, high) = lanes.split();
    let least = least_of_four(low.min(high));
    least.combine(least)
}

#[inline(always)]
pub(crate) fn least_of_four<S: Simd>(lanes: i32x4<S>) -> i32x4<S> {
    let lanes = lanes.min(lanes.slide::<2>(lanes));
    lanes.min(lanes.slide::<1>(lanes))
}

/// `NEVER` where `hidden`. Elsewhere it clears the sign, which turns -0 into 0.
#[inline(always)]
pub(crate) fn hide<S: Simd>(hidden: mask32x8<S>, ranks: i32x8<S>) -> i32x8<S> {
    (ranks | hidden.to_vector()) & NEVER
}

impl Block {
    /// Both ends of every entry.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Corners<S> {
        let [[x0, y0], [x1, y1]] = self.ends;
        [[x0.simd_into(simd), y0.simd_into(simd)], [x1.simd_into(simd), y1.simd_into(simd)]]
    }

    #[inline(always)]
    pub(crate) fn is_on_none_of<S: Simd>(&self, simd: S, layers: u32) -> mask32x8<S> {
        (u32x8::load_array(simd, self.layers) & layers).simd_eq(0)
    }
}
