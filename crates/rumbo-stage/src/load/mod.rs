//! Checks what a file means, and turns it into a plan.
//!
//! Each part notes its mistakes and carries on with a stand-in, so that one pass finds them all.

mod attacks;
mod checker;
mod cues;
mod formations;
mod formulas;
mod keys;
mod motions;
mod names;
mod paths;
mod patterns;
mod warnings;
mod waves;

use checker::Checker;
use cues::Cues;

use crate::file::StageFile;
use crate::plan::{self, Plan};
use crate::reuse::Shared;
use crate::shots::program::{Instruction, Program};
use crate::{Patterns, StageError, limits};

const USUAL_MAX_SHOTS: usize = 10_000;

pub(crate) fn plan(text: &str, file: &StageFile) -> Result<Plan, StageError> {
    let check = &mut Checker::new(text, *file.rumbo);
    check.at_most(limits::FORMATIONS, "formations", &file.formation);
    check.at_most(limits::WAVES, "waves", &file.wave);
    check.at_most(limits::ATTACKS, "attacks", &file.attack);
    check.at_most(limits::PATHS, "paths", file.path.keys());
    check.at_most(limits::PATTERNS, "patterns", file.pattern.keys());
    check.at_most(limits::KINDS, "kinds", file.kinds.keys());
    check.stop_if_wrong()?;

    if let Some(rate) = &file.tick_rate {
        check.tick_rate = check.whole("tick_rate", rate, limits::TICK_RATE) as f64;
    }
    let size = check.pair("size", &file.size, limits::POSITIVE);
    let max_flying = file.max_flying.as_ref();
    let max_flying = max_flying.map(|most| check.whole("max_flying", most, waves::COUNT));
    let max_shots = file.max_shots.as_ref();
    let max_shots =
        max_shots.map(|most| check.whole("max_shots", most, 1.0..=limits::SHOTS as f64));

    let cues = &mut Cues::default();
    cues.groups = waves::names(check, file);
    let program = patterns::load(check, file);
    let paths = paths::load(check, file, cues, &program.patterns);
    waves::cycles::check(check, file, &cues.groups);
    let mut layout = formations::load(check, file, size);
    let motions = motions::load(check, file, cues, &mut layout.formations);
    let roster = waves::load(check, file, cues, &paths, &mut layout);
    let attacks = attacks::load(check, file, cues, &paths, (&roster, &layout.formations, size));
    check.stop_if_wrong()?;
    warnings::in_paths(check, file, &paths);
    warnings::in_formations(check, file, (&layout.formations, &motions), &roster.ships, size);

    let margin = plan::off_screen(size);
    let mut program = Program {
        bounds: [[-margin as f32; 2], size.map(|side| (side + margin) as f32)],
        max_shots: max_shots.unwrap_or(USUAL_MAX_SHOTS),
        ..program
    };
    program.usual_guns = usual_guns(&program, roster.ships.len());
    let mut plan = Plan {
        source: text.to_owned(),
        format: check.format,
        warnings: Vec::new(),
        mentions: std::mem::take(&mut check.mentions),
        direction: file.direction,
        size,
        tick_rate: check.tick_rate,
        max_flying: max_flying.unwrap_or(limits::SHIPS),
        pools: attacks::pools(&roster),
        kinds: roster.kinds.to_strings(),
        words: cues.words.to_strings(),
        mail_bits: cues.mail_bits(),
        ships: roster.ships,
        formations: layout.formations,
        parts: roster.parts,
        carriers: roster.carriers,
        patterns: Patterns(Shared::new(program)),
        motions,
        paths: paths.list,
        waves: roster.waves,
        groups: roster.groups,
        attacks,
    };
    warnings::of_traps(check, file, &plan);
    plan.warnings = check.take_warnings();
    Ok(plan)
}

/// Room for several guns on each ship, and for one on each shot if any shot has steps.
fn usual_guns(program: &Program, ships: usize) -> usize {
    let has_steps = |instruction: &Instruction| matches!(instruction, Instruction::Shoot { volley, .. } if volley.inherits.is_some());
    let on_shots = if program.code.iter().any(has_steps) { program.max_shots } else { 0 };
    if program.code.is_empty() { 0 } else { (256 + 4 * ships + on_shots).min(limits::THREADS) }
}
