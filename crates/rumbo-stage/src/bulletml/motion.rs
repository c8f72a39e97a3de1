//! BulletML's directions, speeds and changes of them.

use roxmltree::Node;

use super::terms::{self, FRAMES, Formula, Name, sum, times, word};
use super::writer::Step;
use super::xml::{self, Outcome, child, children, name, needed};
use crate::formula::Binary;

const DIRECTIONS: [&str; 4] = ["aim", "absolute", "relative", "sequence"];
const SPEEDS: [&str; 3] = ["absolute", "relative", "sequence"];

/// A horizontal pattern has its directions and accelerations turned a quarter.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    is_horizontal: bool,
}

impl Axes {
    pub(super) fn of(root: Node<'_, '_>) -> Outcome<Self> {
        Ok(Self {
            is_horizontal: xml::sort(root, &["none", "vertical", "horizontal"])? == "horizontal",
        })
    }

    /// A shot's heading and speed. The bullet's own replace the fire's, or follow them in sequence.
    pub(super) fn aim(
        self,
        [fire, bullet]: [Node<'_, '_>; 2],
        bind: &impl Fn(Name) -> Formula,
    ) -> Outcome<[Option<Formula>; 2]> {
        let (mut heading, mut speed) = (None, None);
        for node in [fire, bullet] {
            let read = |element| {
                xml::formula(element)
                    .map(|value| if node == bullet { value.substitute(bind) } else { value })
            };
            if let Some(element) = child(node, "direction") {
                heading =
                    Some(self.heading(xml::sort(element, &DIRECTIONS)?, read(element)?, heading));
            }
            if let Some(element) = child(node, "speed") {
                speed = Some(speed_of(xml::sort(element, &SPEEDS)?, read(element)?, speed));
            }
        }
        Ok([heading, speed])
    }

    fn heading(self, sort: &str, degrees: Formula, last: Option<Formula>) -> Formula {
        // BulletML's 0 is up, or left in a horizontal pattern.
        let zero = if self.is_horizontal { -180.0 } else { -90.0 };
        match sort {
            "absolute" => sum(degrees, Formula::Number(zero)),
            "relative" => sum(word("heading"), degrees),
            "sequence" => sum(last.unwrap_or(word("last_heading")), degrees),
            _ => sum(word("aim"), degrees),
        }
    }

    /// For a `changeDirection`, a `changeSpeed` or an `accel`.
    pub(super) fn change(self, node: Node<'_, '_>) -> Outcome<Vec<Step>> {
        let term = xml::formula(needed(node, &["term"])?)?;
        let step = |key, value| {
            Step::default().with(key, value).with("over", terms::seconds(term.clone()))
        };
        if name(node) == "changeDirection" {
            children(node, &["direction", "term"])?;
            let element = needed(node, &["direction"])?;
            return Ok(vec![match (xml::sort(element, &DIRECTIONS)?, xml::formula(element)?) {
                ("sequence", rate) => step("curve", times(FRAMES, rate)),
                (sort, degrees) => step("heading", self.heading(sort, degrees, None)),
            }]);
        }
        if name(node) == "changeSpeed" {
            children(node, &["speed", "term"])?;
            let element = needed(node, &["speed"])?;
            return Ok(vec![match (xml::sort(element, &SPEEDS)?, xml::formula(element)?) {
                ("sequence", rate) => step("accelerate", times(FRAMES * FRAMES, rate)),
                (sort, speed) => step("speed", speed_of(sort, speed, None)),
            }]);
        }
        let mut steps = Vec::new();
        for element in children(node, &["horizontal", "vertical", "term"])? {
            let (key, sign) = match (name(element), self.is_horizontal) {
                ("term", _) => continue,
                ("horizontal", false) | ("vertical", true) => ("drift_x", 1.0),
                ("horizontal", true) => ("drift_y", -1.0),
                _ => ("drift_y", 1.0),
            };
            let value = times(sign * FRAMES, xml::formula(element)?);
            let total =
                |rate| Formula::binary(Binary::Multiply, rate, terms::whole_frames(term.clone()));
            steps.push(match xml::sort(element, &SPEEDS)? {
                "relative" => step(key, sum(word(key), value)),
                "sequence" => step(key, sum(word(key), total(value))),
                _ => step(key, value),
            });
        }
        Ok(steps)
    }
}

fn speed_of(sort: &str, speed: Formula, last: Option<Formula>) -> Formula {
    let speed = times(FRAMES, speed);
    match sort {
        "relative" => sum(word("speed"), speed),
        "sequence" => sum(last.unwrap_or(word("last_speed")), speed),
        _ => speed,
    }
}
