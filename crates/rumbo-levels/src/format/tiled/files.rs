//! A map, with the tilesets and templates that it links to.

use std::collections::BTreeMap;

use roxmltree::Node;
use serde::de::DeserializeOwned;

use super::model::{Layer, Map, Object, Template, Tileset};
use super::xml;
use crate::error::LevelErrorKind::{Malformed, Unsupported};
use crate::error::{Result, quoted};
use crate::file::links::{Link, Links, Role};
use crate::file::syntax;

pub(crate) struct Files {
    pub(super) map: Map,
    pub(super) tilesets: BTreeMap<String, Tileset>,
    pub(super) templates: BTreeMap<String, Template>,
}

impl Files {
    pub(crate) fn new(mut map: Map, name: &str, links: &mut Links) -> Result<Self> {
        if let Some(other) = map.orientation.as_deref().filter(|&name| name != "orthogonal") {
            let cause = format!("the map is {}, and only orthogonal maps are read", quoted(other));
            return Err(Unsupported.because(cause));
        }
        if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
            return Err(Malformed.because("the map's tilewidth and tileheight must be above zero"));
        }
        map.tilesets.sort_by_key(|tileset| tileset.firstgid);
        let mut linker = Linker { links, file: name };
        map.tilesets.iter_mut().try_for_each(|tileset| linker.tileset(tileset))?;
        linker.layers(&mut map.layers)?;
        Ok(Self { map, tilesets: BTreeMap::new(), templates: BTreeMap::new() })
    }

    pub(crate) fn add(&mut self, link: &Link, text: &str, links: &mut Links) -> Result<()> {
        let mut linker = Linker { links, file: &link.path };
        if link.role == Role::Template {
            let mut template = parse(text, link.role, xml::template)?;
            template.tileset.iter_mut().try_for_each(|tileset| linker.tileset(tileset))?;
            linker.object(&mut template.object)?;
            self.templates.insert(link.path.clone(), template);
            self.check_for_a_loop(&link.path)
        } else {
            let mut tileset = parse(text, link.role, xml::tileset)?;
            if tileset.source.is_some() {
                return Err(Malformed.because("a tileset file may not link to another tileset"));
            } else if tileset.tilewidth == 0.0 && tileset.tiles.is_empty() {
                return Err(not_a(link.role));
            }
            linker.tileset(&mut tileset)?;
            self.tilesets.insert(link.path.clone(), tileset);
            Ok(())
        }
    }

    /// Any loop is closed by the last of its templates to arrive.
    fn check_for_a_loop(&self, path: &str) -> Result<()> {
        let mut next = path;
        while let Some(link) = self.templates.get(next).and_then(|it| it.object.template.as_ref()) {
            if link == path {
                return Err(Malformed.because("the template refers to itself"));
            }
            next = link;
        }
        Ok(())
    }
}

/// A file in either syntax may link to a file in the other.
fn parse<T: DeserializeOwned>(
    text: &str,
    role: Role,
    from_xml: fn(Node<'_, '_>) -> Result<T>,
) -> Result<T> {
    if text.trim_start().starts_with('{') {
        return syntax::json(text);
    } else if !syntax::is_xml(text) {
        return Err(not_a(role));
    }
    let document = syntax::xml(text)?;
    let root = document.root_element();
    if root.tag_name().name() == role.noun() { from_xml(root) } else { Err(not_a(role)) }
}

fn not_a(role: Role) -> crate::LevelError {
    Malformed.because(format!("this is not a Tiled {}", role.noun()))
}

/// Finds the links in one file.
struct Linker<'a> {
    links: &'a mut Links,
    file: &'a str,
}

impl Linker<'_> {
    fn layers(&mut self, layers: &mut [Layer]) -> Result<()> {
        for layer in layers {
            layer.objects.iter_mut().try_for_each(|object| self.object(object))?;
            self.layers(&mut layer.layers)?;
        }
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Tileset) -> Result<()> {
        // The tilesets built into the editor are not files, and have no collision shapes.
        tileset.source.take_if(|source| source.starts_with(":/") || source.starts_with("qrc:"));
        if let Some(source) = &mut tileset.source {
            self.links.follow(Role::Tileset, source, self.file)?;
        }
        let groups = tileset.tiles.values_mut().filter_map(|tile| tile.objectgroup.as_mut());
        groups.flat_map(|group| &mut group.objects).try_for_each(|object| self.object(object))
    }

    fn object(&mut self, object: &mut Object) -> Result<()> {
        object.template.take_if(|path| path.is_empty());
        let follow = |path| self.links.follow(Role::Template, path, self.file);
        object.template.as_mut().map_or(Ok(()), follow)
    }
}
