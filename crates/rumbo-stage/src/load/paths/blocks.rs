//! Flattens nested steps, and the paths that they use, into one list.

use super::laps;
use crate::file::{self, At, Repeat, Seconds};
use crate::limits;
use crate::load::checker::{Checker, Span};
use crate::load::cues::Cues;
use crate::load::names::Names;
use crate::plan::{Block, Ending, Escape, Move, Path, Role, Step};
use crate::shots::program::Pattern;

/// What a step may say about how often, and how long, it goes on.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent<'a> {
    pub(super) repeat: Option<&'a At<Repeat>>,
    pub(super) time: Option<&'a At<Seconds>>,
    pub(super) until: Option<&'a At<file::Cue>>,
}

pub(super) struct Builder<'a, 'b, 't> {
    pub(super) check: &'b mut Checker<'t>,
    pub(super) cues: &'b mut Cues<'a>,
    pub(super) patterns: &'b [Pattern],
    names: &'b Names<'a>,
    tables: &'b [&'a file::Path],
    /// How many more steps the file may expand to, and how many more this path may.
    room: (&'b mut usize, usize),
    pub(super) path: Path,
    /// That of the innermost path with one, in units a second.
    pub(super) speed: Option<f64>,
    /// A `speed` step has been passed.
    pub(super) is_speed_set: bool,
    /// The paths that are being written out, and how many lists and blocks are open.
    using: Vec<usize>,
    lists: usize,
    blocks: usize,
    guard: Option<u32>,
}

