//! A map or a world, with all the files that it links to.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Size, Vec2};

use super::model::{Map, Object, Tileset};
use super::project::Types;
use super::projection::Projection;
use super::world::World;
use crate::error::{LevelError, Result, no_such};
use crate::file::links::{Link, Links, Role};
use crate::limits::MAX_FILES;

/// A tileset or template that could not be read is an error only where it is needed.
#[derive(Default)]
pub(crate) struct Files {
    pub(crate) placed: Vec<PlacedMap>,
    pub(crate) maps: BTreeMap<String, LinkedMap>,
    pub(crate) tilesets: Vec<Result<Box<Tileset>>>,
    pub(crate) tileset_indexes: BTreeMap<String, usize>,
    pub(crate) templates: BTreeMap<Arc<str>, Result<LinkedTemplate>>,
    pub(crate) types: Types,
    /// Whether anything has a class or a custom type, which a project could say more of.
    pub(crate) uses_types: bool,
    /// A world whose patterns need the names of the files beside it.
    pub(crate) unlisted: Option<World>,
    pub(crate) notes: Vec<String>,
}

pub(crate) struct PlacedMap {
    /// What its world calls it. Empty if it is in none.
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) origin: Vec2,
}

pub(crate) struct LinkedMap {
    pub(crate) map: Map,
    pub(crate) projection: Projection,
    pub(crate) tilesets: Vec<TilesetRef>,
}

pub(crate) struct LinkedTemplate {
    pub(crate) object: Object,
    pub(crate) tileset: Option<TilesetRef>,
}

#[derive(Clone, Copy)]
pub(crate) struct TilesetRef {
    pub(crate) first_gid: u32,
    /// Into [`Files::tilesets`].
    pub(crate) index: usize,
}

impl Files {
    /// Its maps are asked for by [`lay_out`](Self::lay_out).
    pub(crate) fn of_world(world: World) -> Self {
        Self { unlisted: Some(world), ..Self::default() }
    }

    pub(crate) fn wants_folder(&self) -> bool {
        self.unlisted.as_ref().is_some_and(World::has_patterns)
    }

    /// Asks for a world's maps, or for the one that is `wanted`, which goes at the origin.
    pub(crate) fn lay_out(
        &mut self,
        names: Vec<String>,
        wanted: Option<&str>,
        world: &str,
        links: &mut Links,
    ) -> Result<()> {
        let Some(unlisted) = self.unlisted.take() else { return Ok(()) };
        let mut maps = unlisted.placements(names)?;
        if let Some(wanted) = wanted {
            let place = maps.iter().position(|map| map.is_called(wanted));
            let names = maps.iter().map(|map| &*map.file_name);
            maps = vec![maps[place.ok_or_else(|| no_such("map", wanted, names))?].clone()];
        }
        for map in maps {
            let origin = if wanted.is_some() { Vec2::ZERO } else { map.origin() };
            let path = links.follow(Role::Map, &map.file_name, world)?;
            self.placed.push(PlacedMap { name: map.file_name, path, origin });
        }
        Ok(())
    }

    /// Keeps the error for where the file is needed, or gives it back if the level needs it anyway.
    pub(crate) fn lack(&mut self, link: &Link, error: LevelError) -> Result<()> {
        match link.role {
            Role::Tileset => self.tilesets[self.tileset_indexes[&link.path]] = Err(error.clone()),
            Role::Template => {
                _ = self.templates.insert(link.path.as_str().into(), Err(error.clone()))
            }
            Role::Project if link.asked_by.ends_with(".tiled-project") => {}
            _ => return Err(error),
        }
        self.notes.push(format!("went on without a file that no wall needs: {error}"));
        Ok(())
    }

    pub(crate) fn has_types(&self) -> bool {
        !self.types.is_empty()
    }

    /// Fills in the sizes that tilesets leave to their images.
    pub(crate) fn measure_images(&mut self, measure: impl Fn(&str) -> Option<[f64; 2]>) {
        let tiles = self.tilesets.iter_mut().flatten().flat_map(|tileset| &mut tileset.tiles);
        for tile in tiles.filter(|tile| tile.unmeasured_image.is_some()).take(MAX_FILES) {
            if let Some([width, height]) = tile.unmeasured_image.as_deref().and_then(&measure) {
                let or = |given: f64, measured| if given > 0.0 { given } else { measured };
                tile.size = Size::new(or(tile.size.width, width), or(tile.size.height, height));
                tile.unmeasured_image = None;
            }
        }
    }
}
