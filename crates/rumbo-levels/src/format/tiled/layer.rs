//! Draws the walls of one layer.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use kurbo::{Affine, Rect, Size, Vec2};

use super::data::Block;
use super::files::Files;
use super::model::Object;
use super::object::{EMPTY, Form, Placed};
use super::tile::Stamp;
use crate::error::Result;
use crate::level::Label;
use crate::outline::builder::{OVERHEAD, Sketch, Skipped};
use crate::outline::path::{self as shape, Step};
use crate::outline::union::{self as solid, Solid};

const BARE_TILE: Skipped = ["tile with no collision shape", "tiles with no collision shape"];
const BARE_OBJECT: Skipped =
    ["tile object with no collision shape", "tile objects with no collision shape"];
const LOST: Skipped = ["tile that is in no tileset", "tiles that are in no tileset"];
const SLANTED: Skipped = ["shape of an isometric tile", "shapes of isometric tiles"];

pub(super) struct Pen<'a, 'o> {
    pub(super) files: &'a Files,
    pub(super) sketch: &'a mut Sketch<'o>,
    pub(super) offset: Vec2,
    /// Whether the layer's class is wanted, and so everything in it.
    pub(super) wants_all: bool,
    /// Whether a tile fills its cell, in place of giving its collision shapes.
    pub(super) fills_cells: bool,
}

/// What one tile adds to a level, wherever it is put.
#[derive(Default)]
struct Print {
    outlines: Vec<(Label, Vec<Step>)>,
    /// The solids, by index, in which it fills its cell.
    fills: Vec<usize>,
    skipped: Vec<Skipped>,
}

/// Cells merge only with those that have the same label.
#[derive(Default)]
struct Solids {
    by_label: BTreeMap<Label, usize>,
    all: Vec<(Label, Solid)>,
}

impl Solids {
    fn index(&mut self, label: Label) -> usize {
        *self.by_label.entry(label).or_insert_with_key(|label| {
            self.all.push((label.clone(), Solid::default()));
            self.all.len() - 1
        })
    }
}

impl Pen<'_, '_> {
    pub(super) fn object(&mut self, object: &Object) -> Result<()> {
        let mut placed = Placed::new(self.files, object, &mut self.sketch.steps)?;
        let transform = Affine::translate(self.offset) * placed.transform;
        let Form::Tile { gid, tilesets } = placed.form else {
            if self.wants(&placed.label.class) {
                match placed.outline() {
                    Ok(outline) => self.draw(&outline, transform, &placed.label)?,
                    Err(what) => self.sketch.skip(what, 1),
                }
            }
            return Ok(());
        };
        let Some(stamp) = Stamp::find(self.files, tilesets, gid) else {
            self.sketch.skip(LOST, 1);
            return Ok(());
        };
        if placed.label.class.is_empty() {
            placed.label.class = stamp.class();
        }
        let (target, is_wanted) =
            (stamp.box_of_object(placed.size), self.wants(&placed.label.class));
        if self.sketch.options.tile_boxes {
            if is_wanted {
                let outline = shape::rectangle(target + stamp.shift(target));
                self.draw(&outline, transform, &placed.label)?;
            }
            return Ok(());
        }
        let print = self.print(&stamp, target, is_wanted, BARE_OBJECT)?;
        print.skipped.iter().for_each(|&what| self.sketch.skip(what, 1));
        let mut outlines = print.outlines.iter();
        outlines.try_for_each(|(_, outline)| self.draw(outline, transform, &placed.label))
    }

    /// Whether there are tiles, and none has a collision shape.
    pub(super) fn are_all_bare(&self, blocks: &[Block]) -> bool {
        let mut tiles = blocks.iter().flat_map(Block::tiles).peekable();
        let stamp = |(_, gid)| Stamp::find(self.files, &self.files.map.tilesets, gid);
        tiles.peek().is_some() && tiles.filter_map(stamp).all(|stamp| stamp.shapes().is_empty())
    }

