use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Affine2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use rumbo::{Revision, Walls};

use super::mirror;
use crate::space::Placements;

/// Walls in their entity's coordinates, with y up. Edit these, and query [`GlobalWalls`].
///
/// [`PlaceLevel`](crate::PlaceLevel) inserts it. For walls that are made in code, insert
/// `LocalWalls::from(walls)`. It derefs to [`Walls`].
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Default)]
#[require(Transform, GlobalWalls)]
pub struct LocalWalls(#[reflect(remote = crate::reflect::Walls)] Walls);

impl From<Walls> for LocalWalls {
    fn from(walls: Walls) -> Self {
        Self(walls)
    }
}

impl Deref for LocalWalls {
    type Target = Walls;

    fn deref(&self) -> &Walls {
        &self.0
    }
}

impl DerefMut for LocalWalls {
    fn deref_mut(&mut self) -> &mut Walls {
        &mut self.0
    }
}

/// An entity's [`LocalWalls`] in world coordinates, with the same ids. It derefs to [`Walls`].
///
/// [`RumboSystems::Walls`](crate::RumboSystems::Walls) brings it up to date. It repeats edits one by
/// one. Moving the entity, or changing a solid's shape or place, rebuilds the index, so give a
/// moving platform an entity of its own. A tile grid is a plain solid here.
///
/// It is empty while a `Transform` puts a wall beyond [`Walls::MAX_COORDINATE`].
#[derive(Component, Reflect, Debug, Default)]
#[reflect(from_reflect = false)]
pub struct GlobalWalls {
    #[reflect(ignore)]
    walls: Walls,
    placement: Option<Affine2>,
    /// Of the local walls, when these last followed them.
    #[reflect(ignore)]
    revision: Option<Revision>,
}

impl Deref for GlobalWalls {
    type Target = Walls;

    fn deref(&self) -> &Walls {
        &self.walls
    }
}

/// Has the plugin [bake](Walls::bake) this entity's [`GlobalWalls`], for quicker nearest walls.
///
/// It bakes them again after a reload or a move, so it is for a level that stands still. Editing a
/// 33rd wall undoes the baking until this is inserted again. Baking the [`LocalWalls`] does nothing
/// for the global ones.
///
/// ```
/// # use bevy_rumbo::prelude::*;
/// # let handle = Default::default();
/// let level = (PlaceLevel::new(handle), BakeWalls::default());
/// ```
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct BakeWalls;

type Sets<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static LocalWalls, &'static mut GlobalWalls, Option<Ref<'static, BakeWalls>>),
>;

pub(super) fn follow(placements: Placements, mut sets: Sets) {
    for (entity, local, mut global, bake) in &mut sets {
        let Some(placement) = placements.of(entity) else {
            // Edits that are made meanwhile will not count as changes later.
            global.bypass_change_detection().placement = None;
            continue;
        };
        // Compared as bits, so that a NaN is not a move on every frame.
        let bits = |placement: Affine2| placement.to_cols_array().map(f32::to_bits);
        let moved = global.placement.map(bits) != Some(bits(placement));
        let revision = local.revision();
        let since = global.revision.filter(|_| !moved);
        // Walls that could not be placed are tried again after any edit.
        let must_rebuild = since != Some(revision)
            && since
                .filter(|_| !global.is_empty())
                .and_then(|since| mirror::catch_up(local, since, &mut global.walls, placement))
                .is_none();
        if must_rebuild {
            global.walls = mirror::placed(local, placement);
        }
        if since != Some(revision) {
            (global.placement, global.revision) = (Some(placement), Some(revision));
        }
        if bake.is_some_and(|bake| must_rebuild || bake.is_changed()) {
            global.walls.bake();
        }
    }
}

/// Other walls are quicker to index afresh than to reach by edits, which would also undo a baking.
pub(super) fn start_over(inserted: On<Insert<LocalWalls>>, mut world: DeferredWorld) {
    if let Some(mut global) = world.get_mut::<GlobalWalls>(inserted.entity) {
        global.placement = None;
    }
}

pub(super) fn clear(removed: On<Remove<LocalWalls>>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<GlobalWalls>();
}
