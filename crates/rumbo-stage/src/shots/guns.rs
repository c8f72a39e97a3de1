//! What runs patterns. A gun is a body with threads: it rides on a ship, or it is a shot's own.

use serde::{Deserialize, Serialize};

use super::program::{Channel, Program};
use crate::limits;
use crate::random::Rng;
use crate::reuse::Reserved;

/// In place of an index.
pub(super) const NONE: u32 = u32::MAX;

/// Names a pattern that [`Shots::fire`](crate::Shots::fire) started. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GunId {
    pub(super) slot: u32,
    pub(super) serial: u64,
}

/// A steady change, which gives `to - rate × (end - now)` until the tick `end`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Ramp {
    pub(super) to: f64,
    pub(super) rate: f64,
    pub(super) end: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Gun {
    /// Counts from 1 in the order of starting, which is the order of running. 0 is a free slot.
    pub(super) serial: u64,
    pub(super) first_thread: u32,
    /// The index of its shot, and the ship that it came from. Either may be `NONE`.
    pub(super) shot: u32,
    pub(super) ship: u32,
    /// A bit for each channel whose ramp is under way.
    pub(super) ramping: u8,
    /// The heading's ramp is then a limit on its turn toward the player.
    pub(super) is_homing: bool,
    /// Whether the slot is in `Guns::steering`. This outlasts the gun.
    pub(super) is_listed: bool,
    pub(super) has_vanished: bool,
    /// By channel: degrees from `facing`, and units a second.
    pub(super) values: [f64; 4],
    /// The unit vector of its heading.
    pub(super) forward: [f32; 2],
    pub(super) ramps: [Ramp; 4],
    /// If it is no shot: the pose of what carries it, and how far it has moved from there.
    pub(super) mount: [f32; 2],
    pub(super) facing: f64,
    pub(super) moved: [f32; 2],
}

impl Gun {
    #[inline]
    pub(super) fn get(&self, channel: Channel) -> f64 {
        self.values[channel as usize] + if channel == Channel::Heading { self.facing } else { 0.0 }
    }

    /// How far it moves in a tick.
    #[inline]
    pub(super) fn step(&self, tick_seconds: f32) -> [f32; 2] {
        let [_, speed, drift @ ..] = self.values.map(|value| value as f32 * tick_seconds);
        [0, 1].map(|axis| self.forward[axis] * speed + drift[axis])
    }

    /// Whether it has no more to do. A drifting shot needs its gun, in order to bounce.
    pub(super) fn is_spent(&self) -> bool {
        let drifts = self.shot != NONE && self.values[Channel::DriftX as usize..] != [0.0; 2];
        self.first_thread == NONE && (self.shot == NONE || self.ramping == 0 && !drifts)
    }
}

/// One list of steps, as it runs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Thread {
    /// The next instruction, and where its frame starts on the stack.
    pub(super) next: u32,
    pub(super) base: u32,
    /// The next of its gun's threads, in running order. Children come before their parent.
    pub(super) sibling: u32,
    pub(super) parent: u32,
    pub(super) children: u32,
    /// Whether it last stopped for a `wait`.
    pub(super) has_waited: bool,
    /// The tick on which it goes on. Waits add to it, so that fractions of a tick carry over.
    pub(super) due: f64,
    /// NaN until there is one.
    pub(super) last_heading: f64,
    pub(super) last_speed: f64,
    pub(super) rng: Rng,
}

impl Thread {
    pub(super) fn new(next: u32, due: f64, rng: Rng) -> Self {
        let (last_heading, last_speed) = (f64::NAN, f64::NAN);
        let (sibling, parent) = (NONE, NONE);
        Self {
            next,
            base: 0,
            sibling,
            parent,
            children: 0,
            has_waited: false,
            due,
            last_heading,
            last_speed,
            rng,
        }
    }
}

