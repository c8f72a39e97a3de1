//! Where the editor draws a tile, and so where its collision shapes go.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size, Vec2};

use super::files::Files;
use super::model::{Object, Tile, Tileset};
use super::object::first_class;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The fourth flag turns hexagons. Other maps may carry it, and it means nothing there.
pub(super) const ID: u32 = (1 << 28) - 1;

pub(super) struct TileRef<'a> {
    gid: u32,
    tileset: &'a Tileset,
    tile: Option<&'a Tile>,
}

impl<'a> TileRef<'a> {
    /// `None` if none of `tilesets`, which are in order, has the gid.
    pub(super) fn find(files: &'a Files, tilesets: &'a [Tileset], gid: u32) -> Option<Self> {
        let entry = tilesets[..tilesets.partition_point(|set| set.firstgid <= gid & ID)].last()?;
        let tileset = entry.source.as_ref().map_or(Some(entry), |path| files.tilesets.get(path))?;
        Some(Self { gid, tileset, tile: tileset.tiles.get(&((gid & ID) - entry.firstgid)) })
    }

    pub(super) fn shapes(&self) -> &'a [Object] {
        self.tile.and_then(|tile| tile.objectgroup.as_ref()).map_or(&[], |group| &group.objects)
    }

    pub(super) fn class(&self) -> Arc<str> {
        first_class(self.tile.into_iter().flat_map(|tile| [&tile.class, &tile.kind]))
    }

    pub(super) fn is_isometric(&self) -> bool {
        self.tileset.grid.orientation == "isometric"
    }

    fn size(&self) -> Size {
        let side = |of: fn(&Tile) -> Option<f64>| self.tile.and_then(of).filter(|&side| side > 0.0);
        Size::new(
            side(|tile| tile.width.or(tile.imagewidth)).unwrap_or(self.tileset.tilewidth),
            side(|tile| tile.height.or(tile.imageheight)).unwrap_or(self.tileset.tileheight),
        )
    }

    /// The tile's box in a cell whose top left is the origin. A large tile grows up and right.
    pub(super) fn box_in_cell(&self, cell: Size) -> Rect {
        let size = if self.tileset.tilerendersize == "grid" { cell } else { self.size() };
        Rect::from_origin_size((0.0, cell.height - size.height), size)
    }

    /// The tile's box as an object whose anchor is the origin.
    pub(super) fn box_of_object(&self, size: Size) -> Rect {
        let or_own = |side: f64, own| if side == 0.0 { own } else { side };
        let (width, height) =
            (or_own(size.width, self.size().width), or_own(size.height, self.size().height));
        let (x, y) = match &*self.tileset.objectalignment {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        Rect::from_origin_size((-x * width, -y * height), (width, height))
    }

    fn scale(&self, target: Rect) -> Vec2 {
        let ratio = |side: f64, own: f64| if own > 0.0 { side / own } else { 1.0 };
        let own = self.size();
        let (x, y) = (ratio(target.width(), own.width), ratio(target.height(), own.height));
        match &*self.tileset.fillmode {
            "preserve-aspect-fit" => Vec2::splat(x.min(y)),
            _ => Vec2::new(x, y),
        }
    }

    /// The tileset's drawing offset, which grows with the tile but does not flip.
    pub(super) fn shift(&self, target: Rect) -> Vec2 {
        let (offset, scale) = (self.tileset.tileoffset, self.scale(target));
        Vec2::new(offset.x * scale.x, offset.y * scale.y)
    }

    /// From the tile's own pixels to its place in `target`.
    pub(super) fn transform(&self, target: Rect) -> Affine {
        let sign = |flag| if self.gid & flag == 0 { 1.0 } else { -1.0 };
        let (x, y, scale) = (sign(FLIP_X), sign(FLIP_Y), self.scale(target));
        let mut centre = target.center().to_vec2() + self.shift(target);
        let mut flips = Affine::scale_non_uniform(x, y);
        if self.gid & FLIP_DIAGONAL != 0 {
            flips *= Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
            // Width and height swap, and the bottom left corner stays put.
            centre += Vec2::splat((target.height() - target.width()) / 2.0);
        }
        Affine::translate(centre)
            * flips
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate(self.size().to_vec2() / -2.0)
    }
}
