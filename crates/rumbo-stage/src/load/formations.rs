//! Pictures of slots.

use rumbo::{Angle, Turn};
use unicode_segmentation::UnicodeSegmentation;

use super::checker::{Checker, Span};
use super::keys::keys;
use crate::file::{self, At, Bearing, StageFile};
use crate::limits;
use crate::plan::{Formation, Point};

const EMPTY: &str = ".";

pub(super) struct Layout<'a> {
    pub(super) formations: Vec<Formation>,
    pub(super) slots: Vec<Slot<'a>>,
    /// If not, a letter that is missing may be in the picture that could not be read.
    pub(super) is_whole: bool,
}

pub(super) struct Slot<'a> {
    pub(super) letter: &'a str,
    pub(super) picture: Span,
    pub(super) formation: usize,
    /// Its column and row. Each place on a ring has a column and a row of its own.
    pub(super) cell: [usize; 2],
    pub(super) offset: [f32; 2],
    pub(super) facing: Angle,
}

/// A letter is what a reader takes for one, however many code points it has.
pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().flat_map(|word| word.graphemes(true))
}

/// From straight out.
pub(super) fn radial_facing(check: &mut Checker, word: &str, span: Span) -> Turn {
    if !file::FACINGS.contains(&word) {
        check.unknown("facing", word, span, &file::FACINGS);
    }
    if word == "inward" { Turn::HALF } else { Turn::ZERO }
}

pub(super) fn load<'a>(check: &mut Checker, file: &'a StageFile, size: Point) -> Layout<'a> {
    let mut layout = Layout { formations: Vec::new(), slots: Vec::new(), is_whole: true };
    for table in &file.formation {
        let at = check.pair("at", &table.at, limits::SIGNED);
        let first = layout.slots.len();
        let centre = layout.read_picture(check, table, at);
        layout.is_whole &= centre.is_some();
        layout.slots[first..].iter_mut().for_each(|slot| slot.facing = file.direction.heading());
        let faces_radially = face(check, table, &mut layout.slots[first..]);
        let centre = centre.unwrap_or(at);
        layout.formations.push(Formation { at, centre, faces_radially, ..Formation::default() });
    }
    let middle = size.map(|side| side / 2.0);
    layout.formations.push(Formation { at: middle, centre: middle, ..Formation::default() });
    layout
}

/// Gives whether the slots face in or out.
fn face(check: &mut Checker, table: &file::Formation, slots: &mut [Slot]) -> bool {
    let Some(facing) = &table.facing else { return false };
    match &**facing {
        Bearing::Degrees(degrees) => {
            let degrees = check.within("facing", *degrees, facing.span(), &limits::SIGNED);
            slots.iter_mut().for_each(|slot| slot.facing = Angle::from_degrees(degrees as f32));
            false
        }
        Bearing::Word(word) => {
            let turn = radial_facing(check, word, facing.span());
            for slot in slots {
                slot.facing = Angle::from_vector(slot.offset).map_or(slot.facing, |out| out + turn);
            }
            true
        }
    }
}

impl<'a> Layout<'a> {
    /// Adds the formation's slots, and gives its centre.
    fn read_picture(
        &mut self,
        check: &mut Checker,
        table: &'a At<file::Formation>,
        at: Point,
    ) -> Option<Point> {
        let shape = check.one_of("a formation", table.span(), keys!(table => grid, ring))?;
        let picture = table.grid.as_ref().or(table.ring.as_ref())?;
        check.legible(picture, picture.span());
        let count = letters(picture).filter(|&letter| letter != EMPTY).count();
        if count == 0 {
            check.error(picture.span(), format!("the {shape} has no slots; draw them as letters"));
            return None;
        }
        if self.slots.len() + count > limits::SHIPS {
            check.too_many(limits::SHIPS, "ships", picture.span());
            return None;
        }
        let main = (shape, picture.span());
        if shape == "grid" {
            check.only(shape, &[], keys!(table => radius));
            let spacing = check.needs(main, "spacing", &table.spacing)?;
            let spacing = check.pair("spacing", spacing, limits::AMOUNT);
            let height = self.read_grid(check, picture, spacing)?;
            return Some([at[0], at[1] + height / 2.0]);
        }
        check.only(shape, &[], keys!(table => spacing));
        let radius = check.needs(main, "radius", &table.radius)?;
        let radius = check.number("radius", radius, limits::POSITIVE) as f32;
        let places = letters(picture).count();
        for (place, letter) in letters(picture).enumerate() {
            self.add(
                letter,
                picture,
                [place; 2],
                Angle::from_slot(place, places).advance([0.0; 2], radius),
            );
        }
        Some(at)
    }

    /// Gives the distance from the top row to the bottom one.
    fn read_grid(&mut self, check: &mut Checker, grid: &'a At<String>, gaps: Point) -> Option<f64> {
        let rows = || grid.trim().lines().map(str::trim);
        let (width, height) = (letters(rows().next()?).count(), rows().count());
        for (y, row) in rows().enumerate() {
            let places = letters(row).count();
            let fault = match row.contains(char::is_whitespace) {
                true => "has a space; write `.` for an empty place".to_owned(),
                false if places != width => {
                    format!("has {places} places and the first has {width}; fill it out with `.`")
                }
                false => String::new(),
            };
            if !fault.is_empty() {
                let span = check.narrow_to_line(grid.span(), row);
                check.error(span, format!("row {} of the grid {fault}", y + 1));
                return None;
            }
            for (x, letter) in letters(row).enumerate() {
                let from_middle = |place: usize, of: usize| place as f64 - (of - 1) as f64 / 2.0;
                let offset = [from_middle(x, width) * gaps[0], from_middle(y, height) * gaps[1]];
                self.add(letter, grid, [x, y], offset.map(|part| part as f32));
            }
        }
        Some((height - 1) as f64 * gaps[1])
    }

    fn add(&mut self, letter: &'a str, picture: &At<String>, cell: [usize; 2], offset: [f32; 2]) {
        if letter != EMPTY {
            let (formation, facing) = (self.formations.len(), Angle::ZERO);
            let picture = picture.span();
            self.slots.push(Slot { letter, picture, formation, cell, offset, facing });
        }
    }
}
