//! What a stage tells the game. Each event targets the stage's entity.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use rumbo::Angle;
use rumbo_stage::{Cap, State};

/// A ship came to rest on its slot, or appeared there to stay.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShipLanded {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// The ship.
    pub ship: Entity,
}

/// A ship set off from its slot.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShipLeftSlot {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// The ship.
    pub ship: Entity,
}

/// A ship came to an `emit` step.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShipEmitted {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// The ship.
    pub ship: Entity,
    /// What the step emits, such as `"fire"`.
    pub name: String,
    /// Where the ship was at that step, in world coordinates.
    pub position: Vec2,
    /// Where it pointed then, in the world: 0 is right and 90° is up.
    pub heading: Angle,
}

/// A `wait_for` step ran out of time, with no [signal](crate::StageRun::signal).
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShipTimedOut {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// The ship.
    pub ship: Entity,
    /// The signal that never came.
    pub name: String,
}

/// A ship's path ended away from its slot.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShipLeftStage {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// The ship, which is despawned after this event.
    pub ship: Entity,
}

/// The game despawned a ship, or removed its [`StageShip`](crate::StageShip).
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShipKilled {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// The ship, which may no longer exist.
    pub ship: Entity,
    /// Its [kind](crate::StageShip::kind).
    pub kind: String,
    /// Whether it was on its slot.
    pub state: State,
    /// Where its entity was, in world coordinates.
    pub position: Vec2,
    /// The ship that it was escorting.
    pub leader: Option<Entity>,
    /// The escorts that were still with it. They fly on.
    pub escorts: Vec<Entity>,
    /// How many of its escorts had been killed on this flight.
    pub escorts_killed: usize,
}

/// The stage's shot patterns ran into a limit.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ShotsCapped {
    /// The stage.
    #[event_target]
    pub stage: Entity,
    /// Which limit.
    pub cap: Cap,
}

/// Every ship has entered, and has since died or left. This happens once in a run.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StageCleared {
    /// The stage.
    #[event_target]
    pub stage: Entity,
}
