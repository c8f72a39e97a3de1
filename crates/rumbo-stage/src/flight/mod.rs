//! One ship on one path.

mod begin;
mod blocks;
mod curve;
mod landing;
mod orbit;
mod script;
mod sine;
mod surroundings;
mod swing;

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

pub(crate) use curve::{Curve, Pose, direction, ease, scaled};
use landing::Landing;
use orbit::{Orbit, Polar};
pub(crate) use script::Script;
use sine::Sine;
use surroundings::smooth_slot;
pub(crate) use surroundings::{FlightEvent, Surroundings};
use swing::Swing;

use crate::plan::{Facing, Formula, Plan, Point, off_screen};
use crate::random::Rng;
use crate::{limits, pursuit};

/// Seconds over which speed changes, and over which a ship lets go of its slot.
const RAMP: f64 = 0.25;
/// Seconds over which a landing ship turns to face as its slot does.
const FINAL_TURN: f64 = 0.5;
/// In ticks. A coast adds a rounded turn each tick, and this keeps the summed error invisible.
const LONGEST_COAST: u16 = 256;

/// Which path a ship is to fly, and how.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub(crate) path: usize,
    pub(crate) mirrored: bool,
    pub(crate) is_part: bool,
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
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Anchor {
    #[default]
    Slot,
    Ring(Polar),
    Nothing,
}

