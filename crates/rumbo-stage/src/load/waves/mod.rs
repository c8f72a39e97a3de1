//! Waves, and the ships that they bring.

pub(super) mod cycles;
mod parts;
mod roster;

use std::collections::{BTreeSet, VecDeque};

pub(super) use roster::{COUNT, Roster};

use super::checker::Checker;
use super::cues::Cues;
use super::formations::{Layout, letters};
use super::keys::keys;
use super::names::Names;
use super::paths::{Paths, SCOPE};
use crate::file::{self, At, Flags, StageFile};
use crate::formula::Formula;
use crate::limits;
use crate::plan::{Move, Step, Wave};

pub(super) fn names<'a>(check: &mut Checker, file: &'a StageFile) -> Names<'a> {
    let mut names = Names::default();
    for name in file.wave.iter().filter_map(|wave| wave.name.as_ref()) {
        check.name(name, name.span());
        names.add(name);
    }
    names
}

pub(super) fn load<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    cues: &mut Cues<'a>,
    paths: &Paths,
    layout: &mut Layout<'a>,
) -> Roster<'a> {
    if file.wave.is_empty() && file.pattern.is_empty() {
        check.error(0..0, "the stage has no ships; add a [[wave]]");
    }
    // Waves with no name, and parts, share a last group, which nothing waits for.
    let nameless = cues.groups.list.len();
    let mut roster = Roster { groups: vec![0; nameless + 1], ..Roster::default() };
    let mut by_letter = roster.fill_slots(check, file, layout);
    for table in &file.wave {
        let mut wave = rules(check, table, cues, paths);
        check.one_of("a wave", table.span(), keys!(table => slots, count));
        if let Some(slots) = &table.slots {
            check.only("slots", &[], keys!(table => kind));
            wave.ships = in_turns(letters(slots).filter_map(|letter| by_letter.remove(letter)));
            wave.size = wave.ships.len();
        } else {
            check_need_no_slot(check, table, &wave.paths, paths);
            let rounds =
                if wave.rounds.is_finite() { wave.rounds as usize } else { limits::LIVE_ROUNDS };
            wave.ships =
                roster.add_fly_bys(check, table, rounds, file.formation.len()).unwrap_or_default();
            wave.size = wave.ships.len() / rounds;
        }
        roster.groups[wave.group] += wave.ships.len() as u32;
        wave.ships.iter().for_each(|&ship| roster.ships[ship as usize].group = wave.group as u32);
        roster.waves.push(wave);
    }
    for (index, formation) in layout.formations.iter_mut().enumerate() {
        let start = |index| roster.ships.partition_point(|ship| (ship.formation as usize) < index);
        formation.ships = start(index)..start(index + 1);
    }
    parts::load(check, file, paths, &mut roster);
    if roster.kinds.list.len() > limits::KINDS {
        check.too_many(limits::KINDS, "kinds", 0..0);
    }
    roster
}

/// A wave, but for its ships.
fn rules<'a>(
    check: &mut Checker,
    table: &'a file::Wave,
    cues: &mut Cues<'a>,
    paths: &Paths,
) -> Wave {
    let [delay, gap] = [("delay", &table.delay), ("gap", &table.gap)].map(|(key, time)| {
        time.as_ref().map(|time| check.time(key, time, limits::SECONDS)).unwrap_or_default()
    });
    if let Some(names) =
        table.path.as_ref().filter(|names| matches!(***names, file::Names::Several(_)))
    {
        check.since_2(names.span(), "a list of paths for a wave");
    }
    let mirrors = table.mirror.as_ref().map_or(vec![false], |flags| match &**flags {
        Flags::One(flag) => vec![*flag],
        Flags::Several(several) => {
            check.since_2(flags.span(), "a list for `mirror`");
            if several.is_empty() {
                check.error(flags.span(), "`mirror` needs at least one `true` or `false`");
            }
            several.clone()
        }
    });
    let rounds = check.repeat(table.repeat.as_ref());
    if let Some(every) = table.every.as_ref().filter(|_| table.repeat.is_none()) {
        check.error(every.span(), "`every` is the time between rounds, so it needs a `repeat`");
    }
    let group = table.name.as_ref().and_then(|name| cues.groups.index(name));
    let (shift, pace) = (table.shift.as_ref(), table.pace.as_ref());
    Wave {
        ships: Vec::new(),
        size: 0,
        rounds,
        every: table.every.as_ref().map(|every| check.time("every", every, limits::INTERVAL)),
        group: group.unwrap_or(cues.groups.list.len()),
        paths: table.path.as_ref().map(|names| paths.find_each(check, names)).unwrap_or_default(),
        mirrors,
        shift: shift
            .map_or([0.0; 2].map(Formula::Number), |shift| check.place("shift", shift, &SCOPE)),
        pace: pace
            .map_or(Formula::Number(1.0), |pace| check.formula("pace", pace, &SCOPE, limits::PACE)),
        window: cues.window(check, [&table.after, &table.until]),
        delay,
        gap,
    }
}

/// One from each list, round and round until all are used up.
fn in_turns(lists: impl Iterator<Item = Vec<u32>>) -> Vec<u32> {
    let mut lists: VecDeque<_> = lists.map(Vec::into_iter).collect();
    let mut order = Vec::new();
    while let Some(mut list) = lists.pop_front() {
        if let Some(ship) = list.next() {
            order.push(ship);
            lists.push_back(list);
        }
    }
    order
}

fn check_need_no_slot(check: &mut Checker, table: &At<file::Wave>, used: &[usize], paths: &Paths) {
    let joins = |step: &Step| matches!(step, Step::Move { how: Move::Join { .. }, .. });
    for &index in BTreeSet::from_iter(used) {
        let (name, path) = (paths.names.list[index], &paths.list[index]);
        let fault = path.steps.iter().any(joins).then_some("cannot `join`");
        if let Some(fault) = fault.or(path.start.is_none().then_some("needs a `start`")) {
            let span = table.path.as_ref().map_or(table.span(), At::span);
            check.error(span, format!("these ships have no slot, so `{name}` {fault}"));
        }
    }
}
