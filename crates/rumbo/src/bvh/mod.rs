//! The index behind `Walls`: a tree of boxes with every leaf at the same depth.
//!
//! A node's height is its distance from the leaves, which are at zero.

pub(crate) mod arena;
pub(crate) mod block;
pub(crate) mod build;
pub(crate) mod edit;
pub(crate) mod split;
pub(crate) mod traverse;

use alloc::boxed::Box;
use alloc::vec::Vec;

use fearless_simd::Level;

pub(crate) use crate::bvh::arena::push_sparingly;
pub(crate) use crate::bvh::block::Entry;
pub(crate) use crate::sight::frustum::Fan;
pub(crate) use crate::walls::broad_phase::STOP;
pub(crate) use crate::walls::cast::slabs::Beam;
pub(crate) use crate::walls::nearest::closest::Found;
pub(crate) use crate::walls::nearest::packet::GROUP;
pub(crate) use crate::walls::nearest::search::Filter;

use crate::bvh::arena::{Pool, Slot};
use crate::bvh::block::{Block, WIDTH};
use crate::math::projection::Ends;
use crate::walls::WallId;
use crate::walls::baked::grid::Baked;

#[derive(Clone)]
pub(crate) struct Tree {
    /// Each leaf keeps its walls in order of id, so the first lane wins a tie.
    pub(crate) leaves: Pool,
    pub(crate) branches: Pool,
    /// Where each wall is, by id.
    pub(crate) slots: Vec<Slot>,
    pub(crate) root: u32,
    pub(crate) height: usize,
    /// A squared distance below which boxes are too close to call. See `near`.
    pub(crate) noise_floor: f32,
    pub(crate) level: Level,
    pub(crate) baked: Option<Box<Baked>>,
}

impl Tree {
    pub(crate) fn ends(&self, wall: WallId) -> Ends {
        self.wall_at(self.slots[wall.index()]).given_ends()
    }

    /// What a search that found a copy of this wall would have found of it.
    pub(crate) fn found_instead(&self, wall: WallId, found: Found) -> Found {
        Found { wall: Entry { layers: 0, ..self.wall_at(self.slots[wall.index()]) }, ..found }
    }

    #[inline(always)]
    pub(crate) fn wall_at(&self, slot: Slot) -> Entry {
        self.leaves.blocks[slot.node() as usize].get(slot.lane() % WIDTH)
    }

    /// A leaf's walls, for a search to visit.
    #[inline(always)]
    pub(crate) fn leaf(&self, leaf: u32) -> &Block {
        #[cfg(test)]
        crate::walls::cost_tests::count_visit();
        &self.leaves.blocks[leaf as usize]
    }

    /// A branch's boxes, for a search to visit.
    #[inline(always)]
    pub(crate) fn branch(&self, branch: u32) -> &[Block; 2] {
        #[cfg(test)]
        crate::walls::cost_tests::count_visit();
        &self.branches.blocks.as_chunks().0[branch as usize]
    }

    pub(crate) fn pool(&self, height: usize) -> &Pool {
        if height == 0 { &self.leaves } else { &self.branches }
    }

    pub(crate) fn pool_mut(&mut self, height: usize) -> &mut Pool {
        if height == 0 { &mut self.leaves } else { &mut self.branches }
    }

    /// Writes an entry of a node at `height`, and tells its wall or child where that is.
    pub(crate) fn put(&mut self, slot: Slot, entry: Entry, height: usize) {
        self.pool_mut(height).set(slot, entry);
        match height {
            0 => self.slots[entry.id().index()] = slot,
            _ => self.pool_mut(height - 1).link_mut(entry.item).parent = slot,
        }
    }

    /// Replaces all the entries of a node, and gives its summary.
    pub(crate) fn fill(&mut self, node: u32, entries: &mut [Entry], height: usize) -> Entry {
        entries.sort_unstable_by_key(|entry| entry.item);
        self.pool_mut(height).resize(node, entries.len());
        for (lane, &entry) in entries.iter().enumerate() {
            self.put(Slot::new(node, lane), entry, height);
        }
        self.settle(node, height)
    }

    /// Makes a node's present place its home, and gives its summary.
    pub(crate) fn settle(&mut self, node: u32, height: usize) -> Entry {
        let summary = self.pool(height).summary(node);
        self.pool_mut(height).link_mut(node).home = summary.bounds().roomier();
        summary
    }
}
