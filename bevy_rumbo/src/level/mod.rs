//! Levels as assets, and walls on entities.

mod asset;
mod mirror;
mod objects;
mod walls;

use std::sync::Arc;

pub use asset::{LevelAsset, LevelSettings};
use bevy_app::App;
use bevy_asset::{AssetApp, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
pub use objects::LevelObject;
use rumbo_levels::Level;
pub use walls::{BakeWalls, GlobalWalls, LocalWalls};

use crate::RumboSystems;
use crate::extensions::{self, LinkedFileLoader};
use crate::space::FileSpace;

/// Gives its entity a level's walls as [`LocalWalls`], once the level has loaded.
///
/// The file's origin lies on the entity, and y is flipped: the file's (30, 40) is the entity's
/// (30, -40). Wall ids are the level's. A reload replaces the walls, along with any edits to them,
/// and removing or replacing this component removes them.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
pub struct PlaceLevel {
    level: Handle<LevelAsset>,
    #[reflect(ignore)]
    placed: Option<Arc<Level>>,
    spawns_objects: bool,
}

impl PlaceLevel {
    /// Places this level.
    #[must_use]
    pub fn new(level: Handle<LevelAsset>) -> Self {
        Self { level, placed: None, spawns_objects: false }
    }

    /// Also spawns a child with a [`LevelObject`] for each of the level's objects.
    ///
    /// Those that are still its children go when the walls do, and a reload spawns them afresh.
    #[must_use]
    pub fn with_objects(self) -> Self {
        Self { spawns_objects: true, ..self }
    }

    /// The asset that it places.
    #[must_use]
    pub fn handle(&self) -> &Handle<LevelAsset> {
        &self.level
    }

    /// The level that the walls came from, for [`part_of`](Level::part_of). `None` until it loads.
    #[must_use]
    pub fn level(&self) -> Option<&Level> {
        self.placed.as_deref()
    }
}

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let levels = ["tmx", "tmj", "world", "json", "xml", "ldtk", "ldtkl", "svg", "svgz"];
    let mut levels = extensions::for_processor(app, &levels);
    levels.push(asset::WALLS_FILE);
    let linked = extensions::for_processor(app, &["tsx", "tsj", "tx", "tj"]);
    app.init_asset::<LevelAsset>()
        .register_asset_loader(asset::LevelLoader(levels))
        .register_asset_loader(LinkedFileLoader(linked))
        .register_type::<PlaceLevel>()
        .register_type::<LevelObject>()
        .register_type::<LocalWalls>()
        .register_type::<GlobalWalls>()
        .register_type::<BakeWalls>()
        .add_observer(clear)
        .add_observer(walls::clear)
        .add_observer(walls::start_over)
        .add_systems(schedule, (place, walls::follow).chain().in_set(RumboSystems::Walls));
}

fn place(
    assets: Res<Assets<LevelAsset>>,
    mut levels: Query<(Entity, &mut PlaceLevel, Has<LocalWalls>)>,
    mut commands: Commands,
) {
    for (entity, mut place, has_walls) in &mut levels {
        let Some(LevelAsset(level)) = assets.get(&place.level) else { continue };
        if !has_walls || !place.placed.as_ref().is_some_and(|placed| Arc::ptr_eq(placed, level)) {
            let flipped = mirror::placed(level.walls(), FileSpace::LEVEL.placement());
            commands.entity(entity).try_insert(LocalWalls::from(flipped));
            if place.spawns_objects {
                objects::despawn(&mut commands, entity);
                objects::spawn(&mut commands, entity, level);
            }
            place.placed = Some(level.clone());
        }
    }
}

fn clear(discarded: On<Discard<PlaceLevel>>, mut commands: Commands) {
    objects::despawn(&mut commands, discarded.entity);
    commands.entity(discarded.entity).try_remove::<LocalWalls>();
}
