//! Changes one item, touching only the nodes on its way to the root.

use arrayvec::ArrayVec;

use super::arena::{Link, Slot};
use super::block::{BRANCH_WIDTH, Entry};
use super::split;
use super::tree::Bvh;

/// A leaf with fewer items gives them away, which bounds the bytes per item.
const MIN_LEAF: usize = 3;
/// Insertions below a branch, times its height, before its treelet is rebuilt.
const REBUILD_AFTER: u16 = 32;

impl Bvh {
    /// Adds an item whose number is not in use.
    pub(crate) fn insert(&mut self, entry: Entry) {
        while self.slots.len() <= entry.item() {
            self.slots.push(Slot::VACANT);
        }
        self.place(entry);
    }

    pub(crate) fn set_layers(&mut self, item: usize, layers: u32) {
        let slot = self.slots[item];
        self.leaves.set(slot, Entry { layers, ..self.get(item) });
        self.refit(slot.node(), 0);
    }

    /// Gives the item of this number a new box, near or far.
    pub(crate) fn relocate(&mut self, entry: Entry) {
        let slot = self.slots[entry.item()];
        let leaf = slot.node();
        // An item that was huge would otherwise roam all over its leaf's box, and keep that huge.
        let is_alike = size_class(entry) == size_class(self.leaves.get(slot));
        if is_alike && self.leaves.link(leaf).fat_aabb.contains(entry.aabb()) {
            self.leaves.set(slot, entry);
            self.refit(leaf, 0);
            return;
        }
        self.remove(entry.item());
        self.place(entry);
    }

    pub(crate) fn remove(&mut self, item: usize) {
        let slot = core::mem::replace(&mut self.slots[item], Slot::VACANT);
        let leaf = slot.node();
        self.take_out(slot, 0);
        let left = self.leaves.len_of(leaf);
        if left < MIN_LEAF && self.height > 0 {
            let orphans = self.leaves.blocks[leaf as usize].clone();
            self.discard(leaf, 0);
            (0..left).for_each(|lane| self.place(orphans.get(lane)));
        } else {
            self.refit(leaf, 0);
        }
    }

    fn place(&mut self, entry: Entry) {
        self.append(self.best_leaf_for(entry), entry, 0);
        self.rebuild_where_due(self.slots[entry.item()].node());
    }

    /// Counts an insertion against each branch above a leaf, and rebuilds those that are due.
    fn rebuild_where_due(&mut self, mut node: u32) {
        for height in 1..=self.height {
            node = self.arena(height - 1).link(node).parent.node();
            let insertions = &mut self.branches.link_mut(node).insertions;
            *insertions = (*insertions + 1) % (REBUILD_AFTER * height as u16);
            if *insertions == 0 {
                self.rebuild_treelet(node, height);
                self.refit(node, height);
            }
        }
        self.collapse_root();
    }

    /// Adds an entry to a node, and splits the node if it is full.
    fn append(&mut self, node: u32, entry: Entry, height: usize) {
        let (arena, mut lane) = (self.arena(height), self.arena(height).len_of(node));
        if lane < arena.width() {
            self.arena_mut(height).resize(node, lane + 1);
            while let Some(before) =
                lane.checked_sub(1).map(|lane| self.arena(height).get(Slot::new(node, lane)))
                && before.key > entry.key
            {
                self.put(Slot::new(node, lane), before, height);
                lane -= 1;
            }
            self.put(Slot::new(node, lane), entry, height);
            self.refatten(node, height);
            return self.refit(node, height);
        }
        let entries: &mut ArrayVec<_, { BRANCH_WIDTH + 1 }> =
            &mut arena.entries(node).chain([entry]).collect();
        let middle = entries.len() / 2;
        split::at_count(entries, middle);
        let (low, high) = entries.split_at_mut(middle);
        let sibling = self.arena_mut(height).allocate();
        let mut halves = [self.fill(node, low, height), self.fill(sibling, high, height)];
        if height == self.height {
            self.root = self.branches.allocate();
            self.height += 1;
            self.fill(self.root, &mut halves, self.height);
        } else {
            let parent = self.arena(height).link(node).parent;
            self.put(parent, halves[0], height + 1);
            self.append(parent.node(), halves[1], height + 1);
        }
    }

    /// Removes an entry and keeps the others in order.
    fn take_out(&mut self, slot: Slot, height: usize) {
        let node = slot.node();
        let left = self.arena(height).len_of(node) - 1;
        for lane in slot.lane()..left {
            let next = self.arena(height).get(Slot::new(node, lane + 1));
            self.put(Slot::new(node, lane), next, height);
        }
        self.arena_mut(height).resize(node, left);
    }

    /// Frees a node below the root, and every branch that this empties.
    fn discard(&mut self, node: u32, height: usize) {
        let parent = self.arena(height).link(node).parent;
        self.arena_mut(height).release(node);
        self.take_out(parent, height + 1);
        if self.branches.len_of(parent.node()) == 0 {
            // That is not the root, which had two children or more.
            return self.discard(parent.node(), height + 1);
        }
        self.refit(parent.node(), height + 1);
        self.collapse_root();
    }

    fn collapse_root(&mut self) {
        while self.height > 0 && self.branches.len_of(self.root) == 1 {
            self.branches.release(self.root);
            self.root = self.branches.get(Slot::new(self.root, 0)).key;
            self.height -= 1;
        }
    }

    /// Carries a change in a node up to the first ancestor that it makes no difference to.
    fn refit(&mut self, mut node: u32, from_height: usize) {
        for height in from_height..self.height {
            let summary = self.summarise(node, height);
            let Link { parent, has_strip, .. } = *self.arena(height).link(node);
            if has_strip || self.strips_of(parent.node()).is_some() {
                self.put_strip(parent, summary, height);
            } else if self.branches.get(parent) == summary {
                return;
            }
            self.branches.set(parent, summary);
            node = parent.node();
        }
    }
}

/// Each class is 16 times the size of the last. Its limits are not round numbers, as sizes often are.
fn size_class(item: Entry) -> u32 {
    (item.aabb().half_perimeter() * 1.37).abs().to_bits() >> (f32::MANTISSA_DIGITS + 1)
}
