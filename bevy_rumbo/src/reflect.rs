//! rumbo's own types as fields of reflected components. Each is opaque, and saves through serde.

// They stand in the components' impls, so they must be `pub`.
#![allow(unreachable_pub)]

use bevy_reflect::{Reflect, ReflectDeserialize, ReflectRemote, ReflectSerialize};
use ref_cast::RefCast;
use serde::{Deserialize, Serialize};

// Bevy's `reflect_remote` writes the same with `unsafe`.
macro_rules! reflected {
    ($($name:ident($remote:ty)),*) => {$(
        #[derive(Reflect, RefCast, Clone, Debug, Serialize, Deserialize)]
        #[reflect(opaque, Clone, Debug, Serialize, Deserialize)]
        #[serde(transparent)]
        #[repr(transparent)]
        pub struct $name($remote);

        impl ReflectRemote for $name {
            type Remote = $remote;

            fn as_remote(&self) -> &$remote {
                &self.0
            }

            fn as_remote_mut(&mut self) -> &mut $remote {
                &mut self.0
            }

            fn into_remote(self) -> $remote {
                self.0
            }

            fn as_wrapper(remote: &$remote) -> &Self {
                Self::ref_cast(remote)
            }

            fn as_wrapper_mut(remote: &mut $remote) -> &mut Self {
                Self::ref_cast_mut(remote)
            }

            fn into_wrapper(remote: $remote) -> Self {
                Self(remote)
            }
        }
    )*};
}

reflected!(
    Angle(rumbo::Angle),
    Turn(rumbo::Turn),
    Walls(rumbo::Walls),
    Follower(rumbo_nav::Follower),
    ShipId(rumbo_stage::ShipId)
);
