//! Warnings of what is allowed, but is seldom meant. They need a stage that has no mistake.

use std::collections::BTreeSet;

use super::checker::Checker;
use super::paths::Paths;
use crate::file::StageFile;
use crate::plan::{Ending, Formation, Motion, Plan, Point, Role, Ship, Style};

pub(super) fn in_paths(check: &mut Checker, file: &StageFile, paths: &Paths) {
    lost_ships(check, file, paths);
    attacks_that_jump(check, file, paths);
    waves_that_never_settle(check, file, paths);
    // A file with no waves holds patterns for a game to fire.
    let patterns = file.pattern.keys().filter(|_| !file.wave.is_empty());
    let patterns = patterns.map(|name| (Role::Pattern, "pattern", name));
    for (role, what, name) in
        file.path.keys().map(|name| (Role::Path, "path", name)).chain(patterns)
    {
        if !check.mentions.contains_key(&(role, name.to_string())) {
            check.warn(name.span(), format!("nothing uses the {what} `{}`", **name));
        }
    }
}

/// What format 1 does that is seldom meant, and format 2 does not do.
pub(super) fn of_traps(check: &mut Checker, file: &StageFile, plan: &Plan) {
    if plan.format > 1 {
        return;
    }
    for (name, path) in file.path.keys().zip(&plan.paths) {
        if path.escape.is_some() {
            let cause =
                format!("ships on `{}` fly away for ever, so the stage is never cleared", **name);
            check.warn(name.span(), format!("{cause}; in format 2 they leave"));
        }
    }
    for attack in plan.attacks.iter().filter(|attack| attack.is_one_sided) {
        if attack.paths.iter().any(|&(path, _)| plan.paths[path].heads_sideways(plan.direction)) {
            let cause = "these ships are all on the right, so their path's `heading` is always \
                mirrored; in format 2 it is flown as written";
            check.warn(attack.spans[0].clone(), cause);
        }
    }
    let pools = plan.attacks.iter().flat_map(|attack| attack.pools.iter().chain(&attack.escorts));
    let pools: BTreeSet<usize> = pools.copied().collect();
    let is_wanted = |&ship: &u32| {
        pools.contains(&plan.kinds.len())
            || pools.contains(&(plan.ships[ship as usize].kind as usize))
    };
    for (table, wave) in file.wave.iter().zip(&plan.waves) {
        let stands = wave.paths.iter().any(|&path| plan.paths[path].is_standing());
        if let Some(name) =
            table.path.as_ref().filter(|_| stands && wave.ships.iter().any(is_wanted))
        {
            let cause = "this path repeats on the slot, so no attack ever picks these ships; \
                in format 2 attacks do";
            check.warn(name.span(), cause);
        }
    }
}

/// Ships with a slot are usually meant to get back to it.
fn lost_ships(check: &mut Checker, file: &StageFile, paths: &Paths) {
    let entries = file.wave.iter().filter(|wave| wave.slots.is_some());
    let entries = entries.filter_map(|wave| wave.path.as_ref()).flat_map(|names| names.as_slice());
    let attacks = file.attack.iter().flat_map(|attack| attack.path.as_slice());
    let from_slots: BTreeSet<&String> = entries.chain(attacks).collect();
    for (name, path) in file.path.keys().zip(&paths.list) {
        if path.leaves_slot && path.ending == Ending::RunsOut && from_slots.contains(&**name) {
            let advice = "end it with `join`, or with `exit = \"leave\"` if that is meant";
            check.warn(name.span(), format!("ships vanish where `{}` ends; {advice}", **name));
        }
    }
}

fn attacks_that_jump(check: &mut Checker, file: &StageFile, paths: &Paths) {
    for names in file.attack.iter().map(|attack| &attack.path) {
        let has_start = |name: &&String| paths.named(name).is_some_and(|path| path.start.is_some());
        if let Some(name) = names.as_slice().iter().find(has_start) {
            let cause = format!("`{name}` has a `start`, so attackers jump there from their slots");
            check.warn(names.span(), cause);
        }
    }
}

fn waves_that_never_settle(check: &mut Checker, file: &StageFile, paths: &Paths) {
    let endless = file.wave.iter().filter_map(|wave| {
        let mut flown = wave.path.as_ref()?.as_slice().iter().filter_map(|name| paths.named(name));
        let never_lands = flown.any(|path| {
            let escapes =
                path.escape.is_some() || path.blocks.iter().any(|block| block.escape.is_some());
            path.ending == Ending::Never && path.leaves_slot && !(escapes && check.format > 1)
        });
        wave.name.as_deref().filter(|_| never_lands)
    });
    let endless: BTreeSet<&String> = endless.collect();
    let motions = file.formation.iter().flat_map(|formation| &formation.motion);
    let windows = motions.flat_map(|motion| [&motion.after, &motion.until]);
    let windows =
        windows.chain(file.attack.iter().flat_map(|attack| [&attack.after, &attack.until]));
    for cue in windows.chain(file.wave.iter().map(|wave| &wave.after)).flatten() {
        if let Some(name) = cue.name().filter(|name| endless.contains(name)) {
            let cause = format!("`{name}` repeats and never lands, so this waits until it is dead");
            check.warn(cue.span(), cause);
        }
    }
}

pub(super) fn in_formations(
    check: &mut Checker,
    file: &StageFile,
    (formations, motions): (&[Formation], &[Motion]),
    ships: &[Ship],
    size: Point,
) {
    /// A slot on the very edge may be rounded past it.
    const SLACK: f64 = 1e-4;
    let (direction, along, across) =
        (file.direction, file.direction.along(), file.direction.across());
    for (table, formation) in file.formation.iter().zip(formations) {
        let slots = ships[formation.ships.clone()].iter();
        let slots =
            slots.map(|ship| [0, 1].map(|i| formation.centre[i] + f64::from(ship.offset[i])));
        let xs = || slots.clone().map(|slot| slot[across]);
        let breadth = xs().fold(f64::MIN, f64::max) - xs().fold(f64::MAX, f64::min);
        let mut descends = false;
        for (written, motion) in table.motion.iter().zip(&motions[formation.motions.clone()]) {
            let Style::March { stride, .. } = motion.style else { continue };
            descends |= stride.drop > 0.0;
            let room = size[across] - 2.0 * stride.margin;
            if breadth + stride.across.abs() > room {
                let cause = format!(
                    "the formation is {breadth:.0} wide and has {room:.0} between its margins, \
                    so it has no room to march"
                );
                check.warn(written.span(), cause);
            }
        }
        let is_on = |share: f64| (-SLACK..=1.0 + SLACK).contains(&share);
        let will_show = |slot: Point| {
            let [aside, ahead] = [across, along].map(|axis| slot[axis] / size[axis]);
            is_on(aside) && (is_on(ahead) || descends && (ahead - 0.5) * direction.sign() < 0.0)
        };
        if let hidden @ 1.. = slots.filter(|&slot| !will_show(slot)).count() {
            let all = formation.ships.len();
            let cause = format!("this formation has {hidden} of its {all} slots off screen");
            check.warn(table.at.span(), cause);
        }
    }
}
