//! Blocks of steps: their laps, and breaking them off.

use super::curve::{self, Pose};
use super::surroundings::Surroundings;
use super::{Flight, Leg};
use crate::plan::{Block, Escape};

impl Flight {
    fn block<'w>(&self, index: u32, world: &'w impl Surroundings) -> &'w Block {
        &world.plan().paths[self.path as usize].blocks[index as usize]
    }

    /// `time` is what is left of this tick.
    #[inline(never)]
    pub(super) fn open_block(&mut self, index: u32, time: f64, world: &mut impl Surroundings) {
        let Block { depth, laps, time: limit, .. } = *self.block(index, world);
        let ticks = limit.map_or(f64::INFINITY, |limit| self.rng.time(limit));
        world.script().blocks[depth] = [laps, world.elapsed() + (1.0 - time) + ticks];
    }

    /// Goes round again, if the block has laps left. Gives whether the ship has left for good.
    #[inline(never)]
    pub(super) fn close_block(&mut self, index: u32, world: &mut impl Surroundings) -> bool {
        let Block { depth, begin, escape, .. } = *self.block(index, world);
        let [laps, _] = &mut world.script().blocks[depth];
        *laps -= 1.0;
        if *laps > 0.0 {
            self.next_step = begin + 1;
        }
        self.has_escaped(escape, world)
    }

    /// At the end of a lap: whether no later lap can come on screen. Format 1 flies on.
    pub(super) fn has_escaped(&self, escape: Option<Escape>, world: &impl Surroundings) -> bool {
        escape.filter(|_| world.plan().format > 1).is_some_and(|Escape { bearing, overhang }| {
            let travel =
                Pose { heading: self.pose.heading + self.reflect_turn(bearing), ..self.pose };
            curve::distance_to_leave(travel, world.plan().size, world.margin() + overhang) == 0.0
        })
    }

    /// Breaks off the outermost open block whose time or cue has come.
    #[inline(never)]
    pub(super) fn break_off(&mut self, world: &mut impl Surroundings) {
        let guards = &world.plan().paths[self.path as usize].guards;
        let (mut guard, mut broken) =
            (guards.get(self.next_step as usize).copied().flatten(), None);
        while let Some(index) = guard {
            let block = *self.block(index, world);
            if world.script().blocks[block.depth][1] <= world.elapsed()
                || self.is_cued(&block, world)
            {
                broken = Some(block);
            }
            guard = block.outer;
        }
        let Some(Block { begin, end, until, .. }) = broken else { return };
        until.and_then(|cue| cue.signal).into_iter().for_each(|word| world.take_signal(word));
        world.cease_fire(self.path, begin..end);
        (self.leg, self.next_step) = (Leg::Between, end + 1);
    }

    fn is_cued(&self, block: &Block, world: &impl Surroundings) -> bool {
        block.until.as_ref().is_some_and(|cue| {
            let is_near = cue.near.zip(world.player()).is_some_and(|(range, player)| {
                let [x, y] = [0, 1].map(|axis| player[axis] - self.pose.position[axis]);
                x * x + y * y <= range * range
            });
            is_near
                || world.has_passed(cue)
                || cue.signal.is_some_and(|word| world.is_signalled(word))
        })
    }
}
