//! One ship on one path.

mod begin;
mod curve;
mod landing;
mod orbit;
mod swing;

use rumbo::{Angle, Turn};

use curve::Curve;
pub(crate) use curve::{Pose, ease, scaled};
use landing::Landing;
use orbit::{Orbit, Polar};
use swing::Swing;

use crate::limits;
use crate::plan::{Plan, Point};
use crate::random::Rng;

/// Seconds over which speed changes, and over which a ship lets go of its slot.
const RAMP: f64 = 0.25;
/// Seconds over which a landing ship turns to face as its slot does.
const FINAL_TURN: f64 = 0.5;
/// How far beyond its edge is off screen, as a share of the screen's longer side.
const OFF_SCREEN: f64 = 1.0 / 18.0;
/// In ticks. A coast adds a rounded turn each tick, and this keeps the summed error invisible.
const LONGEST_COAST: u16 = 256;

/// What a ship can see, and tell, during a tick.
pub(crate) trait Surroundings {
    fn plan(&self) -> &Plan;
    fn has_slot(&self) -> bool;
    fn slot(&self) -> Pose;
    /// How far marching has moved the slot. Unlike its other motions, that comes in jumps.
    fn marched(&self) -> Point;
    /// The formation's centre, and how much it has grown.
    fn centre_and_scale(&self) -> (Point, f64);
    fn player(&self) -> Option<Point>;
    fn is_signalled(&self, word: u32) -> bool;
    fn report(&mut self, event: FlightEvent);
}

pub(crate) enum FlightEvent {
    LeftSlot,
    Emitted(u32, Pose),
    TimedOut(u32),
    Jumped,
}

pub(crate) enum Progress {
    Going,
    /// For the next ticks it only circles or waits on a ring. The fleet takes over, with SIMD.
    Coasting {
        ticks: u16,
        from: Polar,
        turn: Turn,
        nose_turn: Turn,
    },
    Landed,
    /// The path is over, and never left the slot.
    Stayed,
    Left,
}

/// What the ship's position is measured from, and so what carries it along.
#[derive(Clone, Copy, Default)]
enum Anchor {
    #[default]
    Slot,
    Ring(Polar),
    Nothing,
}

/// The step under way.
#[derive(Clone, Copy, Default)]
enum Leg {
    #[default]
    Between,
    Curve {
        curve: Curve,
        done: f64,
        wraps: bool,
    },
    Orbit(Orbit),
    Landing(Landing),
    Wait {
        ticks: f64,
        signal: Option<u32>,
    },
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Flight {
    /// Its heading is the course, which the nose may lag.
    pose: Pose,
    swing: Swing,
    /// How many ticks it has coasted since `tick` was last called.
    coasted: u16,
    pub(crate) path: u32,
    pub(crate) next_step: u32,
    pub(crate) rng: Rng,
    mirrored: bool,
    /// How much of the next tick it flies: under 1 if it enters partway through that tick.
    time: f64,
    anchor: Anchor,
    leg: Leg,
    /// In units a tick. It approaches `cruise` by `thrust` each tick.
    speed: f64,
    cruise: f64,
    thrust: f64,
    /// Falls from 1 to 0 as it leaves its slot. It moves by this fraction of the slot's sway.
    grip: f64,
    last_slot: Point,
}

impl Flight {
    /// The state between flights, which only keeps the ship's generator.
    pub(crate) fn grounded(rng: Rng) -> Self {
        Self { rng, ..Self::default() }
    }

    pub(crate) fn new(plan: &Plan, path: usize, mirrored: bool, time: f64, rng: Rng) -> Self {
        let mut flight = Self { path: path as u32, mirrored, time, rng, ..Self::default() };
        if let Some(start) = flight.start(plan) {
            (flight.pose, flight.anchor) = (start, Anchor::Nothing);
        }
        flight
    }

    fn start(&self, plan: &Plan) -> Option<Pose> {
        let path = &plan.paths[self.path as usize];
        let [x, y] = path.start?;
        let position = [if self.mirrored { plan.size[0] - x } else { x }, y];
        Some(Pose { position, heading: self.reflect(path.heading?) })
    }

    /// Where it is, and where its nose points.
    pub(crate) fn shown(&self) -> ([f32; 2], Angle) {
        (self.pose.position.map(|part| part as f32), self.swing.nose(self.pose.heading))
    }

    pub(crate) fn awaited_signal(&self) -> Option<u32> {
        if let Leg::Wait { signal, .. } = self.leg { signal } else { None }
    }

