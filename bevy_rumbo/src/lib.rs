#![doc = include_str!("../README.md")]

mod art;
mod bodies;
mod chase;
mod extensions;
mod face;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
mod plugin;
mod reflect;
mod space;
mod stage;

pub use art::ArtFacing;
pub use bodies::{Bodies, Body, BodyIndex};
pub use chase::Chase;
pub use face::{Face, FaceTarget};
#[cfg(feature = "gizmos")]
pub use gizmos::{RumboGizmos, RumboGizmosPlugin, ViewConeGizmos};
pub use level::{
    BakeWalls, GlobalWalls, LevelAsset, LevelObject, LevelSettings, LocalWalls, PlaceLevel,
};
pub use plugin::{RumboPlugin, RumboSystems};
pub use stage::{
    PlayStage, ShipEmitted, ShipKilled, ShipLanded, ShipLeftSlot, ShipLeftStage, ShipTimedOut,
    ShotsCapped, StageAsset, StageCleared, StageRun, StageShip, StageShot,
};
pub use {rumbo, rumbo_levels, rumbo_nav, rumbo_stage};

/// All of the plugin, and rumbo's [`Angle`](rumbo::Angle) and [`Turn`](rumbo::Turn).
pub mod prelude {
    pub use rumbo::{Angle, Turn};

    pub use crate::{
        ArtFacing, BakeWalls, Bodies, Body, BodyIndex, Chase, Face, FaceTarget, GlobalWalls,
        LevelAsset, LevelObject, LevelSettings, LocalWalls, PlaceLevel, PlayStage, RumboPlugin,
        RumboSystems, ShipEmitted, ShipKilled, ShipLanded, ShipLeftSlot, ShipLeftStage,
        ShipTimedOut, ShotsCapped, StageAsset, StageCleared, StageRun, StageShip, StageShot,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{RumboGizmos, RumboGizmosPlugin, ViewConeGizmos};
}
