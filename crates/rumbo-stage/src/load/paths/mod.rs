//! Paths, and the rules that hold across their steps.

mod steps;

use rumbo::{Angle, Turn};

use super::checker::Checker;
use super::names::Names;
use crate::file::{self, StageFile};
use crate::limits;
use crate::plan::{Goal, Move, Path, Step};

pub(super) struct Paths<'a> {
    pub(super) names: Names<'a>,
    pub(super) list: Vec<Path>,
}

impl Paths<'_> {
    pub(super) fn named(&self, name: &str) -> Option<&Path> {
        Some(&self.list[self.names.index(name)?])
    }
}

pub(super) fn load<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    words: &mut Names<'a>,
) -> Paths<'a> {
    let mut paths = Paths { names: Names::default(), list: Vec::new() };
    for (name, table) in &file.path {
        check.name(name, name.span());
        paths.names.add(name);
        let path = path(check, table, words);
        if path.steps.iter().any(|step| matches!(step, Step::Move { speed: 0.0, .. })) {
            check.error(name.span(), format!("path `{}` moves, so it needs a `speed`", **name));
        }
        paths.list.push(path);
    }
    paths
}

fn path<'a>(check: &mut Checker, table: &'a file::Path, words: &mut Names<'a>) -> Path {
    check.at_most(limits::STEPS, "steps in one path", table.steps.iter());
    if table.steps.is_empty() {
        check.error(table.steps.span(), "a path needs at least one step");
    }
    let speed = table.speed.as_ref().map(|speed| check.number("speed", speed, limits::POSITIVE));
    let repeat = table.repeat.as_ref().filter(|&repeat| **repeat);

    let mut steps = Vec::new();
    for (index, written) in table.steps.iter().enumerate() {
        let Some(step) = steps::load(check, written, speed, words) else { continue };
        if let Step::Move { how: Move::Join { .. } | Move::Exit { wraps: false }, .. } = step {
            let key = if written.join.is_some() { "`join`" } else { "`exit = \"leave\"`" };
            if index + 1 < table.steps.len() {
                check.error(written.span(), format!("{key} ends the path, so it must come last"));
            } else if let Some(repeat) = repeat {
                check.error(repeat.span(), format!("{key} ends the path, so it cannot `repeat`"));
            }
        }
        steps.push(step);
    }
    if let Some(repeat) = repeat.filter(|_| steps.len() == table.steps.len() && !take_time(&steps))
    {
        check.error(repeat.span(), "this `repeat` takes no time; add a `wait` or a `fly`");
    }

    let start = table.start.as_ref().map(|start| check.pair("start", start, limits::SIGNED));
    let heading =
        table.heading.as_ref().map(|value| check.number("heading", value, limits::SIGNED));
    Path {
        start,
        heading: heading.or(start.map(|_| 90.0)).map(|value| Angle::from_degrees(value as f32)),
        repeats: repeat.is_some(),
        solo: table.solo,
        leaves_slot: start.is_some() || steps.iter().any(|step| matches!(step, Step::Move { .. })),
        steps,
    }
}

/// Whether every lap of these steps takes time. Aiming does not, once the ship has turned.
fn take_time(steps: &[Step]) -> bool {
    let (mut last_goal, mut last_radius) = (None, None);
    steps.iter().any(|step| match *step {
        Step::Emit(_) => false,
        Step::Wait { time, .. } => time.high > 0.0,
        Step::Move { how, .. } => match how {
            Move::Fly(distance) => distance > 0.0,
            Move::Arc { turn, .. } => turn != Turn::ZERO,
            Move::Aim { .. } => false,
            Move::Join { .. } | Move::Exit { .. } => true,
            Move::Orbit { goal, radius, .. } => {
                let turns = match goal {
                    Goal::Random => true,
                    Goal::By(turn) => turn != Turn::ZERO,
                    Goal::At(_) | Goal::Player => *last_goal.get_or_insert(goal) != goal,
                };
                turns || radius.is_some_and(|radius| *last_radius.get_or_insert(radius) != radius)
            }
        },
    })
}
