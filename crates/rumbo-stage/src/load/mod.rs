//! Checks what a file means, and turns it into a plan.
//!
//! Each part notes its mistakes and carries on with a stand-in, so that one pass finds them all.

mod attacks;
mod checker;
mod formations;
mod keys;
mod motions;
mod names;
mod paths;
mod warnings;
mod waves;

use checker::Checker;
use names::Names;

use crate::file::StageFile;
use crate::plan::Plan;
use crate::{StageError, limits};

pub(crate) fn plan(text: &str, file: &StageFile) -> Result<Plan, StageError> {
    let check = &mut Checker::new(text);
    check.at_most(limits::FORMATIONS, "formations", &file.formation);
    check.at_most(limits::WAVES, "waves", &file.wave);
    check.at_most(limits::ATTACKS, "attacks", &file.attack);
    check.at_most(limits::PATHS, "paths", file.path.keys());
    check.at_most(limits::KINDS, "kinds", file.kinds.keys());
    check.stop_if_wrong()?;

    if let Some(rate) = &file.tick_rate {
        check.tick_rate = check.whole("tick_rate", rate, limits::TICK_RATE) as f64;
    }
    let size = check.pair("size", &file.size, limits::POSITIVE);
    let max_flying = file.max_flying.as_ref();
    let max_flying = max_flying.map(|most| check.whole("max_flying", most, waves::COUNT));

    let mut words = Names::default();
    let paths = paths::load(check, file, &mut words);
    let groups = waves::names(check, file);
    waves::cycles::check(check, file, &groups);
    let mut layout = formations::load(check, file, size);
    let motions = motions::load(check, file, &groups, &mut layout.formations);
    let roster = waves::load(check, file, &groups, &paths, &mut layout);
    let attacks = attacks::load(check, file, &groups, &paths, &roster);
    check.stop_if_wrong()?;
    warnings::in_paths(check, file, &paths);
    warnings::in_formations(check, file, (&layout.formations, &motions), &roster.ships, size);

    Ok(Plan {
        source: text.to_owned(),
        warnings: check.take_warnings(),
        size,
        tick_rate: check.tick_rate,
        max_flying: max_flying.unwrap_or(limits::SHIPS),
        pools: attacks::pools(&roster),
        kinds: roster.kinds.to_strings(),
        words: words.to_strings(),
        ships: roster.ships,
        formations: layout.formations,
        motions,
        paths: paths.list,
        waves: roster.waves,
        groups: roster.groups,
        attacks,
    })
}
