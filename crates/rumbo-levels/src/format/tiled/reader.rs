//! What tile layers and object layers both need: properties, and a tile's collision shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Rect, Vec2};

use super::file::model::{Layer, Object, RawProperties, Tileset};
use super::file::{Files, LinkedMap, PlacedMap};
use super::object::ResolvedObject;
use super::properties::PropertyReader;
use super::tile::TileRef;
use crate::builder::LevelBuilder;
use crate::builder::notes::Skipped;
use crate::choice::filter::Key;
use crate::choice::{Matches, Scope, Treatment};
use crate::error::{Result, quoted};
use crate::level::catalogue::Label;
use crate::level::property::Properties;
use crate::level::sheet::{Kind, Palette};
use crate::limits::OVERHEAD;
use crate::outline::path::PathElement;

pub(super) const LOST: Skipped = ["tile that is in no tileset", "tiles that are in no tileset"];

pub(super) struct Reader<'a> {
    pub(super) files: &'a Files,
    pub(super) builder: LevelBuilder<'a>,
    pub(super) properties: PropertyReader<'a>,
    /// One for each of the files' tilesets.
    pub(super) palettes: Vec<Arc<Palette>>,
    /// Each template's own properties.
    templates: BTreeMap<&'a str, Properties>,
}

/// One layer of one map, with what it gets from its groups.
#[derive(Clone)]
pub(super) struct Instance<'a> {
    pub(super) placed: &'a PlacedMap,
    pub(super) map: &'a LinkedMap,
    pub(super) layer: &'a Layer,
    pub(super) scope: Scope,
    pub(super) kind: Kind,
    pub(super) offset: Vec2,
    pub(super) matches: Matches,
}

