use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::prelude::*;
use rumbo_stage::ShipId;

use super::{ShipKilled, StageRun};
use crate::space::{FileSpace, Placements};

/// A ship of a stage. Observe `On<Add<StageShip>>` to give it a sprite.
///
/// The stage sets the x, y and rotation of its `Transform`, and leaves z and the scale to you.
///
/// Despawning the entity kills the ship, even while it is disabled. So does removing this component, which keeps the entity,
/// for a wreck.
#[derive(Component, Reflect, Debug)]
#[reflect(from_reflect = false)]
pub struct StageShip {
    pub(super) stage: Entity,
    #[reflect(remote = crate::reflect::ShipId)]
    pub(super) id: ShipId,
    pub(super) kind: Arc<str>,
}

impl StageShip {
    /// The entity with its [`StageRun`].
    #[must_use]
    pub fn stage(&self) -> Entity {
        self.stage
    }

    /// Which ship of the [run](StageRun::run) it is.
    #[must_use]
    pub fn id(&self) -> ShipId {
        self.id
    }

    /// Its name in the file's `kinds`, or else its slot's letter.
    #[must_use]
    pub fn kind(&self) -> &str {
        &self.kind
    }
}

// It reads the world, since a query passes over disabled entities.
pub(super) fn kill(
    removed: On<Remove<StageShip>>,
    mut reach: ParamSet<(Placements, DeferredWorld)>,
) {
    let ship = removed.entity;
    let shown_at = reach.p0().position(ship);
    let mut world = reach.p1();
    let Some(&StageShip { stage, id, .. }) = world.get(ship) else { return };
    let Some(mut playing) = world.get_mut::<StageRun>(stage) else { return };
    // After a restart, its id belongs to another ship.
    if playing.entities.get_mut(id.index()).and_then(|it| it.take_if(|it| *it == ship)).is_none() {
        return;
    }
    // A disabled ship flies on, though its `Transform` does not.
    let space = FileSpace::of(playing.run.stage());
    let flown_to = playing.run.ship(id).map(|ship| space.to_local(ship.position()));
    let position = shown_at.or(flown_to.map(|it| playing.placement.transform_point2(it)));
    let Some(kill) = playing.run.kill(id) else { return };
    let killed = ShipKilled {
        stage,
        ship,
        kind: kill.kind().to_owned(),
        state: kill.state(),
        position: position.unwrap_or_default(),
        leader: kill.leader().and_then(|leader| playing.entity(leader)),
        escorts: kill.escorts().iter().filter_map(|&escort| playing.entity(escort)).collect(),
        escorts_killed: kill.escorts_killed(),
    };
    world.commands().trigger(killed);
}
