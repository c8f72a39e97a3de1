//! The walls of a tile layer.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect};

use super::object::EMPTY;
use super::reader::{Instance, LOST, Reader};
use super::tile::TileRef;
use crate::builder::doubts::Guess;
use crate::builder::notes::Skipped;
use crate::builder::unions::Unions;
use crate::choice::filter::Key;
use crate::choice::words::{self, Sound};
use crate::choice::{Treatment, flag};
use crate::error::{Result, listed, quoted};
use crate::file::tile_data::{Block, Chunk};
use crate::level::catalogue::{Label, LabelId};
use crate::level::sheet::{GID_NUMBER, Numbering, Sheet};
use crate::limits::OVERHEAD;
use crate::outline::lattice::Lattice;
use crate::outline::path::PathElement;

const BARE: Skipped = ["tile with no collision shape", "tiles with no collision shape"];

/// A layer's decoded cells.
pub(super) struct Tiles<'a> {
    /// Each cell holds a place in `uses`, counting from 1.
    blocks: Vec<Block>,
    /// Each distinct gid, in the order first met.
    uses: Vec<TileUse<'a>>,
    /// The name of a property that marks one of them as solid.
    pub(super) mark: Option<String>,
}

struct TileUse<'a> {
    gid: u32,
    count: usize,
    tile: Option<TileRef<'a>>,
    is_marked: bool,
}

/// What makes a tile with no collision shape fill its cell, beside a mark or being singled out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BareTiles {
    Skipped,
    /// The layer's name, where none of its tiles has a shape.
    SolidByName,
    /// The user's word.
    Solid,
}

/// What one gid adds to a level, wherever it is put.
#[derive(Default)]
struct TileGeometry {
    outlines: Vec<(LabelId, Treatment, Vec<PathElement>)>,
    /// The unions in which it fills its cell.
    fills: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn sheet(&mut self, instance: &Instance<'_>) -> Result<Sheet> {
        let Instance { placed, map, layer, offset, .. } = instance;
        self.builder.spend(OVERHEAD * (map.tilesets.len() + 3 * layer.chunks.len()))?;
        let palettes =
            map.tilesets.iter().map(|it| (it.first_gid, self.palettes[it.index].clone()));
        let shifted = |chunk: &Chunk| Chunk {
            corner: [0, 1].map(|axis| chunk.corner[axis] + i64::from(layer.shift[axis])),
            ..chunk.clone()
        };
        let lattice = map.projection.lattice;
        Ok(Sheet {
            file: placed.path.as_str().into(),
            lattice: Lattice { origin: lattice.origin + *offset, ..lattice },
            numbering: Numbering::Gids,
            palettes: palettes.collect(),
            chunks: layer.chunks.iter().map(shifted).collect(),
        })
    }

