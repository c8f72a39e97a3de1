//! Chasing an entity round walls.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_reflect::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use rumbo::{Angle, Turn, Walls};
use rumbo_nav::{Follower, Router};

use crate::art::{ArtFacing, DefaultArt};
use crate::face::Face;
use crate::level::GlobalWalls;
use crate::space::Placements;

/// Moves its entity toward another by the shortest route round the walls.
///
/// It plans again as the target moves and doors open. With no way there, it goes as near as it can,
/// and with no target it stays. It points along its way, unless it also has a [`Face`].
///
/// ```
/// # use bevy_rumbo::prelude::*;
/// # let player = bevy_ecs::entity::Entity::PLACEHOLDER;
/// let guard = Chase::new(player, 8.0, 120.0).turn_rate(Turn::from_degrees(360.0));
/// ```
#[doc(alias = "NavMeshAgent")]
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
#[must_use]
#[non_exhaustive]
pub struct Chase {
    /// What to chase, for as long as it has a `Transform`.
    #[entities]
    pub target: Entity,
    /// The entity whose [`GlobalWalls`] it goes round. By default, the one with the most walls.
    #[entities]
    pub level: Option<Entity>,
    /// The [layer bits](rumbo::Query::layers) of the walls that count. All do by default.
    pub layers: u32,
    /// What steers it, in world coordinates. It tells whether it has arrived, and sets the speed.
    #[reflect(remote = crate::reflect::Follower)]
    pub follower: Follower,
}

impl Chase {
    /// A disc of that radius, at `speed` world units a second.
    pub fn new(target: Entity, radius: f32, speed: f32) -> Self {
        Self { target, level: None, layers: u32::MAX, follower: Follower::new(radius, speed) }
    }

    /// Limits how far it turns in a second.
    pub fn turn_rate(self, rate: Turn) -> Self {
        Self { follower: self.follower.turn_rate(rate), ..self }
    }

    /// Sets [`level`](field@Self::level).
    pub fn level(self, level: Entity) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Sets [`layers`](field@Self::layers).
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }
}

type Chasers<'w, 's> =
    Query<'w, 's, (&'static mut Transform, Option<&'static ArtFacing>, Has<Face>), With<Chase>>;

pub(crate) fn run(
    time: Res<Time>,
    default_art: Res<DefaultArt>,
    levels: Query<(Entity, &GlobalWalls)>,
    mut chases: Query<(Entity, &mut Chase, Option<&ChildOf>)>,
    mut transforms: ParamSet<(Placements, Chasers)>,
    mut routers: Local<EntityHashMap<Router>>,
    no_walls: Local<Walls>,
) {
    routers.retain(|&level, _| level == Entity::PLACEHOLDER || levels.contains(level));
    let largest = levels.iter().max_by_key(|&(level, walls)| (walls.len(), level));

    // All look before any moves, so that the order of entities does not matter.
    let placements = transforms.p0();
    let step = |(entity, mut chase, parent): (Entity, Mut<Chase>, Option<&ChildOf>)| {
        let (from, goal) = (placements.position(entity)?, placements.position(chase.target)?);
        let (level, walls): (Entity, &Walls) = match (chase.level, largest) {
            // It waits for a level that is still loading.
            (Some(level), _) => (level, levels.get(level).ok()?.1),
            (None, Some((level, walls))) => (level, walls),
            (None, None) => (Entity::PLACEHOLDER, &no_walls),
        };
        let (router, walls) =
            (routers.entry(level).or_default(), walls.query().layers(chase.layers));
        let to = chase.follower.step(router, walls, from, goal, time.delta_secs());
        let to = to.inspect_err(|error| tracing::debug!("{entity} cannot chase: {error}")).ok()?;
        let parent = parent.map_or(Some(Affine2::IDENTITY), |it| placements.of(it.parent()))?;
        let into_parent = parent.inverse();
        let forward =
            into_parent.transform_vector2(Vec2::from(chase.follower.heading().to_vector()));
        Some((entity, into_parent.transform_vector2(to - from), Angle::from_vector(forward)?))
    };
    let moves: Vec<_> = chases.iter_mut().filter_map(step).collect();

    let mut chasers = transforms.p1();
    for (entity, shift, heading) in moves {
        let Ok((mut transform, art, has_face)) = chasers.get_mut(entity) else { continue };
        let art = default_art.unless(art).scaled(transform.scale);
        let rotation = if has_face { transform.rotation } else { art.rotation(heading) };
        let translation = transform.translation + shift.extend(0.0);
        transform.set_if_neq(Transform { translation, rotation, ..*transform });
    }
}
