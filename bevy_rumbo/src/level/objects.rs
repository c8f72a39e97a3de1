use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use rumbo_levels::{Level, Object};

use crate::art::ArtFacing;
use crate::space::FileSpace;

/// One of a level's objects or entities, from [`PlaceLevel::with_objects`](crate::PlaceLevel::with_objects).
///
/// Observe `On<Add<LevelObject>>` to turn it into a player, a door or a coin. Its entity is a child
/// of the level's, at the object's centre and turned as the object is.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(from_reflect = false)]
pub struct LevelObject {
    #[reflect(ignore)]
    level: Arc<Level>,
    index: usize,
}

impl LevelObject {
    /// Its name, class, shape and properties. Their coordinates are the file's, with y down.
    #[must_use]
    pub fn object(&self) -> Object<'_> {
        self.level.objects().nth(self.index).expect("it came from this level")
    }
}

pub(super) fn spawn(commands: &mut Commands, parent: Entity, level: &Arc<Level>) {
    for (index, object) in level.objects().enumerate() {
        let rotation = ArtFacing::RIGHT.rotation(FileSpace::local_heading(object.rotation()));
        let centre = FileSpace::LEVEL.to_local(object.centre()).extend(0.0);
        let transform = Transform::from_translation(centre).with_rotation(rotation);
        // The object comes last, so that an observer finds the entity in its place.
        commands
            .spawn((ChildOf(parent), transform))
            .insert(LevelObject { level: level.clone(), index });
    }
}

/// It reads the world, since a query passes over disabled entities.
pub(super) fn despawn(commands: &mut Commands, parent: Entity) {
    commands.queue(move |world: &mut World| {
        let children = world.get::<Children>(parent).map(|it| it.to_vec()).unwrap_or_default();
        // The newest child is the quickest for its parent to forget.
        for child in children.into_iter().rev() {
            if world.get::<LevelObject>(child).is_some() {
                world.despawn(child);
            }
        }
    });
}
