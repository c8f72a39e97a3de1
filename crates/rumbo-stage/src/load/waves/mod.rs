//! Waves, and the ships that they bring.

pub(super) mod cycles;

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use super::checker::Checker;
use super::formations::{Layout, letters};
use super::keys::keys;
use super::names::Names;
use super::paths::Paths;
use crate::file::{self, At, StageFile};
use crate::limits;
use crate::plan::{Move, Path, Ship, Step, Time, Wave};

pub(super) const COUNT: RangeInclusive<f64> = 1.0..=limits::SHIPS as f64;

#[derive(Default)]
pub(super) struct Roster<'a> {
    pub(super) ships: Vec<Ship>,
    /// The ships that have a slot come first.
    pub(super) with_slots: usize,
    pub(super) kinds_with_slots: usize,
    pub(super) kinds: Names<'a>,
    /// Also those that the file names but no ship has.
    pub(super) named_kinds: Names<'a>,
    pub(super) waves: Vec<Wave>,
    pub(super) groups: Vec<u32>,
}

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
    groups: &Names,
    paths: &Paths,
    layout: &mut Layout<'a>,
) -> Roster<'a> {
    if file.wave.is_empty() {
        check.error(0..0, "the stage has no ships; add a [[wave]]");
    }
    // Waves with no name share a last group, which nothing waits for.
    let mut roster = Roster { groups: vec![0; groups.list.len() + 1], ..Roster::default() };
    let mut by_letter = roster.fill_slots(check, file, layout);
    for table in &file.wave {
        let path = table.path.as_ref().and_then(|name| check.find("path", name, &paths.names));
        check.one_of("a wave", table.span(), keys!(table => slots, count));
        let ships = if let Some(slots) = &table.slots {
            check.only("slots", &[], keys!(table => kind));
            in_turns(letters(slots).filter_map(|letter| by_letter.remove(letter)))
        } else {
            if let (Some(name), Some(path)) = (&table.path, path) {
                check_needs_no_slot(check, name, &paths.list[path]);
            }
            roster.add_fly_bys(check, table, file.formation.len()).unwrap_or_default()
        };
        let group = table.name.as_ref().and_then(|name| groups.index(name));
        let group = group.unwrap_or(groups.list.len());
        roster.groups[group] += ships.len() as u32;
        ships.iter().for_each(|&ship| roster.ships[ship as usize].group = group as u32);
        let [delay, gap] = [("delay", &table.delay), ("gap", &table.gap)].map(|(key, time)| {
            time.as_ref().map_or(Time::default(), |time| check.time(key, time, limits::SECONDS))
        });
        let after = table.after.as_ref().and_then(|name| check.find("wave", name, groups));
        roster.waves.push(Wave { ships, path, after, delay, gap, mirrored: table.mirror });
    }
    if roster.kinds.list.len() > limits::KINDS {
        check.too_many(limits::KINDS, "kinds", 0..0);
    }
    for (index, formation) in layout.formations.iter_mut().enumerate() {
        let start = |index| roster.ships.partition_point(|ship| (ship.formation as usize) < index);
        formation.ships = start(index)..start(index + 1);
    }
    roster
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

fn check_needs_no_slot(check: &mut Checker, name: &At<String>, path: &Path) {
    let joins = |step: &Step| matches!(step, Step::Move { how: Move::Join { .. }, .. });
    let fault = path.steps.iter().any(joins).then_some("cannot `join`");
    if let Some(fault) = fault.or(path.start.is_none().then_some("needs a `start`")) {
        check.error(name.span(), format!("these ships have no slot, so `{}` {fault}", **name));
    }
}

impl<'a> Roster<'a> {
    /// Makes a ship for each slot that a wave fills, and gives each letter's ships.
    fn fill_slots(
        &mut self,
        check: &mut Checker,
        file: &'a StageFile,
        layout: &Layout<'a>,
    ) -> BTreeMap<&'a str, Vec<u32>> {
        let mut drawn = Names::default();
        layout.slots.iter().for_each(|slot| _ = drawn.add(slot.letter));
        let kinds = self.kinds_by_letter(check, file, &drawn);
        let mut by_letter = filled_letters(check, file, layout.is_whole.then_some(&drawn));

