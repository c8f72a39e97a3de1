//! Walls that lie exactly on one another, on the same layers.
//!
//! They tie in every query, and no bound can pass over a tie, so a thousand copies would cost a
//! thousand tests. The lowest id always wins, so the tree is shown that one alone.

use alloc::collections::{BTreeMap, BTreeSet};

use crate::walls::WallId;

#[derive(Clone, Default)]
pub(crate) struct Copies {
    pile_of: BTreeMap<u32, u32>,
    /// Each pile's number with each of its walls.
    piles: BTreeSet<(u32, u32)>,
    piles_made: u32,
}

impl Copies {
    /// Piles `copy`, which is in no pile, on a wall with a lower id.
    pub(crate) fn join(&mut self, copy: WallId, original: WallId) {
        let pile = self.pile_of.get(&key(original)).copied().unwrap_or_else(|| {
            self.piles_made += 1;
            self.piles_made
        });
        for wall in [key(original), key(copy)] {
            self.pile_of.insert(wall, pile);
            self.piles.insert((pile, wall));
        }
    }

    pub(crate) fn contains(&self, wall: WallId) -> bool {
        self.pile_of.contains_key(&key(wall))
    }

    /// Takes a wall out of its pile, if it is in one. Gives the lowest id that is left there.
    pub(crate) fn leave(&mut self, wall: WallId) -> Option<WallId> {
        let pile = self.pile_of.remove(&key(wall))?;
        self.piles.remove(&(pile, key(wall)));
        self.members(pile).next()
    }

    /// The walls that a search does not find, because it finds `wall`.
    pub(crate) fn hidden_by(&self, wall: WallId) -> impl Iterator<Item = WallId> {
        self.pile_of.get(&key(wall)).into_iter().flat_map(|&pile| self.members(pile).skip(1))
    }

    fn members(&self, pile: u32) -> impl Iterator<Item = WallId> {
        self.piles.range((pile, 0)..=(pile, u32::MAX)).map(|&(_, wall)| WallId::new(wall as usize))
    }
}

fn key(wall: WallId) -> u32 {
    wall.index() as u32
}
