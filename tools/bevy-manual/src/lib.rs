//! The part of Bevy's prelude that the manual uses.

pub mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_asset::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_math::prelude::*;
    pub use bevy_transform::prelude::*;
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
