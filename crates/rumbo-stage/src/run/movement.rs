//! Moves every ship, in order of id.

use super::fleet::{Arrival, Fleet, Record, Ring, Status};
use super::formations::Frame;
use super::input::Input;
use crate::bit_set::members;
use crate::flight::{FlightEvent, Pose, Progress, Surroundings};
use crate::plan::{Plan, Point};

pub(super) fn tick(plan: &Plan, frames: &[Frame], input: &Input, fleet: &mut Fleet) {
    for (index, (formation, frame)) in plan.formations.iter().zip(frames).enumerate() {
        let ships = formation.ships.clone();
        fleet.coasting.advance(
            index,
            ships.clone(),
            (frame.centre, frame.scale),
            &fleet.before,
            &mut fleet.now,
        );
        for first in ships.clone().step_by(64) {
            let awake = fleet.coasting.count_down(first..ships.end.min(first + 64));
            for ship in members(0, awake).map(|place| first + place) {
                match fleet.statuses[ship] {
                    Status::Idle => fleet.now.set(ship, frame.slot(plan, ship)),
                    Status::Busy | Status::Flying => fly(plan, frame, input, fleet, [index, ship]),
                    Status::Expected | Status::Gone => {}
                }
            }
        }
    }
}

fn fly(
    plan: &Plan,
    frame: &Frame,
    input: &Input,
    fleet: &mut Fleet,
    [formation, ship]: [usize; 2],
) {
    let flight = &mut fleet.flights[ship];
    let progress = flight.tick(&mut View {
        plan,
        frame,
        input,
        ship,
        status: &mut fleet.statuses[ship],
        arrival: &mut fleet.arrivals[ship],
        events: &mut fleet.events.0,
    });
    fleet.now.set(ship, flight.shown());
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
        Progress::Left => {
            fleet.remove(plan, ship);
            fleet.events.0.push(Record::LeftStage(ship as u32));
        }
    }
}

struct View<'a> {
    plan: &'a Plan,
    frame: &'a Frame,
    input: &'a Input,
    ship: usize,
    status: &'a mut Status,
    arrival: &'a mut Arrival,
    events: &'a mut Vec<Record>,
}

impl Surroundings for View<'_> {
    fn plan(&self) -> &Plan {
        self.plan
    }

    fn has_slot(&self) -> bool {
        self.plan.ships[self.ship].formation as usize + 1 < self.plan.formations.len()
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
        self.input.player
    }

    fn is_signalled(&self, word: u32) -> bool {
        self.input.signals[word as usize]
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
