//! Walls that lie exactly on one another, on the same layers.
//!
//! They tie in every query, and no bound can skip a tie, so a thousand would cost a thousand tests.
//! The lowest id always wins, so the others are hidden from the BVH. A few here and there cost
//! nothing, so they are sought only where they show up together in a leaf.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::bvh::{Bvh, WIDTH};
use crate::math::projection::Ends;
use crate::walls::id::WallId;

/// This many of one wall in a leaf is a sign of many more.
const TELLING_COUNT: usize = WIDTH / 2;

#[derive(Clone, Default)]
pub(in crate::walls) struct Duplicates {
    group_of: BTreeMap<u32, u32>,
    /// Each group's number with each of its walls.
    members: BTreeSet<(u32, u32)>,
    last_group: u32,
}

impl Duplicates {
    /// Finds and hides those of a tree that has just been built. Only bare walls can be hidden.
    pub(in crate::walls) fn hide_in(bvh: &mut Bvh, is_bare: impl Fn(usize) -> bool) -> Self {
        let mut duplicates = Self::default();
        let is_telling =
            |leaf| count_in(bvh, leaf, bvh.leaf(leaf).get(0).diagonal) >= TELLING_COUNT;
        if bvh.height() == 0 || !(0..bvh.leaf_count()).any(is_telling) {
            return duplicates;
        }
        let bits = |ends: Ends| ends.map(|end| end.map(f32::to_bits));
        let bare = bvh.items().filter(|wall| wall.layers != 0 && is_bare(wall.item()));
        let mut walls: Vec<_> =
            bare.map(|wall| ((bits(wall.diagonal), wall.layers), wall.item())).collect();
        walls.sort_unstable();
        for group in walls.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= TELLING_COUNT) {
            for &(_, duplicate) in &group[1..] {
                duplicates.join(WallId::new(duplicate), WallId::new(group[0].1));
                bvh.set_layers(duplicate, 0);
            }
        }
        duplicates
    }

    /// Groups `duplicate`, which is in no group, with a wall with a lower id.
    pub(in crate::walls) fn join(&mut self, duplicate: WallId, original: WallId) {
        let group = self.group_of.get(&key(original)).copied().unwrap_or_else(|| {
            while self.members(self.last_group).next().is_some() {
                self.last_group = self.last_group.wrapping_add(1);
            }
            self.last_group
        });
        for wall in [key(original), key(duplicate)] {
            self.group_of.insert(wall, group);
            self.members.insert((group, wall));
        }
    }

    #[inline]
    pub(in crate::walls) fn contains(&self, wall: WallId) -> bool {
        self.group_of.contains_key(&key(wall))
    }

    /// Takes a wall out of its group, if it is in one. Gives the lowest id that is left there.
    pub(in crate::walls) fn leave(&mut self, wall: WallId) -> Option<WallId> {
        let group = self.group_of.remove(&key(wall))?;
        self.members.remove(&(group, key(wall)));
        self.members(group).next()
    }

    /// The walls that a search does not find, because it finds `wall`.
    pub(in crate::walls) fn hidden_by(&self, wall: WallId) -> impl Iterator<Item = WallId> {
        self.group_of.get(&key(wall)).into_iter().flat_map(|&group| self.members(group).skip(1))
    }

    fn members(&self, group: u32) -> impl Iterator<Item = WallId> {
        self.members
            .range((group, 0)..=(group, u32::MAX))
            .map(|&(_, wall)| WallId::new(wall as usize))
    }
}

pub(in crate::walls) fn has_one_in_its_leaf(bvh: &Bvh, wall: WallId) -> bool {
    let ends = bvh.get(wall.index()).diagonal;
    bvh.leaf_of(wall.index()).is_some_and(|leaf| count_in(bvh, leaf, ends) > 1)
}

fn count_in(bvh: &Bvh, leaf: u32, ends: Ends) -> usize {
    bvh.items_in(leaf).filter(|wall| wall.diagonal == ends).count()
}

fn key(wall: WallId) -> u32 {
    wall.index() as u32
}