        let (mut lowest, mut unfilled) = (BTreeMap::new(), None);
        for slot in &layout.slots {
            let kind = kinds.get(slot.letter).copied().unwrap_or(slot.letter);
            self.named_kinds.add(kind);
            let Some(ships) = by_letter.get_mut(slot.letter) else {
                unfilled.get_or_insert(slot);
                continue;
            };
            let id = self.ships.len() as u32;
            let above = lowest.insert((slot.formation, slot.column), id);
            ships.push(id);
            self.ships.push(Ship {
                offset: slot.offset,
                facing: slot.facing,
                kind: self.kinds.add(kind) as u32,
                formation: slot.formation as u32,
                group: 0,
                column: above.map_or(id, |above| self.ships[above as usize].column),
                above,
            });
        }
        if let Some(slot) = unfilled {
            let span = check.narrow(slot.picture.clone(), slot.letter);
            check.warn(span, format!("no wave fills the slots `{}`", slot.letter));
        }
        (self.with_slots, self.kinds_with_slots) = (self.ships.len(), self.kinds.list.len());
        by_letter
    }

    fn kinds_by_letter(
        &mut self,
        check: &mut Checker,
        file: &'a StageFile,
        drawn: &Names,
    ) -> BTreeMap<&'a str, &'a str> {
        let mut kinds = BTreeMap::new();
        for (kind, written) in &file.kinds {
            check.name(kind, kind.span());
            self.named_kinds.add(kind);
            for letter in letters(written) {
                match kinds.insert(letter, kind.as_str()) {
                    Some(other) if other != kind.as_str() => {
                        let cause = format!("`{letter}` is both `{other}` and `{}`", **kind);
                        check.error(written.span(), cause);
                    }
                    None if drawn.index(letter).is_none() => {
                        check.warn(
                            written.span(),
                            format!("no formation has the letter `{letter}`"),
                        );
                    }
                    _ => {}
                }
            }
        }
        kinds
    }

    /// Makes the ships of a fly-by.
    fn add_fly_bys(
        &mut self,
        check: &mut Checker,
        table: &'a At<file::Wave>,
        formation: usize,
    ) -> Option<Vec<u32>> {
        let written = table.count.as_ref()?;
        let count = check.whole("count", written, COUNT);
        check.needs(("count", written.span()), "path", &table.path);
        let kind = check.needs(("count", written.span()), "kind", &table.kind)?;
        let names = kind.as_slice();
        if names.is_empty() {
            check.error(kind.span(), "`kind` needs at least one name");
        }
        names.iter().for_each(|name| check.name(name, kind.span()));
        if self.ships.len() + count > limits::SHIPS {
            check.too_many(limits::SHIPS, "ships", written.span());
            return None;
        }
        let first = self.ships.len() as u32;
        for name in names.iter().cycle().take(count) {
            self.named_kinds.add(name);
            let kind = self.kinds.add(name) as u32;
            let (formation, column) = (formation as u32, self.ships.len() as u32);
            self.ships.push(Ship { kind, formation, column, ..Ship::default() });
        }
        Some((first..self.ships.len() as u32).collect())
    }
}

/// An empty list for each letter that a wave fills.
fn filled_letters<'a>(
    check: &mut Checker,
    file: &'a StageFile,
    drawn: Option<&Names>,
) -> BTreeMap<&'a str, Vec<u32>> {
    let mut filled = BTreeMap::new();
    for slots in file.wave.iter().filter_map(|wave| wave.slots.as_ref()) {
        if slots.trim().is_empty() {
            check.error(slots.span(), "`slots` needs at least one letter");
        }
        let is_drawn = |letter| drawn.is_none_or(|drawn| drawn.index(letter).is_some());
        let kind = file.kinds.iter().find(|(kind, _)| kind.as_str() == slots.trim());
        if let Some((kind, its)) = kind.filter(|_| !letters(slots).all(is_drawn)) {
            let cause = format!("`{}` is a kind, and `slots` takes letters: \"{}\"", **kind, **its);
            check.error(slots.span(), cause);
            continue;
        }
        for letter in letters(slots) {
            if let Some(drawn) = drawn.filter(|drawn| drawn.index(letter).is_none()) {
                check.unknown(
                    "slot letter",
                    letter,
                    check.narrow(slots.span(), letter),
                    &drawn.list,
                );
            } else if filled.insert(letter, Vec::new()).is_some() {
                let cause = format!("the slots `{letter}` are filled twice; a letter enters once");
                check.error(check.narrow(slots.span(), letter), cause);
            }
        }
    }
    filled
}
