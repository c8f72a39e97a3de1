//! Who goes on an attack. Neither choice looks at every ship.

use std::ops::Range;

use rumbo::distance_squared;

use crate::bit_set::members;
use crate::plan::{Attack, Plan, Pool};
use crate::random::Rng;
use crate::run::fleet::Fleet;
use crate::run::formations::Frame;

/// After this many random picks of ships that are not free, a linear scan is quicker.
const TRIES: usize = 64;

pub(super) fn slot(plan: &Plan, frames: &[Frame], ship: usize) -> [f32; 2] {
    frames[plan.ships[ship].formation as usize].slot(plan, ship).0
}

/// Rejection sampling over the whole pool, dead included, so that a kill changes no other pick.
pub(super) fn leader(plan: &Plan, attack: &Attack, fleet: &Fleet, mut rng: Rng) -> Option<usize> {
    let pools = || attack.pools.iter().map(|&pool| &plan.pools[pool]);
    let count = pools().map(|pool| pool.list.len()).sum();
    let free = |word: usize| {
        let front = if attack.front_only { fleet.lanes.front.words[word] } else { u64::MAX };
        pools().fold(0, |all, pool| all | pool.set.words[word]) & fleet.idle.words[word] & front
    };
    let mut ship = 0;
    for _ in 0..TRIES {
        ship = *pools().flat_map(|pool| &pool.list).nth(rng.below(count))? as usize;
        if free(ship / 64) >> (ship % 64) & 1 == 1 {
            return Some(ship);
        }
    }
    let (start, words) = (ship / 64, fleet.idle.words.len());
    let mut onward = (start + 1..words).chain(0..=start);
    let next = members(start, free(start) >> (ship % 64) << (ship % 64)).next();
    next.or_else(|| onward.find_map(|word| members(word, free(word)).next()))
}

/// The low and high corners round some slots.
type Corners = [[f32; 2]; 2];

const NOWHERE: Corners = [[f32::MAX; 2], [f32::MIN; 2]];
const WORDS_A_BLOCK: usize = 8;

reusable! {
    /// Finds escorts. Ships with close ids have close slots, so most can be passed over.
    pub(super) struct Neighbours {
        /// Round the idle ships of each word, and of each block of words.
        words: Vec<Corners>,
        blocks: Vec<Corners>,
        is_current: bool,
    }
}

impl Neighbours {
    pub(super) fn new(plan: &Plan) -> Self {
        let words = vec![NOWHERE; plan.ships.len().div_ceil(64)];
        let blocks = vec![NOWHERE; words.len().div_ceil(WORDS_A_BLOCK)];
        Self { words, blocks, is_current: false }
    }

    /// The slots have moved.
    pub(super) fn forget(&mut self) {
        self.is_current = false;
    }

    /// The idle ship of the pool that is nearest to `leader`. The lowest id wins a tie.
    pub(super) fn nearest(
        &mut self,
        plan: &Plan,
        frames: &[Frame],
        fleet: &Fleet,
        leader: usize,
        pool: &Pool,
    ) -> Option<usize> {
        if !std::mem::replace(&mut self.is_current, true) {
            self.measure(plan, frames, fleet);
        }
        let to = slot(plan, frames, leader);
        // Squares are never negative, so their bits order as they do.
        let gap = |point: [f32; 2]| distance_squared(point, to).to_bits();
        let least = |[low, high]: Corners| gap([0, 1].map(|i| to[i].max(low[i]).min(high[i])));

        let mut best = (u32::MAX, usize::MAX);
        for block in outward(0..self.blocks.len(), leader / 64 / WORDS_A_BLOCK) {
            let first = block * WORDS_A_BLOCK;
            if (least(self.blocks[block]), first * 64) >= best {
                continue;
            }
            for word in outward(first..self.words.len().min(first + WORDS_A_BLOCK), leader / 64) {
                let free = pool.set.words[word] & fleet.idle.words[word];
                if free != 0 && (least(self.words[word]), word * 64) < best {
                    let gaps =
                        members(word, free).map(|ship| (gap(slot(plan, frames, ship)), ship));
                    best = gaps.fold(best, Ord::min);
                }
            }
        }
        (best.1 != usize::MAX).then_some(best.1)
    }

    fn measure(&mut self, plan: &Plan, frames: &[Frame], fleet: &Fleet) {
        for (word, (corners, &idle)) in self.words.iter_mut().zip(&fleet.idle.words).enumerate() {
            *corners = union(members(word, idle).map(|ship| [slot(plan, frames, ship); 2]));
        }
        for (corners, words) in self.blocks.iter_mut().zip(self.words.chunks(WORDS_A_BLOCK)) {
            *corners = union(words.iter().copied());
        }
    }
}

fn union(parts: impl Iterator<Item = Corners>) -> Corners {
    parts.fold(NOWHERE, |[low, high], [from, to]| {
        [[low[0].min(from[0]), low[1].min(from[1])], [high[0].max(to[0]), high[1].max(to[1])]]
    })
}

/// Up from `start` and then down from it, so that a near ship is found early and rules out the rest.
fn outward(range: Range<usize>, start: usize) -> impl Iterator<Item = usize> {
    let start = start.clamp(range.start, range.end);
    (start..range.end).chain((range.start..start).rev())
}
