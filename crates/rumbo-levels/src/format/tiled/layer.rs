//! Draws the walls of one layer.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use kurbo::{Affine, Rect, Size, Vec2};

use super::data::Block;
use super::files::Files;
use super::model::Object;
use super::object::{EMPTY, Form, ResolvedObject};
use super::tile::TileRef;
use crate::error::Result;
use crate::level::Label;
use crate::outline::builder::{LevelBuilder, OVERHEAD, Skipped};
use crate::outline::path::{self, PathElement};
use crate::outline::union::{self, BoxUnion};

const BARE_TILE: Skipped = ["tile with no collision shape", "tiles with no collision shape"];
const BARE_OBJECT: Skipped =
    ["tile object with no collision shape", "tile objects with no collision shape"];
const LOST: Skipped = ["tile that is in no tileset", "tiles that are in no tileset"];
const SLANTED: Skipped = ["shape of an isometric tile", "shapes of isometric tiles"];

pub(super) struct LayerReader<'a, 'o> {
    pub(super) files: &'a Files,
    pub(super) builder: &'a mut LevelBuilder<'o>,
    pub(super) offset: Vec2,
    /// Whether the layer's class is wanted, and so everything in it.
    pub(super) wants_all: bool,
    /// Whether a tile fills its cell, in place of giving its collision shapes.
    pub(super) fills_cells: bool,
}

/// What one tile adds to a level, wherever it is put.
#[derive(Default)]
struct TileGeometry {
    outlines: Vec<(Label, Vec<PathElement>)>,
    /// The unions, by index, in which it fills its cell.
    fills: Vec<usize>,
    skipped: Vec<Skipped>,
}

/// Cells merge only with those that have the same label.
#[derive(Default)]
struct Unions {
    by_label: BTreeMap<Label, usize>,
    all: Vec<(Label, BoxUnion)>,
}

impl Unions {
    fn index(&mut self, label: Label) -> usize {
        *self.by_label.entry(label).or_insert_with_key(|label| {
            self.all.push((label.clone(), BoxUnion::default()));
            self.all.len() - 1
        })
    }
}

impl LayerReader<'_, '_> {
    pub(super) fn object(&mut self, object: &Object) -> Result<()> {
        let mut placed = ResolvedObject::new(self.files, object, &mut self.builder.steps)?;
        let transform = Affine::translate(self.offset) * placed.transform;
        let Form::Tile { gid, tilesets } = placed.form else {
            if self.wants(&placed.label.class) {
                match placed.outline() {
                    Ok(outline) => self.draw(&outline, transform, &placed.label)?,
                    Err(what) => self.builder.skip(what, 1),
                }
            }
            return Ok(());
        };
        let Some(tile) = TileRef::find(self.files, tilesets, gid) else {
            self.builder.skip(LOST, 1);
            return Ok(());
        };
        if placed.label.class.is_empty() {
            placed.label.class = tile.class();
        }
        let (target, is_wanted) =
            (tile.box_of_object(placed.size), self.wants(&placed.label.class));
        if self.builder.options.tile_boxes {
            if is_wanted {
                let outline = path::rectangle(target + tile.shift(target));
                self.draw(&outline, transform, &placed.label)?;
            }
            return Ok(());
        }
        let geometry = self.geometry(&tile, target, is_wanted, BARE_OBJECT)?;
        geometry.skipped.iter().for_each(|&what| self.builder.skip(what, 1));
        let mut outlines = geometry.outlines.iter();
        outlines.try_for_each(|(_, outline)| self.draw(outline, transform, &placed.label))
    }

    /// Whether there are tiles, and none has a collision shape.
    pub(super) fn are_all_bare(&self, blocks: &[Block]) -> bool {
        let mut tiles = blocks.iter().flat_map(Block::tiles).peekable();
        let tile = |(_, gid)| TileRef::find(self.files, &self.files.map.tilesets, gid);
        tiles.peek().is_some() && tiles.filter_map(tile).all(|tile| tile.shapes().is_empty())
    }