    pub(crate) fn tick(&mut self, world: &mut impl Surroundings) -> Progress {
        let mut time = std::mem::replace(&mut self.time, 1.0);
        self.swing.pass(1 + std::mem::take(&mut self.coasted));
        if self.speed != self.cruise {
            self.speed = self.cruise.clamp(self.speed - self.thrust, self.speed + self.thrust);
        }
        if self.grip > 0.0 {
            self.drift(world);
        }
        if self.awaited_signal().is_some_and(|word| world.is_signalled(word)) {
            self.leg = Leg::Between;
        }
        let mut steps_begun = 0;
        let progress = loop {
            match &mut self.leg {
                Leg::Between => {
                    let path = &world.plan().paths[self.path as usize];
                    if self.next_step as usize == path.steps.len() {
                        match (path.repeats, path.leaves_slot) {
                            (true, _) => self.next_step = 0,
                            (false, true) => break Progress::Left,
                            (false, false) => break Progress::Stayed,
                        }
                    }
                    if steps_begun == limits::STEPS_A_TICK {
                        break Progress::Going;
                    }
                    let step = path.steps[self.next_step as usize];
                    (self.next_step, steps_begun) = (self.next_step + 1, steps_begun + 1);
                    self.leg = self.begin(step, time, world);
                    continue;
                }
                Leg::Wait { ticks, signal } => {
                    if *ticks > time {
                        *ticks -= time;
                        break self.coast();
                    }
                    time -= *ticks;
                    if let Some(word) = *signal {
                        world.report(FlightEvent::TimedOut(word));
                    }
                }
                Leg::Curve { curve, done, wraps } => {
                    *done += self.speed * time;
                    let spare = *done - curve.length();
                    self.pose = curve.pose_at(done.min(curve.length()));
                    if spare < 0.0 {
                        break Progress::Going;
                    }
                    time = time.min(spare / self.speed);
                    if *wraps {
                        self.wrap(world);
                    }
                }
                Leg::Orbit(orbit) => {
                    let spare = orbit.advance(self.speed * time);
                    let place = orbit.place();
                    self.anchor = Anchor::Ring(place);
                    self.pose.heading = orbit.heading(place).unwrap_or(self.pose.heading);
                    let Some(spare) = spare else { break self.coast() };
                    time = time.min(spare / self.speed);
                }
                Leg::Landing(landing) => {
                    let turning = FINAL_TURN * world.plan().tick_rate;
                    if let Some(pose) = landing.advance(time, world, turning) {
                        self.pose = pose;
                        break Progress::Going;
                    }
                    (self.anchor, self.swing) = (Anchor::Slot, Swing::default());
                    break Progress::Landed;
                }
            }
            self.leg = Leg::Between;
        };
        self.follow_anchor(world);
        progress
    }

    fn follow_anchor(&mut self, world: &impl Surroundings) {
        match self.anchor {
            Anchor::Slot => self.pose = world.slot(),
            Anchor::Ring(Polar { angle, radius }) => {
                let (centre, scale) = world.centre_and_scale();
                self.pose.position = curve::advance(centre, angle, radius * scale);
            }
            Anchor::Nothing => {}
        }
    }

    /// Lets go of the slot gradually, so that leaving a formation that moves makes no kink.
    fn drift(&mut self, world: &impl Surroundings) {
        self.grip = (self.grip - 1.0 / ramp_ticks(world.plan())).max(0.0);
        let slot = smooth_slot(world);
        if let Leg::Curve { curve, .. } = &mut self.leg {
            let (from, last) = (curve.from.position, self.last_slot);
            curve.from.position = [0, 1].map(|i| from[i] + (slot[i] - last[i]) * self.grip);
        }
        self.last_slot = slot;
    }

    fn wrap(&mut self, world: &mut impl Surroundings) {
        let [x, y] = world.slot().position;
        let position = [x, y.min(0.0) - off_screen(world.plan())];
        let above_slot = Pose { position, heading: Angle::from_degrees(90.0) };
        self.pose = self.start(world.plan()).filter(|_| !world.has_slot()).unwrap_or(above_slot);
        (self.grip, self.swing) = (0.0, Swing::default());
        world.report(FlightEvent::Jumped);
    }

    /// Hands the coming ticks to the fleet, if the ship only circles or waits on a ring in them.
    fn coast(&mut self) -> Progress {
        let Anchor::Ring(from) = self.anchor else { return Progress::Going };
        let most = if self.swing.ticks_left > 0 { self.swing.ticks_left } else { LONGEST_COAST };
        let skipped = match &mut self.leg {
            _ if self.speed != self.cruise || self.grip > 0.0 => None,
            Leg::Orbit(orbit) => orbit.skip(self.speed, most),
            Leg::Wait { ticks, signal: None } => {
                orbit::whole_ticks_within(*ticks, most).map(|whole| {
                    *ticks -= f64::from(whole);
                    (whole, Turn::ZERO)
                })
            }
            _ => None,
        };
        self.coasted = skipped.map_or(0, |(ticks, _)| ticks);
        skipped.map_or(Progress::Going, |(ticks, turn)| Progress::Coasting {
            ticks,
            from,
            turn,
            nose_turn: turn + self.swing.rate(),
        })
    }

    fn reflect(&self, angle: Angle) -> Angle {
        if self.mirrored { -angle + Turn::HALF } else { angle }
    }
}

/// Where the slot would be if it had never marched.
fn smooth_slot(world: &impl Surroundings) -> Point {
    let (slot, marched) = (world.slot().position, world.marched());
    [slot[0] - marched[0], slot[1] - marched[1]]
}

fn ramp_ticks(plan: &Plan) -> f64 {
    (RAMP * plan.tick_rate).max(1.0)
}

fn off_screen(plan: &Plan) -> f64 {
    plan.size[0].max(plan.size[1]) * OFF_SCREEN
}
