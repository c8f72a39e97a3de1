//! How runs start and stop.

use std::sync::Arc;

use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Affine2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use rumbo_stage::{Clock, Run, SaveError, ShipId, Stage};

use super::StageAsset;

/// Plays a stage once it has loaded. Its ships are this entity's children.
///
/// The middle of the stage lies on the entity, and y is flipped. To draw the ships, give the entity
/// a `Visibility`.
///
/// Inserting it again starts the stage over, and so does a change to its file. Removing it, or
/// despawning the entity, despawns the ships. None of these counts as killing them.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
#[must_use]
pub struct PlayStage {
    /// The entity that ships aim at. While it is despawned, they skip those steps.
    #[entities]
    pub player: Option<Entity>,
    /// Whether time stands still for this stage.
    pub paused: bool,
    /// Whether attacks wait, as while the player respawns. Ships that are in flight fly on.
    pub attacks_paused: bool,
    /// The [difficulty](Run::set_rank) that the stage's formulas read, from 0 to 1. It starts at 0.5.
    pub rank: f64,
    stage: Handle<StageAsset>,
    seed: u64,
}

impl PlayStage {
    /// Plays this stage with seed 0, and no player.
    pub fn new(stage: Handle<StageAsset>) -> Self {
        Self { player: None, paused: false, attacks_paused: false, rank: 0.5, stage, seed: 0 }
    }

    /// Sets the seed, which decides every random draw.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`player`](field@Self::player).
    pub fn player(self, player: Entity) -> Self {
        Self { player: Some(player), ..self }
    }

    /// The asset that it plays.
    #[must_use]
    pub fn handle(&self) -> &Handle<StageAsset> {
        &self.stage
    }
}

/// A stage in play, which the plugin puts beside its [`PlayStage`].
///
/// `On<Insert<StageRun>>` observes each start.
#[derive(Component, Reflect, Debug)]
#[reflect(from_reflect = false)]
pub struct StageRun {
    #[reflect(ignore)]
    pub(super) run: Run,
    #[reflect(ignore)]
    pub(super) clock: Clock,
    /// For each ship id.
    pub(super) entities: Vec<Option<Entity>>,
    #[reflect(ignore)]
    pub(super) kinds: Vec<Arc<str>>,
    /// From the entity's coordinates to the world's, and how far past its last tick it is shown.
    pub(super) placement: Affine2,
    pub(super) fraction: f32,
    /// Whether the entities have yet to follow a rollback.
    pub(super) was_restored: bool,
}

impl StageRun {
    fn new(stage: &Stage, seed: u64) -> Self {
        Self {
            run: stage.start(seed),
            clock: Clock::new(stage.tick_rate()),
            entities: vec![None; stage.ship_count()],
            kinds: stage.kinds().map(Arc::from).collect(),
            placement: Affine2::IDENTITY,
            fraction: 1.0,
            was_restored: false,
        }
    }

    /// The simulation, for a ship's state, the stage's `data` or a checksum.
    ///
    /// Its coordinates are the file's, with y down.
    #[must_use]
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// A ship's entity. `None` if it has yet to enter, or is gone.
    #[must_use]
    pub fn entity(&self, ship: ShipId) -> Option<Entity> {
        *self.entities.get(ship.index())?
    }

    /// Releases the ships that are waiting for `name`, as [`Run::signal`] does.
    pub fn signal(&mut self, name: &str) {
        self.run.signal(name);
    }

    /// Gives a signal to one ship, as [`Run::signal_ship`] does.
    pub fn signal_ship(&mut self, ship: ShipId, name: &str) {
        self.run.signal_ship(ship, name);
    }

    /// Rolls back, or forward, to a clone of the [`run`](Self::run) or a [save](Stage::resume) of it.
    ///
    /// The ships' entities follow in the next [`RumboSystems::Stages`](crate::RumboSystems::Stages).
    /// A ship that returns gets a new entity, and one that goes is not a kill.
    ///
    /// # Errors
    ///
    /// If it is a run of another stage. Nothing changes.
    pub fn restore(&mut self, run: &Run) -> Result<(), SaveError> {
        if run.stage().source() != self.run.stage().source() {
            return Err(SaveError::OtherStage);
        }
        self.run.clone_from(run);
        self.was_restored = true;
        Ok(())
    }
}

pub(super) fn start(
    assets: Res<Assets<StageAsset>>,
    stages: Query<(Entity, Ref<PlayStage>, Option<&StageRun>)>,
    mut commands: Commands,
) {
    for (entity, play, playing) in &stages {
        let Some(StageAsset(stage)) = assets.get(&play.stage) else { continue };
        let is_stale = |playing: &StageRun| {
            (assets.is_changed() || play.is_changed())
                && playing.run.stage().source() != stage.source()
        };
        if playing.is_none_or(is_stale) {
            commands.entity(entity).try_insert(StageRun::new(stage, play.seed));
        }
    }
}

pub(super) fn stop(discarded: On<Discard<PlayStage>>, mut commands: Commands) {
    commands.entity(discarded.entity).try_remove::<StageRun>();
}

pub(super) fn despawn_ships(discarded: On<Discard<StageRun>>, mut world: DeferredWorld) {
    let (entities, mut commands) = world.entities_and_commands();
    let playing = entities.get(discarded.entity).ok().and_then(|it| it.get::<StageRun>());
    // The newest child is the quickest for its parent to forget.
    for &ship in playing.into_iter().flat_map(|playing| &playing.entities).flatten().rev() {
        commands.entity(ship).try_despawn();
    }
}
