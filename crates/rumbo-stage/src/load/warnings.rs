//! Warnings of what is allowed, but is seldom meant. They need a stage that has no mistake.

use std::collections::BTreeSet;

use super::checker::Checker;
use super::paths::Paths;
use crate::file::StageFile;
use crate::plan::{Formation, Motion, Move, Point, Ship, Step, Style};

pub(super) fn in_paths(check: &mut Checker, file: &StageFile, paths: &Paths) {
    lost_ships(check, file, paths);
    attacks_that_jump(check, file, paths);
    waves_that_never_settle(check, file, paths);
}

/// Ships with a slot are usually meant to get back to it.
fn lost_ships(check: &mut Checker, file: &StageFile, paths: &Paths) {
    let entries = file.wave.iter().filter(|wave| wave.slots.is_some());
    let entries = entries.filter_map(|wave| wave.path.as_deref());
    let attacks = file.attack.iter().flat_map(|attack| attack.path.as_slice());
    let from_slots: BTreeSet<&String> = entries.chain(attacks).collect();
    for (name, path) in file.path.keys().zip(&paths.list) {
        let says_how_it_ends = matches!(
            path.steps.last(),
            Some(Step::Move { how: Move::Join { .. } | Move::Exit { wraps: false }, .. })
        );
        if path.leaves_slot && !path.repeats && !says_how_it_ends && from_slots.contains(&**name) {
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
        let path = paths.named(wave.path.as_ref()?)?;
        wave.name.as_deref().filter(|_| path.repeats && path.leaves_slot)
    });
    let endless: BTreeSet<&String> = endless.collect();
    let motions = file.formation.iter().flat_map(|formation| &formation.motion);
    let windows = motions.flat_map(|motion| [&motion.after, &motion.until]);
    let windows =
        windows.chain(file.attack.iter().flat_map(|attack| [&attack.after, &attack.until]));
    for name in windows.chain(file.wave.iter().map(|wave| &wave.after)).flatten() {
        if endless.contains(&**name) {
            let cause =
                format!("`{}` repeats and never lands, so this waits until it is dead", **name);
            check.warn(name.span(), cause);
        }
    }
}

pub(super) fn in_formations(
    check: &mut Checker,
    file: &StageFile,
    (formations, motions): (&[Formation], &[Motion]),
    ships: &[Ship],
    [width, height]: Point,
) {
    /// A slot on the very edge may be rounded past it.
    const SLACK: f64 = 1e-4;
    for (table, formation) in file.formation.iter().zip(formations) {
        let slots = ships[formation.ships.clone()].iter();
        let slots =
            slots.map(|ship| [0, 1].map(|i| formation.centre[i] + f64::from(ship.offset[i])));
        let xs = || slots.clone().map(|[x, _]| x);
        let breadth = xs().fold(f64::MIN, f64::max) - xs().fold(f64::MAX, f64::min);
        let mut descends = false;
        for (written, motion) in table.motion.iter().zip(&motions[formation.motions.clone()]) {
            let Style::March { stride, .. } = motion.style else { continue };
            descends |= stride.drop > 0.0;
            let room = width - 2.0 * stride.margin;
            if breadth + stride.across.abs() > room {
                let cause = format!(
                    "the formation is {breadth:.0} wide and has {room:.0} between its margins, \
                    so it has no room to march"
                );
                check.warn(written.span(), cause);
            }
        }
        let is_on = |share: f64| (-SLACK..=1.0 + SLACK).contains(&share);
        let will_show =
            |[x, y]: Point| is_on(x / width) && (is_on(y / height) || descends && y < 0.0);
        if let hidden @ 1.. = slots.filter(|&slot| !will_show(slot)).count() {
            let all = formation.ships.len();
            let cause = format!("this formation has {hidden} of its {all} slots off screen");
            check.warn(table.at.span(), cause);
        }
    }
}
