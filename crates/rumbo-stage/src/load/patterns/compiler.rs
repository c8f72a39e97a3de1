//! Turns the steps of patterns into instructions.

use std::ops::RangeInclusive;

use super::{Call, Endless, invocation};
use crate::file::{self, At, Laps, Number, PatternStep};
use crate::limits;
use crate::load::checker::Checker;
use crate::load::names::Names;
use crate::plan::Role;
use crate::shots::program::{
    Change, Channel, FIRST_PARAMETER, Formula, Instruction, Pattern, Shape, Variable, Volley,
};

const BUILT_IN: [(&str, Variable); 12] = [
    ("rank", Variable::Rank),
    ("random", Variable::Random),
    ("aim", Variable::Aim),
    ("lead", Variable::Lead),
    ("heading", Variable::Own(Channel::Heading)),
    ("speed", Variable::Own(Channel::Speed)),
    ("drift_x", Variable::Own(Channel::DriftX)),
    ("drift_y", Variable::Own(Channel::DriftY)),
    ("last_heading", Variable::LastHeading),
    ("last_speed", Variable::LastSpeed),
    ("x", Variable::X),
    ("y", Variable::Y),
];
const LAP: &str = "lap";

pub(super) fn check_parameter(check: &mut Checker, name: &At<String>) {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if !is_word || name.starts_with(|first: char| first.is_ascii_digit()) {
        check.error(
            name.span(),
            "a parameter's name is letters, digits and `_`, with no digit first",
        );
    } else if **name == LAP || BUILT_IN.iter().any(|(known, _)| *known == **name) {
        check.error(
            name.span(),
            format!("formulas already have a `{}`; choose another name", **name),
        );
    }
    check.name(name, name.span());
}

/// Where a list of steps stands.
#[derive(Clone, Copy)]
struct Context {
    /// How much of the frame is in use, and the place in it of the innermost lap.
    frame: usize,
    lap: Option<usize>,
    depth: usize,
    /// Nothing follows it but a return.
    is_last: bool,
    is_in_shot: bool,
}

pub(super) struct Compiler<'a, 'c, 't> {
    check: &'c mut Checker<'t>,
    pub(super) code: Vec<Instruction>,
    pub(super) patterns: Vec<Pattern>,
    pub(super) kinds: Names<'a>,
    pub(super) calls: Vec<Call>,
    pub(super) endless: Vec<Endless>,
    current: usize,
    /// The names that its formulas have, but for `lap`.
    scope: Vec<(&'a str, Variable)>,
}

impl<'a, 'c, 't> Compiler<'a, 'c, 't> {
    pub(super) fn new(check: &'c mut Checker<'t>, patterns: Vec<Pattern>) -> Self {
        let (code, kinds, calls, endless, scope) = Default::default();
        Self { check, code, patterns, kinds, calls, endless, current: 0, scope }
    }

    pub(super) fn pattern(&mut self, index: usize, table: &'a file::Pattern) {
        let names = table.params.keys().take(limits::PARAMETERS).map(|name| name.as_str());
        let parameters = names.zip((FIRST_PARAMETER..).map(Variable::Local));
        (self.current, self.scope) = (index, parameters.chain(BUILT_IN).collect());
        self.patterns[index].start = self.here();
        self.block(&table.steps, table.repeat.as_ref(), self.top(0, false));
        self.code.push(Instruction::Return);
    }

    fn here(&self) -> u32 {
        self.code.len() as u32
    }

    fn top(&self, depth: usize, is_in_shot: bool) -> Context {
        let frame = FIRST_PARAMETER + self.patterns[self.current].parameters.len();
        Context { frame, lap: None, depth, is_last: true, is_in_shot }
    }

    fn scope(&self, context: Context) -> Vec<(&'a str, Variable)> {
        let lap = context.lap.map(|slot| (LAP, Variable::Local(slot)));
        self.scope.iter().copied().chain(lap).collect()
    }

    fn formula(
        &mut self,
        key: &str,
        value: &At<Number>,
        bounds: RangeInclusive<f64>,
        context: Context,
    ) -> Formula {
        self.check.formula(key, value, &self.scope(context), bounds)
    }

    /// Leaves room for an instruction that must know where its body ends.
    fn reserve(&mut self) -> usize {
        self.code.push(Instruction::Return);
        self.code.len() - 1
    }

    fn block(&mut self, steps: &'a [At<PatternStep>], repeat: Option<&At<Laps>>, context: Context) {
        let laps = match repeat.map(|laps| (&**laps, laps.span())) {
            None | Some((Laps::Forever(false), _)) => return self.list(steps, context),
            Some((Laps::Forever(true), _)) => None,
            Some((Laps::Times(laps), span)) => Some(self.check.formula_at(
                "repeat",
                (laps, span),
                &self.scope(context),
                limits::AMOUNT,
            )),
        };
        self.patterns[self.current].is_endless |= laps.is_none() && !context.is_in_shot;
        let (head, slot) = (self.reserve(), context.frame);
        self.list(steps, Context { frame: slot + 2, lap: Some(slot), is_last: false, ..context });
        self.code.push(Instruction::Again { slot, start: head as u32 + 1 });
        let span = repeat.filter(|_| laps.is_none()).map(At::span);
        self.endless.extend(span.map(|span| Endless { span, code: head..self.code.len() }));
        self.code[head] = Instruction::Loop { slot, laps, skip_to: self.here() };
    }

