//! Entities as circles, to ask which is nearest, which are in range, and which touch.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use rumbo::{Circle, Circles};

use crate::space::Placements;

/// Puts its entity among the [`Bodies`], as a circle round its position.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
pub struct Body {
    /// In world units, whatever the entity's scale.
    pub radius: f32,
    /// Its [layer bits](rumbo::CircleQuery::layers). It has only the lowest by default.
    pub layers: u32,
}

impl Body {
    /// A circle of that radius. Zero makes a point.
    pub fn new(radius: f32) -> Self {
        Self { radius, layers: 1 }
    }

    /// Sets [`layers`](field@Self::layers).
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }
}

/// A system parameter for all the entities that have a [`Body`].
///
/// It reads `Transform`s, so put it in a `ParamSet` with a query that writes them.
#[derive(SystemParam)]
pub struct Bodies<'w, 's> {
    bodies: Query<'w, 's, (Entity, &'static Body)>,
    placements: Placements<'w, 's>,
    index: Local<'s, Arc<BodyIndex>>,
}

impl Bodies<'_, '_> {
    /// Indexes the bodies where they are at this moment, so there is no order of systems to get right.
    ///
    /// Each call is a rebuild: make one, and ask it all that the system needs. A body whose place or
    /// radius is not finite, or whose radius is negative, is left out.
    pub fn now(&mut self) -> Arc<BodyIndex> {
        let BodyIndex { circles, members } = Arc::make_mut(&mut self.index);
        members.clear();
        members.extend(self.bodies.iter().filter_map(|(entity, body)| {
            let centre = self.placements.position(entity).filter(|it| it.is_finite())?;
            let circle = Circle::from((centre, body.radius, body.layers));
            (0.0..=f32::MAX).contains(&body.radius).then_some((entity, circle))
        }));
        members.sort_unstable_by_key(|&(entity, _)| entity);
        members.truncate(Circles::MAX_CIRCLES);
        circles.rebuild(members.iter().map(|&(_, circle)| circle)).expect("they were checked");
        self.index.clone()
    }
}

impl std::fmt::Debug for Bodies<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bodies").finish_non_exhaustive()
    }
}

/// The bodies at one moment, in world coordinates. It derefs to [`Circles`].
#[derive(Clone, Debug, Default)]
pub struct BodyIndex {
    circles: Circles,
    /// By id, which is in order of entity.
    members: Vec<(Entity, Circle)>,
}

impl BodyIndex {
    /// The entity of a result's `index()`.
    ///
    /// # Panics
    ///
    /// If no circle has that id.
    #[must_use]
    pub fn entity(&self, id: usize) -> Entity {
        self.members[id].0
    }

    /// An entity's id, for [`except`](rumbo::CircleQuery::except). `None` if it is no body.
    #[must_use]
    pub fn id(&self, entity: Entity) -> Option<usize> {
        self.members.binary_search_by_key(&entity, |&(entity, _)| entity).ok()
    }
}

impl Deref for BodyIndex {
    type Target = Circles;

    fn deref(&self) -> &Circles {
        &self.circles
    }
}