/// A tile's collision shapes that are taken, in place in a cell or an object.
#[derive(Default)]
pub(super) struct TileShapes<'a> {
    pub(super) outlines: Vec<(Label<'a>, Treatment, Vec<PathElement>)>,
    pub(super) skipped: Vec<Skipped>,
    /// Whether any has an outline, taken or not. A tile with only points on it is as good as bare.
    pub(super) has_outline: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(files: &'a Files, builder: LevelBuilder<'a>) -> Result<Self> {
        let properties = PropertyReader::new(&files.types)?;
        let (palettes, templates) = Default::default();
        let mut reader = Self { files, builder, properties, palettes, templates };
        for tileset in &files.tilesets {
            let palette = tileset.as_ref().map_or(Ok(Palette::new()), |it| reader.palette(it))?;
            reader.palettes.push(palette.into());
        }
        for (path, template) in
            files.templates.iter().filter_map(|it| Some((it.0, it.1.as_ref().ok()?)))
        {
            let properties = reader.properties.read(&template.object.properties);
            reader.templates.insert(path, properties.map_err(|error| error.in_file(path))?);
        }
        Ok(reader)
    }

    fn palette(&mut self, tileset: &Tileset) -> Result<Palette> {
        let apart = self.properties.read_by_tile(&tileset.tile_properties)?.into_iter();
        let mut palette: Palette =
            apart.map(|(id, properties)| (id, Kind { properties, ..Kind::default() })).collect();
        for tile in
            tileset.tiles.iter().filter(|it| !it.class.is_empty() || it.properties.0.is_some())
        {
            let Kind { class, properties } = self.kind(&tile.class, &tile.properties)?;
            let kind = palette.entry(tile.id).or_default();
            *kind =
                Kind { class, properties: std::mem::take(&mut kind.properties).or(&properties) };
            self.builder.catalogue.spend(4 * OVERHEAD + kind.properties.unshared_bytes())?;
        }
        Ok(palette)
    }

    /// A class, with properties that override its defaults.
    pub(super) fn kind(&mut self, class: &str, own: &RawProperties) -> Result<Kind> {
        let properties = self.properties.read(own)?.or(self.properties.defaults(class));
        Ok(Kind { class: class.into(), properties: self.builder.catalogue.keep(properties)? })
    }

    pub(super) fn tile_properties(&self, tile: Option<&TileRef<'_>>) -> Properties {
        let kind = tile.and_then(|tile| self.palettes[tile.tileset_index].get(&tile.id));
        kind.map(|kind| kind.properties.clone()).unwrap_or_default()
    }

    /// Its own, or else its templates', or else its tile's, or else its class's.
    pub(super) fn object_properties(
        &mut self,
        mut object: &'a Object,
        tile: Option<&TileRef<'_>>,
        class: &str,
    ) -> Result<Properties> {
        let mut properties = self.properties.read(&object.properties)?;
        while let Some((path, Ok(template))) =
            object.template.as_ref().map(|path| (path, &self.files.templates[path]))
        {
            properties = properties.or(&self.templates[&**path]);
            object = &template.object;
        }
        Ok(properties.or(&self.tile_properties(tile)).or(self.properties.defaults(class)))
    }

    /// Adds what a layer, a tile, an object or a shape says of itself.
    pub(super) fn meet(
        &mut self,
        mut matches: Matches,
        label: Label<'_>,
        properties: &Properties,
    ) -> Matches {
        let choice = &mut self.builder.choice;
        choice.meet(&mut matches, Key::Name, label.name);
        choice.meet(&mut matches, Key::Class, label.class);
        choice.meet_properties(&mut matches, properties);
        matches
    }

    /// A shape that has no name or class of its own gets its `owner`'s.
    pub(super) fn tile_shapes<'b>(
        &mut self,
        tile: &TileRef<'a>,
        target: Rect,
        map: &'a LinkedMap,
        owner: Label<'b>,
        matches: Matches,
    ) -> Result<TileShapes<'b>>
    where
        'a: 'b,
    {
        let mut shapes = TileShapes::default();
        let (transform, projection) =
            (tile.transform(target, &map.projection), tile.shape_projection());
        for object in tile.shapes() {
            let steps = &mut self.builder.segments.steps;
            let shape = ResolvedObject::new(self.files, &map.tilesets, object, steps)?;
            shape.missing.map_or(Ok(()), |error| Err(error.clone()))?;
            steps.spend(OVERHEAD + shape.name.len() + shape.class.len())?;
            let properties = match self.builder.choice.asks(Key::Property) {
                true => self.object_properties(object, None, shape.class)?,
                false => Properties::default(),
            };
            self.builder.spend(properties.unshared_bytes())?;
            let own = Label { id: "", name: shape.name, class: shape.class };
            let (matches, outline) = (self.meet(matches, own, &properties), shape.outline());
            shapes.has_outline |= outline.is_ok();
            match (self.builder.choice.pick(matches), outline) {
                (None, _) => {}
                (Some(_), Err(what)) => shapes.skipped.push(what),
                (Some(pick), Ok(outline)) => {
                    let vertices = shape.vertices().map_or(0, <[_]>::len);
                    self.builder.spend(size_of::<PathElement>() * vertices + 4 * OVERHEAD)?;
                    let transform = transform * shape.transform(projection.as_ref());
                    let or = |own: &'b str, other| if own.is_empty() { other } else { own };
                    let (name, class) = (or(own.name, owner.name), or(own.class, owner.class));
                    let outline = outline.map(|element| element.transformed(transform)).collect();
                    let treatment = Treatment { is_solid: true, ..pick.treatment };
                    shapes.outlines.push((Label { name, class, ..owner }, treatment, outline));
                }
            }
        }
        if !shapes.outlines.is_empty() {
            self.note_any_guessed_size(tile);
        }
        Ok(shapes)
    }

    pub(super) fn note_any_guessed_size(&mut self, tile: &TileRef<'_>) {
        if let Some(image) = tile.unmeasured_image() {
            self.builder.notes.add(format!(
                "the size of the image {} is not in its tileset, so its tile's walls may be out of \
                 place; saving the tileset in Tiled adds it",
                quoted(image)
            ));
        }
    }
}
