use std::ops::Range;

use super::curve::Pose;
use super::script::Script;
use crate::plan::{Cue, Plan, Point};
use crate::random::Rng;

/// What a ship can see, and do, during a tick.
pub(crate) trait Surroundings {
    fn plan(&self) -> &Plan;
    fn script(&mut self) -> &mut Script;
    fn rank(&self) -> f64;
    /// The ticks that had passed before this one.
    fn elapsed(&self) -> f64;
    fn has_slot(&self) -> bool;
    fn slot(&self) -> Pose;
    /// How far marching has moved the slot. Unlike its other motions, that comes in jumps.
    fn marched(&self) -> Point;
    /// The formation's centre, and how much it has grown.
    fn centre_and_scale(&self) -> (Point, f64);
    /// How far beyond the screen's edge the ship must be, for it and its parts to be off screen.
    fn margin(&self) -> f64;
    fn player(&self) -> Option<Point>;
    /// Whether a cue has come, by its waves or its time.
    fn has_passed(&self, cue: &Cue) -> bool;
    fn is_signalled(&self, word: u32) -> bool;
    /// Uses up a signal that was sent to this ship alone.
    fn take_signal(&mut self, word: u32);
    /// Starts the pattern of a path's `fire` step, which is the `index`th of its `fires`.
    fn fire(&mut self, path: u32, step: u32, index: u32, rng: Rng);
    /// Stops the patterns that these steps started.
    fn cease_fire(&mut self, path: u32, steps: Range<u32>);
    fn report(&mut self, event: FlightEvent);
}

pub(crate) enum FlightEvent {
    LeftSlot,
    Emitted(u32, Pose),
    TimedOut(u32),
    Jumped,
}

/// Where the slot would be if it had never marched.
pub(super) fn smooth_slot(world: &impl Surroundings) -> Point {
    let (slot, marched) = (world.slot().position, world.marched());
    [slot[0] - marched[0], slot[1] - marched[1]]
}
