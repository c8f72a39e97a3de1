use alloc::boxed::Box;
use alloc::vec::Vec;

use super::arena::{Arena, Slot};
use super::block::{Block, Entry, NEIGHBOURS, WIDTH};
use super::paged::Paged;
use super::strips::StripBlock;
use super::visits;
use crate::math::Aabb;
use crate::math::cache::Prefetch;

/// So many tiers from the top have so few nodes that a frame's first queries bring them all in.
pub(super) const CACHED_HEIGHTS: usize = 3;

/// Boxes round items, which are numbered from zero. Some numbers may be vacant.
#[derive(Clone)]
pub(crate) struct Bvh {
    /// Each leaf keeps its items in order of number, so the first lane wins a tie.
    pub(super) leaves: Arena,
    pub(super) branches: Arena,
    /// By branch, for those whose children have any.
    pub(super) strips: Vec<Option<Box<[StripBlock; 2]>>>,
    /// Where each item is, by number.
    pub(super) slots: Paged<Slot>,
    pub(super) root: u32,
    pub(super) height: usize,
}

impl Bvh {
    /// Every item's number is below this.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, item: usize) -> Entry {
        let slot = self.slots[item];
        self.leaf(slot.node()).get(slot.lane() % WIDTH)
    }

    /// Every item, in order of number.
    pub(crate) fn items(&self) -> impl Iterator<Item = Entry> + Clone {
        (0..self.len()).filter(|&item| self.leaf_of(item).is_some()).map(|item| self.get(item))
    }

    /// Round all the items, and perhaps a little more.
    pub(crate) fn aabb(&self) -> Aabb {
        self.arena(self.height).summary(self.root).aabb()
    }

    /// A leaf if the height is zero, and otherwise a branch.
    #[inline]
    pub(crate) fn root(&self) -> u32 {
        self.root
    }

    #[inline]
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// `None` if there is no such item.
    #[inline]
    pub(crate) fn leaf_of(&self, item: usize) -> Option<u32> {
        self.slots.get(item).filter(|&&slot| slot != Slot::VACANT).map(|slot| slot.node())
    }

    /// The leaves are the numbers below this, and after edits some of them are unused.
    pub(crate) fn leaf_count(&self) -> u32 {
        self.leaves.blocks.len() as u32
    }

    pub(crate) fn items_in(&self, leaf: u32) -> impl Iterator<Item = Entry> {
        self.leaves.entries(leaf)
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, leaf: u32) -> &Block {
        &self.leaves.blocks[leaf as usize]
    }

    #[inline(always)]
    pub(crate) fn branch(&self, branch: u32) -> &[Block; 2] {
        self.branches.blocks.pair(branch as usize)
    }

    /// [`leaf`](Self::leaf), counted as a query's work.
    #[inline(always)]
    pub(crate) fn visit_leaf(&self, leaf: u32) -> &Block {
        visits::count();
        self.leaf(leaf)
    }

    /// Fetches a leaf's neighbours along with it, unless the leaves stay in the cache.
    #[inline(always)]
    pub(super) fn prefetch_around(&self, leaf: u32) {
        if self.height >= CACHED_HEIGHTS
            && let Some(run) = self.leaves.blocks.run_around::<NEIGHBOURS>(leaf as usize)
        {
            run.prefetch();
        }
    }

    /// [`branch`](Self::branch), counted as a query's work.
    #[inline(always)]
    pub(crate) fn visit_branch(&self, branch: u32) -> &[Block; 2] {
        visits::count();
        self.branch(branch)
    }

    #[inline]
    pub(super) fn arena(&self, height: usize) -> &Arena {
        if height == 0 { &self.leaves } else { &self.branches }
    }

    #[inline]
    pub(super) fn arena_mut(&mut self, height: usize) -> &mut Arena {
        if height == 0 { &mut self.leaves } else { &mut self.branches }
    }

    /// Writes an entry of a node at `height`, and tells its item or child where that is.
    #[inline]
    pub(super) fn put(&mut self, slot: Slot, entry: Entry, height: usize) {
        self.arena_mut(height).set(slot, entry);
        if height == 0 {
            self.slots[entry.item()] = slot;
        } else {
            self.arena_mut(height - 1).link_mut(entry.key).parent = slot;
            self.put_strip(slot, entry, height - 1);
        }
    }

    /// Replaces all the entries of a node, and gives the entry for its parent.
    pub(super) fn fill(&mut self, node: u32, entries: &mut [Entry], height: usize) -> Entry {
        entries.sort_unstable_by_key(|entry| entry.key);
        self.arena_mut(height).resize(node, entries.len());
        for (lane, &entry) in entries.iter().enumerate() {
            self.put(Slot::new(node, lane), entry, height);
        }
        self.refatten(node, height)
    }

    /// Centres a node's fat AABB on its present entries, and gives the entry for its parent.
    pub(super) fn refatten(&mut self, node: u32, height: usize) -> Entry {
        let summary = self.summarise(node, height);
        let aabb = summary.aabb();
        self.arena_mut(height).link_mut(node).fat_aabb = aabb.grown(aabb.half_perimeter() / 8.0);
        summary
    }

    /// Notes whether a node deserves a strip, and gives the entry for its parent.
    #[inline]
    pub(super) fn summarise(&mut self, node: u32, height: usize) -> Entry {
        let summary = self.arena(height).summary(node);
        self.arena_mut(height).link_mut(node).has_strip = self.fit_strip(summary, height).is_some();
        summary
    }
}
