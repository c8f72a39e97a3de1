//! Finds copies of a wall where they crowd a leaf. A few here and there cost nothing.

use alloc::vec::Vec;

use crate::bvh::Tree;
use crate::bvh::arena::Slot;
use crate::bvh::block::WIDTH;
use crate::math::projection::Ends;
use crate::walls::WallId;

/// This many of one wall in a leaf is a sign of many more.
const CROWD: usize = WIDTH / 2;

impl Tree {
    /// In a new tree: walls with a lower one of the same ends, as `(copy, original)`.
    pub(crate) fn copies(&self) -> Vec<(WallId, WallId)> {
        let is_crowded = |leaf| self.count_like(Slot::new(leaf as u32, 0)) >= CROWD;
        if self.height == 0 || !(0..self.leaves.blocks.len()).any(is_crowded) {
            return Vec::new();
        }
        let bits = |ends: Ends| ends.map(|end| end.map(f32::to_bits));
        let walls = self.slots.iter().map(|&slot| self.wall_at(slot));
        let mut walls: Vec<_> = walls.map(|wall| (bits(wall.ends), wall.id())).collect();
        walls.sort_unstable();
        let piles = walls.chunk_by(|a, b| a.0 == b.0).filter(|pile| pile.len() >= CROWD);
        piles.flat_map(|pile| pile[1..].iter().map(|copy| (copy.1, pile[0].1))).collect()
    }

    /// Whether another wall in this one's leaf has the same ends.
    pub(crate) fn has_twin(&self, id: WallId) -> bool {
        self.count_like(self.slots[id.index()]) > 1
    }

    /// How many walls of a leaf have the ends of the one in `slot`.
    fn count_like(&self, slot: Slot) -> usize {
        let ends = self.wall_at(slot).ends;
        self.leaves.entries(slot.node()).filter(|wall| wall.ends == ends).count()
    }
}
