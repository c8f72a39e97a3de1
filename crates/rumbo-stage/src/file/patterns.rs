//! Shot patterns. The first field of each step is its verb.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::*;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a [pattern.NAME] table")]
pub(crate) struct Pattern {
    /// Names for its formulas to use, and their default values.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, f64>"))]
    pub(crate) params: BTreeMap<At<String>, At<f64>>,
    /// How many times in all, or `true` for ever.
    pub(crate) repeat: Option<At<Laps>>,
    /// What the gun does, in order.
    pub(crate) steps: PatternSteps,
}

pub(crate) type PatternSteps = Vec<At<PatternStep>>;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(
    untagged,
    expecting = "expected a number of times, a formula in quotes, or `true` for ever"
)]
pub(crate) enum Laps {
    Forever(bool),
    Times(Number),
}

#[expect(clippy::large_enum_variant, reason = "it lives only while a file loads")]
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum PatternStep {
    Shot {
        /// Fires a shot of this kind.
        shot: At<String>,
        /// Degrees. The default is "aim".
        heading: Option<At<Number>>,
        /// Units a second. The default is 60.
        speed: Option<At<Number>>,
        /// Fires this many, across a `spread`.
        fan: Option<At<Number>>,
        /// Degrees from a fan's first shot to its last.
        spread: Option<At<Number>>,
        /// Fires this many, evenly round a circle.
        ring: Option<At<Number>>,
        /// Where it is fired from: ahead of the gun, and to its right.
        offset: Option<At<Place>>,
        /// How far along its own heading each shot starts.
        barrel: Option<At<Number>>,
        /// For hits and walls. The default is 2.
        radius: Option<At<Number>>,
        /// How many walls it bounces off, before one stops it. The default is 0.
        bounces: Option<At<Number>>,
        /// What each shot then does.
        steps: Option<PatternSteps>,
    },
    Wait {
        /// Does nothing for this many seconds.
        wait: At<Number>,
    },
    Pattern {
        /// Runs another pattern, and then goes on.
        pattern: At<String>,
        /// Values for the pattern's parameters.
        #[serde(default)]
        #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, Number>"))]
        with: Arguments,
    },
    Together {
        /// Runs lists of steps side by side, and goes on when all have ended.
        together: Vec<PatternSteps>,
    },
    Steps {
        /// A block of steps.
        steps: PatternSteps,
        /// How many times in all, or `true` for ever.
        repeat: Option<At<Laps>>,
    },
    Vanish {
        /// Removes the shot, or stops the gun.
        vanish: bool,
    },
    NextTick {
        /// Leaves the steps that follow for the next tick.
        next_tick: bool,
    },
    Heading {
        /// Turns the short way to this heading.
        heading: At<Number>,
        /// Seconds to get there. The default is 0.
        over: Option<At<Number>>,
    },
    Curve {
        /// Turns clockwise at this many degrees a second.
        curve: At<Number>,
        /// Seconds for which it goes on. The default is for ever.
        over: Option<At<Number>>,
    },
    Home {
        /// Turns toward the player, at up to this many degrees a second.
        home: At<Number>,
        /// Seconds for which it goes on. The default is for ever.
        over: Option<At<Number>>,
    },
    Speed {
        /// Changes speed to this many units a second.
        speed: At<Number>,
        /// Seconds to get there. The default is 0.
        over: Option<At<Number>>,
    },
    Accelerate {
        /// Gains this many units a second, each second.
        accelerate: At<Number>,
        /// Seconds for which it goes on. The default is for ever.
        over: Option<At<Number>>,
    },
    DriftX {
        /// Changes the velocity that is added along x, in units a second.
        drift_x: At<Number>,
        /// Seconds to get there. The default is 0.
        over: Option<At<Number>>,
    },
    DriftY {
        /// Changes the velocity that is added along y, in units a second.
        drift_y: At<Number>,
        /// Seconds to get there. The default is 0.
        over: Option<At<Number>>,
    },
}
