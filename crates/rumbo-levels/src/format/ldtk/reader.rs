//! What each kind of layer needs to be read.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Point, Rect, Size, Vec2};

use super::model::{EntityDefinition, Layer};
use super::properties;
use super::world::{PlacedLevel, World};
use crate::builder::LevelBuilder;
use crate::error::Result;
use crate::level::sheet::Palette;
use crate::outline::lattice::{Lattice, Layout};

pub(super) struct Reader<'a> {
    pub(super) builder: LevelBuilder<'a>,
    /// Each `IntGrid`'s values, by the layer's name.
    pub(super) values: BTreeMap<&'a str, Arc<Palette>>,
    /// Each tileset's tags, by its uid.
    tilesets: BTreeMap<i64, Arc<Palette>>,
    pub(super) entities: BTreeMap<&'a str, &'a EntityDefinition>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(world: &'a World, mut builder: LevelBuilder<'a>) -> Result<Self> {
        let (definitions, catalogue) = (&world.definitions, &mut builder.catalogue);
        let (mut values, mut tilesets) = (BTreeMap::new(), BTreeMap::new());
        for layer in &definitions.layers {
            values.insert(&*layer.identifier, properties::of_values(layer, catalogue)?.into());
        }
        for tileset in &definitions.tilesets {
            tilesets.insert(tileset.uid, properties::of_tiles(tileset, catalogue)?.into());
        }
        let entities = definitions.entities.iter().map(|it| (&*it.identifier, it)).collect();
        Ok(Self { builder, values, tilesets, entities })
    }

    pub(super) fn tags(&self, layer: &Layer) -> Arc<Palette> {
        layer.tileset.and_then(|uid| self.tilesets.get(&uid).cloned()).unwrap_or_default()
    }
}

/// One layer in one level.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    pub(super) placed: &'a PlacedLevel,
    pub(super) layer: &'a Layer,
}

impl Instance<'_> {
    fn offset(&self) -> Vec2 {
        let Layer { total_offset_x, total_offset_y, px_offset_x, px_offset_y, .. } = *self.layer;
        let [x, y] = [total_offset_x.or(px_offset_x), total_offset_y.or(px_offset_y)];
        Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))
    }

    pub(super) fn lattice(&self) -> Lattice {
        let size = Size::new(self.layer.grid_size, self.layer.grid_size);
        Lattice { origin: self.placed.corner + self.offset(), size, layout: Layout::Orthogonal }
    }

    /// Cuts off what overhangs a level whose size is not a whole number of cells.
    ///
    /// A layer that is shifted right or down overhangs on purpose, and keeps that much.
    pub(super) fn clip(&self, cells: Rect) -> Rect {
        let (level, shift) = (&self.placed.level, self.offset());
        let edge = |corner: f64, shift: f64, size: f64| match size > 0.0 {
            true => corner + shift.max(0.0) + size,
            false => f64::INFINITY,
        };
        let Point { x, y } = self.placed.corner;
        let (right, bottom) = (edge(x, shift.x, level.px_wid), edge(y, shift.y, level.px_hei));
        let clip = |end: f64, start: f64, edge: f64| if end > edge { edge.max(start) } else { end };
        Rect { x1: clip(cells.x1, cells.x0, right), y1: clip(cells.y1, cells.y0, bottom), ..cells }
    }
}
