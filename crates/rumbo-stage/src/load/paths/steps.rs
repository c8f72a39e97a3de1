//! One step of a path.

use rumbo::{Angle, Turn};

use crate::file::{self, At, Direction};
use crate::limits;
use crate::load::checker::Checker;
use crate::load::formations::radial_facing;
use crate::load::keys::keys;
use crate::load::names::Names;
use crate::plan::{Goal, Move, Step};

/// `speed` is the path's, in units a second.
pub(super) fn load<'a>(
    check: &mut Checker,
    table: &'a At<file::Step>,
    speed: Option<f64>,
    words: &mut Names<'a>,
) -> Option<Step> {
    let verbs = keys!(table => fly, left, right, aim, orbit, join, exit, wait, wait_for, emit);
    let verb = check.one_of("a step", table.span(), verbs)?;
    let allowed: &[&str] = match verb {
        "fly" | "exit" => &["speed"],
        "orbit" => &["speed", "radius", "degrees", "facing"],
        "wait_for" => &["timeout"],
        "wait" | "emit" => &[],
        _ => &["speed", "radius"],
    };
    check.only(verb, allowed, keys!(table => radius, speed, degrees, facing, timeout));

    if let Some(name) = table.emit.as_ref().or(table.wait_for.as_ref()) {
        check.name(name, name.span());
        let word = words.add(name) as u32;
        if verb == "emit" {
            return Some(Step::Emit(word));
        }
        let timeout = check.needs((verb, table.span()), "timeout", &table.timeout)?;
        let time = check.time("timeout", timeout, limits::SECONDS);
        return Some(Step::Wait { time, signal: Some(word) });
    }
    if let Some(wait) = &table.wait {
        return Some(Step::Wait { time: check.time(verb, wait, limits::SECONDS), signal: None });
    }
    let own = table.speed.as_ref().map(|own| check.number("speed", own, limits::POSITIVE));
    let how = movement(check, table, verb)?;
    // The path reports a missing speed, once for all its steps.
    Some(Step::Move { how, speed: own.or(speed).unwrap_or(0.0) / check.tick_rate })
}

fn movement(check: &mut Checker, table: &At<file::Step>, verb: &str) -> Option<Move> {
    if let Some(distance) = &table.fly {
        return Some(Move::Fly(check.number(verb, distance, limits::AMOUNT)));
    }
    if let Some(exit) = &table.exit {
        return Some(Move::Exit { wraps: check.word(verb, exit, &file::EXITS) != "leave" });
    }
    let radius = table.radius.as_ref().map(|value| check.number("radius", value, limits::POSITIVE));
    if let Some(orbit) = &table.orbit {
        let facing = table.facing.as_ref().map(|word| radial_facing(check, word, word.span()));
        return Some(Move::Orbit { goal: goal(check, table, orbit)?, radius, facing });
    }
    let radius = check.needs((verb, table.span()), "radius", &radius).copied().unwrap_or(1.0);
    if let Some(aim) = &table.aim {
        check.word(verb, aim, &file::AIMS);
        return Some(Move::Aim { radius });
    }
    if let Some(join) = &table.join {
        check.word(verb, join, &file::JOINS);
        return Some(Move::Join { radius });
    }
    let degrees = check.number(verb, table.left.as_ref().or(table.right.as_ref())?, limits::AMOUNT);
    let turn = Turn::from_degrees(degrees as f32);
    Some(Move::Arc { turn: if verb == "left" { -turn } else { turn }, radius })
}

fn goal(check: &mut Checker, table: &file::Step, orbit: &At<Direction>) -> Option<Goal> {
    let goal = match &**orbit {
        Direction::Degrees(degrees) => {
            let degrees = check.within("orbit", *degrees, orbit.span(), &limits::SIGNED);
            Goal::At(Angle::from_degrees(degrees as f32))
        }
        Direction::Word(word) => match word.as_str() {
            "random" => Goal::Random,
            "player" => Goal::Player,
            "clockwise" | "anticlockwise" => {
                let degrees = table.degrees.as_ref();
                let degrees = degrees.map(|value| check.number("degrees", value, limits::AMOUNT));
                let turn = Turn::from_degrees(degrees.unwrap_or(360.0) as f32);
                return Some(Goal::By(if word == "clockwise" { turn } else { -turn }));
            }
            _ => {
                check.unknown("orbit", word, orbit.span(), &file::ORBITS);
                return None;
            }
        },
    };
    if let Some(degrees) = &table.degrees {
        check.error(degrees.span(), "`degrees` needs a \"clockwise\" or \"anticlockwise\" orbit");
    }
    Some(goal)
}