    pub(super) fn tiles(&mut self, blocks: &[Block]) -> Result<()> {
        let size = Size::new(self.files.map.tilewidth, self.files.map.tileheight);
        let (mut known, mut unions) = (BTreeMap::new(), Unions::default());
        for (place, gid) in blocks.iter().flat_map(Block::tiles) {
            let (geometry, uses) = match known.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((self.cell(gid, size, &mut unions)?, 0)),
            };
            *uses += 1;
            self.builder.steps.spend(geometry.fills.len())?;
            let cell = union::cell(self.offset.to_point(), size, place);
            geometry.fills.iter().try_for_each(|&index| unions.all[index].1.add(cell))?;
            for (label, outline) in &geometry.outlines {
                self.draw(outline, Affine::translate(cell.origin().to_vec2()), label)?;
            }
        }
        for (geometry, uses) in known.into_values() {
            geometry.skipped.into_iter().for_each(|what| self.builder.skip(what, uses));
        }
        for (label, solid) in unions.all {
            solid.outline(self.builder)?;
            self.builder.label(&label);
        }
        Ok(())
    }

    fn cell(&mut self, gid: u32, size: Size, unions: &mut Unions) -> Result<TileGeometry> {
        self.builder.steps.spend(8 * OVERHEAD)?;
        let tile = TileRef::find(self.files, &self.files.map.tilesets, gid);
        let is_wanted = self.wants(&tile.as_ref().map(TileRef::class).unwrap_or_default());
        if self.fills_cells {
            let fills = Vec::from_iter(is_wanted.then(|| unions.index(Label::default())));
            return Ok(TileGeometry { fills, ..TileGeometry::default() });
        }
        let Some(tile) = tile else {
            return Ok(TileGeometry { skipped: vec![LOST], ..TileGeometry::default() });
        };
        let mut geometry = self.geometry(&tile, tile.box_in_cell(size), is_wanted, BARE_TILE)?;
        let whole = geometry.outlines.extract_if(.., |(_, outline)| fills_cell(outline, size));
        geometry.fills = whole.map(|(label, _)| unions.index(label)).collect();
        Ok(geometry)
    }

    fn geometry(
        &mut self,
        tile: &TileRef<'_>,
        target: Rect,
        all: bool,
        bare: Skipped,
    ) -> Result<TileGeometry> {
        let mut geometry = TileGeometry::default();
        if all && tile.shapes().is_empty() {
            geometry.skipped.push(bare);
        }
        for object in tile.shapes() {
            let placed = ResolvedObject::new(self.files, object, &mut self.builder.steps)?;
            if !(self.wants(&placed.label.class) || all) {
                continue;
            }
            match if tile.is_isometric() { Err(SLANTED) } else { placed.outline() } {
                Ok(mut outline) => {
                    self.builder.steps.spend(OVERHEAD * outline.len())?;
                    let transform = tile.transform(target) * placed.transform;
                    outline.iter_mut().for_each(|step| *step = step.transformed(transform));
                    // The id of a shape is unique only within its tile.
                    let Label { name, class, .. } = placed.label;
                    let class = if class.is_empty() { tile.class() } else { class };
                    geometry.outlines.push((Label { name, class, ..Label::default() }, outline));
                }
                Err(what) => geometry.skipped.push(what),
            }
        }
        Ok(geometry)
    }

    fn wants(&mut self, class: &str) -> bool {
        self.builder.choice.wants_class(class) || self.wants_all
    }

    fn draw(&mut self, outline: &[PathElement], transform: Affine, label: &Label) -> Result<()> {
        self.builder.steps.spend(4 + label.name.len() / 16)?;
        self.builder.draw(outline, transform)?;
        if !self.builder.label(label) {
            self.builder.skip(EMPTY, 1);
        }
        Ok(())
    }
}

/// Whether the outline goes once round the four corners of a cell.
fn fills_cell(outline: &[PathElement], size: Size) -> bool {
    let [
        PathElement::Move(a),
        PathElement::Line(b),
        PathElement::Line(c),
        PathElement::Line(d),
        PathElement::Line(end),
    ] = *outline
    else {
        return false;
    };
    let is_diagonal = |from, to| Rect::from_points(from, to) == size.to_rect();
    a == end && is_diagonal(a, c) && is_diagonal(b, d) && (a.x == b.x) != (a.y == b.y)
}
