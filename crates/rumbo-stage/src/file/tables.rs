//! The tables of a file. These comments are what an editor shows, by way of the schema.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::patterns::Pattern;
use super::steps::Step;
use super::values::*;
use crate::Direction;

/// How a fleet enters, holds formation, attacks and shoots.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "rumbo stage"))]
#[serde(deny_unknown_fields)]
pub(crate) struct StageFile {
    /// The format's version.
    #[cfg_attr(test, schemars(extend("enum" = Vec::from_iter(1..=crate::limits::VERSION))))]
    pub(crate) rumbo: At<u32>,
    /// The screen's width and height. The origin is top left, and y is down.
    pub(crate) size: At<Pair>,
    /// Ticks a second. The default is 60.
    pub(crate) tick_rate: Option<At<f64>>,
    /// The way that the enemy advances. The default is "down".
    #[serde(default)]
    pub(crate) direction: Direction,
    /// The most shots in flight at once. The default is 10,000.
    pub(crate) max_shots: Option<At<f64>>,
    /// Attacks wait rather than put more ships than this in flight.
    pub(crate) max_flying: Option<At<f64>>,
    /// The game's name for some slot letters. Any other letter is its own kind.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, String>"))]
    pub(crate) kinds: BTreeMap<At<String>, At<String>>,
    /// Slots for ships to rest on.
    #[serde(default)]
    pub(crate) formation: Vec<At<Formation>>,
    /// Flights, by name.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, Path>"))]
    pub(crate) path: BTreeMap<At<String>, Path>,
    /// Shot patterns, by name.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, Pattern>"))]
    pub(crate) pattern: BTreeMap<At<String>, Pattern>,
    /// Streams of ships that enter.
    #[serde(default)]
    pub(crate) wave: Vec<At<Wave>>,
    /// Timers that send resting ships along a path.
    #[serde(default)]
    pub(crate) attack: Vec<At<Attack>>,
    /// Anything that the game wants to know.
    #[serde(default, rename = "data")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, serde_json::Value>"))]
    _data: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a [[formation]] table")]
pub(crate) struct Formation {
    /// The middle of a grid's top row, or the centre of a ring.
    pub(crate) at: At<Pair>,
    /// A picture in rows. A letter is a slot, and `.` is empty.
    pub(crate) grid: Option<At<String>>,
    /// The distance between a grid's columns, and between its rows.
    pub(crate) spacing: Option<At<Pair>>,
    /// Letters round a circle, clockwise from the right. `.` is empty.
    pub(crate) ring: Option<At<String>>,
    /// The ring's radius.
    pub(crate) radius: Option<At<f64>>,
    /// The heading of resting ships: degrees, "inward" or "outward". The default is the direction
    /// of play.
    #[cfg_attr(test, schemars(extend("examples" = FACINGS)))]
    pub(crate) facing: Option<At<Bearing>>,
    /// How the slots move. Motions add up.
    #[serde(default)]
    pub(crate) motion: Vec<At<Motion>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a motion, such as { sway = 24, period = 5 }")]
pub(crate) struct Motion {
    /// Swings this far to each side, once a `period`.
    pub(crate) sway: Option<At<f64>>,
    /// Scales from 1 to 1 plus this about `at`, and back, once a `period`.
    pub(crate) breathe: Option<At<f64>>,
    /// Turns clockwise about the centre, by this many degrees a second.
    pub(crate) spin: Option<At<f64>>,
    /// Steps this far sideways, once a `beat`. Positive starts to the right.
    pub(crate) march: Option<At<f64>>,
    /// Seconds for one sway or breath.
    pub(crate) period: Option<At<Seconds>>,
    /// How far a march descends as it reverses. The default is 0.
    pub(crate) drop: Option<At<f64>>,
    /// How near a march takes a ship to the screen's sides. The default is 0.
    pub(crate) margin: Option<At<f64>>,
    /// Seconds between a march's steps, with every ship alive.
    pub(crate) beat: Option<At<Seconds>>,
    /// Seconds between a march's steps, with one ship alive. The default is `beat`.
    pub(crate) last_beat: Option<At<Seconds>>,
    /// Marches one ship a tick, in place of a `beat`.
    pub(crate) ripple: Option<At<bool>>,
    /// Starts at this cue. A bare name is a wave that has landed, left or died.
    pub(crate) after: Option<At<Cue>>,
    /// Stops at this cue. A bare name is a wave that has landed, left or died.
    pub(crate) until: Option<At<Cue>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a [path.NAME] table")]
pub(crate) struct Path {
    /// What the ship does, in order.
    pub(crate) steps: At<Vec<At<Step>>>,
    /// Units a second.
    pub(crate) speed: Option<At<f64>>,
    /// Where the ship appears. Without it the path begins on the slot.
    pub(crate) start: Option<At<Place>>,
    /// Degrees at the beginning: 0 is right and 90 is down.
    pub(crate) heading: Option<At<f64>>,
    /// Where the nose points all along: degrees, or "player". The default is the way that it goes.
    pub(crate) facing: Option<At<Bearing>>,
    /// How many times to fly the steps, or `true` for ever.
    pub(crate) repeat: Option<At<Repeat>>,
    /// An attack that takes this path leaves its escorts behind.
    #[serde(default)]
    pub(crate) solo: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a [[wave]] table")]
pub(crate) struct Wave {
    /// The letters whose slots it fills. Several take turns.
    pub(crate) slots: Option<At<String>>,
    /// In place of `slots`: this many ships that have no slot, and fly by.
    pub(crate) count: Option<At<f64>>,
    /// The kind of the ships that fly by. Several take turns.
    pub(crate) kind: Option<At<Names>>,
    /// The path that they enter by. Without it they appear on their slots. Several take turns,
    /// a round each.
    pub(crate) path: Option<At<Names>>,
    /// Seconds between ships. The default is 0.
    pub(crate) gap: Option<At<Seconds>>,
    /// Seconds before the first ship. The default is 0.
    pub(crate) delay: Option<At<Seconds>>,
    /// Reflects the path about the screen's middle. Several take turns, a round each.
    pub(crate) mirror: Option<At<Flags>>,
    /// Moves the path's points by this much.
    pub(crate) shift: Option<At<Place>>,
    /// Multiplies the path's speeds.
    pub(crate) pace: Option<At<Number>>,
    /// How many rounds, or `true` for ever. A round of `slots` fills those that are empty.
    pub(crate) repeat: Option<At<Repeat>>,
    /// Seconds from the start of one round to the next. Without it, a round waits until the last
    /// is cleared.
    pub(crate) every: Option<At<Seconds>>,
    /// Ships that each of its ships carries.
    #[serde(default)]
    pub(crate) parts: Vec<At<Part>>,
    /// No more ships enter after this cue.
    pub(crate) until: Option<At<Cue>>,
    /// What `after` and `until` call it. Waves may share a name.
    pub(crate) name: Option<At<String>>,
    /// Starts at this cue. A bare name is a wave that has landed, left or died.
    pub(crate) after: Option<At<Cue>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an [[attack]] table")]
pub(crate) struct Attack {
    /// The path, as flown from the left half of the screen. Several take turns.
    pub(crate) path: At<Names>,
    /// Seconds between launches.
    pub(crate) every: At<Seconds>,
    /// The kind of ship that goes, or several to choose among. The default is any.
    pub(crate) kind: Option<At<Names>>,
    /// Who goes: any resting ship, or only the foremost survivor of a lane.
    pub(crate) pick: Option<Pick>,
    /// Whether ships on the far half of the screen reflect the path. The default is `true`, but in
    /// format 2 not for a path with a sideways `heading`.
    pub(crate) mirror: Option<bool>,
    /// The most seconds that a launch waits for a ship to be free. The default is no limit.
    pub(crate) timeout: Option<At<f64>>,
    /// A kind for each escort. The nearest resting ships go along.
    #[serde(default)]
    pub(crate) escorts: Vec<At<String>>,
    /// Starts at this cue. A bare name is a wave that has landed, left or died.
    pub(crate) after: Option<At<Cue>>,
    /// Stops at this cue. A bare name is a wave that has landed, left or died.
    pub(crate) until: Option<At<Cue>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a part, such as { kind = \"gun\", offset = [0, 20] }")]
pub(crate) struct Part {
    /// The game's name for it.
    pub(crate) kind: At<String>,
    /// Fixes it this far ahead of its carrier, and this far to the right.
    pub(crate) offset: Option<At<Pair>>,
    /// In place of `offset`: it follows the carrier's track, this far behind the part before.
    pub(crate) behind: Option<At<f64>>,
    /// How many follow, one `behind` another. The default is 1.
    pub(crate) count: Option<At<f64>>,
    /// What it does, with its place on the carrier as its slot.
    pub(crate) path: Option<At<String>>,
}
