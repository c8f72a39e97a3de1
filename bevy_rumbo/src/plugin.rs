use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use crate::art::{ArtFacing, DefaultArt};
use crate::{Body, Chase, Face, chase, face, level, stage};

/// Loads and plays stages, places levels, and steers what has a [`Chase`](crate::Chase) or a
/// [`Face`](crate::Face).
///
/// Add it after `DefaultPlugins`, or at least after the asset and time plugins.
#[derive(Clone, Debug)]
#[must_use]
pub struct RumboPlugin {
    schedule: InternedScheduleLabel,
    art: ArtFacing,
}

impl Default for RumboPlugin {
    fn default() -> Self {
        Self { schedule: Update.intern(), art: ArtFacing::RIGHT }
    }
}

impl RumboPlugin {
    /// Runs [`RumboSystems`] in this schedule, by its `Time`. The default is `Update`.
    ///
    /// A stage keeps its own tick rate in any schedule. In one of Bevy's fixed schedules, the fixed
    /// systems see each ship where that step left it, and the frame shows it between two steps.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Where art points, for entities with no [`ArtFacing`] of their own. The default is right.
    pub fn art_facing(self, art: ArtFacing) -> Self {
        Self { art, ..self }
    }
}

impl Plugin for RumboPlugin {
    fn build(&self, app: &mut App) {
        let sets =
            (RumboSystems::Stages, RumboSystems::Walls, RumboSystems::Chase, RumboSystems::Face);
        app.insert_resource(DefaultArt(self.art))
            .register_type::<ArtFacing>()
            .register_type::<Body>()
            .register_type::<Chase>()
            .register_type::<Face>()
            .configure_sets(self.schedule, sets.chain().before(TransformSystems::Propagate))
            .add_systems(self.schedule, chase::run.in_set(RumboSystems::Chase))
            .add_systems(self.schedule, face::turn.in_set(RumboSystems::Face));
        stage::build(app, self.schedule);
        level::build(app, self.schedule);
    }
}

/// The plugin's work. It runs in the order stages, walls, chase, face. Each set can take run conditions.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RumboSystems {
    /// Starts and ticks stages, triggers their events, and moves their ships.
    Stages,
    /// Places levels, and brings [`GlobalWalls`](crate::GlobalWalls) up to date.
    Walls,
    /// Turns what has a [`Face`](crate::Face).
    Face,
    /// Moves what has a [`Chase`](crate::Chase).
    Chase,
}
