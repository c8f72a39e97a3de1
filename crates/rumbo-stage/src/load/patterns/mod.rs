//! Compiles shot patterns.

mod compiler;
mod waiting;

use compiler::Compiler;
use waiting::Endless;

use super::checker::Checker;
use super::formulas::Scope;
use super::names::Names;
use crate::file::{Arguments, At, StageFile};
use crate::formula::Formula;
use crate::limits;
use crate::plan::Role;
use crate::shots::program::{Pattern, Program};

/// The program's bounds and room are left to the caller.
pub(super) fn load(check: &mut Checker, file: &StageFile) -> Program {
    let mut patterns = Vec::new();
    for (name, table) in &file.pattern {
        check.name(name, name.span());
        check.at_most(limits::PARAMETERS, "parameters", table.params.keys());
        let parameters = table.params.iter().take(limits::PARAMETERS).map(|(name, default)| {
            compiler::check_parameter(check, name);
            (name.to_string(), check.number(name, default, limits::SIGNED))
        });
        let (name, parameters) = (name.to_string(), parameters.collect());
        patterns.push(Pattern { name, parameters, start: 0, frame: 0, is_endless: false });
    }
    let tick_rate = check.tick_rate;
    let mut compiler = Compiler::new(check, patterns);
    file.pattern.values().enumerate().for_each(|(index, table)| compiler.pattern(index, table));
    let Compiler { code, mut patterns, kinds, calls, endless, .. } = compiler;
    waiting::warn_of_spinning(check, &code, &patterns, endless);
    if kinds.list.len() > limits::KINDS {
        check.too_many(limits::KINDS, "kinds of shot", 0..0);
    }
    let stack = follow_calls(&mut patterns, &calls);
    Program {
        code,
        patterns,
        kinds: Names::to_strings(&kinds),
        stack,
        tick_rate,
        ..Program::default()
    }
}

struct Call {
    caller: usize,
    callee: usize,
    /// Where the callee's frame starts in the caller's.
    frame: usize,
    is_in_shot: bool,
}

/// Passes `is_endless` up to callers, and gives the stack that a thread needs.
///
/// This relaxes each call until nothing changes, as Bellman–Ford does. Recursion gets the limit.
fn follow_calls(patterns: &mut [Pattern], calls: &[Call]) -> usize {
    let mut needs: Vec<usize> = patterns.iter().map(|pattern| pattern.frame).collect();
    for _ in 0..limits::STACK {
        let mut has_changed = false;
        for call in calls {
            let need = needs[call.caller].max(call.frame + needs[call.callee]).min(limits::STACK);
            let is_endless = patterns[call.caller].is_endless
                || patterns[call.callee].is_endless && !call.is_in_shot;
            has_changed |=
                (need, is_endless) != (needs[call.caller], patterns[call.caller].is_endless);
            (needs[call.caller], patterns[call.caller].is_endless) = (need, is_endless);
        }
        if !has_changed {
            return needs.into_iter().max().unwrap_or(0);
        }
    }
    limits::STACK
}

/// The pattern that a step names, and a formula for each of its parameters.
pub(super) fn invocation<V: Copy>(
    check: &mut Checker,
    patterns: &[Pattern],
    (name, with): (&At<String>, &Arguments),
    scope: &Scope<V>,
) -> Option<(usize, Box<[Formula<V>]>)> {
    let Ok(index) = patterns.binary_search_by(|pattern| pattern.name.cmp(name)) else {
        let known: Vec<&str> = patterns.iter().map(|pattern| pattern.name.as_str()).collect();
        check.unknown("pattern", name, name.span(), &known);
        return None;
    };
    check.mention(Role::Pattern, name, name.span());
    let (names, mut arguments): (Vec<&str>, Vec<Formula<V>>) = (patterns[index].parameters.iter())
        .map(|(name, default)| (name.as_str(), Formula::Number(*default)))
        .unzip();
    for (key, value) in with {
        match names.iter().position(|name| name == &key.as_str()) {
            Some(place) => arguments[place] = check.formula(key, value, scope, limits::SIGNED),
            None => check.unknown("parameter", key, key.span(), &names),
        }
    }
    Some((index, arguments.into()))
}
