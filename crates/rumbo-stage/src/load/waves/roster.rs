//! Makes the ships that waves bring, and numbers their kinds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::file::{self, At, StageFile};
use crate::load::checker::{Checker, Span};
use crate::load::formations::{Layout, Slot, letters};
use crate::load::names::Names;
use crate::plan::{Carrier, Part, Role, Ship, Wave};
use crate::{Direction, limits};

pub(crate) const COUNT: RangeInclusive<f64> = 1.0..=limits::SHIPS as f64;

#[derive(Default)]
pub(crate) struct Roster<'a> {
    pub(crate) ships: Vec<Ship>,
    /// The ships that have a slot come first.
    pub(crate) with_slots: usize,
    pub(crate) kinds_with_slots: usize,
    pub(crate) kinds: Names<'a>,
    /// Also those that the file names but no ship has.
    pub(crate) named_kinds: Names<'a>,
    pub(crate) waves: Vec<Wave>,
    pub(crate) groups: Vec<u32>,
    pub(crate) parts: Vec<Part>,
    pub(crate) carriers: Vec<Carrier>,
}

impl<'a> Roster<'a> {
    /// Makes a ship for each slot that a wave fills, and gives each letter's ships.
    pub(super) fn fill_slots(
        &mut self,
        check: &mut Checker,
        file: &'a StageFile,
        layout: &Layout<'a>,
    ) -> BTreeMap<&'a str, Vec<u32>> {
        let mut drawn = Names::default();
        layout.slots.iter().for_each(|slot| _ = drawn.add(slot.letter));
        let kinds = self.kinds_by_letter(check, file, &drawn);
        let mut by_letter = filled_letters(check, file, layout.is_whole.then_some(&drawn));

        let (mut filled, mut unfilled) = (Vec::new(), None);
        for slot in &layout.slots {
            let kind = kinds.get(slot.letter).copied().unwrap_or(slot.letter);
            self.named_kinds.add(kind);
            let Some(ships) = by_letter.get_mut(slot.letter) else {
                unfilled.get_or_insert(slot);
                continue;
            };
            ships.push(self.ships.len() as u32);
            filled.push(slot);
            let (Slot { offset, facing, .. }, formation) = (slot, slot.formation as u32);
            let ship = Ship { offset: *offset, facing: *facing, formation, ..Ship::default() };
            self.add(check, (kind, slot.picture.clone()), ship);
        }
        self.link_lanes(&filled, file.direction);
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
            check.mention(Role::Kind, kind, kind.span());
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
    pub(super) fn add_fly_bys(
        &mut self,
        check: &mut Checker,
        table: &'a At<file::Wave>,
        rounds: usize,
        formation: usize,
    ) -> Option<Vec<u32>> {
        let written = table.count.as_ref()?;
        let count = check.whole("count", written, COUNT).saturating_mul(rounds);
        check.needs(("count", written.span()), "path", &table.path);
        let kind = check.needs(("count", written.span()), "kind", &table.kind)?;
        let names = kind.as_slice();
        if names.is_empty() {
            check.error(kind.span(), "`kind` needs at least one name");
        }
        names.iter().for_each(|name| check.name(name, kind.span()));
        if self.ships.len().saturating_add(count) > limits::SHIPS {
            check.too_many(limits::SHIPS, "ships", written.span());
            return None;
        }
        let first = self.ships.len() as u32;
        let ship = Ship { formation: formation as u32, ..Ship::default() };
        for name in names.iter().cycle().take(count) {
            self.add(check, (name, kind.span()), ship);
        }
        Some((first..self.ships.len() as u32).collect())
    }

    /// Adds a ship of the kind that is written there, alone in its lane.
    pub(super) fn add(&mut self, check: &mut Checker, (kind, span): (&'a str, Span), ship: Ship) {
        if self.kinds.index(kind).is_none() {
            self.named_kinds.add(kind);
            check.mention(Role::Kind, kind, span);
        }
        self.ships.push(Ship {
            kind: self.kinds.add(kind) as u32,
            lane: self.ships.len() as u32,
            ..ship
        });
    }

    /// `slots` has one for each ship so far.
    fn link_lanes(&mut self, slots: &[&Slot], direction: Direction) {
        // Reading order runs down and to the right.
        let mut from_the_rear: Vec<usize> = (0..slots.len()).collect();
        if direction.sign() < 0.0 {
            from_the_rear.reverse();
        }
        let mut foremost = BTreeMap::new();
        for id in from_the_rear {
            let lane = (slots[id].formation, slots[id].cell[direction.across()]);
            if let Some(behind) = foremost.insert(lane, id) {
                let Ship { lane, depth, .. } = self.ships[behind];
                self.ships[id] =
                    Ship { lane, depth: depth + 1, behind: behind as u32, ..self.ships[id] };
            }
        }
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
