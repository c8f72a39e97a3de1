//! Where the editor draws a tile, and so where its collision shapes go.

use kurbo::{Affine, Rect, Size, Vec2};

use super::file::model::{Object, Tile, Tileset};
use super::file::projection::Projection;
use super::file::{Files, TilesetRef};
use crate::error::Result;
use crate::level::sheet::GID_NUMBER;
use crate::outline::path;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map it turns the tile by 60° instead.
const FLIP_DIAGONAL: u32 = 1 << 29;
/// Only on a hexagonal map. Others may carry it, and it means nothing there.
const TURN_120: u32 = 1 << 28;

/// A gid, with the tile that it refers to.
pub(super) struct TileRef<'a> {
    gid: u32,
    /// The tileset's place in [`Files::tilesets`].
    pub(super) tileset_index: usize,
    /// The tile's id in its tileset.
    pub(super) id: u32,
    tileset: &'a Tileset,
    tile: Option<&'a Tile>,
}

impl<'a> TileRef<'a> {
    /// `None` if none of `tilesets`, which are in order, has the gid. Fails if its file is missing.
    pub(super) fn find(
        files: &'a Files,
        tilesets: &[TilesetRef],
        gid: u32,
    ) -> Result<Option<Self>> {
        let number = gid & GID_NUMBER;
        let before = &tilesets[..tilesets.partition_point(|set| set.first_gid <= number)];
        let Some(&TilesetRef { first_gid, index }) = before.last() else { return Ok(None) };
        let (tileset, id) =
            (files.tilesets[index].as_ref().map_err(Clone::clone)?, number - first_gid);
        let tiles = &tileset.tiles[..tileset.tiles.partition_point(|tile| tile.id <= id)];
        let tile = tiles.last().filter(|tile| tile.id == id);
        Ok(Some(Self { gid, tileset_index: index, id, tileset, tile }))
    }

    pub(super) fn shapes(&self) -> &'a [Object] {
        self.tile.map_or(&[], |tile| &tile.shapes)
    }

    pub(super) fn class(&self) -> &'a str {
        self.tile.map_or("", |tile| &tile.class)
    }

    /// The image that alone knows its size, if that could not be read.
    pub(super) fn unmeasured_image(&self) -> Option<&'a str> {
        self.tile?.unmeasured_image.as_deref()
    }

    fn size(&self) -> Size {
        let (own, usual) = (self.tile.map_or(Size::ZERO, |tile| tile.size), self.tileset.tile_size);
        let or = |side: f64, usual| if side > 0.0 { side } else { usual };
        Size::new(or(own.width, usual.width), or(own.height, usual.height))
    }

    /// The tile's box in a cell whose top left is the origin. A large tile grows up and right.
    pub(super) fn box_in_cell(&self, cell: Size) -> Rect {
        let size = if self.tileset.renders_at_grid_size { cell } else { self.size() };
        Rect::from_origin_size((0.0, cell.height - size.height), size)
    }

    /// The tile's box as an object whose anchor is the origin.
    pub(super) fn box_of_object(&self, size: Size, map: &Projection) -> Rect {
        let or_own = |side: f64, own| if side == 0.0 { own } else { side };
        let (width, height) =
            (or_own(size.width, self.size().width), or_own(size.height, self.size().height));
        let (x, y) = match &*self.tileset.object_alignment {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottomleft" => (0.0, 1.0),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (if map.is_isometric() { 0.5 } else { 0.0 }, 1.0),
        };
        Rect::from_origin_size((-x * width, -y * height), (width, height))
    }

    fn scale(&self, target: Rect) -> Vec2 {
        let ratio = |side: f64, own: f64| if own > 0.0 { side / own } else { 1.0 };
        let own = self.size();
        let (x, y) = (ratio(target.width(), own.width), ratio(target.height(), own.height));
        if self.tileset.keeps_aspect { Vec2::splat(x.min(y)) } else { Vec2::new(x, y) }
    }

    /// The tileset's drawing offset, which grows with the tile but does not flip.
    pub(super) fn shift(&self, target: Rect) -> Vec2 {
        let (offset, scale) = (self.tileset.tile_offset, self.scale(target));
        Vec2::new(offset.x * scale.x, offset.y * scale.y)
    }

    /// How its collision shapes are projected, if its tileset's grid is isometric.
    pub(super) fn shape_projection(&self) -> Option<Projection> {
        Projection::of_shapes(&self.tileset.grid, self.tileset.tile_size)
    }

    /// From where its collision shapes are drawn to their place in `target`.
    pub(super) fn transform(&self, target: Rect, map: &Projection) -> Affine {
        let has = |flag| self.gid & flag != 0;
        let sign = |flag| if has(flag) { -1.0 } else { 1.0 };
        let (scale, size) = (self.scale(target), self.size());
        let mut centre = target.center().to_vec2() + self.shift(target);
        let mut flips = Affine::scale_non_uniform(sign(FLIP_X), sign(FLIP_Y));
        if map.is_hexagonal {
            let sixths = u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120));
            flips = path::rotation(60.0 * f64::from(sixths)) * flips;
        } else if has(FLIP_DIAGONAL) {
            flips *= Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
            // Width and height swap, and the bottom left corner stays put.
            centre += Vec2::splat((target.height() - target.width()) / 2.0);
        }
        // An isometric grid's one cell lies at the foot of the image.
        let drop = self.shape_projection().map_or(0.0, |it| size.height - it.lattice.size.height);
        Affine::translate(centre)
            * flips
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate(size.to_vec2() / -2.0 + Vec2::new(0.0, drop))
    }
}
