//! Every ship's state, in columns, and the counts that must change along with it.

mod coasting;
mod poses;
mod record;
mod squads;

use rumbo::Angle;

use coasting::Coasting;
pub(super) use coasting::Ring;
pub(super) use poses::Poses;
pub(super) use record::Record;
pub(super) use squads::Squad;
use squads::Squads;

use crate::bit_set::BitSet;
use crate::flight::Flight;
use crate::limits;
use crate::plan::{Path, Plan, Step, Window};
use crate::random::{Rng, Stream};
use crate::reuse::Reserved;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Expected = 0,
    /// On its slot, and free to attack.
    Idle = 1,
    /// On a path, but still on its slot.
    Busy = 2,
    Flying = 3,
    Gone = 4,
}

impl Status {
    #[inline]
    pub(super) fn is_present(self) -> bool {
        !matches!(self, Self::Expected | Self::Gone)
    }
}

/// How a ship came to be where it is, in the last tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    Smooth,
    Entered,
    Jumped,
}

reusable! {
    pub(super) struct Fleet {
        pub(super) statuses: Vec<Status>,
        pub(super) arrivals: Vec<Arrival>,
        pub(super) now: Poses,
        pub(super) before: Poses,
        pub(super) flights: Vec<Flight>,
        pub(super) coasting: Coasting,
        pub(super) squads: Squads,
        pub(super) events: Reserved<Record>,
        pub(super) idle: BitSet,
        /// The lowest ship that is present in each column.
        pub(super) front: BitSet,
        front_by_column: Vec<Option<u32>>,
        /// Ships that are not gone: in all, and in each formation.
        pub(super) remaining: usize,
        pub(super) living: Vec<usize>,
        /// Ships on a path that leaves the slot.
        pub(super) airborne: usize,
        /// Whether each ship has yet to land, leave or die, and how many such each group has.
        is_unsettled: Vec<bool>,
        unsettled: Vec<u32>,
    }
}

impl Fleet {
    pub(super) fn new(plan: &Plan, seed: u64) -> Self {
        let count = plan.ships.len();
        let poses = Poses {
            xs: vec![0.0; count],
            ys: vec![0.0; count],
            headings: vec![Angle::ZERO; count],
        };
        let grounded = |ship| Flight::grounded(Rng::new(seed, Stream::Ship, ship));
        let tells =
            |step: &&Step| matches!(step, Step::Emit(_) | Step::Wait { signal: Some(_), .. });
        let emits = |path: &Path| path.steps.iter().filter(tells).count();
        let emits = plan.paths.iter().map(emits).max().unwrap_or(0).min(limits::STEPS_A_TICK);
        Self {
            statuses: vec![Status::Expected; count],
            arrivals: vec![Arrival::Smooth; count],
            now: poses.clone(),
            before: poses,
            flights: (0..count).map(grounded).collect(),
            coasting: Coasting::new(plan),
            squads: Squads::new(plan),
            // A ship can also enter, land, set off and leave, all in one tick.
            events: Reserved(Vec::with_capacity(count * (emits + 4) + 1)),
            idle: BitSet::empty(count),
            front: BitSet::empty(count),
            front_by_column: vec![None; count],
            remaining: count,
            living: plan.formations.iter().map(|formation| formation.ships.len()).collect(),
            airborne: 0,
            is_unsettled: vec![true; count],
            unsettled: plan.groups.clone(),
        }
    }

    pub(super) fn begin_tick(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.arrivals.fill(Arrival::Smooth);
        self.events.0.clear();
    }

    pub(super) fn has_settled(&self, group: usize) -> bool {
        self.unsettled[group] == 0
    }

    pub(super) fn is_open(&self, Window { after, until }: Window) -> bool {
        after.is_none_or(|group| self.has_settled(group))
            && !until.is_some_and(|group| self.has_settled(group))
    }

    /// Puts a ship on its slot, from where it may be launched in the same tick.
    pub(super) fn enter(&mut self, plan: &Plan, ship: usize) {
        self.set_status(ship, Status::Idle);
        self.arrivals[ship] = Arrival::Entered;
        self.events.0.push(Record::Spawned(ship as u32));
        let column = plan.ships[ship].column as usize;
        if self.front_by_column[column] < Some(ship as u32) {
            self.set_front(column, Some(ship as u32));
        }
    }

    /// Starts an idle ship along a path, of which it flies `time` in this tick.
    pub(super) fn launch(
        &mut self,
        plan: &Plan,
        ship: usize,
        path: usize,
        mirror: bool,
        time: f64,
    ) {
        self.flights[ship] = Flight::new(plan, path, mirror, time, self.flights[ship].rng);
        let path = &plan.paths[path];
        self.airborne += usize::from(path.leaves_slot);
        self.set_status(ship, if path.start.is_some() { Status::Flying } else { Status::Busy });
    }

    pub(super) fn report_landed(&mut self, plan: &Plan, ship: usize) {
        self.events.0.push(Record::Landed(ship as u32));
        self.settle(plan, ship);
    }

    pub(super) fn rest(&mut self, plan: &Plan, ship: usize) {
        self.end_flight(plan, ship);
        self.set_status(ship, Status::Idle);
    }

    pub(super) fn kill(&mut self, plan: &Plan, ship: usize) {
        self.squads.dismiss(ship, true);
        self.remove(plan, ship);
    }

    pub(super) fn remove(&mut self, plan: &Plan, ship: usize) {
        if self.statuses[ship] != Status::Idle {
            self.end_flight(plan, ship);
        }
        self.set_status(ship, Status::Gone);
        self.settle(plan, ship);
        let slot = &plan.ships[ship];
        self.remaining -= 1;
        self.living[slot.formation as usize] -= 1;
        if self.front_by_column[slot.column as usize] == Some(ship as u32) {
            let mut higher = std::iter::successors(slot.above, |&s| plan.ships[s as usize].above);
            let next = higher.find(|&ship| self.statuses[ship as usize].is_present());
            self.set_front(slot.column as usize, next);
        }
    }

    fn end_flight(&mut self, plan: &Plan, ship: usize) {
        let flight = &mut self.flights[ship];
        self.airborne -= usize::from(plan.paths[flight.path as usize].leaves_slot);
        *flight = Flight::grounded(flight.rng);
        self.squads.dismiss(ship, false);
    }

    fn settle(&mut self, plan: &Plan, ship: usize) {
        let was_unsettled = std::mem::take(&mut self.is_unsettled[ship]);
        self.unsettled[plan.ships[ship].group as usize] -= u32::from(was_unsettled);
    }

    fn set_status(&mut self, ship: usize, status: Status) {
        self.statuses[ship] = status;
        self.idle.set(ship, status == Status::Idle);
    }

    fn set_front(&mut self, column: usize, ship: Option<u32>) {
        let last = std::mem::replace(&mut self.front_by_column[column], ship);
        last.into_iter().for_each(|last| self.front.set(last as usize, false));
        ship.into_iter().for_each(|ship| self.front.set(ship as usize, true));
    }
}
