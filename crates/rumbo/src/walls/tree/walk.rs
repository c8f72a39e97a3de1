//! The one traversal: depth first, and the most promising child first.

use fearless_simd::{f32x8, f64x8, i32x8, prelude::*, u32x8};

use super::Tree;
use super::block::{Block, WIDTH};
use super::pool::BRANCH_WIDTH;

/// The rank of something that is not worth a look.
pub(super) const NEVER: i32 = i32::MAX;
/// A child's lane travels in the low bits of its rank, so that one minimum finds both.
pub(super) const LANE_BITS: i32 = BRANCH_WIDTH as i32 - 1;

/// The two ends of eight walls, or the low and high corners of eight boxes.
pub(in crate::walls) type Corners<S> = [[f32x8<S>; 2]; 2];

/// What a walk is looking for.
///
/// Ranks are the bits of floats that are not negative, which order the same and compare faster.
pub(super) trait Search<S: Simd> {
    /// For each box, at most the rank of anything in it.
    fn rank_boxes(&self, simd: S, boxes: &Block) -> i32x8<S>;
    /// In every lane, the worst rank that is still of interest. Below `NEVER` by over `LANE_BITS`.
    fn cutoff(&self) -> i32x8<S>;
    fn visit(&mut self, simd: S, leaf: u32, walls: &Block);
}

impl Tree {
    #[inline(always)]
    pub(super) fn walk<S: Simd>(&self, simd: S, search: &mut impl Search<S>) {
        match self.height {
            0 => self.visit_leaf(simd, search, self.root),
            height => self.visit_branch(simd, search, self.root, height),
        }
    }

    #[inline(always)]
    fn visit_leaf<S: Simd>(&self, simd: S, search: &mut impl Search<S>, leaf: u32) {
        #[cfg(test)]
        super::tests::count_visit();
        search.visit(simd, leaf, &self.leaves.blocks[leaf as usize]);
    }

    #[inline(always)]
    fn visit_branch<S: Simd>(
        &self,
        simd: S,
        search: &mut impl Search<S>,
        branch: u32,
        height: usize,
    ) {
        let mut children = Children::of(self, simd, search, branch);
        if height == 1 {
            while let Some(leaf) = children.next(search.cutoff()) {
                self.visit_leaf(simd, search, leaf);
            }
        } else {
            while let Some(child) = children.next(search.cutoff()) {
                self.recurse(simd, search, child, height - 1);
            }
        }
    }

    fn recurse<S: Simd>(&self, simd: S, search: &mut impl Search<S>, branch: u32, height: usize) {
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
    fn of(tree: &'a Tree, simd: S, search: &impl Search<S>, branch: u32) -> Self {
        #[cfg(test)]
        super::tests::count_visit();
        let blocks: &[Block; 2] = &tree.branches.blocks.as_chunks().0[branch as usize];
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
pub(super) fn lane_numbers<S: Simd>(simd: S) -> i32x8<S> {
    i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}

/// The least lane, in every lane.
#[inline(always)]
pub(super) fn least<S: Simd>(lanes: i32x8<S>) -> i32x8<S> {
    let lanes = lanes.min(lanes.slide_within_blocks::<2>(lanes));
    let lanes = lanes.min(lanes.slide_within_blocks::<1>(lanes));
    let (low, high) = lanes.split();
    lanes.min(high.combine(low))
}

#[inline(always)]
pub(super) fn hide<S: Simd>(hidden: fearless_simd::mask32x8<S>, ranks: i32x8<S>) -> i32x8<S> {
    hidden.select(i32x8::splat(ranks.simd, NEVER), ranks)
}

impl Block {
    /// Both ends of every entry.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Corners<S> {
        let [[x0, y0], [x1, y1]] = self.ends;
        [[x0.simd_into(simd), y0.simd_into(simd)], [x1.simd_into(simd), y1.simd_into(simd)]]
    }

    /// `values` as ranks, with `NEVER` for the entries that are on none of `layers`.
    #[inline(always)]
    pub(super) fn ranks<S: Simd>(&self, values: f32x8<S>, layers: u32) -> i32x8<S> {
        hide((u32x8::load_array(values.simd, self.layers) & layers).simd_eq(0), values.bitcast())
    }
}

#[inline(always)]
pub(super) fn widen<S: Simd>([x, y]: [f32x8<S>; 2]) -> [f64x8<S>; 2] {
    let (x, y) = (x.widen(), y.widen());
    [x.0.combine(x.1), y.0.combine(y.1)]
}

#[inline(always)]
pub(super) fn narrow<S: Simd>(values: f64x8<S>) -> f32x8<S> {
    let (low, high) = values.split();
    low.narrow(high)
}
