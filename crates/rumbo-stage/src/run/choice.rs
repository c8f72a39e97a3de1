//! Who goes on an attack. Neither choice looks at every ship.

use rumbo::distance_squared;

use super::fleet::Fleet;
use super::frame::Frame;
use crate::bit_set::members;
use crate::plan::{Attack, Plan, Pool};
use crate::random::Draws;

/// So many misses mean that few ships are left, and that a search is quicker.
const TRIES: usize = 64;

pub(super) fn slot(plan: &Plan, frames: &[Frame], ship: usize) -> [f32; 2] {
    frames[plan.ships[ship].formation as usize].slot(plan, ship).0
}

/// Draws from the whole pool until a ship is free, so that killing one changes no other choice.
pub(super) fn leader(
    plan: &Plan,
    attack: &Attack,
    fleet: &Fleet,
    mut draws: Draws,
) -> Option<usize> {
    let pool = &plan.pools[attack.pool];
    let free = |word: usize| {
        let front = if attack.front_only { fleet.front.words[word] } else { u64::MAX };
        pool.set.words[word] & fleet.idle.words[word] & front
    };
    let mut ship = 0;
    for _ in 0..TRIES {
        ship = *pool.list.get(draws.below(pool.list.len()))? as usize;
        if free(ship / 64) >> (ship % 64) & 1 == 1 {
            return Some(ship);
        }
    }
    let (start, words) = (ship / 64, pool.set.words.len());
    let mut onward = (start + 1..words).chain(0..=start);
    let next = members(start, free(start) >> (ship % 64) << (ship % 64)).next();
    next.or_else(|| onward.find_map(|word| members(word, free(word)).next()))
}

reusable! {
    /// Finds escorts. Ships with close ids have close slots, so most words can be passed over.
    pub(super) struct Neighbours {
        /// The low and high corners round the idle ships of each word.
        boxes: Vec<[[f32; 2]; 2]>,
        is_current: bool,
    }
}

impl Neighbours {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { boxes: vec![Default::default(); plan.ships.len().div_ceil(64)], is_current: false }
    }

    /// The slots have moved.
    pub(super) fn forget(&mut self) {
        self.is_current = false;
    }

    /// The idle ship of the pool that is nearest to `to`. The lowest id wins a tie.
    pub(super) fn nearest(
        &mut self,
        plan: &Plan,
        frames: &[Frame],
        fleet: &Fleet,
        to: [f32; 2],
        pool: &Pool,
    ) -> Option<usize> {
        if !std::mem::replace(&mut self.is_current, true) {
            self.measure(plan, frames, fleet);
        }
        let free = |word: usize| pool.set.words[word] & fleet.idle.words[word];
        // Squares are never negative, so their bits order as they do.
        let gap = |point: [f32; 2]| distance_squared(point, to).to_bits();
        let words = (0..self.boxes.len()).filter(|&word| free(word) != 0).map(|word| {
            let [low, high] = self.boxes[word];
            (gap([0, 1].map(|axis| to[axis].max(low[axis]).min(high[axis]))), word)
        });
        let best_in = |word| {
            members(word, free(word)).map(|ship| (gap(slot(plan, frames, ship)), ship)).min()
        };

        let mut best = best_in(words.clone().min()?.1)?;
        for (least, word) in words {
            if (least, word * 64) < best {
                best = best.min(best_in(word)?);
            }
        }
        Some(best.1)
    }

    fn measure(&mut self, plan: &Plan, frames: &[Frame], fleet: &Fleet) {
        for (word, (corners, &idle)) in self.boxes.iter_mut().zip(&fleet.idle.words).enumerate() {
            let slots = members(word, idle).map(|ship| slot(plan, frames, ship));
            *corners = slots.fold([[f32::MAX; 2], [f32::MIN; 2]], |[low, high], [x, y]| {
                [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
            });
        }
    }
}
