//! A second bound for nodes that hold long slanted diagonals, whose boxes are mostly empty.
//!
//! A node gets a [`Strip`] only if one of its entries fills much of its box, and all lie close to
//! that one's line. Most trees have none, and then pay nothing. A strip holds the items' diagonals
//! and not their boxes, so only a search for segments may use it.

use alloc::boxed::Box;

use super::arena::Slot;
use super::block::{Entry, WIDTH};
use super::tree::Bvh;
use crate::math::isa::Isa;
use crate::math::simd::{dispatch, f32x8, prelude::*};
use crate::math::vector::{dot, widen};
use crate::math::{Aabb, Strip};

/// The entry that a strip follows covers more than this share of its node's box.
const LEAST_AREA: f32 = 1.0 / 3.0;
/// A strip is at most this share of the shorter side of its node's box.
const MOST_WIDTH: f32 = 1.0 / 3.0;

/// The strips of the eight children in a block.
pub(super) type StripBlock = Strip<[f32; WIDTH]>;

impl StripBlock {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Strip<f32x8<S>> {
        let Self { normal: [x, y], low, high } = *self;
        let normal = [x.simd_into(simd), y.simd_into(simd)];
        Strip { normal, low: low.simd_into(simd), high: high.simd_into(simd) }
    }
}

impl Bvh {
    #[inline(always)]
    pub(super) fn strips_of(&self, branch: u32) -> Option<&[StripBlock; 2]> {
        self.strips.get(branch as usize)?.as_deref()
    }

    pub(super) fn strip_at(&self, slot: Slot) -> Strip {
        self.strips_of(slot.node()).map_or(Strip::default(), |blocks| {
            let (Strip { normal: [x, y], low, high }, lane) =
                (&blocks[slot.lane() / WIDTH], slot.lane() % WIDTH);
            Strip { normal: [x[lane], y[lane]], low: low[lane], high: high[lane] }
        })
    }

    /// Writes in a lane of a branch the strip of the child that is there.
    #[inline]
    pub(super) fn put_strip(&mut self, slot: Slot, child: Entry, child_height: usize) {
        let has_strip = self.arena(child_height).link(child.key).has_strip;
        if has_strip || self.strips_of(slot.node()).is_some() {
            self.write_strip(slot, self.fit_strip(child, child_height).unwrap_or_default());
        }
    }

    fn write_strip(&mut self, slot: Slot, strip: Strip) {
        let (branch, lane) = (slot.node() as usize, slot.lane() % WIDTH);
        self.strips.resize_with(self.strips.len().max(branch + 1), || None);
        let block = &mut self.strips[branch].get_or_insert_with(Box::default)[slot.lane() / WIDTH];
        let Strip { normal: [x, y], low, high } = block;
        ([x[lane], y[lane]], low[lane], high[lane]) = (strip.normal, strip.low, strip.high);
    }

    /// The strip round the node of this entry, if it is worth having.
    #[inline]
    pub(super) fn fit_strip(&self, node: Entry, height: usize) -> Option<Strip> {
        let large = area(node.aabb()) * LEAST_AREA;
        let may_have_one = match height {
            0 => dispatch!(const { Isa::baseline() }, simd => {
                let [[x0, y0], [x1, y1]] = self.leaf(node.key).load_diagonals(simd);
                ((x1 - x0) * (y1 - y0)).abs().simd_gt(large).any_true()
            }),
            _ => self.strips_of(node.key).is_some(),
        };
        if may_have_one { self.strip_along_large_entry(node, height, large) } else { None }
    }

    fn strip_along_large_entry(&self, node: Entry, height: usize, large: f32) -> Option<Strip> {
        let (aabb, is_large) = (node.aabb(), |diagonal| area(Aabb::around(diagonal)) > large);
        let strip = if height == 0 {
            let diagonals = || self.leaves.entries(node.key).map(|item| item.diagonal);
            let normal = Strip::normal_of(diagonals().find(|&diagonal| is_large(diagonal))?);
            let heights = diagonals().flatten().map(|end| dot(widen(end), widen(normal)));
            Strip::around(normal, heights, aabb)
        } else {
            let strips = (0..).map(|lane| self.strip_at(Slot::new(node.key, lane)));
            let children = || self.branches.entries(node.key).zip(strips.clone());
            let leads = |(child, strip): &(Entry, Strip)| {
                *strip != Strip::default() && is_large(child.diagonal)
            };
            let normal = children().find(leads)?.1.normal;
            let heights = children().flat_map(|(child, strip)| strip.heights(child.aabb(), normal));
            Strip::around(normal, heights, aabb)
        };
        let [width, depth] = aabb.size();
        (strip.high - strip.low < width.min(depth) * MOST_WIDTH).then_some(strip)
    }
}

fn area(aabb: Aabb) -> f32 {
    let [width, height] = aabb.size();
    width * height
}
