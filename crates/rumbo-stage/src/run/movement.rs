//! Moves every ship, in order of id.

use std::ops::Range;

use super::fleet::{Arrival, Fleet, Milestones, Record, Ring, Status};
use super::formations::Frame;
use super::guns::{Guns, Trigger};
use super::input::Input;
use super::parts::{self, Tracks};
use crate::bit_set::members;
use crate::flight::{FlightEvent, Pose, Progress, Script, Surroundings};
use crate::plan::{Cue, Plan, Point, off_screen};
use crate::random::Rng;
use crate::{Shots, limits};

/// What all ships share as they move.
pub(super) struct Movement<'a> {
    pub(super) plan: &'a Plan,
    pub(super) input: &'a Input,
    pub(super) guns: &'a mut Guns,
    pub(super) shots: &'a mut Shots,
}

impl Movement<'_> {
    pub(super) fn move_ships(&mut self, frames: &[Frame], fleet: &mut Fleet) {
        for (index, (formation, frame)) in self.plan.formations.iter().zip(frames).enumerate() {
            let (ships, centre) = (formation.ships.clone(), (frame.centre, frame.scale));
            fleet.coasting.advance(index, ships.clone(), centre, &fleet.before, &mut fleet.now);
            for first in ships.clone().step_by(64) {
                let awake = fleet.coasting.count_down(first..ships.end.min(first + 64));
                members(0, awake)
                    .for_each(|place| self.move_ship(frame, fleet, [index, first + place]));
            }
        }
    }

    /// After their carriers have moved.
    pub(super) fn move_parts(&mut self, tracks: &mut Tracks, fleet: &mut Fleet) {
        parts::remove_orphans(self.plan, fleet);
        let formation = self.plan.formations.len() - 1;
        for (index, carrier) in self.plan.carriers.iter().enumerate() {
            if !fleet.statuses[carrier.ship].is_present() {
                continue;
            }
            tracks.record(index, carrier, fleet);
            for part in carrier.parts.clone() {
                let mount = self.plan.parts[part - self.plan.first_part()].mount;
                if fleet.arrivals[carrier.ship] == Arrival::Jumped
                    && fleet.arrivals[part] == Arrival::Smooth
                {
                    fleet.arrivals[part] = Arrival::Jumped;
                }
                self.move_ship(
                    &tracks.frame(index, carrier, mount, fleet),
                    fleet,
                    [formation, part],
                );
            }
        }
    }

    #[inline(always)]
    fn move_ship(&mut self, frame: &Frame, fleet: &mut Fleet, [formation, ship]: [usize; 2]) {
        match fleet.statuses[ship] {
            Status::Idle => fleet.now.set(ship, frame.slot(self.plan, ship)),
            Status::Busy | Status::Flying => self.fly(frame, fleet, [formation, ship]),
            Status::Expected | Status::Gone => {}
        }
    }

    #[inline(always)]
    fn fly(&mut self, frame: &Frame, fleet: &mut Fleet, [formation, ship]: [usize; 2]) {
        let (plan, input) = (self.plan, self.input);
        let flight = &mut fleet.flights[ship];
        let progress = flight.tick(&mut View {
            plan,
            frame,
            ship,
            shared: self,
            milestones: &fleet.milestones,
            scripts: &mut fleet.scripts,
            mail: &mut fleet.mail,
            status: &mut fleet.statuses[ship],
            arrival: &mut fleet.arrivals[ship],
            events: &mut fleet.events,
        });
        fleet.now.set(ship, flight.shown(plan, input.player));
        match progress {
            Progress::Going => {}
            Progress::Coasting { ticks, from, turn, nose_turn } => {
                let ring = Ring { angle: from.angle, radius: from.radius as f32, turn, nose_turn };
                fleet.coasting.start([formation, ship], ticks, ring);
            }
            Progress::Stayed => fleet.rest(plan, ship),
            Progress::Landed => {
                fleet.rest(plan, ship);
                fleet.report_landed(plan, ship);
            }
            Progress::Left => fleet.leave(plan, ship),
        }
    }
}

