//! Every ship's state, in columns, and the counts that must change along with it.

mod coasting;
mod fits;
mod lanes;
mod milestones;
mod poses;
mod record;
mod squads;

use rumbo::Angle;
use serde::{Deserialize, Serialize};

use coasting::Coasting;
pub(super) use coasting::Ring;
use lanes::Lanes;
pub(super) use milestones::Milestones;
pub(super) use poses::Poses;
pub(super) use record::Record;
pub(super) use squads::Squad;
use squads::Squads;

use crate::bit_set::BitSet;
use crate::flight::{Course, Flight, Script};
use crate::plan::{Path, Plan};
use crate::random::{Rng, Stream};
use crate::reuse::Reserved;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Arrival {
    Smooth,
    Entered,
    Jumped,
}

#[expect(clippy::large_enum_variant, reason = "a box would allocate during a tick")]
/// A wave's path that stays on the slot for ever. An attack may borrow its ship.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Standing {
    #[default]
    No,
    Running,
    Paused(Flight, Script),
}

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(super) struct Fleet {
        pub(super) statuses: Vec<Status>,
        pub(super) arrivals: Vec<Arrival>,
        pub(super) now: Poses,
        pub(super) before: Poses,
        pub(super) flights: Vec<Flight>,
        /// In format 1 there is only one, which never changes.
        pub(super) scripts: Vec<Script>,
        /// The signals that were sent to each ship alone, and that it has yet to use. Empty if
        /// nothing waits for a signal.
        pub(super) mail: Vec<u64>,
        /// Empty unless an attack can meet a standing path.
        standing: Vec<Standing>,
        pub(super) coasting: Coasting,
        pub(super) squads: Squads,
        pub(super) events: Reserved<Record>,
        /// The ships that are free to attack.
        pub(super) idle: BitSet,
        pub(super) lanes: Lanes,
        pub(super) milestones: Milestones,
        /// The ships of each formation that are not gone.
        pub(super) living: Vec<usize>,
        /// Ships on a path that leaves the slot.
        pub(super) airborne: usize,
        /// As it was when this tick began.
        pub(super) rank: f64,
    }
}

impl Fleet {
    pub(super) fn new(plan: &Plan, seed: u64) -> Self {
        let count = plan.ships.len();
        let count_if = |is_needed: bool| if is_needed { count } else { 0 };
        let poses = Poses {
            xs: vec![0.0; count],
            ys: vec![0.0; count],
            headings: vec![Angle::ZERO; count],
        };
        let grounded = |ship| Flight::grounded(Rng::new(seed, Stream::Ship, ship));
        let can_stand = plan.format > 1 && plan.paths.iter().any(Path::is_standing);
        let mut living: Vec<usize> =
            plan.formations.iter().map(|formation| formation.ships.len()).collect();
        living[plan.formations.len() - 1] += plan.parts.len();
        Self {
            statuses: vec![Status::Expected; count],
            arrivals: vec![Arrival::Smooth; count],
            now: poses.clone(),
            before: poses,
            flights: (0..count).map(grounded).collect(),
            scripts: vec![Script::new(0, 0); count_if(plan.format > 1).max(1)],
            mail: vec![0; count_if(plan.mail_bits.iter().any(|&bit| bit != 0))],
            standing: vec![Standing::No; count_if(can_stand && !plan.attacks.is_empty())],
            coasting: Coasting::new(plan),
            squads: Squads::new(plan),
            events: Reserved::new(record::most_in_a_tick(plan)),
            idle: BitSet::empty(count),
            lanes: Lanes::new(count),
            milestones: Milestones::new(plan),
            living,
            airborne: 0,
            rank: 0.0,
        }
    }

    pub(super) fn begin_tick(&mut self, elapsed: u64, rank: f64) {
        (self.milestones.elapsed, self.rank) = (elapsed as f64, rank);
        std::mem::swap(&mut self.now, &mut self.before);
        self.arrivals.fill(Arrival::Smooth);
        self.events.clear();
    }

    #[inline]
    pub(super) fn script_of(ship: usize, scripts: &[Script]) -> usize {
        ship.min(scripts.len() - 1)
    }

