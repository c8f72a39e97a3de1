//! Changes one wall, touching only the nodes along its way to the root.

use arrayvec::ArrayVec;

use crate::bvh::arena::{BRANCH_WIDTH, Slot, push_sparingly};
use crate::bvh::block::Entry;
use crate::bvh::{Tree, split as cut};
use crate::math::projection::Ends;
use crate::walls::WallId;
use crate::walls::nearest::search as near;

/// A leaf with fewer walls gives them away, which bounds the bytes per wall.
const MIN_LEAF: usize = 3;
/// Insertions below a branch, for each level of its height, before it is regrouped.
const WEAR_LIMIT: u32 = 32;

impl Tree {
    pub(crate) fn add(&mut self, ends: Ends, layers: u32) -> WallId {
        let id = WallId::new(self.slots.len());
        push_sparingly(&mut self.slots, Slot::default());
        let wall = Entry::wall(id, ends, layers);
        self.note_edit(wall);
        self.insert(wall);
        id
    }

    pub(crate) fn set_layers(&mut self, id: WallId, layers: u32) {
        let slot = self.slots[id.index()];
        let wall = Entry { layers, ..self.wall_at(slot) };
        self.note_edit(wall);
        self.leaves.set(slot, wall);
        self.refit(slot.node(), 0);
    }

    pub(crate) fn relocate(&mut self, id: WallId, ends: Ends) {
        let slot = self.slots[id.index()];
        let (leaf, wall) = (slot.node(), Entry::wall(id, ends, self.wall_at(slot).layers));
        self.note_edit(wall);
        if self.leaves.link(leaf).home.contains(wall.bounds()) {
            self.noise_floor = self.noise_floor.max(near::noise_floor(&wall));
            self.leaves.set(slot, wall);
            self.refit(leaf, 0);
            return;
        }
        self.take_out(slot, 0);
        let left = self.leaves.len_of(leaf);
        if left < MIN_LEAF && self.height > 0 {
            let orphans = self.leaves.blocks[leaf as usize].clone();
            self.discard(leaf, 0);
            (0..left).for_each(|lane| self.insert(orphans.get(lane)));
        } else {
            self.refit(leaf, 0);
        }
        self.insert(wall);
    }

    fn note_edit(&mut self, wall: Entry) {
        self.baked.take_if(|baked| !baked.note_edit(wall));
    }

    /// Puts a wall in the leaf that it stretches least.
    fn insert(&mut self, wall: Entry) {
        self.noise_floor = self.noise_floor.max(near::noise_floor(&wall));
        let mut node = self.root;
        for _ in 0..self.height {
            node = self.branches.best_child_for(node, wall.bounds());
        }
        self.append(node, wall, 0);
        self.wear_out(self.slots[wall.id().index()].node());
    }

    /// Counts an insertion against each branch above a leaf, and regroups those that are due.
    fn wear_out(&mut self, mut node: u32) {
        for height in 1..=self.height {
            node = self.pool(height - 1).link(node).parent.node();
            let wear = &mut self.branches.link_mut(node).wear;
            *wear = (*wear + 1) % (WEAR_LIMIT * height as u32);
            if *wear == 0 {
                self.regroup(node, height);
            }
        }
        self.drop_idle_roots();
    }

    /// Adds an entry to a node, and splits the node if it is full.
    fn append(&mut self, node: u32, entry: Entry, height: usize) {
        let (pool, mut lane) = (self.pool(height), self.pool(height).len_of(node));
        if lane < pool.width() {
            self.pool_mut(height).resize(node, lane + 1);
            while let Some(before) =
                lane.checked_sub(1).map(|lane| self.pool(height).get(Slot::new(node, lane)))
                && before.item > entry.item
            {
                self.put(Slot::new(node, lane), before, height);
                lane -= 1;
            }
            self.put(Slot::new(node, lane), entry, height);
            self.settle(node, height);
            return self.refit(node, height);
        }
        let entries: &mut ArrayVec<_, { BRANCH_WIDTH + 1 }> =
            &mut pool.entries(node).chain([entry]).collect();
        let middle = entries.len() / 2;
        cut::at_count(entries, middle);
        let (low, high) = entries.split_at_mut(middle);
        let sibling = self.pool_mut(height).allocate();
        let mut halves = [self.fill(node, low, height), self.fill(sibling, high, height)];
        if height == self.height {
            self.root = self.branches.allocate();
            self.height += 1;
            self.fill(self.root, &mut halves, self.height);
        } else {
            let parent = self.pool(height).link(node).parent;
            self.branches.set(parent, halves[0]);
            self.append(parent.node(), halves[1], height + 1);
        }
    }

    /// Removes an entry and keeps the others in order.
    fn take_out(&mut self, slot: Slot, height: usize) {
        let node = slot.node();
        let left = self.pool(height).len_of(node) - 1;
        for lane in slot.lane()..left {
            let next = self.pool(height).get(Slot::new(node, lane + 1));
            self.put(Slot::new(node, lane), next, height);
        }
        self.pool_mut(height).resize(node, left);
    }

    /// Frees a node below the root, and every branch that this leaves with no purpose.
    fn discard(&mut self, node: u32, height: usize) {
        let parent = self.pool(height).link(node).parent;
        self.pool_mut(height).release(node);
        self.take_out(parent, height + 1);
        if self.branches.len_of(parent.node()) == 0 {
            // That is not the root, which had two children or more.
            return self.discard(parent.node(), height + 1);
        }
        self.refit(parent.node(), height + 1);
        self.drop_idle_roots();
    }

    fn drop_idle_roots(&mut self) {
        while self.height > 0 && self.branches.len_of(self.root) == 1 {
            self.branches.release(self.root);
            self.root = self.branches.get(Slot::new(self.root, 0)).item;
            self.height -= 1;
        }
    }

    /// Carries a change in a node up to the first ancestor that it makes no difference to.
    fn refit(&mut self, mut node: u32, from_height: usize) {
        for height in from_height..self.height {
            let pool = self.pool(height);
            let (summary, parent) = (pool.summary(node), pool.link(node).parent);
            if self.branches.get(parent) == summary {
                return;
            }
            self.branches.set(parent, summary);
            node = parent.node();
        }
    }
}