impl<'a, 'b, 't> Builder<'a, 'b, 't> {
    pub(super) fn new(
        check: &'b mut Checker<'t>,
        cues: &'b mut Cues<'a>,
        patterns: &'b [Pattern],
        (names, tables): (&'b Names<'a>, &'b [&'a file::Path]),
        room: &'b mut usize,
    ) -> Self {
        let room = (room, limits::EXPANDED_STEPS[0]);
        let (path, speed, is_speed_set, using, lists, blocks, guard) = Default::default();
        Self {
            check,
            cues,
            patterns,
            names,
            tables,
            room,
            path,
            speed,
            is_speed_set,
            using,
            lists,
            blocks,
            guard,
        }
    }

    pub(super) fn build(mut self, index: usize) -> Path {
        let table = self.tables[index];
        match table.repeat.as_ref().filter(|repeat| matches!(***repeat, Repeat::Forever(true))) {
            // Format 1 counts steps in its checksum, so this loop has no steps of its own.
            Some(repeat) => {
                let ending = self.steps_of(index);
                self.path.escape = self.check_loop(0, ending, repeat.span(), true);
                (self.path.repeats, self.path.ending) = (true, Ending::Never);
            }
            None => self.path.ending = self.whole(index),
        }
        self.path.guards.push(None);
        if self.path.guards.iter().all(Option::is_none) {
            self.path.guards = Vec::new();
        }
        self.path
    }

    pub(super) fn push(&mut self, step: Step) {
        self.path.steps.push(step);
        self.path.guards.push(self.guard);
    }

    pub(super) fn used_path(&mut self, name: &At<String>) -> Ending {
        let Some(index) = self.check.find("path", name, self.names) else { return Ending::RunsOut };
        self.check.mention(Role::Path, name, name.span());
        if self.using.contains(&index) {
            self.check
                .error(name.span(), format!("`{}` uses itself; to loop, use `repeat`", **name));
            return Ending::RunsOut;
        }
        self.whole(index)
    }

    fn whole(&mut self, index: usize) -> Ending {
        let extent = Extent { repeat: self.tables[index].repeat.as_ref(), ..Extent::default() };
        self.block(extent, |builder| builder.steps_of(index))
    }

    fn steps_of(&mut self, index: usize) -> Ending {
        let (table, outer_speed) = (self.tables[index], self.speed);
        if let Some(speed) = &table.speed {
            self.speed = Some(self.check.number("speed", speed, limits::POSITIVE));
        }
        self.using.push(index);
        let ending = self.list(&table.steps);
        self.using.pop();
        self.speed = outer_speed;
        ending
    }

    pub(super) fn list(&mut self, steps: &'a At<Vec<At<file::Step>>>) -> Ending {
        self.check.at_most(limits::STEPS, "steps in one path", steps.iter());
        if steps.is_empty() {
            self.check.error(steps.span(), "a path needs at least one step");
        }
        if self.lists > limits::PATH_DEPTH {
            self.check.too_many(limits::PATH_DEPTH, "lists within lists", steps.span());
            return Ending::RunsOut;
        }
        self.lists += 1;
        let mut ending = Ending::RunsOut;
        for (index, step) in steps.iter().enumerate() {
            if *self.room.0 == 0 || self.room.1 == 0 {
                let most = limits::EXPANDED_STEPS[usize::from(*self.room.0 == 0)];
                self.check.too_many(most, "steps, with used paths written out", steps.span());
                break;
            }
            (*self.room.0, self.room.1) = (*self.room.0 - 1, self.room.1 - 1);
            let this = self.step(step);
            match this {
                _ if index + 1 == steps.len() => {}
                Ending::Stated => {
                    let cause = format!("{} ends the path, so it must come last", self.last_verb());
                    self.check.error(step.span(), cause);
                }
                Ending::Never => {
                    let advice = "give it an `until`, if the steps after it are to be flown";
                    self.check.warn(step.span(), format!("this never ends; {advice}"));
                }
                Ending::RunsOut => {}
            }
            ending = if ending == Ending::Never { ending } else { this };
        }
        self.lists -= 1;
        ending
    }

    /// Adds what `body` does, in a block if `extent` calls for one.
    pub(super) fn block(
        &mut self,
        extent: Extent<'a>,
        body: impl FnOnce(&mut Self) -> Ending,
    ) -> Ending {
        let laps = self.check.repeat(extent.repeat);
        let time = extent.time.map(|time| self.check.time("for", time, limits::SECONDS));
        let until = extent.until.map(|cue| self.cues.in_step(self.check, cue));
        let can_break = time.is_some() || until.is_some();
        if laps == 1.0 && !can_break {
            return body(self);
        }
        if self.blocks == limits::PATH_DEPTH {
            let spans = [
                extent.repeat.map(At::span),
                extent.time.map(At::span),
                extent.until.map(At::span),
            ];
            let span = spans.into_iter().flatten().next().unwrap_or(0..0);
            self.check.too_many(limits::PATH_DEPTH, "blocks within blocks", span);
            return Ending::RunsOut;
        }
        let (index, begin, outer) = (self.path.blocks.len(), self.path.steps.len(), self.guard);
        let block = Block {
            begin: begin as u32,
            depth: self.blocks,
            laps,
            until,
            time,
            outer,
            ..Block::default()
        };
        self.path.blocks.push(block);
        self.push(Step::Begin(index as u32));
        (self.blocks, self.guard) =
            (self.blocks + 1, if can_break { Some(index as u32) } else { outer });
        let ending = body(self);
        if let Some(repeat) = extent.repeat.filter(|_| laps > 1.0) {
            let escape = self.check_loop(begin + 1, ending, repeat.span(), laps.is_infinite());
            self.path.blocks[index].escape = escape.filter(|_| time.is_none());
        }
        self.path.blocks[index].end = self.path.steps.len() as u32;
        self.push(Step::End(index as u32));
        (self.blocks, self.guard) = (self.blocks - 1, outer);
        match ending {
            _ if can_break => Ending::RunsOut,
            _ if laps.is_infinite() => Ending::Never,
            ending => ending,
        }
    }

    /// Checks the loop whose steps are those from `first` on.
    fn check_loop(
        &mut self,
        first: usize,
        ending: Ending,
        span: Span,
        is_endless: bool,
    ) -> Option<Escape> {
        let steps = &self.path.steps[first..];
        if ending == Ending::Stated {
            self.check
                .error(span, format!("{} ends the path, so it cannot `repeat`", self.last_verb()));
        } else if is_endless && !steps.is_empty() && !laps::take_time(steps) {
            self.check.error(span, "this `repeat` takes no time; add a `wait` or a `fly`");
        }
        laps::escape(&self.path, first).filter(|_| is_endless)
    }

    fn last_verb(&self) -> &'static str {
        let joins =
            matches!(self.path.steps.last(), Some(Step::Move { how: Move::Join { .. }, .. }));
        if joins { "`join`" } else { "`exit = \"leave\"`" }
    }
}
