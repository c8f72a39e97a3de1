//! The index behind `Walls`: a tree of boxes with every leaf at the same depth.
//!
//! A node's height is its distance from the leaves, which are at zero.

mod beam;
mod block;
mod build;
mod cut;
mod edit;
mod fan;
mod near;
mod pool;
mod rect;
mod sift;
#[cfg(test)]
mod tests;
mod walk;

use alloc::vec::Vec;

use fearless_simd::Level;

pub(super) use beam::Beam;
pub(super) use block::Entry;
pub(super) use fan::Fan;
pub(super) use near::Found;
pub(super) use pool::push_sparingly;
pub(super) use sift::STOP;

use super::WallId;
use crate::projection::Ends;
use block::WIDTH;
use pool::{Pool, Slot};

#[derive(Clone)]
pub(super) struct Tree {
    /// Each leaf keeps its walls in order of id, so the first lane wins a tie.
    leaves: Pool,
    branches: Pool,
    /// Where each wall is, by id.
    slots: Vec<Slot>,
    root: u32,
    height: usize,
    /// A squared distance below which boxes are too close to call. See `near`.
    noise_floor: f32,
    level: Level,
}

impl Tree {
    pub(super) fn ends(&self, wall: WallId) -> Ends {
        self.wall_at(self.slots[wall.index()]).given_ends()
    }

    #[inline(always)]
    fn wall_at(&self, slot: Slot) -> Entry {
        self.leaves.blocks[slot.node() as usize].get(slot.lane() % WIDTH)
    }

    fn pool(&self, height: usize) -> &Pool {
        if height == 0 { &self.leaves } else { &self.branches }
    }

    fn pool_mut(&mut self, height: usize) -> &mut Pool {
        if height == 0 { &mut self.leaves } else { &mut self.branches }
    }

    /// Writes an entry of a node at `height`, and tells its wall or child where that is.
    fn put(&mut self, slot: Slot, entry: Entry, height: usize) {
        self.pool_mut(height).set(slot, entry);
        match height {
            0 => self.slots[entry.id().index()] = slot,
            _ => self.pool_mut(height - 1).link_mut(entry.item).parent = slot,
        }
    }

    /// Replaces all the entries of a node, and gives its summary.
    fn fill(&mut self, node: u32, entries: &mut [Entry], height: usize) -> Entry {
        entries.sort_unstable_by_key(|entry| entry.item);
        self.pool_mut(height).resize(node, entries.len());
        for (lane, &entry) in entries.iter().enumerate() {
            self.put(Slot::new(node, lane), entry, height);
        }
        let summary = self.pool(height).summary(node);
        self.pool_mut(height).link_mut(node).home = summary.bounds().roomier();
        summary
    }
}
