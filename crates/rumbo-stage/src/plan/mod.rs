//! A stage as the simulation wants it: checked, with indices for names and ticks for seconds.

mod cue;
mod path;
mod wave;

use std::collections::BTreeMap;
use std::ops::Range;

use rumbo::Angle;

pub(crate) use cue::*;
pub(crate) use path::*;
pub(crate) use wave::*;

use crate::bit_set::BitSet;
use crate::random::Time;
use crate::{Diagnostic, Direction, Patterns};

pub(crate) type Point = [f64; 2];

pub(crate) struct Plan {
    pub(crate) source: String,
    pub(crate) format: u32,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) mentions: Mentions,
    pub(crate) direction: Direction,
    pub(crate) size: Point,
    pub(crate) tick_rate: f64,
    pub(crate) max_flying: usize,
    pub(crate) kinds: Vec<String>,
    /// What ships emit and wait for.
    pub(crate) words: Vec<String>,
    /// For each word, its bit in a ship's mail.
    pub(crate) mail_bits: Vec<u64>,
    /// Those with slots, by formation and in reading order. Then the fly-bys, and then the parts.
    pub(crate) ships: Vec<Ship>,
    /// The file's own, and then one in the middle of the screen that holds the fly-bys.
    pub(crate) formations: Vec<Formation>,
    /// One for each of the last ships, and the ships that carry them, in order of id.
    pub(crate) parts: Vec<Part>,
    pub(crate) carriers: Vec<Carrier>,
    pub(crate) patterns: Patterns,
    pub(crate) motions: Vec<Motion>,
    pub(crate) paths: Vec<Path>,
    pub(crate) waves: Vec<Wave>,
    /// How many ships each group has. A group is the waves of one name.
    pub(crate) groups: Vec<u32>,
    pub(crate) attacks: Vec<Attack>,
    /// The ships with a slot: those of each kind, and then all of them.
    pub(crate) pools: Vec<Pool>,
}

impl Plan {
    pub(crate) fn first_part(&self) -> usize {
        self.ships.len() - self.parts.len()
    }

    pub(crate) fn carrier(&self, ship: usize) -> Option<&Carrier> {
        let place = self.carriers.binary_search_by_key(&ship, |carrier| carrier.ship);
        Some(&self.carriers[place.ok()?])
    }
}

/// How far beyond its edge is off screen.
pub(crate) fn off_screen([width, height]: Point) -> f64 {
    width.max(height) * (1.0 / 18.0)
}

/// Where the file first uses each name.
pub(crate) type Mentions = BTreeMap<(Role, String), Range<usize>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Emit,
    Signal,
    Kind,
    Shot,
    Path,
    Pattern,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Ship {
    /// The slot, from the formation's centre.
    pub(crate) offset: [f32; 2],
    pub(crate) facing: Angle,
    pub(crate) kind: u32,
    pub(crate) formation: u32,
    pub(crate) group: u32,
    /// A lane is a column or a row, whichever lies along the direction of play. This is the id of
    /// the rearmost ship in its lane, and `depth` is how many are behind it.
    pub(crate) lane: u32,
    pub(crate) depth: u32,
    /// The next ship back, if its `depth` is not 0.
    pub(crate) behind: u32,
}

#[derive(Default)]
pub(crate) struct Formation {
    pub(crate) at: Point,
    pub(crate) centre: Point,
    /// Ships face in or out, and so turn as it spins.
    pub(crate) faces_radially: bool,
    pub(crate) ships: Range<usize>,
    pub(crate) motions: Range<usize>,
}

pub(crate) struct Motion {
    pub(crate) style: Style,
    pub(crate) window: Window,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Sway {
        reach: f64,
        period: Time,
    },
    Breathe {
        growth: f64,
        period: Time,
    },
    Spin {
        degrees_a_tick: f64,
    },
    /// With no beats it ripples.
    March {
        stride: Stride,
        beats: Option<[Time; 2]>,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub(crate) across: f64,
    pub(crate) drop: f64,
    pub(crate) margin: f64,
}

pub(crate) struct Attack {
    /// Where its table and its `every` are written.
    pub(crate) spans: [Range<usize>; 2],
    /// They take turns. Each comes with whether ships on the far half mirror it.
    pub(crate) paths: Vec<(usize, bool)>,
    pub(crate) every: Time,
    /// The ticks that a launch waits for a free ship.
    pub(crate) timeout: f64,
    /// Its ships all start on the far half, so that its paths are never flown as written.
    pub(crate) is_one_sided: bool,
    /// The leader comes from any of these.
    pub(crate) pools: Vec<usize>,
    pub(crate) front_only: bool,
    /// A pool for each escort.
    pub(crate) escorts: Vec<usize>,
    pub(crate) window: Window,
}

pub(crate) struct Pool {
    pub(crate) list: Vec<u32>,
    pub(crate) set: BitSet,
}
