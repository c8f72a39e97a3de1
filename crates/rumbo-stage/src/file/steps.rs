//! The steps of a path. The first field of each is its verb.

use serde::Deserialize;

use super::values::*;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Step {
    Fly {
        /// Straight on for this distance.
        fly: At<f64>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Left {
        /// An arc of this many degrees to the pilot's left.
        left: At<f64>,
        /// The radius of the turn.
        radius: At<f64>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Right {
        /// An arc of this many degrees to the pilot's right.
        right: At<f64>,
        /// The radius of the turn.
        radius: At<f64>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Aim {
        /// An arc until facing where the player was, or "away" from there.
        aim: At<Aim>,
        /// The radius of the turn.
        radius: At<f64>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Orbit {
        /// Round the formation's centre: the short way to an angle, "random" or "player", or else
        /// "clockwise" or "anticlockwise" for some `degrees`.
        #[cfg_attr(test, schemars(extend("examples" = ORBITS)))]
        orbit: At<Bearing>,
        /// The radius to spiral to.
        radius: Option<At<f64>>,
        /// How far a "clockwise" or "anticlockwise" orbit goes. The default is 360.
        degrees: Option<At<f64>>,
        /// Where the ship points. The default is the way that it goes.
        #[cfg_attr(test, schemars(extend("enum" = FACINGS)))]
        facing: Option<At<String>>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Join {
        /// Lands on the ship's slot. It comes last.
        join: Join,
        /// The radius of the turn.
        radius: At<f64>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Exit {
        /// Straight on until off screen. Then "leave" is gone, and "wrap" reappears upstream of the
        /// slot, or at the `start` if there is no slot.
        exit: Exit,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Wait {
        /// Holds still for this many seconds, or "forever".
        wait: At<Wait>,
        /// Breaks off at this cue. A bare name is a signal.
        until: Option<At<Cue>>,
    },
    WaitFor {
        /// Holds still until the game gives this signal.
        wait_for: At<String>,
        /// The most seconds that it waits. Format 1 requires it.
        timeout: Option<At<Seconds>>,
    },
    Emit {
        /// Gives the game an event of this name. It takes no time.
        emit: At<String>,
    },
    To {
        /// Flies to this point.
        to: At<Place>,
        /// The radius of the turn toward it. Without one the ship turns on the spot.
        radius: Option<At<f64>>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Sine {
        /// Weaves this far to each side of its course, first to the pilot's right.
        sine: At<f64>,
        /// Seconds for one whole wave.
        period: At<f64>,
        /// How many waves. The default is 1.
        cycles: Option<At<f64>>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Hunt {
        /// Keeps turning toward the player.
        hunt: Hunt,
        /// The radius of the turn.
        radius: At<f64>,
        /// Breaks off after this many seconds.
        r#for: Option<At<Seconds>>,
        /// Breaks off at this cue. A bare name is a signal.
        until: Option<At<Cue>>,
        /// Units a second, for this step only.
        speed: Option<At<f64>>,
    },
    Fire {
        /// Starts this pattern, which runs while the ship flies on. It takes no time.
        fire: At<String>,
        /// Values for the pattern's parameters.
        #[serde(default)]
        #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, Number>"))]
        with: Arguments,
    },
    Path {
        /// Flies the steps of another path.
        path: At<String>,
        /// How many times in all, or `true` for ever.
        repeat: Option<At<Repeat>>,
        /// Breaks off after this many seconds.
        r#for: Option<At<Seconds>>,
        /// Breaks off at this cue. A bare name is a signal.
        until: Option<At<Cue>>,
    },
    Steps {
        /// A block of steps.
        steps: At<Vec<At<Step>>>,
        /// How many times in all, or `true` for ever.
        repeat: Option<At<Repeat>>,
        /// Breaks off after this many seconds.
        r#for: Option<At<Seconds>>,
        /// Breaks off at this cue. A bare name is a signal.
        until: Option<At<Cue>>,
    },
    Speed {
        /// The speed of the steps that follow, in units a second. It takes no time.
        speed: At<f64>,
        /// Seconds to reach it. The default is a quarter.
        over: Option<At<f64>>,
    },
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aim {
    Player,
    Away,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Hunt {
    Player,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Join {
    Slot,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Exit {
    Wrap,
    Leave,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Forever {
    Forever,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(
    untagged,
    expecting = "expected seconds, a random range of them such as [1, 2.5], or \"forever\""
)]
pub(crate) enum Wait {
    For(Seconds),
    Forever(Forever),
}
