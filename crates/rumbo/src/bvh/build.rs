//! Builds a tree, or rebuilds a small part of it, from the top down.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::arena::{Arena, Slot};
use super::block::{BRANCH_WIDTH, Entry, WIDTH};
use super::split;
use super::tree::Bvh;

/// The children that a branch is planned for. The other lanes let splits follow gaps between items.
const PLANNED_WIDTH: usize = 13;

/// The most items that are put below a node at `height`.
fn capacity(height: usize) -> usize {
    WIDTH * PLANNED_WIDTH.pow(height as u32)
}

impl Bvh {
    /// `items` are left in another order.
    pub(crate) fn build(items: &mut [Entry]) -> Self {
        let mut height = usize::from(items.len() > WIDTH);
        while height > 0 && items.len() > BRANCH_WIDTH * capacity(height - 1) {
            height += 1;
        }
        let nodes_at = |height| items.len().div_ceil(capacity(height)) * 3 / 2;
        let numbers = items.iter().map(|entry| entry.item() + 1).max().unwrap_or(0);
        let mut tree = Self {
            leaves: Arena::new(WIDTH, nodes_at(0)),
            branches: Arena::new(BRANCH_WIDTH, (1..=height).map(nodes_at).sum()),
            slots: alloc::vec![Slot::VACANT; numbers].into(),
            strips: Vec::new(),
            root: 0,
            height,
        };
        tree.subtree(items, height);
        tree.leaves.shrink_to_fit();
        tree.branches.shrink_to_fit();
        tree
    }

    /// Inserts items, or builds afresh if they outnumber those that are there.
    pub(crate) fn extend(&mut self, mut items: Vec<Entry>) {
        if items.len() > self.len() {
            items.extend(self.items());
            *self = Self::build(&mut items);
        } else {
            items.into_iter().for_each(|entry| self.insert(entry));
        }
    }

    fn subtree(&mut self, items: &mut [Entry], height: usize) -> Entry {
        let node = self.arena_mut(height).allocate();
        if height == 0 {
            return self.fill(node, items, 0);
        }
        let mut children = Children::new();
        split::into_groups(items, capacity(height - 1), |group| {
            children.push(self.subtree(group, height - 1));
        });
        self.fill(node, &mut children, height)
    }

    /// Shares a branch's grandchildren among new children. Done now and then at every height, this
    /// undoes the overlap that moving items cause, at a bounded cost each time.
    pub(super) fn rebuild_treelet(&mut self, branch: u32, height: usize) {
        let mut grandchildren = ArrayVec::<Entry, { BRANCH_WIDTH * BRANCH_WIDTH }>::new();
        for lane in 0..self.branches.len_of(branch) {
            let child = self.branches.get(Slot::new(branch, lane)).key;
            self.arena(height - 1).entries(child).for_each(|entry| grandchildren.push(entry));
            self.arena_mut(height - 1).release(child);
        }
        let capacity = match height {
            1 => WIDTH,
            _ => PLANNED_WIDTH.max(grandchildren.len().div_ceil(BRANCH_WIDTH)),
        };
        let mut children = Children::new();
        split::into_groups(&mut grandchildren, capacity, |group| {
            let child = self.arena_mut(height - 1).allocate();
            children.push(self.fill(child, group, height - 1));
        });
        self.fill(branch, &mut children, height);
    }
}

type Children = ArrayVec<Entry, BRANCH_WIDTH>;
