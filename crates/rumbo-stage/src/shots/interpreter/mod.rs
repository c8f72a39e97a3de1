//! Runs the steps of the guns that are due.

mod changes;
mod scope;
mod volley;

use super::columns;
use super::guns::{NO_CALLER, NONE, Thread};
use super::program::{FIRST_PARAMETER, Formula, Instruction, Program};
use super::state::{Cap, State};
use crate::limits;

struct Interpreter<'a> {
    program: &'a Program,
    state: &'a mut State,
    now: f64,
    /// The steps that this gun may still run in this tick.
    work: usize,
    slot: usize,
    /// A copy of the running thread, and where its stack starts.
    thread: Thread,
    stack: usize,
    /// While a volley is worked out: where from, and how fast. `aim` and `lead` use these.
    muzzle: Option<([f32; 2], f64)>,
}

/// Why a thread stopped.
enum Stop<'a> {
    Paused,
    Ended,
    Forked { starts: &'a [u32], frame: usize },
}

pub(super) fn run_due(program: &Program, state: &mut State) {
    state.guns.gather_due(state.ticks);
    if state.guns.due.is_empty() {
        return;
    }
    let (now, thread) = (state.ticks as f64, Thread::new(0, 0.0, state.rng));
    let mut run =
        Interpreter { program, state, now, work: 0, slot: 0, thread, stack: 0, muzzle: None };
    let mut budget = limits::WORK_A_TICK + 10 * program.max_shots;
    for place in 0..run.state.guns.due.len() {
        (run.slot, run.work) =
            (run.state.guns.due[place].1 as usize, budget.min(limits::WORK_A_GUN));
        budget -= run.work;
        run.run_gun();
        budget += run.work;
    }
}

impl<'a> Interpreter<'a> {
    fn run_gun(&mut self) {
        let (mut previous, mut current) = (NONE, self.state.guns.slots[self.slot].first_thread);
        let mut wake = f64::INFINITY;
        while current != NONE {
            self.thread = self.state.guns.threads[current as usize];
            self.stack = current as usize * self.program.stack;
            let is_ready = self.thread.children == 0 && self.thread.due <= self.now;
            let stop = if is_ready { self.run_thread() } else { Stop::Paused };
            self.state.guns.threads[current as usize] = self.thread;
            current = match stop {
                Stop::Paused => {
                    if self.thread.children == 0 && self.thread.due < wake {
                        wake = self.thread.due;
                    }
                    previous = current;
                    self.thread.sibling
                }
                Stop::Ended => self.end(current),
                Stop::Forked { starts, frame } => self.fork(current, starts, frame),
            };
            match previous {
                NONE => self.state.guns.slots[self.slot].first_thread = current,
                _ => self.state.guns.threads[previous as usize].sibling = current,
            }
        }

        let state = &mut *self.state;
        let gun = &state.guns.slots[self.slot];
        if gun.has_vanished && gun.shot != NONE {
            columns::mark(&mut state.columns.marks, gun.shot as usize);
        } else if gun.has_vanished || gun.is_spent() {
            state.retire(self.slot);
        } else if wake.is_finite() {
            let ceiling = (wake as i64).saturating_add(((wake as i64 as f64) < wake).into());
            state.guns.wakes[self.slot] = ceiling.max(state.ticks as i64 + 1) as u32;
        }
    }

    /// Gives the thread that runs next.
    fn end(&mut self, index: u32) -> u32 {
        let guns = &mut self.state.guns;
        guns.release_thread(index);
        if let Some(parent) = guns.threads.get_mut(self.thread.parent as usize) {
            // A forged save may name any thread as the parent.
            parent.children = parent.children.saturating_sub(1);
            parent.due = parent.due.max(self.thread.due);
        }
        self.thread.sibling
    }

