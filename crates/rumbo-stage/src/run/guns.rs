//! The guns that ships' `fire` steps have started, which ride on them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::fleet::Fleet;
use crate::plan::Plan;
use crate::reuse::Reserved;
use crate::{GunId, Shots};

/// A `fire` step, as one ship flies it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Trigger {
    pub(super) ship: u32,
    pub(super) path: u32,
    pub(super) step: u32,
}

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(super) struct Guns {
        /// The first `sorted` are in order of trigger. The rest are new, and grouped by ship.
        list: Reserved<(Trigger, GunId)>,
        sorted: usize,
    }
}

impl Guns {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { list: Reserved::new(plan.patterns.0.usual_guns), sorted: 0 }
    }

    pub(super) fn fits(&self, plan: &Plan) -> bool {
        self.sorted <= self.list.len()
            && self.list.iter().all(|(trigger, _)| (trigger.ship as usize) < plan.ships.len())
    }

    pub(super) fn add(&mut self, trigger: Trigger, gun: GunId) {
        self.list.push((trigger, gun));
    }

    /// Of the guns from earlier ticks, those that these steps started.
    fn started_by(&self, first: Trigger, end: u32) -> impl Iterator<Item = GunId> {
        let sorted = &self.list[..self.sorted];
        let onward = sorted[sorted.partition_point(|&(trigger, _)| trigger < first)..].iter();
        let end = Trigger { step: end, ..first };
        onward.take_while(move |&&(trigger, _)| trigger < end).map(|&(_, gun)| gun)
    }

    pub(super) fn is_firing(&self, trigger: Trigger, shots: &Shots) -> bool {
        let mut new =
            self.list[self.sorted..].iter().rev().take_while(|(new, _)| new.ship == trigger.ship);
        new.any(|&(new, _)| new == trigger)
            || self.started_by(trigger, trigger.step + 1).any(|gun| shots.is_firing(gun))
    }

    pub(super) fn cease(&self, ship: u32, path: u32, steps: Range<u32>, shots: &mut Shots) {
        let first = Trigger { ship, path, step: steps.start };
        self.started_by(first, steps.end).for_each(|gun| shots.stop(gun));
    }

    /// At the start of a tick: stops the guns of ships that have gone, and forgets spent guns.
    pub(super) fn prune(&mut self, fleet: &Fleet, shots: &mut Shots) {
        let has_new = self.sorted < self.list.len();
        self.list.retain(|&(trigger, gun)| {
            if !fleet.statuses[trigger.ship as usize].is_present() {
                shots.stop(gun);
            }
            shots.is_firing(gun)
        });
        if has_new {
            self.list.sort_unstable_by_key(|&(trigger, _)| trigger);
        }
        self.sorted = self.list.len();
    }

    /// Once the ships have moved.
    pub(super) fn follow(&self, fleet: &Fleet, shots: &mut Shots) {
        for &(trigger, gun) in self.list.iter() {
            let (position, heading) = fleet.now.get(trigger.ship as usize);
            shots.move_gun(gun, position, heading);
        }
    }
}
