//! Builds a tree, or one branch of it, from the top down.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::bvh::arena::{BRANCH_WIDTH, LEAF_WIDTH, Pool, Slot};
use crate::bvh::block::Entry;
use crate::bvh::{Tree, split as cut};
use crate::math::lanes::best_level;
use crate::math::projection::Ends;
use crate::walls::WallId;
use crate::walls::nearest::search as near;

/// The children that a branch is planned for. The other lanes let cuts follow gaps in the level.
const PLANNED_WIDTH: usize = 13;

/// The most walls that are put below a node at `height`.
fn capacity(height: usize) -> usize {
    LEAF_WIDTH * PLANNED_WIDTH.pow(height as u32)
}

impl Tree {
    pub(crate) fn build(segments: &[Ends], layers: u32) -> Self {
        let entry = |(index, &ends)| Entry::wall(WallId::new(index), ends, layers);
        let mut walls: Vec<Entry> = segments.iter().enumerate().map(entry).collect();
        let mut height = usize::from(walls.len() > LEAF_WIDTH);
        while height > 0 && walls.len() > BRANCH_WIDTH * capacity(height - 1) {
            height += 1;
        }
        let nodes_at = |height| walls.len().div_ceil(capacity(height)) * 3 / 2;
        let mut tree = Self {
            leaves: Pool::new(LEAF_WIDTH, nodes_at(0)),
            branches: Pool::new(BRANCH_WIDTH, (1..=height).map(nodes_at).sum()),
            slots: alloc::vec![Slot::default(); walls.len()],
            root: 0,
            height,
            noise_floor: walls.iter().map(near::noise_floor).fold(0.0, f32::max),
            level: best_level(),
            baked: None,
        };
        tree.subtree(&mut walls, height);
        tree.leaves.shrink_to_fit();
        tree.branches.shrink_to_fit();
        tree
    }

    fn subtree(&mut self, walls: &mut [Entry], height: usize) -> Entry {
        let node = self.pool_mut(height).allocate();
        if height == 0 {
            return self.fill(node, walls, 0);
        }
        let mut children = Children::new();
        cut::into_groups(walls, capacity(height - 1), |group| {
            children.push(self.subtree(group, height - 1));
        });
        self.fill(node, &mut children, height)
    }

    /// Deals a branch's grandchildren out afresh. Done now and then at every height, this undoes
    /// the overlap that moving walls cause, at a bounded cost each time.
    pub(crate) fn regroup(&mut self, branch: u32, height: usize) {
        let mut grandchildren = ArrayVec::<Entry, { BRANCH_WIDTH * BRANCH_WIDTH }>::new();
        for lane in 0..self.branches.len_of(branch) {
            let child = self.branches.get(Slot::new(branch, lane)).item;
            self.pool(height - 1).entries(child).for_each(|entry| grandchildren.push(entry));
            self.pool_mut(height - 1).release(child);
        }
        let capacity = match height {
            1 => LEAF_WIDTH,
            _ => PLANNED_WIDTH.max(grandchildren.len().div_ceil(BRANCH_WIDTH)),
        };
        let mut children = Children::new();
        cut::into_groups(&mut grandchildren, capacity, |group| {
            let child = self.pool_mut(height - 1).allocate();
            children.push(self.fill(child, group, height - 1));
        });
        self.fill(branch, &mut children, height);
    }
}

type Children = ArrayVec<Entry, BRANCH_WIDTH>;
