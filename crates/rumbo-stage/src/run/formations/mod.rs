//! Sways, breaths and spins, which add up to each formation's frame.

mod frame;
mod march;

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

pub(super) use frame::Frame;
use march::{March, Ranks};

use super::fleet::Fleet;
use crate::flight::{ease, scaled};
use crate::plan::{Formation, Motion, Plan, Point, Style};
use crate::random::{Rng, Stream};

/// A formation never shrinks to nothing, because orbits divide by its scale.
const SMALLEST_SCALE: f64 = 1e-3;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct MotionClock {
    /// In ticks, as drawn for this run: a period, or a march's first and last beat.
    times: [f64; 2],
    /// How far it is through its period, its circle or its beat, from 0 to 1.
    phase: f64,
    /// Rises by 1 a tick to the tick rate, which is full strength.
    faded_in: f64,
}

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(super) struct Formations {
        pub(super) frames: Vec<Frame>,
        marches: Vec<March>,
        clocks: Vec<MotionClock>,
    }
}

impl Formations {
    pub(super) fn new(plan: &Plan, seed: u64) -> Self {
        let clocks = plan.motions.iter().enumerate().map(|(index, motion)| {
            let mut rng = Rng::new(seed, Stream::Motion, index);
            let times = match motion.style {
                Style::Sway { period, .. } | Style::Breathe { period, .. } => [rng.time(period); 2],
                Style::March { beats: Some(beats), .. } => beats.map(|beat| rng.time(beat)),
                Style::March { beats: None, .. } | Style::Spin { .. } => [0.0; 2],
            };
            MotionClock { times, phase: 0.0, faded_in: 0.0 }
        });
        let count = plan.formations.len();
        let (frames, marches) = (vec![Frame::default(); count], vec![March::default(); count]);
        Self { frames, marches, clocks: clocks.collect() }
    }

    pub(super) fn tick(&mut self, plan: &Plan, fleet: &Fleet) {
        for (index, formation) in plan.formations.iter().enumerate() {
            // With no motion, its first frame is its last.
            if formation.motions.is_empty() && fleet.milestones.elapsed > 0.0 {
                continue;
            }
            let clocks = &mut self.clocks[formation.motions.clone()];
            let (shape, march) = (shape(plan, formation, clocks, fleet), &mut self.marches[index]);
            let mut ranks = Ranks::new(plan, fleet, index, shape.frame(formation, march));
            for (motion, clock) in plan.motions[formation.motions.clone()].iter().zip(clocks) {
                match motion.style {
                    _ if !fleet.milestones.is_open(&motion.window) => {}
                    // With no ships to turn it at the edges, a rack that refills would be lost.
                    _ if plan.format > 1 && fleet.living[index] == 0 => {}
                    Style::March { stride, beats: None } => march.ripple(stride, &mut ranks),
                    Style::March { stride, beats: Some(_) } => {
                        clock.phase += 1.0 / ranks.beat(clock.times);
                        while clock.phase >= 1.0 - ROUNDING {
                            clock.phase -= 1.0;
                            march.step(stride, &mut ranks);
                        }
                    }
                    _ => {}
                }
            }
            march.pass_ripple_on(&ranks);
            self.frames[index] = shape.frame(formation, march);
        }
    }

    pub(super) fn fits(&self, plan: &Plan) -> bool {
        // A march takes a step for each whole phase, and a short beat adds many.
        let keeps_time = |(clock, motion): (&MotionClock, &Motion)| match motion.style {
            Style::March { beats: Some([first, last]), .. } => {
                clock.phase <= 1.0 && first.holds(clock.times[0]) && last.holds(clock.times[1])
            }
            _ => true,
        };
        [self.frames.len(), self.marches.len()] == [plan.formations.len(); 2]
            && self.marches.iter().all(|march| march.rippled_to <= plan.ships.len())
            && self.clocks.len() == plan.motions.len()
            && self.clocks.iter().zip(&plan.motions).all(keeps_time)
    }

    pub(super) fn hash_words(&self, add: &mut impl FnMut(&[u64])) {
        self.marches.iter().for_each(|march| add(&march.hash_words()));
        self.clocks.iter().for_each(|clock| add(&[clock.phase, clock.faded_in].map(f64::to_bits)));
    }
}

/// Adding `1 / n` to a phase `n` times may fall just short of 1. This covers the shortfall.
const ROUNDING: f64 = 1e-9;

/// The sum of a formation's smooth motions.
struct Shape {
    sway: Point,
    scale: f64,
    spin: Turn,
}

fn shape(plan: &Plan, formation: &Formation, clocks: &mut [MotionClock], fleet: &Fleet) -> Shape {
    let mut shape = Shape { sway: [0.0; 2], scale: 1.0, spin: Turn::ZERO };
    for (motion, clock) in plan.motions[formation.motions.clone()].iter().zip(clocks) {
        let fade = if fleet.milestones.is_open(&motion.window) { 1.0 } else { -1.0 };
        clock.faded_in = (clock.faded_in + fade).clamp(0.0, plan.tick_rate);
        let strength = ease(clock.faded_in / plan.tick_rate);
        let period = clock.times[0];
        let mut turn_by = |circles: f64| {
            if strength > 0.0 {
                clock.phase = (clock.phase + circles).fract();
            }
            scaled(Turn::FULL, clock.phase)
        };
        let mut wave = || (Angle::ZERO + turn_by(1.0 / period)).to_vector().map(f64::from);
        match motion.style {
            Style::Sway { reach, .. } => {
                shape.sway[plan.direction.across()] += reach * wave()[1] * strength
            }
            Style::Breathe { growth, .. } => {
                shape.scale += growth * (1.0 - wave()[0]) / 2.0 * strength;
            }
            Style::Spin { degrees_a_tick } => {
                shape.spin += turn_by(degrees_a_tick / 360.0 * strength)
            }
            Style::March { .. } => {}
        }
    }
    Shape { scale: shape.scale.max(SMALLEST_SCALE), ..shape }
}

impl Shape {
    fn frame(&self, formation: &Formation, march: &March) -> Frame {
        let Formation { at, centre, faces_radially, .. } = *formation;
        let [x, y] = [0, 1].map(|axis| at[axis] + (centre[axis] - at[axis]) * self.scale);
        let moved =
            |by: [f64; 2]| [(x + self.sway[0] + by[0]) as f32, (y + self.sway[1] + by[1]) as f32];
        let scale = self.scale as f32;
        Frame {
            centre: moved(march.offset),
            scale,
            basis: (Angle::ZERO + self.spin).to_vector().map(|part| part * scale),
            twist: if faces_radially { self.spin } else { Turn::ZERO },
            rippled_to: march.rippled_to,
            lagging_centre: moved(march.lagging_offset),
            marched: [march.offset, march.lagging_offset],
        }
    }
}