/// The step under way.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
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
    Sine(Sine),
    Hunt {
        radius: f64,
    },
    /// An endless loop has taken it off screen for good.
    Escaped,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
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
    /// Something must be looked at on every tick, so it never coasts.
    is_watched: bool,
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

    /// At the start of a path, of which it flies `time` in its first tick.
    pub(crate) fn new(
        plan: &Plan,
        course: Course,
        time: f64,
        rng: Rng,
        (script, rank): (&Script, f64),
    ) -> Self {
        let Course { path, mirrored, is_part } = course;
        let steps = &plan.paths[path];
        let is_watched = is_part || !steps.guards.is_empty() || steps.facing.is_some();
        let mut flight =
            Self { path: path as u32, mirrored, is_watched, time, rng, ..Self::default() };
        if let Some(start) = flight.start(plan, script, rank) {
            (flight.pose, flight.anchor) = (start, Anchor::Nothing);
        }
        flight
    }

    /// A grounded flight is on path 0, even in a stage that has none.
    pub(crate) fn fits(&self, plan: &Plan) -> bool {
        let path = plan.paths.get(self.path as usize);
        let is_awaited = |word| plan.mail_bits.get(word as usize).is_some_and(|&bit| bit != 0);
        path.map_or(self.path == 0, |path| self.next_step as usize <= path.steps.len())
            && self.coasted.max(self.swing.ticks_left) <= LONGEST_COAST
            && self.awaited_signal().is_none_or(is_awaited)
    }

    fn start(&mut self, plan: &Plan, script: &Script, rank: f64) -> Option<Pose> {
        let path = &plan.paths[self.path as usize];
        let position = self.locate(path.start.as_ref()?, plan, script, rank);
        Some(Pose { position, heading: self.reflect(path.heading?, plan) })
    }

    /// A point of the path, shifted and then mirrored.
    fn locate(&mut self, place: &[Formula; 2], plan: &Plan, script: &Script, rank: f64) -> Point {
        // Subtracting keeps a -0.
        let mut point = [0, 1]
            .map(|i| script.evaluate(&place[i], rank, &mut self.rng) - (0.0 - script.shift[i]));
        let across = plan.direction.across();
        if self.mirrored {
            point[across] = plan.size[across] - point[across];
        }
        point
    }

    /// Puts this flight back under way, after another that has used the ship's generator.
    pub(crate) fn resumed(self, rng: Rng) -> Self {
        Self { rng, ..self }
    }

    /// Where it is, and where its nose points.
    #[inline]
    pub(crate) fn shown(&self, plan: &Plan, player: Option<Point>) -> ([f32; 2], Angle) {
        let (position, nose) =
            (self.pose.position.map(|part| part as f32), self.swing.nose(self.pose.heading));
        if !self.is_watched {
            return (position, nose);
        }
        let facing = plan.paths[self.path as usize].facing.and_then(|facing| match facing {
            Facing::At(angle) => Some(self.reflect(angle, plan)),
            Facing::Player => Angle::between(position, player?.map(|part| part as f32)),
        });
        (position, facing.unwrap_or(nose))
    }

    pub(crate) fn awaited_signal(&self) -> Option<u32> {
        if let Leg::Wait { signal, .. } = self.leg { signal } else { None }
    }

    pub(crate) fn tick(&mut self, world: &mut impl Surroundings) -> Progress {
        let mut time = std::mem::replace(&mut self.time, 1.0);
        self.swing.pass(1 + std::mem::take(&mut self.coasted));
        if self.speed != self.cruise {
            // `clamp` would panic at a forged save's NaN.
            self.speed = self.cruise.max(self.speed - self.thrust).min(self.speed + self.thrust);
        }
        if self.grip > 0.0 {
            self.drift(world);
        }
        if self.is_watched {
            self.break_off(world);
        }
        if let Some(word) = self.awaited_signal().filter(|&word| world.is_signalled(word)) {
            world.take_signal(word);
            self.leg = Leg::Between;
        }
        let mut steps_begun = 0;
        let progress = loop {
            match &mut self.leg {
                Leg::Between => {
                    let path = &world.plan().paths[self.path as usize];
                    if self.next_step as usize == path.steps.len() {
                        match (path.repeats, path.leaves_slot) {
                            (true, _) if self.has_escaped(path.escape, world) => {
                                break Progress::Left;
                            }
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
                Leg::Sine(sine) => {
                    sine.done += self.speed * time;
                    let (spare, course) = (sine.done - sine.length, sine.from.heading);
                    self.pose = sine.pose();
                    if spare < 0.0 {
                        break Progress::Going;
                    }
                    time = time.min(spare / self.speed);
                    self.turn_on_the_spot(course, world.plan());
                }
                &mut Leg::Hunt { radius } => {
                    self.hunt(radius, self.speed * time, world);
                    break Progress::Going;
                }
                Leg::Escaped => break Progress::Left,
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

    /// Reappears upstream of the slot, or at the start if there is no slot.
    #[inline(never)]
    fn wrap(&mut self, world: &mut impl Surroundings) {
        let (script, plan) = (*world.script(), world.plan());
        let (mut position, along) = (world.slot().position, plan.direction.along());
        position[along] = match plan.direction.sign() > 0.0 {
            true => position[along].min(0.0) - off_screen(plan.size),
            false => position[along].max(plan.size[along]) + off_screen(plan.size),
        };
        let start = if world.has_slot() { None } else { self.start(plan, &script, world.rank()) };
        self.pose = start.unwrap_or(Pose { position, heading: plan.direction.heading() });
        (self.grip, self.swing) = (0.0, Swing::default());
        world.report(FlightEvent::Jumped);
    }

    /// With no player it makes for the middle of the screen, so as not to be lost.
    #[inline(never)]
    fn hunt(&mut self, radius: f64, distance: f64, world: &impl Surroundings) {
        let target = world.player().unwrap_or(world.plan().size.map(|side| side / 2.0));
        let [position, target] =
            [self.pose.position, target].map(|point| point.map(|part| part as f32));
        let limit = Turn::from_radians((distance / radius) as f32);
        let turn = pursuit::turn_toward(position, self.pose.heading, target, radius as f32, limit);
        let midway = self.pose.heading + scaled(turn, 0.5);
        self.pose.position = curve::advance(self.pose.position, midway, distance);
        self.pose.heading += turn;
    }

    /// Changes course at once, and lets the nose come round after it.
    fn turn_on_the_spot(&mut self, course: Angle, plan: &Plan) {
        let lag = self.turn_between(course, self.swing.nose(self.pose.heading), plan);
        (self.swing, self.pose.heading) = (Swing::new(lag, plan.tick_rate), course);
    }

    /// Hands the coming ticks to the fleet, if the ship only circles or waits on a ring in them.
    fn coast(&mut self) -> Progress {
        let Anchor::Ring(from) = self.anchor else { return Progress::Going };
        let most = if self.swing.ticks_left > 0 { self.swing.ticks_left } else { LONGEST_COAST };
        let skipped = match &mut self.leg {
            _ if self.speed != self.cruise || self.grip > 0.0 || self.is_watched => None,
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

    fn reflect(&self, angle: Angle, plan: &Plan) -> Angle {
        if self.mirrored { plan.direction.reflect(angle) } else { angle }
    }

    fn reflect_turn(&self, turn: Turn) -> Turn {
        if self.mirrored { -turn } else { turn }
    }

    /// The short turn. It is found unmirrored, so that a mirrored ship breaks a 180° tie the other
    /// way.
    fn turn_between(&self, from: Angle, to: Angle, plan: &Plan) -> Turn {
        self.reflect_turn(self.reflect(from, plan).turn_to(self.reflect(to, plan)))
    }
}

fn ramp_ticks(plan: &Plan) -> f64 {
    (RAMP * plan.tick_rate).max(1.0)
}
