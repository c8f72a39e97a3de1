//! Landing on a slot that moves.
//!
//! Pure pursuit can circle for ever. So the ship plans one curve to where the slot is, and flies it
//! in a fixed time. With `u` going from 0 to 1:
//!
//! `position = curve(hermite(u)) + smoothstep(u) × the slot's movement since the plan`
//!
//! A march moves the slot in jumps. Each jump is spread over the rest of the landing.

use rumbo::Turn;
use serde::{Deserialize, Serialize};

use super::curve::{Curve, Pose, ease, scaled};
use super::surroundings::{Surroundings, smooth_slot};
use crate::plan::Point;

/// Braking makes the trip this much longer than it would be at full speed.
const SLOWDOWN: f64 = 1.5;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Landing {
    curve: Curve,
    /// Where the slot was at the start, less its marching.
    planned_slot: Point,
    /// How far the slot had marched at the start.
    planned_march: Point,
    /// How much of the marching since then the ship has followed.
    made_up: Point,
    /// From the curve's last heading to the slot's. It is accumulated, so it cannot flip at 180°.
    twist: Turn,
    /// The Hermite curve's first slope: the entry speed over the landing's mean speed.
    entry: f64,
    ticks: f64,
    ticks_left: f64,
}

impl Landing {
    /// `time` is what is left of this tick. `speeds` are the ship's own and the step's.
    pub(super) fn plan(
        curve: Curve,
        world: &impl Surroundings,
        time: f64,
        [speed, cruise]: [f64; 2],
    ) -> Self {
        let length = curve.length();
        let ticks = time + (SLOWDOWN * length / cruise - time).ceil().max(1.0);
        let entry = (speed * ticks / length).min(3.0);
        let twist = Turn::ZERO;
        Self {
            curve,
            planned_slot: smooth_slot(world),
            planned_march: world.marched(),
            made_up: [0.0; 2],
            twist,
            entry,
            ticks,
            ticks_left: ticks,
        }
    }

    /// The pose after `time` more ticks, or `None` once it is the slot's.
    ///
    /// The nose comes round to the slot's heading over the last `turning` ticks.
    pub(super) fn advance(
        &mut self,
        time: f64,
        world: &impl Surroundings,
        turning: f64,
    ) -> Option<Pose> {
        let eased_before = ease(1.0 - self.ticks_left / self.ticks);
        // A whole number is left after each tick, so rounding makes the last one exact.
        self.ticks_left = (self.ticks_left - time).round();
        if self.ticks_left <= 0.0 {
            return None;
        }
        let u = 1.0 - self.ticks_left / self.ticks;
        let along = ease(u) + self.entry * u * (1.0 - u) * (1.0 - u);
        let Pose { position, heading } = self.curve.pose_at(self.curve.length() * along);
        let (slot, marched) = (smooth_slot(world), world.marched());
        let moved = |axis: usize| slot[axis] - self.planned_slot[axis];
        let share = (ease(u) - eased_before) / (1.0 - eased_before).max(f64::EPSILON);
        for (axis, made_up) in self.made_up.iter_mut().enumerate() {
            *made_up += (marched[axis] - self.planned_march[axis] - *made_up) * share;
        }

        self.twist += (self.curve.last_heading() + self.twist).turn_to(world.slot().heading);
        let turned = ease((1.0 - self.ticks_left / turning.min(self.ticks)).max(0.0));
        Some(Pose {
            position: [0, 1]
                .map(|axis| position[axis] + ease(u) * moved(axis) + self.made_up[axis]),
            heading: heading + scaled(self.twist, turned),
        })
    }
}
