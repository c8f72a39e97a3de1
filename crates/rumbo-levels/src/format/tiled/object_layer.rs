//! The objects of a layer, and their walls.

use std::fmt::Write;

use kurbo::{Affine, Point, Rect};

use super::file::model::{Form, Object};
use super::object::{EMPTY, ResolvedObject};
use super::reader::{Instance, LOST, Reader};
use super::tile::TileRef;
use crate::builder::notes::Skipped;
use crate::builder::objects::Found;
use crate::choice::filter::Key;
use crate::choice::{Matches, Pick, Treatment, words};
use crate::error::Result;
use crate::level::catalogue::{Label, LabelId, Shape};
use crate::level::sheet::GID_NUMBER;
use crate::outline::path::{self, PathElement};

const BARE: Skipped =
    ["tile object with no collision shape", "tile objects with no collision shape"];

/// An object in place.
struct Placed<'b> {
    label: Label<'b>,
    stored_label: LabelId,
    transform: Affine,
    matches: Matches,
    pick: Option<Pick>,
    /// Whether a tile with no shape gives its box.
    fills_bare: bool,
}

impl<'a> Reader<'a> {
    /// `fills_bare` is whether the user asked for the boxes of this layer's bare tiles.
    pub(super) fn add_objects(&mut self, instance: &Instance<'a>, fills_bare: bool) -> Result<()> {
        let mut id = String::new();
        for object in &instance.layer.objects {
            id.clear();
            if let Some(number) = object.id {
                _ = write!(id, "{}{number}", self.properties.id_prefix);
            }
            self.add_object(instance, object, &id, fills_bare).map_err(|error| {
                let error = if id.is_empty() { error } else { error.within("object", &id) };
                error.on_line(object.line as usize)
            })?;
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        instance: &Instance<'a>,
        object: &'a Object,
        id: &str,
        fills_bare: bool,
    ) -> Result<()> {
        let (map, steps) = (instance.map, &mut self.builder.segments.steps);
        let resolved = ResolvedObject::new(self.files, &map.tilesets, object, steps)?;
        let may_be_taken = self.builder.choice.may_take(instance.matches);
        let gid = if let Form::Tile(gid) = *resolved.form { gid } else { 0 };
        let tile = (gid != 0).then(|| TileRef::find(self.files, resolved.tilesets, gid));
        let tile = match (resolved.missing, tile.transpose()) {
            (Some(error), _) if may_be_taken => return Err(error.clone()),
            (_, Err(error)) if may_be_taken => return Err(error),
            (_, tile) => tile.ok().flatten().flatten(),
        };
        // A template counts gids from its own tileset, and the user from the map's.
        let number = tile.as_ref().and_then(|tile| {
            let set = map.tilesets.iter().find(|set| set.index == tile.tileset_index)?;
            set.first_gid.checked_add(tile.id)
        });
        let number = number.unwrap_or(if object.template.is_some() { 0 } else { gid & GID_NUMBER });
        let class = if resolved.class.is_empty() {
            tile.as_ref().map_or("", TileRef::class)
        } else {
            resolved.class
        };
        let label = Label { id, name: resolved.name, class };
        let properties = self.object_properties(object, tile.as_ref(), class)?;
        let transform =
            Affine::translate(instance.offset) * resolved.transform(Some(&map.projection));
        let target = tile.as_ref().map(|tile| tile.box_of_object(resolved.size, &map.projection));
        let frame = match tile.as_ref().zip(target) {
            Some((tile, target)) => target + tile.shift(target),
            None => resolved.size.to_rect(),
        };

        let (stored_label, first) =
            (self.builder.catalogue.label(label)?, self.builder.wall_count());
        let mut pick = None;
        if may_be_taken {
            let mut matches = self.meet(instance.matches, label, &properties);
            if number != 0 {
                self.builder.choice.meet_number(&mut matches, Key::Tile, number);
            }
            let fills_bare = fills_bare || (gid != 0 && words::mark(&properties).is_some());
            pick = self.builder.choice.pick(matches);
            let placed = Placed { label, stored_label, transform, matches, pick, fills_bare };
            match tile.as_ref().zip(target) {
                Some((tile, target)) => {
                    self.tile_walls(instance, &placed, tile, [target, frame])?
                }
                None if gid != 0 => self.builder.skip(LOST, 1),
                None => self.shape_walls(&placed, &resolved)?,
            }
        }

        let (shape, corners) = (resolved.shape(), path::corners(frame));
        let points =
            resolved.vertices().unwrap_or(if shape == Shape::Point { &[] } else { &corners });
        let found = Found {
            level: &instance.placed.name,
            shape,
            is_taken: pick.is_some(),
            position: transform * Point::ZERO,
            size: frame.size(),
            degrees: resolved.degrees,
            tile: number,
            text: if let Form::Text(text) = resolved.form { text } else { "" },
            walls: first..self.builder.wall_count(),
            properties,
        };
        self.builder.catalogue.add_object(
            stored_label,
            found,
            points.iter().map(|&it| transform * it),
        )
    }

    fn shape_walls(&mut self, placed: &Placed<'_>, object: &ResolvedObject<'_>) -> Result<()> {
        let Some(pick) = placed.pick else { return Ok(()) };
        match object.outline() {
            Ok(outline) => {
                self.draw(outline, placed.transform, placed.stored_label, pick.treatment)?
            }
            Err(what) => self.builder.skip(what, 1),
        }
        Ok(())
    }

    /// `target` is the box that the tile is fitted to, and `frame` is that with its tileset's offset.
    fn tile_walls(
        &mut self,
        instance: &Instance<'a>,
        placed: &Placed<'_>,
        tile: &TileRef<'a>,
        [target, frame]: [Rect; 2],
    ) -> Result<()> {
        let takes_boxes = self.builder.options.tile_boxes;
        let shapes = match takes_boxes {
            true => Default::default(),
            false => self.tile_shapes(tile, target, instance.map, placed.label, placed.matches)?,
        };
        shapes.skipped.iter().for_each(|&what| self.builder.skip(what, 1));
        for (label, treatment, outline) in shapes.outlines {
            let label = self.builder.catalogue.label(label)?;
            self.draw(outline.into_iter(), placed.transform, label, treatment)?;
        }
        match placed.pick.filter(|_| !shapes.has_outline) {
            Some(pick) if takes_boxes || placed.fills_bare || pick.is_singled_out => {
                self.note_any_guessed_size(tile);
                let treatment = Treatment { is_solid: true, ..pick.treatment };
                self.draw(
                    path::rectangle(frame),
                    placed.transform,
                    placed.stored_label,
                    treatment,
                )?;
            }
            Some(_) if shapes.skipped.is_empty() => self.builder.skip(BARE, 1),
            _ => {}
        }
        Ok(())
    }

    fn draw(
        &mut self,
        outline: impl Iterator<Item = PathElement>,
        transform: Affine,
        label: LabelId,
        treatment: Treatment,
    ) -> Result<()> {
        if !self.builder.add_shape(outline, transform, label, treatment)? {
            self.builder.skip(EMPTY, 1);
        }
        Ok(())
    }
}