/// The run, as one ship sees it.
struct View<'a, 'm> {
    plan: &'a Plan,
    frame: &'a Frame,
    ship: usize,
    shared: &'a mut Movement<'m>,
    milestones: &'a Milestones,
    scripts: &'a mut Vec<Script>,
    mail: &'a mut Vec<u64>,
    status: &'a mut Status,
    arrival: &'a mut Arrival,
    events: &'a mut Vec<Record>,
}

impl Surroundings for View<'_, '_> {
    fn plan(&self) -> &Plan {
        self.plan
    }

    fn script(&mut self) -> &mut Script {
        let index = Fleet::script_of(self.ship, self.scripts);
        &mut self.scripts[index]
    }

    fn rank(&self) -> f64 {
        self.shared.shots.rank()
    }

    fn elapsed(&self) -> f64 {
        self.milestones.elapsed
    }

    fn has_slot(&self) -> bool {
        self.plan.formations.last().is_none_or(|fly_bys| !fly_bys.ships.contains(&self.ship))
    }

    fn margin(&self) -> f64 {
        off_screen(self.plan.size)
            + self.plan.carrier(self.ship).map_or(0.0, |carrier| carrier.reach)
    }

    fn marched(&self) -> Point {
        self.frame.marched[usize::from(self.ship < self.frame.rippled_to)]
    }

    fn slot(&self) -> Pose {
        let (position, heading) = self.frame.slot(self.plan, self.ship);
        Pose { position: position.map(f64::from), heading }
    }

    fn centre_and_scale(&self) -> (Point, f64) {
        (self.frame.centre.map(f64::from), self.frame.scale.into())
    }

    fn player(&self) -> Option<Point> {
        self.shared.input.player
    }

    fn is_signalled(&self, word: u32) -> bool {
        self.shared.input.signals[word as usize]
            || self
                .mail
                .get(self.ship)
                .is_some_and(|mail| mail & self.plan.mail_bits[word as usize] != 0)
    }

    fn take_signal(&mut self, word: u32) {
        self.mail[self.ship] &= !self.plan.mail_bits[word as usize];
    }

    fn has_passed(&self, cue: &Cue) -> bool {
        self.milestones.has_passed(cue)
    }

    #[inline(never)]
    fn fire(&mut self, path: u32, step: u32, index: u32, mut rng: Rng) {
        let (fire, ship) =
            (&self.plan.paths[path as usize].fires[index as usize], self.ship as u32);
        let trigger = Trigger { ship, path, step };
        if self.plan.patterns.0.patterns[fire.pattern].is_endless
            && self.shared.guns.is_firing(trigger, self.shared.shots)
        {
            return;
        }
        let mut values = [0.0; limits::PARAMETERS];
        for (value, argument) in values.iter_mut().zip(&fire.arguments) {
            *value = self.scripts[self.ship].evaluate(argument, self.shared.shots.rank(), &mut rng);
        }
        if let Some(gun) = self.shared.shots.start_gun(fire.pattern, &values, ship, rng) {
            self.shared.guns.add(trigger, gun);
        }
    }

    fn cease_fire(&mut self, path: u32, steps: Range<u32>) {
        self.shared.guns.cease(self.ship as u32, path, steps, self.shared.shots);
    }

    fn report(&mut self, event: FlightEvent) {
        let ship = self.ship as u32;
        match event {
            FlightEvent::LeftSlot => {
                *self.status = Status::Flying;
                self.events.push(Record::LeftSlot(ship));
            }
            FlightEvent::Emitted(word, Pose { position, heading }) => {
                let position = position.map(|part| part as f32);
                self.events.push(Record::Emitted { ship, word, position, heading });
            }
            FlightEvent::TimedOut(word) => self.events.push(Record::TimedOut { ship, word }),
            FlightEvent::Jumped => *self.arrival = Arrival::Jumped,
        }
    }
}