    pub(super) fn tiles(&mut self, blocks: &[Block]) -> Result<()> {
        let size = Size::new(self.files.map.tilewidth, self.files.map.tileheight);
        let (mut prints, mut solids) = (BTreeMap::new(), Solids::default());
        for (place, gid) in blocks.iter().flat_map(Block::tiles) {
            let (print, uses) = match prints.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((self.cell(gid, size, &mut solids)?, 0)),
            };
            *uses += 1;
            self.sketch.steps.spend(print.fills.len())?;
            let cell = solid::cell(self.offset.to_point(), size, place);
            print.fills.iter().try_for_each(|&index| solids.all[index].1.add(cell))?;
            for (label, outline) in &print.outlines {
                self.draw(outline, Affine::translate(cell.origin().to_vec2()), label)?;
            }
        }
        for (print, uses) in prints.into_values() {
            print.skipped.into_iter().for_each(|what| self.sketch.skip(what, uses));
        }
        for (label, solid) in solids.all {
            solid.outline(self.sketch)?;
            self.sketch.label(&label);
        }
        Ok(())
    }

    fn cell(&mut self, gid: u32, size: Size, solids: &mut Solids) -> Result<Print> {
        self.sketch.steps.spend(8 * OVERHEAD)?;
        let stamp = Stamp::find(self.files, &self.files.map.tilesets, gid);
        let is_wanted = self.wants(&stamp.as_ref().map(Stamp::class).unwrap_or_default());
        if self.fills_cells {
            let fills = Vec::from_iter(is_wanted.then(|| solids.index(Label::default())));
            return Ok(Print { fills, ..Print::default() });
        }
        let Some(stamp) = stamp else {
            return Ok(Print { skipped: vec![LOST], ..Print::default() });
        };
        let mut print = self.print(&stamp, stamp.box_in_cell(size), is_wanted, BARE_TILE)?;
        let whole = print.outlines.extract_if(.., |(_, outline)| fills_cell(outline, size));
        print.fills = whole.map(|(label, _)| solids.index(label)).collect();
        Ok(print)
    }

    fn print(
        &mut self,
        stamp: &Stamp<'_>,
        target: Rect,
        all: bool,
        bare: Skipped,
    ) -> Result<Print> {
        let mut print = Print::default();
        if all && stamp.shapes().is_empty() {
            print.skipped.push(bare);
        }
        for object in stamp.shapes() {
            let placed = Placed::new(self.files, object, &mut self.sketch.steps)?;
            if !(self.wants(&placed.label.class) || all) {
                continue;
            }
            match if stamp.is_isometric() { Err(SLANTED) } else { placed.outline() } {
                Ok(mut outline) => {
                    self.sketch.steps.spend(OVERHEAD * outline.len())?;
                    let transform = stamp.transform(target) * placed.transform;
                    outline.iter_mut().for_each(|step| *step = step.transformed(transform));
                    // The id of a shape is unique only within its tile.
                    let Label { name, class, .. } = placed.label;
                    let class = if class.is_empty() { stamp.class() } else { class };
                    print.outlines.push((Label { name, class, ..Label::default() }, outline));
                }
                Err(what) => print.skipped.push(what),
            }
        }
        Ok(print)
    }

    fn wants(&mut self, class: &str) -> bool {
        self.sketch.choice.wants_class(class) || self.wants_all
    }

    fn draw(&mut self, outline: &[Step], transform: Affine, label: &Label) -> Result<()> {
        self.sketch.steps.spend(4 + label.name.len() / 16)?;
        self.sketch.draw(outline, transform)?;
        if !self.sketch.label(label) {
            self.sketch.skip(EMPTY, 1);
        }
        Ok(())
    }
}

/// Whether the outline goes once round the four corners of a cell.
fn fills_cell(outline: &[Step], size: Size) -> bool {
    let [Step::Move(a), Step::Line(b), Step::Line(c), Step::Line(d), Step::Line(end)] = *outline
    else {
        return false;
    };
    let is_diagonal = |from, to| Rect::from_points(from, to) == size.to_rect();
    a == end && is_diagonal(a, c) && is_diagonal(b, d) && (a.x == b.x) != (a.y == b.y)
}
