//! Stages as assets, and their ships as entities.

mod asset;
mod events;
mod motion;
mod play;
mod ship;
mod shots;
mod tick;

pub use asset::StageAsset;
use bevy_app::{
    App, FixedFirst, FixedMainScheduleOrder, RunFixedMainLoop, RunFixedMainLoopSystems,
};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
pub use events::{
    ShipEmitted, ShipKilled, ShipLanded, ShipLeftSlot, ShipLeftStage, ShipTimedOut, ShotsCapped,
    StageCleared,
};
pub use play::{PlayStage, StageRun};
pub use ship::StageShip;
pub use shots::StageShot;

use crate::{RumboSystems, extensions};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let order = app.world().get_resource::<FixedMainScheduleOrder>();
    let is_fixed = order.is_some_and(|order| order.labels.contains(&schedule));
    let systems = (play::start, tick::advance, motion::place_stages, motion::follow).chain();
    let mut extensions = extensions::for_processor(app, &["toml"]);
    extensions.push("stage.toml");
    app.init_asset::<StageAsset>()
        .register_asset_loader(asset::StageLoader(extensions))
        .register_type::<PlayStage>()
        .register_type::<StageRun>()
        .register_type::<StageShip>()
        .insert_resource(motion::Pace { is_fixed })
        .add_observer(play::stop)
        .add_observer(play::despawn_ships)
        .add_observer(ship::kill)
        .add_systems(schedule, systems.in_set(RumboSystems::Stages));
    if is_fixed {
        let after_steps = RunFixedMainLoopSystems::AfterFixedMainLoop;
        app.add_systems(FixedFirst, motion::begin_step.before(RumboSystems::Stages))
            .add_systems(RunFixedMainLoop, motion::show_between_steps.in_set(after_steps));
    }
}
