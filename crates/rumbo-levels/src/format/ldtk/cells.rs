//! The walls of `IntGrid` values and of tiles.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Rect, Vec2};

use super::model::Tile;
use super::reader::{Instance, Reader};
use crate::builder::unions::Unions;
use crate::choice::filter::Key;
use crate::choice::{Matches, Pick, words};
use crate::error::{LevelErrorKind::Malformed, Result};
use crate::file::tile_data::{Chunk, Encoded};
use crate::level::catalogue::Label;
use crate::level::property::NO_PROPERTIES;
use crate::level::sheet::{Numbering, Palette, Sheet};
use crate::limits::OVERHEAD;

/// The solid cells of one layer, in every level.
pub(super) struct LayerCells {
    pub(super) unions: Unions,
    /// The values other than 0 that it holds.
    pub(super) values: BTreeSet<u32>,
    /// Whether its marked tiles, and not its values, say what is solid.
    pub(super) follows_marks: bool,
}

impl Instance<'_> {
    /// The index of the cell that holds a tile's middle.
    fn cell_of(&self, tile: &Tile) -> Option<usize> {
        let [column, row] = tile.px?.map(|pixels| (pixels / self.layer.grid_size).round());
        let is_inside = |place: f64, count: u32| (0.0..count.into()).contains(&place);
        let index =
            (row as usize).checked_mul(self.layer.columns as usize)?.checked_add(column as usize);
        index.filter(|_| is_inside(column, self.layer.columns) && is_inside(row, self.layer.rows))
    }
}

fn mark<'a>(tags: &'a Palette, tile: &Tile) -> Option<&'a str> {
    words::mark(&tags.get(&tile.id?)?.properties)
}

