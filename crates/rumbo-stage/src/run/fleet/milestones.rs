//! How far the stage has got, for cues to wait on. Each cue, once it has come, stays so.

use serde::{Deserialize, Serialize};

use crate::plan::{Cue, Plan, Window};

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct Milestones {
        /// The ticks that had passed before this one.
        pub(crate) elapsed: f64,
        /// For each word, whether it has ever been signalled.
        pub(crate) heard: Vec<bool>,
        /// Whether each ship has yet to land, leave or die for the first time, and how many such
        /// each group has.
        is_unsettled: Vec<bool>,
        unsettled: Vec<u32>,
        /// For each group, and in all: the ships that are not gone, and the waves that may yet
        /// bring one back.
        uncleared: Vec<u32>,
        pub(crate) remaining: usize,
    }
}

impl Milestones {
    pub(crate) fn new(plan: &Plan) -> Self {
        let mut milestones = Self {
            elapsed: 0.0,
            heard: vec![false; plan.words.len()],
            is_unsettled: vec![true; plan.ships.len()],
            unsettled: plan.groups.clone(),
            uncleared: plan.groups.clone(),
            remaining: plan.ships.len(),
        };
        plan.waves
            .iter()
            .filter(|wave| wave.reuses_ships())
            .for_each(|wave| milestones.hold(wave.group));
        milestones
    }

    /// `fresh` has released all that this should have, and has settled no ship.
    pub(crate) fn fits(&self, plan: &Plan, mut fresh: Self) -> bool {
        let ships = (0..plan.ships.len()).zip(&self.is_unsettled);
        ships
            .filter(|(_, is_unsettled)| !**is_unsettled)
            .for_each(|(at, _)| fresh.settle(plan, at));
        self.heard.len() == fresh.heard.len()
            && (&self.is_unsettled, &self.unsettled) == (&fresh.is_unsettled, &fresh.unsettled)
            && (&self.uncleared, self.remaining) == (&fresh.uncleared, fresh.remaining)
    }

    /// Keeps a group from being cleared, until a `release`.
    pub(crate) fn hold(&mut self, group: usize) {
        self.uncleared[group] += 1;
        self.remaining += 1;
    }

    pub(crate) fn release(&mut self, group: usize) {
        self.uncleared[group] -= 1;
        self.remaining -= 1;
    }

    pub(crate) fn settle(&mut self, plan: &Plan, ship: usize) {
        let was_unsettled = std::mem::take(&mut self.is_unsettled[ship]);
        self.unsettled[plan.ships[ship].group as usize] -= u32::from(was_unsettled);
    }

    /// By its waves or its time.
    #[inline]
    pub(crate) fn has_passed(&self, cue: &Cue) -> bool {
        cue.landed.is_some_and(|group| self.unsettled[group] == 0)
            || cue.cleared.is_some_and(|group| self.uncleared[group] == 0)
            || cue.time.is_some_and(|time| self.elapsed >= time)
    }

    #[inline]
    pub(crate) fn has_come(&self, cue: &Cue) -> bool {
        self.has_passed(cue) || cue.signal.is_some_and(|word| self.heard[word as usize])
    }

    #[inline]
    pub(crate) fn is_open(&self, Window { after, until }: &Window) -> bool {
        after.as_ref().is_none_or(|cue| self.has_come(cue))
            && !until.as_ref().is_some_and(|cue| self.has_come(cue))
    }
}
