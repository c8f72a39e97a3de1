//! A path as one flat list of steps, with the paths that it uses written out.

use rumbo::{Angle, Turn};

use super::Cue;
use crate::random::Time;
use crate::{Direction, formula};

pub(crate) type Formula = formula::Formula<Variable>;

/// What the formulas of paths and waves can name.
#[derive(Clone, Copy)]
pub(crate) enum Variable {
    Round,
    Ship,
    Rank,
    Random,
}

#[derive(Default)]
pub(crate) struct Path {
    pub(crate) start: Option<[Formula; 2]>,
    pub(crate) heading: Option<Angle>,
    pub(crate) facing: Option<Facing>,
    pub(crate) steps: Vec<Step>,
    /// What steps refer to by index, so that they stay small.
    pub(crate) blocks: Vec<Block>,
    pub(crate) places: Vec<[Formula; 2]>,
    pub(crate) fires: Vec<Fire>,
    /// For each step, the innermost block that can break off before it. Empty if there are none.
    pub(crate) guards: Vec<Option<u32>>,
    /// It has `repeat = true`.
    pub(crate) repeats: bool,
    pub(crate) escape: Option<Escape>,
    pub(crate) ending: Ending,
    /// Only other paths can use it.
    pub(crate) lacks_speed: bool,
    pub(crate) solo: bool,
    pub(crate) leaves_slot: bool,
}

impl Path {
    /// Whether a ship can stay on its slot for ever on this path.
    pub(crate) fn is_standing(&self) -> bool {
        !self.leaves_slot && self.ending == Ending::Never
    }

    /// Whether it leaves the slot on a `heading` that a mirror would change.
    pub(crate) fn heads_sideways(&self, direction: Direction) -> bool {
        self.start.is_none()
            && self.heading.is_some_and(|heading| direction.reflect(heading) != heading)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Ending {
    #[default]
    RunsOut,
    /// With `join` or `exit = "leave"`.
    Stated,
    Never,
}

#[derive(Clone, Copy)]
pub(crate) enum Facing {
    At(Angle),
    Player,
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// The speed is in units a tick. Unless it is the step's own, a `Speed` step overrides it.
    Move {
        how: Move,
        speed: f64,
        is_own: bool,
    },
    Wait {
        time: Time,
        signal: Option<u32>,
    },
    Emit(u32),
    Fire(u32),
    /// `from` is the path's speed, for a ship that has yet to move.
    Speed {
        from: f64,
        to: f64,
        ticks: Option<f64>,
    },
    Begin(u32),
    End(u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Move {
    Fly(f64),
    /// Positive is to the pilot's right.
    Arc {
        turn: Turn,
        radius: f64,
    },
    Aim {
        radius: f64,
        is_away: bool,
    },
    /// `facing` is from straight out. Without it the ship faces the way that it goes.
    Orbit {
        goal: Goal,
        radius: Option<f64>,
        facing: Option<Turn>,
    },
    Join {
        radius: f64,
    },
    Exit {
        wraps: bool,
    },
    To {
        place: u32,
        radius: Option<f64>,
    },
    /// The period is in ticks.
    Sine {
        reach: f64,
        period: f64,
        cycles: f64,
    },
    Hunt {
        radius: f64,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Random,
    Player,
    At(Angle),
    By(Turn),
}

/// Steps that repeat, or that can break off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Block {
    /// The places of its `Begin` and `End` steps.
    pub(crate) begin: u32,
    pub(crate) end: u32,
    /// How many blocks it is within.
    pub(crate) depth: usize,
    pub(crate) laps: f64,
    pub(crate) until: Option<Cue>,
    pub(crate) time: Option<Time>,
    /// The next block out that can break off.
    pub(crate) outer: Option<u32>,
    pub(crate) escape: Option<Escape>,
}

/// How an endless loop travels, if each lap ends on its first heading but somewhere else.
#[derive(Clone, Copy)]
pub(crate) struct Escape {
    /// From that heading to the line of travel.
    pub(crate) bearing: Turn,
    /// How far the ship strays from that line, or behind its start.
    pub(crate) overhang: f64,
}

pub(crate) struct Fire {
    pub(crate) pattern: usize,
    pub(crate) arguments: Box<[Formula]>,
}