    pub(super) fn decode(&mut self, instance: &Instance<'a>, sheet: &Sheet) -> Result<Tiles<'a>> {
        let mut blocks = sheet.decode(&mut self.builder.cells)?;
        let (mut uses, mut places, mut mark) = (Vec::new(), BTreeMap::new(), None);
        for run in blocks.iter_mut().flat_map(|block| block.numbers.chunk_by_mut(|a, b| a == b)) {
            let gid = run[0];
            if gid & GID_NUMBER == 0 {
                run.fill(0);
                continue;
            }
            let place = *places.entry(gid).or_insert(uses.len());
            if place == uses.len() {
                self.builder.spend(8 * OVERHEAD)?;
                let tile = TileRef::find(self.files, &instance.map.tilesets, gid)?;
                let properties = self.tile_properties(tile.as_ref());
                self.builder.spend(properties.iter().len())?;
                let own_mark = words::mark(&properties);
                match own_mark {
                    Some(name) => _ = mark.get_or_insert_with(|| name.to_owned()),
                    None => self.builder.doubts.look_at(&properties),
                }
                uses.push(TileUse { gid, count: 0, tile, is_marked: own_mark.is_some() });
            }
            uses[place].count += run.len();
            run.fill(place as u32 + 1);
        }
        Ok(Tiles { blocks, uses, mark })
    }

    /// `fills_bare` is whether the user asked for the cells of this layer's bare tiles.
    pub(super) fn add_tiles(
        &mut self,
        instance: &Instance<'a>,
        lattice: &Lattice,
        tiles: Tiles<'a>,
        fills_bare: bool,
        unions: &mut Unions,
    ) -> Result<()> {
        let bare = if fills_bare { BareTiles::Solid } else { self.bare_tiles(instance, &tiles) };
        let geometry = |it| self.geometry(instance, lattice, it, bare, unions);
        let geometries = tiles.uses.iter().map(geometry).collect::<Result<Vec<_>>>()?;
        for (row, columns, place) in tiles.blocks.iter().flat_map(Block::runs) {
            let Some(geometry) = geometries.get((place as usize).wrapping_sub(1)) else { continue };
            for &group in &geometry.fills {
                self.builder.spend(1)?;
                unions.add_run(group, lattice, row, columns.clone())?;
            }
            for column in columns.take_while(|_| !geometry.outlines.is_empty()) {
                let corner = lattice.origin + lattice.offset([column, row]);
                for &(label, treatment, ref outline) in &geometry.outlines {
                    self.builder.spend(4)?;
                    let (outline, to_cell) =
                        (outline.iter().copied(), Affine::translate(corner.to_vec2()));
                    if !self.builder.add_shape(outline, to_cell, label, treatment)? {
                        self.builder.skip(EMPTY, 1);
                    }
                }
            }
        }
        Ok(())
    }

    /// Decides by the layer's name and its tiles, and says so in the notes.
    fn bare_tiles(&mut self, instance: &Instance<'_>, tiles: &Tiles<'_>) -> BareTiles {
        let (builder, scope) = (&mut self.builder, &instance.scope);
        let (options, path, layer) =
            (builder.options, quoted(&scope.path), builder.catalogue.layer);
        let is_named_or_default = scope.is_named() || !options.filter.has(Key::Layer);
        if tiles.uses.is_empty() || options.cells || options.names_things() || !is_named_or_default
        {
            return BareTiles::Skipped;
        }
        if let Some(mark) = tiles.mark.as_ref().filter(|_| !options.filter.has(Key::Class)) {
            builder.notes.add(format!("took the tiles marked {} as solid in {path}", quoted(mark)));
            return BareTiles::Skipped;
        }
        let is_bare =
            |it: &TileUse<'_>| it.tile.as_ref().is_none_or(|tile| tile.shapes().is_empty());
        if !(scope.sound.is_solid() && tiles.uses.iter().all(is_bare)) {
            if tiles.uses.iter().any(is_bare) {
                builder.doubts.bare_layer(layer);
                if scope.sound.is_solid() || words::is_mark(&scope.name) {
                    let flags = format!("{} --shapes-or-cells", flag("layer", &scope.path));
                    builder.doubts.add(format!(
                        "doubtful: {path} sounds solid, but its tiles with no shape give no walls; {flags} takes their cells"
                    ));
                }
            }
            return BareTiles::Skipped;
        }
        builder.notes.add(format!("took tiles with no collision shape as solid in {path}"));
        if scope.sound == Sound::Likely {
            builder.doubts.guess(layer, Guess::Cells);
        }
        let is_full = tiles.blocks.iter().all(|block| !block.numbers.contains(&0));
        if is_full && tiles.uses.len() > 1 {
            let numbers = listed(tiles.uses.iter().map(|it| (it.gid & GID_NUMBER).to_string()));
            builder.doubts.add(format!(
                "doubtful: every cell of {path} is solid; --tile ID takes only some of its tiles {numbers}"
            ));
        }
        BareTiles::SolidByName
    }

    fn geometry(
        &mut self,
        instance: &Instance<'a>,
        lattice: &Lattice,
        &TileUse { gid, count, ref tile, is_marked }: &TileUse<'a>,
        bare: BareTiles,
        unions: &mut Unions,
    ) -> Result<TileGeometry> {
        let (options, mut geometry) = (self.builder.options, TileGeometry::default());
        let label = Label { class: tile.as_ref().map_or("", TileRef::class), ..Label::default() };
        self.builder.spend(label.class.len())?;
        let mut matches = self.meet(instance.matches, label, &self.tile_properties(tile.as_ref()));
        self.builder.choice.meet_number(&mut matches, Key::Tile, gid & GID_NUMBER);
        let shapes = match tile.as_ref().filter(|_| !options.cells) {
            Some(tile) => self.tile_shapes(
                tile,
                tile.box_in_cell(lattice.size),
                instance.map,
                label,
                matches,
            )?,
            None => Default::default(),
        };
        shapes.skipped.iter().for_each(|&what| self.builder.skip(what, count));
        for (label, treatment, outline) in shapes.outlines {
            if fills_cell(&outline, lattice) {
                geometry.fills.push(unions.group(label, true, treatment));
            } else {
                geometry.outlines.push((self.builder.catalogue.label(label)?, treatment, outline));
            }
        }
        let Some(pick) = self.builder.choice.pick(matches).filter(|_| !shapes.has_outline) else {
            return Ok(geometry);
        };
        // As for a shape that fills its cell, so that the two merge.
        let treatment = Treatment { is_solid: true, ..pick.treatment };
        // Where a whole layer is solid, its cells merge whatever their tiles are.
        if pick.is_plain && (options.cells || bare == BareTiles::SolidByName) {
            geometry.fills.push(unions.group(label, options.split_classes, treatment));
        } else if is_marked || pick.is_singled_out || bare == BareTiles::Solid {
            geometry.fills.push(unions.group(label, true, treatment));
        } else if shapes.skipped.is_empty() {
            self.builder.skip(if tile.is_some() { BARE } else { LOST }, count);
        }
        Ok(geometry)
    }
}

/// Whether the outline goes once round the corners of a cell.
fn fills_cell(outline: &[PathElement], lattice: &Lattice) -> bool {
    let corners = lattice.corners();
    let Some((&PathElement::Move(start), lines)) = outline.split_first() else { return false };
    // Projecting a shape rounds its corners a little.
    let slack = if lattice.is_orthogonal() { 0.0 } else { 1e-9 };
    let corner_at = |point: Point| {
        let gap =
            |corner: &kurbo::Vec2| Rect::from_points(point, corner.to_point()).size().max_side();
        corners.iter().position(|corner| gap(corner) <= slack)
    };
    let goes_round = |step: usize, first: usize| {
        (1..).zip(lines).all(|(count, line)| {
            matches!(*line, PathElement::Line(end) if corner_at(end) == Some((first + count * step) % corners.len()))
        })
    };
    lines.len() == corners.len()
        && corner_at(start).is_some_and(|it| goes_round(1, it) || goes_round(corners.len() - 1, it))
}