    /// Brings on a ship that is not present, along `course` or else straight onto its slot.
    pub(super) fn enter(
        &mut self,
        plan: &Plan,
        ship: usize,
        script: Script,
        course: Option<Course>,
        time: f64,
    ) {
        if self.statuses[ship] == Status::Gone {
            self.milestones.hold(plan.ships[ship].group as usize);
            self.living[plan.ships[ship].formation as usize] += 1;
            self.coasting.stop(ship);
        }
        self.set_status(ship, Status::Idle);
        self.arrivals[ship] = Arrival::Entered;
        self.events.push(Record::Spawned(ship as u32));
        self.lanes.enter(plan, ship);
        if plan.format > 1 {
            self.scripts[ship] = script;
        }
        if let Some(course) = course {
            self.launch(plan, ship, course, time);
            if let Some(standing) =
                self.standing.get_mut(ship).filter(|_| plan.paths[course.path].is_standing())
            {
                *standing = Standing::Running;
                self.idle.set(ship, true);
            }
        }
        if course.is_none_or(|course| !plan.paths[course.path].leaves_slot) {
            self.report_landed(plan, ship);
        }
    }

    /// Sends an idle ship on an attack.
    pub(super) fn attack(&mut self, plan: &Plan, ship: usize, course: Course) {
        if let Some(standing @ Standing::Running) = self.standing.get_mut(ship) {
            *standing = Standing::Paused(self.flights[ship], self.scripts[ship]);
        }
        if plan.format > 1 {
            self.scripts[ship] = Script::new(self.scripts[ship].round, self.scripts[ship].place);
        }
        self.launch(plan, ship, course, 1.0);
        if plan.paths[course.path].start.is_some() {
            self.arrivals[ship] = Arrival::Jumped;
            self.events.push(Record::LeftSlot(ship as u32));
        }
    }

    /// The ship flies `time` of its path in this tick.
    fn launch(&mut self, plan: &Plan, ship: usize, course: Course, time: f64) {
        let script = (&self.scripts[Self::script_of(ship, &self.scripts)], self.rank);
        self.flights[ship] = Flight::new(plan, course, time, self.flights[ship].rng, script);
        let path = &plan.paths[course.path];
        self.airborne += usize::from(path.leaves_slot);
        self.set_status(ship, if path.start.is_some() { Status::Flying } else { Status::Busy });
    }

    pub(super) fn report_landed(&mut self, plan: &Plan, ship: usize) {
        self.events.push(Record::Landed(ship as u32));
        self.milestones.settle(plan, ship);
    }

    /// Ends a ship's path on its slot. A standing path that an attack paused then goes on.
    pub(super) fn rest(&mut self, plan: &Plan, ship: usize) {
        self.end_flight(plan, ship);
        self.set_status(ship, Status::Idle);
        if let Some(standing) = self.standing.get_mut(ship)
            && let Standing::Paused(flight, script) = *standing
        {
            (self.flights[ship], self.scripts[ship]) =
                (flight.resumed(self.flights[ship].rng), script);
            (*standing, self.statuses[ship]) = (Standing::Running, Status::Busy);
        }
    }

    pub(super) fn kill(&mut self, plan: &Plan, ship: usize) {
        self.squads.dismiss(ship, true);
        self.remove(plan, ship);
    }

    pub(super) fn leave(&mut self, plan: &Plan, ship: usize) {
        self.remove(plan, ship);
        self.events.push(Record::LeftStage(ship as u32));
    }

    /// The ship must not be gone already. One that has yet to enter never does.
    pub(super) fn remove(&mut self, plan: &Plan, ship: usize) {
        if matches!(self.statuses[ship], Status::Busy | Status::Flying) {
            self.end_flight(plan, ship);
        }
        self.set_status(ship, Status::Gone);
        self.milestones.settle(plan, ship);
        self.milestones.release(plan.ships[ship].group as usize);
        self.living[plan.ships[ship].formation as usize] -= 1;
        self.lanes.leave(plan, ship, |ship| self.statuses[ship].is_present());
        self.mail.get_mut(ship).into_iter().for_each(|mail| *mail = 0);
        self.standing.get_mut(ship).into_iter().for_each(|standing| *standing = Standing::No);
    }

    fn end_flight(&mut self, plan: &Plan, ship: usize) {
        let flight = &mut self.flights[ship];
        let was_airborne = plan.paths[flight.path as usize].leaves_slot;
        // A forged save may have left it uncounted.
        self.airborne = self.airborne.saturating_sub(was_airborne.into());
        *flight = Flight::grounded(flight.rng);
        self.squads.dismiss(ship, false);
    }

    fn set_status(&mut self, ship: usize, status: Status) {
        self.statuses[ship] = status;
        self.idle.set(ship, status == Status::Idle);
    }
}
