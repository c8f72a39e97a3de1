use super::id::WallId;
use crate::bvh::Entry;
use crate::math::projection::{self, Ends};

/// A wall as queries see it. In the BVH it is the diagonal of its own box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    /// Sorted by x and then y, so that results do not depend on which way the wall runs.
    pub(crate) ends: Ends,
    /// Its id, above a bit that says that sorting swapped its ends.
    pub(super) key: u32,
}

impl Wall {
    #[inline]
    pub(super) fn new(id: WallId, ends: Ends) -> Self {
        let (ends, swapped) = projection::in_fixed_order(ends);
        Self { ends, key: (id.index() as u32) << 1 | u32::from(swapped) }
    }

    #[inline(always)]
    pub(super) fn in_leaf(entry: Entry) -> Self {
        Self { ends: entry.diagonal, key: entry.key }
    }

    #[inline]
    pub(super) fn entry(self, layers: u32) -> Entry {
        Entry { diagonal: self.ends, key: self.key, layers }
    }

    #[inline]
    pub(crate) fn id(&self) -> WallId {
        WallId::new((self.key >> 1) as usize)
    }

    #[inline]
    pub(super) fn is_swapped(&self) -> bool {
        self.key & 1 == 1
    }

    /// The ends in the caller's order.
    #[inline]
    pub(super) fn given_ends(&self) -> Ends {
        let [first, last] = self.ends;
        if self.is_swapped() { [last, first] } else { [first, last] }
    }
}