/// A frame's return address, where a `Return` ends the thread.
pub(super) const NO_CALLER: f64 = -1.0;

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(super) struct Guns {
        pub(super) slots: Reserved<Gun>,
        /// The low bits of the tick on which each slot next runs. A gun that waits costs only this.
        pub(super) wakes: Reserved<u32>,
        pub(super) free_slots: Reserved<u32>,
        /// The slots that are changing course or moving, in any order.
        pub(super) steering: Reserved<u32>,
        /// Scratch: the serial and slot of each gun that runs in this tick.
        pub(super) due: Reserved<(u64, u32)>,
        pub(super) threads: Reserved<Thread>,
        pub(super) free_threads: Reserved<u32>,
        /// One after another, for each of `threads`.
        pub(super) stacks: Reserved<f64>,
        pub(super) started: u64,
    }
}

impl Guns {
    pub(super) fn new(program: &Program) -> Self {
        let room = program.usual_guns;
        Self {
            slots: Reserved::new(room),
            wakes: Reserved::new(room),
            free_slots: Reserved::new(room),
            steering: Reserved::new(room),
            due: Reserved::new(room),
            threads: Reserved::new(room),
            free_threads: Reserved::new(room),
            stacks: Reserved::new(room * program.stack),
            started: 0,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    pub(super) fn find(&self, id: GunId) -> Option<usize> {
        let slot = id.slot as usize;
        self.slots
            .get(slot)
            .is_some_and(|gun| gun.serial == id.serial && gun.serial != 0 && gun.shot == NONE)
            .then_some(slot)
    }

    /// Adds a gun with one thread, whose parameters the caller fills in. `None` at the cap.
    #[inline]
    pub(super) fn start(&mut self, program: &Program, gun: Gun, thread: Thread) -> Option<u32> {
        let first_thread = self.add_thread(program, thread)?;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Gun::default());
            self.wakes.push(0);
            self.slots.len() as u32 - 1
        });
        self.started += 1;
        let old = &mut self.slots[slot as usize];
        *old = Gun { serial: self.started, first_thread, is_listed: old.is_listed, ..gun };
        self.wakes[slot as usize] = thread.due as i64 as u32;
        Some(slot)
    }

    #[inline]
    pub(super) fn add_thread(&mut self, program: &Program, thread: Thread) -> Option<u32> {
        let index = match self.free_threads.pop() {
            Some(index) => index as usize,
            None if self.threads.len() == limits::THREADS => return None,
            None => {
                self.threads.push(thread);
                self.stacks.0.resize(self.threads.len() * program.stack, 0.0);
                self.threads.len() - 1
            }
        };
        self.threads[index] = thread;
        self.stacks[index * program.stack] = NO_CALLER;
        Some(index as u32)
    }

    pub(super) fn release_thread(&mut self, thread: u32) {
        self.free_threads.push(thread);
    }

    /// Frees a slot, which may be `NONE`, and its threads.
    #[inline]
    pub(super) fn release(&mut self, slot: u32) {
        let Some(gun) = self.slots.get_mut(slot as usize) else { return };
        gun.serial = 0;
        let mut thread = std::mem::replace(&mut gun.first_thread, NONE);
        while thread != NONE {
            self.free_threads.push(thread);
            thread = self.threads[thread as usize].sibling;
        }
        self.free_slots.push(slot);
    }

    pub(super) fn list_for_steering(&mut self, slot: usize) {
        if !std::mem::replace(&mut self.slots[slot].is_listed, true) {
            self.steering.push(slot as u32);
        }
    }

    /// Fills `due` with the guns that wake on `tick`, oldest first.
    pub(super) fn gather_due(&mut self, tick: u64) {
        const CHUNK: usize = 16;
        self.due.clear();
        for (chunk, wakes) in self.wakes.chunks(CHUNK).enumerate() {
            // With no early exit, this vectorises.
            if wakes.iter().fold(false, |any, &wake| any | (wake == tick as u32)) {
                let lanes = wakes.iter().enumerate().filter(|&(_, &wake)| wake == tick as u32);
                let slots = lanes.map(|(lane, _)| chunk * CHUNK + lane);
                let guns = slots.map(|slot| (self.slots[slot].serial, slot as u32));
                self.due.extend(guns.filter(|&(serial, _)| serial != 0));
            }
        }
        self.due.sort_unstable();
    }
}
