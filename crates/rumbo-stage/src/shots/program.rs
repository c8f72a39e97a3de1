//! A file's patterns, compiled to one list of instructions.
//!
//! Each thread has a stack of numbers. A call's frame on it holds where to return, the caller's
//! base, the parameters, and then two numbers for each open loop: its lap and its count.

use crate::formula;

pub(crate) type Formula = formula::Formula<Variable>;

/// The place of the first parameter in a frame.
pub(crate) const FIRST_PARAMETER: usize = 2;

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) code: Vec<Instruction>,
    /// In order of name.
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) kinds: Vec<String>,
    /// The size of each thread's stack.
    pub(crate) stack: usize,
    pub(crate) tick_rate: f64,
    /// The low and high corners, beyond which shots are culled.
    pub(crate) bounds: [[f32; 2]; 2],
    pub(crate) max_shots: usize,
    /// How many guns and threads to make room for at the start.
    pub(crate) usual_guns: usize,
}

pub(crate) struct Pattern {
    pub(crate) name: String,
    /// In order of name, with their defaults.
    pub(crate) parameters: Vec<(String, f64)>,
    pub(crate) start: u32,
    /// The most of the stack that it uses, without its calls.
    pub(crate) frame: usize,
    /// It has a `repeat = true`, or calls a pattern that has.
    pub(crate) is_endless: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variable {
    /// A parameter or a lap, by its place in the frame.
    Local(usize),
    Rank,
    Random,
    Aim,
    Lead,
    X,
    Y,
    Own(Channel),
    LastHeading,
    LastSpeed,
}

/// The values of a gun or a shot that its steps can change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Channel {
    Heading = 0,
    Speed = 1,
    DriftX = 2,
    DriftY = 3,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// The value is where to get to.
    To(Channel),
    /// The value is how much to change each second.
    By(Channel),
    Home,
}

pub(crate) enum Instruction {
    /// The shots' own steps, if they have any, come next.
    Shoot {
        volley: Box<Volley>,
        skip_to: u32,
    },
    Wait(Formula),
    NextTick,
    /// With no `laps` it is endless. `slot` is the place of its lap in the frame.
    Loop {
        slot: usize,
        laps: Option<Formula>,
        skip_to: u32,
    },
    Again {
        slot: usize,
        start: u32,
    },
    /// `frame` is where the new frame starts in this one. At 0 it is a tail call.
    Call {
        pattern: usize,
        arguments: Box<[Formula]>,
        frame: usize,
    },
    Return,
    /// Starts a thread at each of `starts`, with a copy of this much of the frame.
    Fork {
        starts: Box<[u32]>,
        frame: usize,
        skip_to: u32,
    },
    Change {
        change: Change,
        value: Formula,
        over: Option<Formula>,
    },
    Vanish,
}

pub(crate) struct Volley {
    pub(crate) kind: u16,
    pub(crate) shape: Shape,
    pub(crate) heading: Option<Formula>,
    pub(crate) speed: Option<Formula>,
    pub(crate) offset: Option<[Formula; 2]>,
    pub(crate) barrel: Option<Formula>,
    pub(crate) radius: Option<Formula>,
    pub(crate) bounces: Option<Formula>,
    /// If the shots have steps: how many parameters they take with them.
    pub(crate) inherits: Option<usize>,
}

pub(crate) enum Shape {
    Single,
    Fan { count: Formula, spread: Formula },
    Ring { count: Formula },
}
