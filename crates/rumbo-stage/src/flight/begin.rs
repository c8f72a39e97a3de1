//! Works out where a step will take a ship, at the moment that it begins.

use rumbo::{Angle, Turn};

use super::curve::{self, Curve};
use super::landing::Landing;
use super::orbit::{Orbit, Polar};
use super::sine::Sine;
use super::surroundings::{FlightEvent, Surroundings, smooth_slot};
use super::swing::Swing;
use super::{Anchor, Flight, Leg, ramp_ticks};
use crate::plan::{Goal, Move, Point, Step};

/// For a path with no `speed`, whose `speed` step was in a block that broke off before it.
const LEAST_SPEED: f64 = 1e-9;
/// A ship this near a point is on it, and does not turn to cover what rounding left.
const ARRIVED: f64 = 1e-3;

impl Flight {
    /// `time` is what is left of this tick.
    pub(super) fn begin(&mut self, step: Step, time: f64, world: &mut impl Surroundings) -> Leg {
        match step {
            Step::Emit(word) => {
                self.follow_anchor(world);
                world.report(FlightEvent::Emitted(word, self.pose));
                Leg::Between
            }
            Step::Wait { time, signal } => Leg::Wait { ticks: self.rng.time(time), signal },
            Step::Move { how, speed, is_own } => {
                let script = world.script();
                let speed = script.speed.filter(|_| !is_own).unwrap_or(speed).max(LEAST_SPEED);
                let how = match how {
                    // A wave's pace leaves its shape alone, so the period becomes a length here.
                    Move::Sine { reach, period, cycles } => {
                        Move::Sine { reach, period: period * speed, cycles }
                    }
                    _ => how,
                };
                self.set_off(speed * script.pace, world);
                self.begin_move(how, time, world)
            }
            Step::Fire(index) => {
                world.fire(self.path, self.next_step - 1, index, self.rng.branch());
                Leg::Between
            }
            Step::Speed { from, to, ticks } => {
                let ticks = ticks.unwrap_or(ramp_ticks(world.plan())).max(1.0);
                let script = world.script();
                (script.speed, script.ramp) = (Some(to), ticks);
                if !matches!(self.anchor, Anchor::Slot) {
                    self.speed = if self.speed == 0.0 { from * script.pace } else { self.speed };
                    self.cruise = to * script.pace;
                    self.thrust = (self.cruise - self.speed).abs() / ticks;
                }
                Leg::Between
            }
            Step::Begin(block) => {
                self.open_block(block, time, world);
                Leg::Between
            }
            Step::End(block) if self.close_block(block, world) => Leg::Escaped,
            Step::End(_) => Leg::Between,
        }
    }

    fn set_off(&mut self, cruise: f64, world: &mut impl Surroundings) {
        if let Anchor::Slot = self.anchor {
            self.pose = world.slot();
            if let Some(heading) = world.plan().paths[self.path as usize].heading {
                self.pose.heading = self.reflect(heading, world.plan());
            }
            (self.anchor, self.grip, self.last_slot) = (Anchor::Nothing, 1.0, smooth_slot(world));
            self.thrust = cruise / ramp_ticks(world.plan()).max(world.script().ramp);
            self.speed = self.thrust;
            world.report(FlightEvent::LeftSlot);
        } else if self.speed == 0.0 {
            // It came in from a `start`, already under way.
            self.speed = cruise;
        } else if cruise != self.cruise {
            self.thrust = (cruise - self.speed).abs() / ramp_ticks(world.plan());
        }
        self.cruise = cruise;
    }

    fn begin_move(&mut self, how: Move, time: f64, world: &mut impl Surroundings) -> Leg {
        if !matches!(how, Move::Orbit { .. }) {
            self.follow_anchor(world);
            self.anchor = Anchor::Nothing;
        }
        let (from, mirrored) = (self.pose, self.mirrored);
        let curve = match how {
            Move::Fly(distance) => Curve::line(from, distance),
            Move::Arc { turn, radius } => Curve::arc(from, self.reflect_turn(turn), radius),
            Move::Aim { radius, is_away } => match world.player() {
                Some(player) if is_away => {
                    let away =
                        curve::direction(offset(player, from.position)).unwrap_or(from.heading);
                    Curve::arc(from, self.turn_between(from.heading, away, world.plan()), radius)
                }
                Some(player) => Curve::reaching(from, player, radius, mirrored).without_tangent(),
                None => return Leg::Between,
            },
            Move::Exit { .. } => {
                Curve::line(from, curve::distance_to_leave(from, world.plan().size, world.margin()))
            }
            Move::To { place, radius } => {
                let (script, plan) = (*world.script(), world.plan());
                let place = &plan.paths[self.path as usize].places[place as usize];
                let target = self.locate(place, plan, &script, world.rank());
                let [x, y] = offset(from.position, target);
                let distance = (x * x + y * y).sqrt();
                match (radius, curve::direction([x, y]).filter(|_| distance > ARRIVED)) {
                    (_, None) => return Leg::Between,
                    (Some(radius), _) => Curve::reaching(from, target, radius, mirrored),
                    (None, Some(course)) => {
                        self.turn_on_the_spot(course, plan);
                        Curve::line(self.pose, distance)
                    }
                }
            }
            Move::Sine { reach, period: wavelength, cycles } => {
                let reach = if mirrored { -reach } else { reach };
                let sine = Sine { from, reach, wavelength, length: wavelength * cycles, done: 0.0 };
                self.turn_on_the_spot(sine.pose().heading, world.plan());
                return Leg::Sine(sine);
            }
            Move::Hunt { radius } => return Leg::Hunt { radius },
            Move::Join { radius } => {
                let slot = world.slot();
                let curve = Curve::reaching(from, slot.position, radius, mirrored);
                // Any shorter, and it would have to stop dead.
                let curve = if curve.length() < radius { curve.with_loop(mirrored) } else { curve };
                return Leg::Landing(Landing::plan(curve, world, time, [self.speed, self.cruise]));
            }
            Move::Orbit { goal, radius, facing } => {
                let from = self.place_on_ring(world);
                let sweep = self.sweep(from.angle, goal, world);
                let orbit = Orbit::new(from, sweep, radius, facing);
                if let Some(course) = orbit.heading(from) {
                    let lag =
                        self.turn_between(course, self.swing.nose(self.pose.heading), world.plan());
                    self.swing = Swing::new(lag, world.plan().tick_rate);
                }
                return Leg::Orbit(orbit);
            }
        };
        Leg::Curve { curve, done: 0.0, wraps: matches!(how, Move::Exit { wraps: true }) }
    }

    fn place_on_ring(&self, world: &impl Surroundings) -> Polar {
        if let Anchor::Ring(place) = self.anchor {
            return place;
        }
        let (centre, scale) = world.centre_and_scale();
        let [x, y] = offset(centre, self.pose.position);
        let angle = curve::direction([x, y]).unwrap_or(self.pose.heading);
        Polar { angle, radius: (x * x + y * y).sqrt() / scale }
    }

    fn sweep(&mut self, from: Angle, goal: Goal, world: &impl Surroundings) -> Turn {
        let to = match goal {
            Goal::By(turn) => return self.reflect_turn(turn),
            Goal::At(angle) => self.reflect(angle, world.plan()),
            Goal::Random => Angle::from_bits(self.rng.bits()),
            Goal::Player => {
                let player =
                    world.player().map(|player| offset(world.centre_and_scale().0, player));
                player.and_then(curve::direction).unwrap_or(from)
            }
        };
        self.turn_between(from, to, world.plan())
    }
}

fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}
