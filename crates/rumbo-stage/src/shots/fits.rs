//! Checks shots and guns that came from a save.

use std::mem::replace;

use super::columns::{Columns, Details};
use super::guns::{Gun, Guns, NO_CALLER, NONE};
use super::program::{FIRST_PARAMETER, Program};
use super::state::State;
use crate::limits;

impl State {
    pub(crate) fn fits(&self, program: &Program) -> bool {
        let (slots, details) = (&self.guns.slots, &self.columns.details);
        let has_its_gun = |(shot, own): (u32, &Details)| {
            let gun = slots.get(own.gun as usize);
            own.gun == NONE || gun.is_some_and(|gun| gun.serial != 0 && gun.shot == shot)
        };
        let has_its_shot = |(slot, gun): (u32, &Gun)| {
            let shot = details.get(gun.shot as usize);
            gun.serial == 0 || gun.shot == NONE || shot.is_some_and(|shot| shot.gun == slot)
        };
        self.ticks < limits::COUNT
            && self.columns.fits(program)
            && self.guns.fits(program)
            && (0..).zip(details.iter()).all(has_its_gun)
            && (0..).zip(slots.iter()).all(has_its_shot)
    }
}

impl Columns {
    fn fits(&self, program: &Program) -> bool {
        let (count, Self { xs, ys, dxs, dys, headings, kinds, details, .. }) = (self.len(), self);
        [xs, ys, dxs, dys].iter().all(|column| column.len() == count)
            && [headings.len(), kinds.len(), details.len()] == [count; 3]
            && (self.first_fresh..=program.max_shots).contains(&count)
            && kinds.iter().all(|&kind| usize::from(kind) < program.kinds.len())
            && *self.marks == vec![0; count.div_ceil(16)]
    }
}

impl Guns {
    fn fits(&self, program: &Program) -> bool {
        let mut free = self.free_slots.to_vec();
        free.sort_unstable();
        let unused = (0..).zip(self.slots.iter()).filter(|(_, gun)| gun.serial == 0);
        self.started < limits::COUNT
            && self.wakes.len() == self.slots.len()
            && unused.map(|(slot, _)| slot).eq(free)
            && self.steering.iter().all(|&slot| (slot as usize) < self.slots.len())
            && self.threads.len() <= limits::THREADS
            && self.stacks.len() == self.threads.len() * program.stack
            && self.threads_fit(program)
    }

    /// No thread may be in two lists, or twice in one.
    fn threads_fit(&self, program: &Program) -> bool {
        let mut is_spare = vec![true; self.threads.len()];
        let mut claim =
            |at: u32| is_spare.get_mut(at as usize).is_some_and(|it| replace(it, false));
        self.free_threads.iter().all(|&thread| claim(thread))
            && self.slots.iter().filter(|gun| gun.serial != 0).all(|gun| {
                let mut thread = gun.first_thread;
                while claim(thread) && self.frames_fit(program, thread as usize) {
                    thread = self.threads[thread as usize].sibling;
                }
                thread == NONE
            })
    }

    /// From the running frame out: each has room for its pattern, and lies above its caller's.
    fn frames_fit(&self, program: &Program, thread: usize) -> bool {
        let stack = &self.stacks[thread * program.stack..][..program.stack];
        let (mut next, mut base) = (self.threads[thread].next, self.threads[thread].base as usize);
        while (next as usize) < program.code.len() {
            let pattern = program.patterns.partition_point(|pattern| pattern.start <= next) - 1;
            let frame = stack.get(base..).and_then(|it| it.get(..program.patterns[pattern].frame));
            match frame {
                Some(&[NO_CALLER, ..]) => return true,
                Some(&[to, below, ..])
                    if base.saturating_sub(below as usize) >= FIRST_PARAMETER =>
                {
                    (next, base) = (to as u32, below as usize);
                }
                _ => break,
            }
        }
        false
    }
}
