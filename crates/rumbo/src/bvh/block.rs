//! The layout of a node: eight boxes as a structure of arrays, ready for SIMD.

use crate::math::cache::Prefetch;
use crate::math::simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};
use crate::math::{Aabb, rank};

/// Entries in a block.
pub(crate) const WIDTH: usize = 8;
/// An item costs more to test than a box, so a leaf is one block and a branch is two.
pub(super) const BRANCH_WIDTH: usize = 2 * WIDTH;
/// A child's lane travels in these low bits of its rank, so that one minimum finds both.
pub(crate) const LANE_BITS: i32 = BRANCH_WIDTH as i32 - 1;
/// Leaves are stored in order of place, so this many are fetched together.
pub(crate) const NEIGHBOURS: usize = 4;

/// One box in a node: round an item in a leaf, or round a child in a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// Opposite corners. A child's are its minimum and maximum. An item's stay as they were given,
    /// so a leaf can store a segment at no extra cost.
    pub(crate) diagonal: [[f32; 2]; 2],
    /// A child's node; or an item's number, above one bit that the BVH only carries.
    pub(crate) key: u32,
    /// An item's layer bits, or the union of all those below a child.
    pub(crate) layers: u32,
}

impl Entry {
    /// In a leaf, the item's number.
    #[inline]
    pub(crate) fn item(&self) -> usize {
        (self.key >> 1) as usize
    }

    #[inline]
    pub(crate) fn aabb(&self) -> Aabb {
        Aabb::around(self.diagonal)
    }
}

/// Eight entries, by column, in three cache lines. Unused lanes are on no layer.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Block {
    pub(crate) diagonals: [[[f32; WIDTH]; 2]; 2],
    pub(crate) layers: [u32; WIDTH],
    pub(crate) keys: [u32; WIDTH],
}

impl Block {
    pub(crate) const EMPTY: Self =
        Self { diagonals: [[[0.0; WIDTH]; 2]; 2], layers: [0; WIDTH], keys: [0; WIDTH] };

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Entry {
        let [[x0, y0], [x1, y1]] = &self.diagonals;
        Entry {
            diagonal: [[x0[lane], y0[lane]], [x1[lane], y1[lane]]],
            key: self.keys[lane],
            layers: self.layers[lane],
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, entry: Entry) {
        let [[x0, y0], [x1, y1]] = &mut self.diagonals;
        [[x0[lane], y0[lane]], [x1[lane], y1[lane]]] = entry.diagonal;
        (self.keys[lane], self.layers[lane]) = (entry.key, entry.layers);
    }

    #[inline(always)]
    pub(crate) fn load_diagonals<S: Simd>(&self, simd: S) -> [[f32x8<S>; 2]; 2] {
        let [[x0, y0], [x1, y1]] = self.diagonals;
        [[x0.simd_into(simd), y0.simd_into(simd)], [x1.simd_into(simd), y1.simd_into(simd)]]
    }

    /// The boxes of a block whose diagonals run from minimum to maximum, as a branch's do.
    #[inline(always)]
    pub(crate) fn load_aabbs<S: Simd>(&self, simd: S) -> Aabb<f32x8<S>> {
        let [min, max] = self.load_diagonals(simd);
        Aabb { min, max }
    }

    #[inline(always)]
    pub(crate) fn is_on_none_of<S: Simd>(&self, simd: S, layers: u32) -> mask32x8<S> {
        (u32x8::load_array(simd, self.layers) & layers).simd_eq(0)
    }

    /// The squared distances from `point` to those boxes that are on `layers`, as ranks.
    #[inline(always)]
    pub(crate) fn rank_aabbs<S: Simd>(&self, simd: S, point: [f32; 2], layers: u32) -> i32x8<S> {
        let squares = self.load_aabbs(simd).distance_squared(point);
        rank::hide(self.is_on_none_of(simd, layers), squares.bitcast())
    }
}

impl Prefetch for Block {
    #[inline(always)]
    fn sample(&self) -> u32 {
        self.diagonals.sample() ^ self.layers.sample()
    }
}
