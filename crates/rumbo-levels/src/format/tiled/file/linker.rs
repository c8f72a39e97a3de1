//! Stores each file of a level as it arrives, and asks for the files that it links to.

use kurbo::Vec2;
use serde::de::DeserializeOwned;

use super::files::{Files, LinkedMap, LinkedTemplate, PlacedMap, TilesetRef};
use super::model::{Layer, Map, Object, RawProperties, Template, Tileset};
use super::projection::Projection;
use super::xml;
use crate::error::LevelErrorKind::{Malformed, Unreadable};
use crate::error::{LevelError, Result};
use crate::file::links::{self, Link, Links, Role};
use crate::file::text::Lines;
use crate::file::{self, json, xml::Node};
use crate::limits::{self, MAX_FILES};

/// The most tilesets, whether in files or in maps.
const MAX_TILESETS: usize = 10 * MAX_FILES;

impl Files {
    pub(crate) fn of_map(map: Map, name: &str, text: &str, links: &mut Links) -> Result<Self> {
        let placed = vec![PlacedMap { name: String::new(), path: name.into(), origin: Vec2::ZERO }];
        let mut files = Self { placed, ..Self::default() };
        Linker { files: &mut files, links, file: name, text }.map(map)?;
        Ok(files)
    }

    pub(crate) fn add(&mut self, link: &Link, text: &str, links: &mut Links) -> Result<()> {
        let mut linker = Linker { files: self, links, file: &link.path, text };
        match link.role {
            Role::Template => linker.template(parse(text, link.role, xml::template)?),
            Role::Tileset => {
                let mut tileset = parse(text, link.role, xml::tileset)?;
                if tileset.source.is_some() {
                    return Err(Malformed.because("a tileset file may not link to another tileset"));
                } else if tileset.tile_size.width == 0.0 && tileset.tiles.is_empty() {
                    return Err(not_a(link.role));
                }
                linker.tiles(&mut tileset)?;
                self.tilesets[self.tileset_indexes[&link.path]] = Ok(tileset);
                Ok(())
            }
            Role::Project => match self.types.add(text)? {
                Some(more) => links.follow(Role::Project, &more, &link.path).map(drop),
                None => Ok(()),
            },
            Role::Map | Role::Level => linker.map(parse(text, link.role, xml::map)?),
        }
    }
}

/// A file in either syntax may link to a file in the other.
fn parse<T: DeserializeOwned>(
    text: &str,
    role: Role,
    from_xml: fn(Node<'_>) -> Result<T>,
) -> Result<T> {
    if json::is_json(text) {
        return json::parse(text);
    } else if !file::xml::is_xml(text) {
        return Err(not_a(role));
    }
    let document = file::xml::parse(text)?;
    if document.root().tag() == role.noun() { from_xml(document.root()) } else { Err(not_a(role)) }
}

fn not_a(role: Role) -> LevelError {
    Malformed.because(format!("this is not a Tiled {}", role.noun()))
}

/// Stands for a file until it is supplied.
fn awaited() -> LevelError {
    Unreadable.because("a linked file was not supplied")
}

struct Linker<'a> {
    files: &'a mut Files,
    links: &'a mut Links,
    file: &'a str,
    text: &'a str,
}

impl Linker<'_> {
    fn map(&mut self, mut map: Map) -> Result<()> {
        let projection = Projection::new(&map.grid)?;
        let mut tilesets = Vec::from(std::mem::take(&mut map.tilesets));
        tilesets.sort_by_key(|tileset| tileset.first_gid);
        let tilesets = tilesets.into_iter().map(|it| self.tileset(it)).collect::<Result<_>>()?;
        self.note_types(&map.class, &map.properties);
        let json_lines = json::is_json(self.text).then(|| Lines::new(self.text));
        self.layers(&mut map.layers, json_lines.as_ref())?;
        self.files.maps.insert(self.file.into(), LinkedMap { map, projection, tilesets });
        Ok(())
    }

    fn layers(&mut self, layers: &mut [Layer], json_lines: Option<&Lines<'_>>) -> Result<()> {
        for layer in layers {
            self.note_types(&layer.class, &layer.properties);
            if let Some(lines) = json_lines {
                layer.chunks.iter_mut().for_each(|chunk| chunk.line = lines.at(chunk.line));
            }
            layer.objects.iter_mut().try_for_each(|object| self.object(object))?;
            self.layers(&mut layer.layers, json_lines)?;
        }
        Ok(())
    }

    fn template(&mut self, Template { tileset, mut object }: Template) -> Result<()> {
        let tileset = tileset.map(|tileset| self.tileset(tileset)).transpose()?;
        self.object(&mut object)?;
        // Any loop is closed by the last of its templates to arrive.
        let mut next = object.template.as_ref();
        while let Some(path) = next {
            if **path == *self.file {
                return Err(Malformed.because("the template refers to itself"));
            }
            next =
                self.files.templates[path].as_ref().ok().and_then(|it| it.object.template.as_ref());
        }
        self.files.templates.insert(self.file.into(), Ok(LinkedTemplate { object, tileset }));
        Ok(())
    }

    fn tileset(&mut self, mut tileset: Box<Tileset>) -> Result<TilesetRef> {
        let first_gid = tileset.first_gid;
        if self.files.tilesets.len() >= MAX_TILESETS {
            return Err(limits::too_many(MAX_TILESETS, "tilesets"));
        }
        // The tilesets built into the editor are not files, and have no collision shapes.
        tileset.source.take_if(|source| source.starts_with(":/") || source.starts_with("qrc:"));
        let Some(source) = &tileset.source else {
            self.tiles(&mut tileset)?;
            self.files.tilesets.push(Ok(tileset));
            return Ok(TilesetRef { first_gid, index: self.files.tilesets.len() - 1 });
        };
        let path = self.links.follow(Role::Tileset, source, self.file)?;
        let index = *self.files.tileset_indexes.entry(path).or_insert_with(|| {
            self.files.tilesets.push(Err(awaited()));
            self.files.tilesets.len() - 1
        });
        Ok(TilesetRef { first_gid, index })
    }

    fn tiles(&mut self, tileset: &mut Tileset) -> Result<()> {
        tileset.tiles.sort_by_key(|tile| tile.id);
        for (place, tile) in tileset.tiles.iter_mut().enumerate() {
            self.note_types(&tile.class, &tile.properties);
            if let Some(image) = tile.unmeasured_image.as_mut().filter(|_| place < MAX_FILES) {
                *image = links::beside(self.file, image).into();
            }
            tile.shapes.iter_mut().try_for_each(|object| self.object(object))?;
        }
        Ok(())
    }

    fn object(&mut self, object: &mut Object) -> Result<()> {
        self.note_types(&object.class, &object.properties);
        let Some(link) = object.template.take().filter(|link| !link.is_empty()) else {
            return Ok(());
        };
        let entry =
            self.files.templates.entry(self.links.follow(Role::Template, &link, self.file)?.into());
        object.template = Some(entry.key().clone());
        entry.or_insert_with(|| Err(awaited()));
        Ok(())
    }

    fn note_types(&mut self, class: &str, properties: &RawProperties) {
        let is_custom =
            || properties.0.as_ref().is_some_and(|it| it.values.get().contains("propertytype"));
        self.files.uses_types = self.files.uses_types || !class.is_empty() || is_custom();
    }
}
