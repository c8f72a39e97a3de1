//! One step of a path.

use rumbo::{Angle, Turn};

use super::SCOPE;
use super::blocks::{Builder, Extent};
use crate::clock::to_ticks;
use crate::file::{self, Aim, At, Bearing, Exit, Step as Written, Wait};
use crate::limits;
use crate::load::formations::radial_facing;
use crate::load::patterns::invocation;
use crate::plan::{Ending, Fire, Goal, Move, Step};
use crate::random::Time;

impl<'a> Builder<'a, '_, '_> {
    pub(super) fn step(&mut self, written: &'a At<Written>) -> Ending {
        let step = match &**written {
            Written::Steps { steps, repeat, r#for, until } => {
                return self.block(extent(repeat, r#for, until), |builder| builder.list(steps));
            }
            Written::Path { path, repeat, r#for, until } => {
                return self.block(extent(repeat, r#for, until), |builder| builder.used_path(path));
            }
            Written::Hunt { hunt: file::Hunt::Player, radius, r#for, until, speed } => {
                let how = Move::Hunt { radius: self.radius(radius) };
                return self.block(extent(&None, r#for, until), |builder| builder.fly(how, speed));
            }
            Written::Wait { wait, until } => {
                return self.block(extent(&None, &None, until), |builder| builder.wait(wait));
            }
            Written::WaitFor { wait_for, timeout } => {
                if self.check.format == 1 {
                    self.check.needs(("wait_for", written.span()), "timeout", timeout);
                }
                let time =
                    timeout.as_ref().map(|time| self.check.time("timeout", time, limits::SECONDS));
                let signal = Some(self.cues.signal(self.check, wait_for, wait_for.span()));
                Step::Wait { time: time.unwrap_or(Time::FOREVER), signal }
            }
            Written::Emit { emit } => Step::Emit(self.cues.emit(self.check, emit)),
            Written::Fire { fire, with } => {
                let found = invocation(self.check, self.patterns, (fire, with), &SCOPE);
                let Some((pattern, arguments)) = found else { return Ending::RunsOut };
                self.path.fires.push(Fire { pattern, arguments });
                Step::Fire(self.path.fires.len() as u32 - 1)
            }
            Written::Speed { speed, over } => {
                self.check.since_2(written.span(), "a step that only has `speed`");
                let (to, rate) =
                    (self.check.number("speed", speed, limits::POSITIVE), self.check.tick_rate);
                let over =
                    over.as_ref().map(|over| self.check.number("over", over, limits::SECONDS));
                self.is_speed_set = true;
                let (from, ticks) =
                    (self.speed.unwrap_or(to), over.map(|over| to_ticks(over, rate)));
                Step::Speed { from: from / rate, to: to / rate, ticks }
            }
            Written::Fly { fly, speed } => {
                let how = Move::Fly(self.check.number("fly", fly, limits::AMOUNT));
                return self.fly(how, speed);
            }
            Written::Left { left, radius, speed } => {
                let how = Move::Arc { turn: -self.turn("left", left), radius: self.radius(radius) };
                return self.fly(how, speed);
            }
            Written::Right { right, radius, speed } => {
                let how =
                    Move::Arc { turn: self.turn("right", right), radius: self.radius(radius) };
                return self.fly(how, speed);
            }
            Written::Aim { aim, radius, speed } => {
                let is_away = **aim == Aim::Away;
                if is_away {
                    self.check.since_2(aim.span(), "`aim = \"away\"`");
                }
                let how = Move::Aim { radius: self.radius(radius), is_away };
                return self.fly(how, speed);
            }
            Written::Orbit { orbit, radius, degrees, facing, speed } => {
                let facing =
                    facing.as_ref().map(|word| radial_facing(self.check, word, word.span()));
                let (goal, radius) =
                    (self.goal(orbit, degrees), radius.as_ref().map(|r| self.radius(r)));
                return self.fly(Move::Orbit { goal, radius, facing }, speed);
            }
            Written::Join { join: file::Join::Slot, radius, speed } => {
                let how = Move::Join { radius: self.radius(radius) };
                return self.fly(how, speed);
            }
            Written::Exit { exit, speed } => {
                return self.fly(Move::Exit { wraps: *exit == Exit::Wrap }, speed);
            }
            Written::To { to, radius, speed } => {
                let (place, radius) =
                    (self.path.places.len() as u32, radius.as_ref().map(|r| self.radius(r)));
                self.path.places.push(self.check.place("to", to, &SCOPE));
                return self.fly(Move::To { place, radius }, speed);
            }
            Written::Sine { sine, period, cycles, speed } => {
                let how = Move::Sine {
                    reach: self.check.number("sine", sine, limits::SIGNED),
                    period: self.check.number("period", period, limits::INTERVAL)
                        * self.check.tick_rate,
                    cycles: cycles.as_ref().map_or(1.0, |cycles| {
                        self.check.number("cycles", cycles, limits::POSITIVE)
                    }),
                };
                return self.fly(how, speed);
            }
        };
        self.push(step);
        Ending::RunsOut
    }

    fn fly(&mut self, how: Move, own: &Option<At<f64>>) -> Ending {
        let own = own.as_ref().map(|own| self.check.number("speed", own, limits::POSITIVE));
        let speed = own.or(self.speed);
        self.path.lacks_speed |= speed.is_none() && !self.is_speed_set;
        let speed = speed.unwrap_or(0.0) / self.check.tick_rate;
        self.push(Step::Move { how, speed, is_own: own.is_some() });
        match how {
            Move::Join { .. } | Move::Exit { wraps: false } => Ending::Stated,
            Move::Hunt { .. } => Ending::Never,
            _ => Ending::RunsOut,
        }
    }

    fn wait(&mut self, wait: &At<Wait>) -> Ending {
        let (time, ending) = match **wait {
            Wait::For(seconds) => {
                (self.check.time_at("wait", seconds, wait.span(), limits::SECONDS), Ending::RunsOut)
            }
            Wait::Forever(file::Forever::Forever) => {
                self.check.since_2(wait.span(), "`wait = \"forever\"`");
                (Time::FOREVER, Ending::Never)
            }
        };
        self.push(Step::Wait { time, signal: None });
        ending
    }

    fn radius(&mut self, radius: &At<f64>) -> f64 {
        self.check.number("radius", radius, limits::POSITIVE)
    }

    fn turn(&mut self, key: &str, degrees: &At<f64>) -> Turn {
        Turn::from_degrees(self.check.number(key, degrees, limits::AMOUNT) as f32)
    }

    fn goal(&mut self, orbit: &At<Bearing>, degrees: &Option<At<f64>>) -> Goal {
        let goal = match &**orbit {
            Bearing::Degrees(degrees) => {
                let degrees = self.check.within("orbit", *degrees, orbit.span(), &limits::SIGNED);
                Goal::At(Angle::from_degrees(degrees as f32))
            }
            Bearing::Word(word) => match word.as_str() {
                "random" => Goal::Random,
                "player" => Goal::Player,
                "clockwise" | "anticlockwise" => {
                    let turn =
                        degrees.as_ref().map_or(Turn::FULL, |value| self.turn("degrees", value));
                    return Goal::By(if word == "clockwise" { turn } else { -turn });
                }
                _ => {
                    self.check.unknown("orbit", word, orbit.span(), &file::ORBITS);
                    return Goal::Random;
                }
            },
        };
        if let Some(degrees) = degrees {
            let cause = "`degrees` needs a \"clockwise\" or \"anticlockwise\" orbit";
            self.check.error(degrees.span(), cause);
        }
        goal
    }
}

fn extent<'a>(
    repeat: &'a Option<At<file::Repeat>>,
    time: &'a Option<At<file::Seconds>>,
    until: &'a Option<At<file::Cue>>,
) -> Extent<'a> {
    Extent { repeat: repeat.as_ref(), time: time.as_ref(), until: until.as_ref() }
}