    /// Puts the children before their parent, and gives the first.
    fn fork(&mut self, parent: u32, starts: &[u32], frame: usize) -> u32 {
        let (from, mut first) = (self.frame() + 1, parent);
        self.work = self.work.saturating_sub(starts.len());
        for &next in starts.iter().rev() {
            let guns = &mut self.state.guns;
            let rng = guns.threads[parent as usize].rng.branch();
            let child = Thread { next, base: 0, sibling: first, parent, rng, ..self.thread };
            let Some(child) = guns.add_thread(self.program, child) else {
                self.meet(Cap::Work);
                break;
            };
            guns.stacks
                .copy_within(from..from + frame - 1, child as usize * self.program.stack + 1);
            guns.threads[parent as usize].children += 1;
            first = child;
        }
        first
    }

    fn run_thread(&mut self) -> Stop<'a> {
        // Until a step does something, a `wait` that has just ended stands in for a `next_tick`.
        let mut has_just_waited = std::mem::take(&mut self.thread.has_waited);
        loop {
            if self.work == 0 {
                self.meet(Cap::Work);
                self.thread.due = self.now + 1.0;
                return Stop::Paused;
            }
            self.work -= 1;
            let instruction = &self.program.code[self.thread.next as usize];
            self.thread.next += 1;
            match instruction {
                Instruction::Again { slot, start } => {
                    let lap = self.frame() + slot;
                    let stacks = &mut self.state.guns.stacks;
                    stacks[lap] += 1.0;
                    if stacks[lap] < stacks[lap + 1] {
                        self.thread.next = *start;
                    }
                    continue;
                }
                Instruction::Return => {
                    let frame = &self.state.guns.stacks[self.frame()..];
                    if frame[0] == NO_CALLER {
                        return Stop::Ended;
                    }
                    (self.thread.next, self.thread.base) = (frame[0] as u32, frame[1] as u32);
                    continue;
                }
                Instruction::NextTick if has_just_waited => {}
                Instruction::NextTick => return Stop::Paused,
                Instruction::Wait(seconds) => {
                    self.thread.due += self.ticks(seconds);
                    if self.thread.due > self.now {
                        self.thread.has_waited = true;
                        return Stop::Paused;
                    }
                }
                Instruction::Shoot { volley, skip_to } => {
                    self.shoot(volley);
                    self.thread.next = *skip_to;
                }
                Instruction::Loop { slot, laps, skip_to } => {
                    let laps = laps.as_ref().map_or(f64::INFINITY, |laps| self.count(laps) as f64);
                    let lap = self.frame() + slot;
                    self.state.guns.stacks[lap..lap + 2].copy_from_slice(&[0.0, laps]);
                    if laps < 1.0 {
                        self.thread.next = *skip_to;
                    }
                }
                Instruction::Call { pattern, arguments, frame } => {
                    if !self.call(*pattern, arguments, *frame) {
                        self.meet(Cap::Work);
                        return Stop::Ended;
                    }
                }
                Instruction::Fork { starts, frame, skip_to } => {
                    self.thread.next = *skip_to;
                    return Stop::Forked { starts, frame: *frame };
                }
                Instruction::Change { change, value, over } => {
                    self.begin(*change, value, over.as_ref())
                }
                Instruction::Vanish => self.state.guns.slots[self.slot].has_vanished = true,
            }
            has_just_waited = false;
        }
    }

    /// Gives whether the stack had room.
    fn call(&mut self, pattern: usize, arguments: &[Formula], frame: usize) -> bool {
        let pattern = &self.program.patterns[pattern];
        let base = self.thread.base as usize + frame;
        if base + pattern.frame > self.program.stack {
            return false;
        }
        // A tail call overwrites the parameters that its arguments read.
        let mut values = [0.0; limits::PARAMETERS];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = self.evaluate(argument);
        }
        let stack = &mut self.state.guns.stacks[self.stack + base..];
        if frame > 0 {
            (stack[0], stack[1]) = (self.thread.next.into(), self.thread.base.into());
        }
        stack[FIRST_PARAMETER..][..arguments.len()].copy_from_slice(&values[..arguments.len()]);
        (self.thread.next, self.thread.base) = (pattern.start, base as u32);
        true
    }

    fn frame(&self) -> usize {
        self.stack + self.thread.base as usize
    }

    fn meet(&mut self, cap: Cap) {
        self.state.caps[cap as usize] = true;
    }
}