    fn list(&mut self, steps: &'a [At<PatternStep>], context: Context) {
        let frame = &mut self.patterns[self.current].frame;
        *frame = context.frame.max(*frame);
        if let Some(step) = steps.first().filter(|_| context.depth > limits::PATTERN_DEPTH) {
            return self.check.too_many(limits::PATTERN_DEPTH, "lists within lists", step.span());
        }
        for (index, step) in steps.iter().enumerate() {
            let is_last = context.is_last && index + 1 == steps.len();
            self.step(step, Context { depth: context.depth + 1, is_last, ..context });
        }
    }

    fn step(&mut self, step: &'a At<PatternStep>, context: Context) {
        let (key, change, value, over) = match &**step {
            PatternStep::Shot { .. } => return self.shot(step, context),
            PatternStep::Steps { steps, repeat } => {
                return self.block(steps, repeat.as_ref(), context);
            }
            PatternStep::Together { together } => return self.together(together, context),
            PatternStep::Pattern { pattern, with } => return self.call((pattern, with), context),
            PatternStep::Wait { wait } => {
                let seconds = self.formula("wait", wait, limits::SECONDS, context);
                return self.code.push(Instruction::Wait(seconds));
            }
            PatternStep::Vanish { vanish } => {
                return self.code.extend(vanish.then_some(Instruction::Vanish));
            }
            PatternStep::NextTick { next_tick } => {
                return self.code.extend(next_tick.then_some(Instruction::NextTick));
            }
            PatternStep::Heading { heading, over } => {
                ("heading", Change::To(Channel::Heading), heading, over)
            }
            PatternStep::Curve { curve, over } => {
                ("curve", Change::By(Channel::Heading), curve, over)
            }
            PatternStep::Home { home, over } => ("home", Change::Home, home, over),
            PatternStep::Speed { speed, over } => {
                ("speed", Change::To(Channel::Speed), speed, over)
            }
            PatternStep::Accelerate { accelerate, over } => {
                ("accelerate", Change::By(Channel::Speed), accelerate, over)
            }
            PatternStep::DriftX { drift_x, over } => {
                ("drift_x", Change::To(Channel::DriftX), drift_x, over)
            }
            PatternStep::DriftY { drift_y, over } => {
                ("drift_y", Change::To(Channel::DriftY), drift_y, over)
            }
        };
        let value = self.formula(key, value, limits::SIGNED, context);
        let over = over.as_ref().map(|over| self.formula("over", over, limits::SECONDS, context));
        self.code.push(Instruction::Change { change, value, over });
    }

    fn call(&mut self, written: (&At<String>, &file::Arguments), context: Context) {
        let scope = self.scope(context);
        if let Some((pattern, arguments)) = invocation(self.check, &self.patterns, written, &scope)
        {
            let (frame, is_in_shot) =
                (if context.is_last { 0 } else { context.frame }, context.is_in_shot);
            self.calls.push(Call { caller: self.current, callee: pattern, frame, is_in_shot });
            self.code.push(Instruction::Call { pattern, arguments, frame });
        }
    }

    fn together(&mut self, lists: &'a [file::PatternSteps], context: Context) {
        let (head, mut starts) = (self.reserve(), Vec::new());
        for steps in lists {
            starts.push(self.here());
            self.list(steps, Context { is_last: true, ..context });
            self.code.push(Instruction::Return);
        }
        let (starts, frame) = (starts.into(), context.frame);
        self.code[head] = Instruction::Fork { starts, frame, skip_to: self.here() };
    }

    fn shot(&mut self, step: &'a At<PatternStep>, context: Context) {
        let PatternStep::Shot {
            shot,
            heading,
            speed,
            fan,
            spread,
            ring,
            offset,
            barrel,
            radius,
            bounces,
            steps,
        } = &**step
        else {
            return;
        };
        self.check.name(shot, shot.span());
        self.check.mention(Role::Shot, shot, shot.span());
        let scope = self.scope(context);
        let offset = offset.as_ref().map(|offset| self.check.place("offset", offset, &scope));
        let mut formula = |key, value: &Option<At<Number>>, bounds| {
            value.as_ref().map(|value| self.check.formula(key, value, &scope, bounds))
        };
        let shape = (
            formula("fan", fan, limits::AMOUNT),
            formula("spread", spread, limits::SIGNED),
            formula("ring", ring, limits::AMOUNT),
        );
        let shape = match shape {
            (None, None, None) => Ok(Shape::Single),
            (Some(count), Some(spread), None) => Ok(Shape::Fan { count, spread }),
            (None, None, Some(count)) => Ok(Shape::Ring { count }),
            (Some(_), _, Some(_)) => Err("a shot cannot have both `fan` and `ring`"),
            (Some(_), None, None) => Err("`fan` needs a `spread`"),
            (None, Some(_), _) => Err("`spread` needs a `fan`"),
        };
        let steps = steps.as_ref().filter(|steps| !steps.is_empty());
        let volley = Box::new(Volley {
            heading: formula("heading", heading, limits::SIGNED),
            speed: formula("speed", speed, limits::SIGNED),
            barrel: formula("barrel", barrel, limits::SIGNED),
            radius: formula("radius", radius, limits::AMOUNT),
            bounces: formula("bounces", bounces, 0.0..=u16::MAX.into()),
            shape: shape
                .inspect_err(|cause| self.check.error(step.span(), cause))
                .unwrap_or(Shape::Single),
            kind: self.kinds.add(shot) as u16,
            offset,
            inherits: steps.map(|_| self.patterns[self.current].parameters.len()),
        });
        let head = self.reserve();
        if let Some(steps) = steps {
            self.list(steps, self.top(context.depth, true));
            self.code.push(Instruction::Return);
        }
        self.code[head] = Instruction::Shoot { volley, skip_to: self.here() };
    }
}
