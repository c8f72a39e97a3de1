//! The shots in flight, as a struct of arrays. A shot takes 46 bytes and a bit.
//!
//! Those that were fired in the last tick come last, in order, and have yet to move. The rest are
//! in no order, because a removal fills its hole from their end.

use rumbo::{Angle, batch};
use serde::{Deserialize, Serialize};

use super::chunked::Chunked;
use super::guns::{Guns, NONE};
use super::kernels::{self, Bounds};
use crate::reuse::Reserved;

/// Names a shot. Ids count from 0 in the order of firing, and wrap round after 2³².
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ShotId(pub(super) u32);

impl ShotId {
    /// How many shots were fired before it.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::fmt::Display for ShotId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// What is seldom read.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Details {
    /// Each of these may be `NONE`. A shot has a gun while it has steps to run.
    pub(super) ship: u32,
    pub(super) gun: u32,
    /// In units a second.
    pub(super) speed: f32,
    pub(super) radius: f32,
    pub(super) bounces: u16,
    pub(super) has_grazed: bool,
    pub(super) wall: Wall,
}

/// What a wall did to a shot in the last tick.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Wall {
    Missed,
    Bounced,
    Stopped,
}

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(super) struct Columns {
        pub(super) xs: Chunked,
        pub(super) ys: Chunked,
        /// The last tick's move.
        pub(super) dxs: Chunked,
        pub(super) dys: Chunked,
        pub(super) headings: Reserved<Angle>,
        pub(super) kinds: Reserved<u16>,
        pub(super) ids: Reserved<ShotId>,
        pub(super) details: Reserved<Details>,
        /// A bit for each shot that is to be removed. They are all clear between calls.
        pub(super) marks: Reserved<u16>,
        pub(super) first_fresh: usize,
        pub(super) next_id: u32,
        /// Upper bounds, for the broad phase.
        pub(super) longest_step: f32,
        pub(super) largest_radius: f32,
    }
}

macro_rules! each_column {
    ($columns:expr, |$column:ident| $body:expr) => {
        each_column!($columns, $column, $body, xs ys dxs dys headings kinds ids details)
    };
    ($columns:expr, $column:ident, $body:expr, $($name:ident)*) => {{
        $(let $column = &mut $columns.$name; $body;)*
    }};
}

pub(super) fn mark(marks: &mut [u16], index: usize) {
    marks[index / 16] |= 1 << (index % 16);
}

impl Columns {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            xs: Chunked::new(capacity),
            ys: Chunked::new(capacity),
            dxs: Chunked::new(capacity),
            dys: Chunked::new(capacity),
            headings: Reserved::new(capacity),
            kinds: Reserved::new(capacity),
            ids: Reserved::new(capacity),
            details: Reserved::new(capacity),
            marks: Reserved::new(capacity.div_ceil(16)),
            first_fresh: 0,
            next_id: 0,
            longest_step: 0.0,
            largest_radius: 0.0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub(super) fn position(&self, index: usize) -> [f32; 2] {
        [self.xs[index], self.ys[index]]
    }

    #[inline]
    pub(super) fn push(&mut self, [x, y]: [f32; 2], heading: Angle, kind: u16, details: Details) {
        if self.len() == self.marks.len() * 16 {
            self.marks.push(0);
        }
        self.xs.push(x);
        self.ys.push(y);
        self.dxs.push(0.0);
        self.dys.push(0.0);
        self.headings.push(heading);
        self.kinds.push(kind);
        self.ids.push(ShotId(self.next_id));
        self.details.push(details);
        self.next_id = self.next_id.wrapping_add(1);
        self.largest_radius = self.largest_radius.max(details.radius);
    }

    /// Gives the shots of the last tick their velocities.
    pub(super) fn launch_fresh(&mut self, tick_seconds: f32) {
        let fresh = self.first_fresh..self.len();
        self.first_fresh = fresh.end;
        if fresh.is_empty() {
            return;
        }
        let (dxs, dys) = (&mut self.dxs[fresh.clone()], &mut self.dys[fresh.clone()]);
        batch::sin_cos(&self.headings[fresh.clone()], dys, dxs);
        for ((dx, dy), details) in dxs.iter_mut().zip(dys).zip(&self.details[fresh]) {
            let step = details.speed * tick_seconds;
            (*dx, *dy) = (*dx * step, *dy * step);
        }
    }

    /// Moves all but the fresh, and marks those that are leaving.
    pub(super) fn advance(&mut self, bounds: Bounds) {
        let Self { xs, ys, dxs, dys, marks, first_fresh: count, .. } = self;
        // The fresh have no step yet, so moving them does nothing, but they must get no new mark.
        let (marks, moved) =
            (&mut marks[..count.div_ceil(16)], u16::MAX >> (count.wrapping_neg() % 16));
        let before = marks.last().map_or(0, |&last| last);
        self.longest_step = kernels::advance([xs, ys], [dxs, dys], bounds, marks);
        marks.last_mut().into_iter().for_each(|last| *last &= before | moved);
    }

    /// Removes the marked shots, stops their guns, and gives how many there were.
    pub(super) fn remove_marked(&mut self, guns: &mut Guns) -> usize {
        if self.marks.iter().fold(0, |any, marks| any | marks) == 0 {
            return 0;
        }
        let (length, fresh) = (self.len(), self.first_fresh);
        // From the top down, so that the shot which fills a hole is one that stays.
        for word in (0..fresh.div_ceil(16)).rev() {
            let mut lanes = self.marks[word];
            while lanes != 0 {
                let lane = lanes.ilog2() as usize;
                lanes ^= 1 << lane;
                if word * 16 + lane < fresh {
                    guns.release(self.details[word * 16 + lane].gun);
                    self.first_fresh -= 1;
                    self.relocate(self.first_fresh, word * 16 + lane, guns);
                }
            }
        }
        let mut end = self.first_fresh;
        for index in fresh..length {
            if self.marks[index / 16] >> (index % 16) & 1 == 1 {
                guns.release(self.details[index].gun);
            } else {
                self.relocate(index, end, guns);
                end += 1;
            }
        }
        each_column!(self, |column| column.truncate(end));
        self.marks.truncate(end.div_ceil(16));
        self.marks.fill(0);
        length - end
    }

    #[inline]
    fn relocate(&mut self, from: usize, to: usize, guns: &mut Guns) {
        each_column!(self, |column| column[to] = column[from]);
        let gun = self.details[to].gun;
        if gun != NONE {
            guns.slots[gun as usize].shot = to as u32;
        }
    }
}
