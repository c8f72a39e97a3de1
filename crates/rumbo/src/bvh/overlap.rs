//! Finds the items whose boxes touch a box, in no order.

use super::block::{Block, Entry, WIDTH};
use super::tree::Bvh;
use crate::math::Aabb;
use crate::math::isa::Isa;
use crate::math::simd::{dispatch, prelude::*};

impl Bvh {
    /// Reports those on `layers`.
    #[inline]
    pub(crate) fn overlapping(&self, aabb: Aabb, layers: u32, mut report: impl FnMut(Entry)) {
        self.overlapping_below(self.root, self.height, aabb, layers, &mut report);
    }

    fn overlapping_below(
        &self,
        node: u32,
        height: usize,
        aabb: Aabb,
        layers: u32,
        report: &mut impl FnMut(Entry),
    ) {
        if height == 0 {
            return touching(self.visit_leaf(node), aabb, layers).for_each(report);
        }
        for block in self.visit_branch(node) {
            for child in touching(block, aabb, layers) {
                self.overlapping_below(child.key, height - 1, aabb, layers, report);
            }
        }
    }
}

#[inline(always)]
fn touching(block: &Block, aabb: Aabb, layers: u32) -> impl Iterator<Item = Entry> {
    let mut lanes = dispatch!(const { Isa::baseline() }, simd => {
        let [first, last] = block.load_diagonals(simd);
        let mut is_apart = block.is_on_none_of(simd, layers);
        for axis in 0..2 {
            is_apart |= first[axis].min(last[axis]).simd_gt(aabb.max[axis])
                | first[axis].max(last[axis]).simd_lt(aabb.min[axis]);
        }
        !is_apart.to_bitmask() as u8
    });
    core::iter::from_fn(move || {
        let lane = lanes.trailing_zeros() as usize;
        lanes &= lanes.wrapping_sub(1);
        (lane < WIDTH).then(|| block.get(lane))
    })
}
