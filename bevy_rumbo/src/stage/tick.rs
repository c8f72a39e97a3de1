//! Time in, and ships and events out.
//!
//! Observers run between ticks, so what they do takes effect on the same tick at any frame rate.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_time::Time;
use bevy_transform::components::Transform;
use rumbo::Angle;
use rumbo_stage::{Cap, Event, Ship, ShipId};

use super::motion::{Motion, Pose};
use super::{
    PlayStage, ShipEmitted, ShipLanded, ShipLeftSlot, ShipLeftStage, ShipTimedOut, ShotsCapped,
    StageCleared, StageRun, StageShip,
};
use crate::art::DefaultArt;
use crate::space::{FileSpace, Placements};

/// An [`Event`] that does not borrow the run, in Bevy's coordinates.
enum News {
    Spawned {
        id: ShipId,
        kind: Arc<str>,
        pose: Pose,
    },
    Ship(ShipId, Deed),
    /// A ship is not in the run that was restored.
    Undone(ShipId),
    Capped(Cap),
    Cleared,
}

enum Deed {
    Landed,
    LeftSlot,
    Emitted { name: String, position: Vec2, heading: Angle },
    TimedOut { name: String },
    LeftStage,
}

pub(super) fn advance(world: &mut World) -> Result {
    for (stage, news) in world.run_system_cached(follow_rollbacks)? {
        deliver(world, stage, news);
        world.flush();
    }
    for (stage, ticks) in world.run_system_cached(wind_clocks)? {
        for _ in 0..ticks {
            for news in world.run_system_cached_with(tick, stage)? {
                deliver(world, stage, news);
                world.flush();
            }
        }
    }
    Ok(())
}

fn follow_rollbacks(
    mut stages: Query<(Entity, &mut StageRun)>,
    mut motions: Query<&mut Motion>,
) -> Vec<(Entity, News)> {
    let mut news = Vec::new();
    for (stage, mut playing) in stages.iter_mut().filter(|(_, playing)| playing.was_restored) {
        playing.was_restored = false;
        for (id, entity) in (0..).map(ShipId::new).zip(&playing.entities) {
            match (playing.run.ship(id), *entity) {
                (Some(ship), None) => news.push((stage, entrance(ship, &playing))),
                (None, Some(_)) => news.push((stage, News::Undone(id))),
                (_, entity) => entity
                    .and_then(|it| motions.get_mut(it).ok())
                    .into_iter()
                    .for_each(|mut it| it.jump()),
            }
        }
    }
    news
}

fn wind_clocks(
    time: Res<Time>,
    mut stages: Query<(Entity, &PlayStage, &mut StageRun)>,
) -> Vec<(Entity, u32)> {
    let stages = stages.iter_mut().filter(|(_, play, _)| !play.paused);
    stages.map(|(stage, _, mut run)| (stage, run.clock.advance(time.delta_secs()))).collect()
}

fn tick(
    In(stage): In<Entity>,
    mut stages: Query<(&PlayStage, &mut StageRun)>,
    mut motions: Query<&mut Motion>,
    placements: Placements,
) -> Vec<News> {
    // An observer may have stopped or paused it since the last tick.
    let Some((play, mut playing)) = stages.get_mut(stage).ok().filter(|(play, _)| !play.paused)
    else {
        return Vec::new();
    };
    playing.placement = placements.of(stage).unwrap_or(Affine2::IDENTITY);
    match play.player.and_then(|player| placements.position(player)) {
        Some(at) => {
            let at = playing.to_stage(at);
            playing.run.set_player(at);
        }
        None => playing.run.remove_player(),
    }
    playing.run.set_attacks_paused(play.attacks_paused);
    playing.run.set_rank(play.rank);
    playing.run.tick();

    for ship in playing.run.ships().filter(|ship| ship.jumped()) {
        if let Some(mut motion) = playing.entity(ship.id()).and_then(|it| motions.get_mut(it).ok())
        {
            motion.jump();
        }
    }
    playing.run.events().filter_map(|event| translate(event, &playing)).collect()
}

fn entrance(ship: Ship, playing: &StageRun) -> News {
    let pose = Pose::of(ship, FileSpace::of(playing.run.stage()), 1.0);
    News::Spawned { id: ship.id(), kind: playing.kinds[ship.kind_index()].clone(), pose }
}

fn translate(event: Event, playing: &StageRun) -> Option<News> {
    let space = FileSpace::of(playing.run.stage());
    let (ship, deed) = match event {
        Event::Spawned { ship, .. } => return Some(entrance(ship, playing)),
        Event::Landed { ship, .. } => (ship, Deed::Landed),
        Event::LeftSlot { ship, .. } => (ship, Deed::LeftSlot),
        Event::Emitted { ship, name, position, heading, .. } => {
            let (position, heading) = space.to_world(playing.placement, position, heading);
            (ship, Deed::Emitted { name: name.to_owned(), position, heading })
        }
        Event::TimedOut { ship, name, .. } => (ship, Deed::TimedOut { name: name.to_owned() }),
        Event::LeftStage { ship, .. } => (ship, Deed::LeftStage),
        Event::Capped { cap, .. } => return Some(News::Capped(cap)),
        Event::Cleared { .. } => return Some(News::Cleared),
        _ => return None,
    };
    Some(News::Ship(ship.id(), deed))
}

/// An observer of earlier news may have killed the ship, or stopped the stage.
fn deliver(world: &mut World, stage: Entity, news: News) {
    let Some(playing) = world.get::<StageRun>(stage) else { return };
    match news {
        News::Spawned { id, kind, pose } => spawn(world, StageShip { stage, id, kind }, pose),
        News::Ship(id, deed) => {
            if let Some(ship) = playing.entity(id) {
                announce(world, stage, id, ship, deed);
            }
        }
        News::Undone(id) => dismiss(world, stage, id),
        News::Capped(cap) => world.trigger(ShotsCapped { stage, cap }),
        News::Cleared => world.trigger(StageCleared { stage }),
    }
}

fn spawn(world: &mut World, ship: StageShip, pose: Pose) {
    let transform = pose.applied_to(Transform::IDENTITY, world.resource::<DefaultArt>().0);
    let entity = world.spawn((ChildOf(ship.stage), transform, Motion::new(pose))).id();
    if let Some(mut playing) = world.get_mut::<StageRun>(ship.stage) {
        playing.entities[ship.id.index()] = Some(entity);
    }
    // Last, so that its parent and the run know it before an observer can despawn it.
    world.commands().entity(entity).try_insert(ship);
}

/// Despawns a ship's entity with no kill, which could fall on a ship that has taken over its id.
fn dismiss(world: &mut World, stage: Entity, id: ShipId) {
    let playing = world.get_mut::<StageRun>(stage);
    if let Some(ship) = playing.and_then(|mut it| it.entities.get_mut(id.index())?.take()) {
        world.commands().entity(ship).try_despawn();
    }
}

fn announce(world: &mut World, stage: Entity, id: ShipId, ship: Entity, deed: Deed) {
    match deed {
        Deed::Landed => world.trigger(ShipLanded { stage, ship }),
        Deed::LeftSlot => world.trigger(ShipLeftSlot { stage, ship }),
        Deed::Emitted { name, position, heading } => {
            world.trigger(ShipEmitted { stage, ship, name, position, heading });
        }
        Deed::TimedOut { name } => world.trigger(ShipTimedOut { stage, ship, name }),
        Deed::LeftStage => {
            world.trigger(ShipLeftStage { stage, ship });
            dismiss(world, stage, id);
        }
    }
}
