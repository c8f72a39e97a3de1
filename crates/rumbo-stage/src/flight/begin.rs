//! Works out where a step will take a ship, at the moment that it begins.

use rumbo::{Angle, Turn};

use super::curve::{self, Curve};
use super::landing::Landing;
use super::orbit::{Orbit, Polar};
use super::swing::Swing;
use super::{Anchor, Flight, FlightEvent, Leg, Surroundings, off_screen, ramp_ticks, smooth_slot};
use crate::plan::{Goal, Move, Point, Step};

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
            Step::Move { how, speed } => {
                self.set_off(speed, world);
                self.begin_move(how, time, world)
            }
        }
    }

    fn set_off(&mut self, cruise: f64, world: &mut impl Surroundings) {
        if let Anchor::Slot = self.anchor {
            self.pose = world.slot();
            if let Some(heading) = world.plan().paths[self.path as usize].heading {
                self.pose.heading = self.reflect(heading);
            }
            (self.anchor, self.grip, self.last_slot) = (Anchor::Nothing, 1.0, smooth_slot(world));
            self.thrust = cruise / ramp_ticks(world.plan());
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

    fn begin_move(&mut self, how: Move, time: f64, world: &impl Surroundings) -> Leg {
        if !matches!(how, Move::Orbit { .. }) {
            self.follow_anchor(world);
            self.anchor = Anchor::Nothing;
        }
        let (from, mirrored) = (self.pose, self.mirrored);
        let curve = match how {
            Move::Fly(distance) => Curve::line(from, distance),
            Move::Arc { turn, radius } => Curve::arc(from, self.reflect_turn(turn), radius),
            Move::Aim { radius } => match world.player() {
                Some(player) => Curve::reaching(from, player, radius, mirrored).without_tangent(),
                None => return Leg::Between,
            },
            Move::Exit { .. } => {
                let plan = world.plan();
                Curve::line(from, curve::distance_to_leave(from, plan.size, off_screen(plan)))
            }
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
                    let lag = self.turn_between(course, self.swing.nose(self.pose.heading));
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
            Goal::At(angle) => self.reflect(angle),
            Goal::Random => Angle::from_bits(self.rng.bits()),
            Goal::Player => {
                let player =
                    world.player().map(|player| offset(world.centre_and_scale().0, player));
                player.and_then(curve::direction).unwrap_or(from)
            }
        };
        self.turn_between(from, to)
    }

    /// The short turn. It is found unmirrored, so that a mirrored ship breaks a 180° tie the other way.
    fn turn_between(&self, from: Angle, to: Angle) -> Turn {
        self.reflect_turn(self.reflect(from).turn_to(self.reflect(to)))
    }

    fn reflect_turn(&self, turn: Turn) -> Turn {
        if self.mirrored { -turn } else { turn }
    }
}

fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}
