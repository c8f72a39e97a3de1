use crate::math::aabb::Rect;
use crate::math::projection;
use crate::math::projection::Ends;
use crate::walls::WallId;

/// Entries in a block.
pub(crate) const WIDTH: usize = 8;

/// Eight entries, laid out by column in three cache lines. Unused lanes are on no layer.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Block {
    pub(crate) ends: [[[f32; WIDTH]; 2]; 2],
    pub(crate) layers: [u32; WIDTH],
    pub(crate) items: [u32; WIDTH],
}

impl Block {
    pub(crate) const EMPTY: Self =
        Self { ends: [[[0.0; WIDTH]; 2]; 2], layers: [0; WIDTH], items: [0; WIDTH] };

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Entry {
        let [[x0, y0], [x1, y1]] = &self.ends;
        Entry {
            ends: [[x0[lane], y0[lane]], [x1[lane], y1[lane]]],
            item: self.items[lane],
            layers: self.layers[lane],
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, entry: Entry) {
        let [[x0, y0], [x1, y1]] = &mut self.ends;
        [[x0[lane], y0[lane]], [x1[lane], y1[lane]]] = entry.ends;
        (self.items[lane], self.layers[lane]) = (entry.item, entry.layers);
    }
}

/// One lane of a block: a wall in a leaf, or a child in a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// A wall's ends in fixed order, or the low and high corners of a child's box.
    pub(crate) ends: Ends,
    /// A wall's id, above a bit that says its ends were swapped; or a child's node.
    pub(crate) item: u32,
    /// A wall's layers, or all those below a child.
    pub(crate) layers: u32,
}

impl Entry {
    #[inline]
    pub(crate) fn wall(id: WallId, ends: Ends, layers: u32) -> Self {
        let (ends, swapped) = projection::in_fixed_order(ends);
        Self { ends, item: (id.index() as u32) << 1 | u32::from(swapped), layers }
    }

    #[inline]
    pub(crate) fn id(&self) -> WallId {
        WallId::new((self.item >> 1) as usize)
    }

    #[inline]
    pub(crate) fn is_swapped(&self) -> bool {
        self.item & 1 == 1
    }

    /// A wall's ends in the caller's order.
    #[inline]
    pub(crate) fn given_ends(&self) -> Ends {
        let [first, last] = self.ends;
        if self.is_swapped() { [last, first] } else { [first, last] }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.ends)
    }

    /// Twice the middle, which serves as well for sorting.
    #[inline]
    pub(crate) fn middle(&self) -> [f32; 2] {
        let [a, b] = self.ends;
        [a[0] + b[0], a[1] + b[1]]
    }

    /// The middle along `axis`, as an integer that sorts the same way.
    #[inline]
    pub(crate) fn sort_key(&self, axis: usize) -> i32 {
        let bits = self.middle()[axis].to_bits() as i32;
        bits ^ ((bits >> 31) & i32::MAX)
    }
}