impl Reader<'_> {
    /// An `IntGrid`'s values, or else the top tile in each cell.
    pub(super) fn sheet(&self, instance: Instance<'_>) -> Sheet {
        let layer = instance.layer;
        let csv = layer.int_grid_csv.as_ref().map(|data| data.encoded.clone());
        let is_blank = |it: &Encoded| matches!(it, Encoded::Csv(text) if text.trim().is_empty());
        let (numbering, palette, encoded) = if layer.is_int_grid() {
            let encoded = match (csv, &layer.int_grid) {
                (csv, Some(cells)) if csv.as_ref().is_none_or(is_blank) => {
                    let value = |from_0| u32::try_from(from_0).map_or(0, |value| value + 1);
                    Encoded::Sparse(
                        cells.iter().map(|it| (it.coord_id as usize, value(it.v))).collect(),
                    )
                }
                (csv, _) => csv.unwrap_or(Encoded::Csv("".into())),
            };
            (Numbering::Values, self.values.get(&*layer.name).cloned().unwrap_or_default(), encoded)
        } else {
            let tiles = layer
                .tiles()
                .filter_map(|it| Some((instance.cell_of(it)?, it.id?.checked_add(1)?)));
            (Numbering::TileIds, self.tags(layer), Encoded::Sparse(tiles.collect()))
        };
        Sheet {
            file: instance.placed.file.clone(),
            lattice: instance.lattice(),
            numbering,
            palettes: [(0, palette)].into(),
            chunks: vec![Chunk {
                corner: [0, 0],
                size: [layer.columns, layer.rows],
                encoded,
                line: layer.line,
            }],
        }
    }

    /// The name of a tag that marks one of the layer's tiles as solid.
    pub(super) fn mark(&mut self, instance: Instance<'_>) -> Result<Option<String>> {
        let (tags, mut seen) = (self.tags(instance.layer), BTreeSet::new());
        for tile in
            instance.layer.tiles().take_while(|_| !tags.is_empty()).filter(|it| seen.insert(it.id))
        {
            self.builder.spend(
                tile.id.and_then(|id| tags.get(&id)).map_or(0, |it| it.properties.iter().len()),
            )?;
            if let Some(name) = mark(&tags, tile) {
                return Ok(Some(name.into()));
            }
        }
        Ok(None)
    }

    pub(super) fn add_cells(
        &mut self,
        instance: Instance<'_>,
        sheet: &Sheet,
        matches: Matches,
        cells: &mut LayerCells,
    ) -> Result<()> {
        if instance.layer.grid_size <= 0.0 {
            return Err(Malformed.because("the grid size must be above zero"));
        }
        if instance.layer.is_int_grid() {
            self.add_values(instance, sheet, matches, cells)?;
        }
        self.add_tiles(instance, matches, cells)
    }

    fn add_values(
        &mut self,
        instance: Instance<'_>,
        sheet: &Sheet,
        matches: Matches,
        cells: &mut LayerCells,
    ) -> Result<()> {
        let mut block = sheet.chunks[0].decode(&mut self.builder.cells)?;
        let mut known = BTreeMap::new();
        let mut pick = |reader: &mut Self,
                        value,
                        cells: &mut LayerCells|
         -> Result<Option<(Pick, usize)>> {
            Ok(match known.entry(value) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(reader.pick_value(sheet, value, matches, cells)?),
            })
        };
        // Where a tile lies over a value, the tile's tags decide.
        for tile in instance.layer.tiles().take_while({
            let it = cells.follows_marks;
            move |_| it
        }) {
            let Some(value) = instance.cell_of(tile).and_then(|it| block.numbers.get_mut(it))
            else {
                continue;
            };
            if pick(self, *value, cells)?.is_some_and(|(pick, _)| !pick.is_singled_out) {
                *value = 0;
            }
        }
        for (row, columns, value) in block.runs() {
            if let Some((_, group)) = pick(self, value, cells)? {
                cells.unions.add_box(group, instance.clip(sheet.lattice.rect(row, columns)))?;
            }
        }
        Ok(())
    }

    /// Why a value is taken, if it is, and the union that it goes in.
    fn pick_value(
        &mut self,
        sheet: &Sheet,
        value: u32,
        mut matches: Matches,
        cells: &mut LayerCells,
    ) -> Result<Option<(Pick, usize)>> {
        let (kind, is_split) = (sheet.kind(value), self.builder.options.split_classes);
        let name = kind.map_or("", |kind| &kind.class);
        self.builder.spend(OVERHEAD + name.len())?;
        let choice = &mut self.builder.choice;
        choice.meet_number(&mut matches, Key::Value, value);
        if value == 0 {
            matches = choice.require(matches, Key::Value);
        } else {
            cells.values.insert(value);
            [Key::Value, Key::Class, Key::Name]
                .into_iter()
                .for_each(|key| choice.meet(&mut matches, key, name));
            choice.meet_properties(
                &mut matches,
                kind.map_or(&NO_PROPERTIES, |kind| &kind.properties),
            );
        }
        let label = Label { class: if is_split { name } else { "" }, ..Label::default() };
        Ok(choice
            .pick(matches)
            .map(|pick| (pick, cells.unions.group(label, is_split, pick.treatment))))
    }

    fn add_tiles(
        &mut self,
        instance: Instance<'_>,
        outer: Matches,
        cells: &mut LayerCells,
    ) -> Result<()> {
        let (layer, lattice, options) = (instance.layer, instance.lattice(), self.builder.options);
        let (tags, mut known) = (self.tags(layer), BTreeMap::new());
        let outer = if layer.is_int_grid() { outer } else { outer.waive(Key::Value) };
        let is_asked = options.cells || options.shapes_or_cells;
        for tile in layer.tiles() {
            let group = *known.entry(tile.id).or_insert_with(|| {
                let (choice, mut matches) = (&mut self.builder.choice, outer);
                if let Some(id) = tile.id {
                    choice.meet_number(&mut matches, Key::Tile, id);
                    choice.meet_properties(
                        &mut matches,
                        tags.get(&id).map_or(&NO_PROPERTIES, |it| &it.properties),
                    );
                }
                let is_marked = cells.follows_marks && mark(&tags, tile).is_some();
                // Naming an `IntGrid` takes its values, and not the art that is drawn over them.
                if layer.is_int_grid() && !is_marked {
                    matches = choice.beyond(matches, outer);
                }
                let pick =
                    choice.pick(matches).filter(|it| it.is_singled_out || is_marked || is_asked)?;
                Some(cells.unions.group(Label::default(), options.split_classes, pick.treatment))
            });
            match group.zip(tile.px) {
                Some((group, [x, y])) => {
                    let cell =
                        Rect::from_origin_size(lattice.origin + Vec2::new(x, y), lattice.size);
                    cells.unions.add_box(group, instance.clip(cell))?;
                }
                None if layer.is_int_grid() || options.names_things() => {}
                None => self.builder.skip(["tile", "tiles"], 1),
            }
        }
        Ok(())
    }
}
