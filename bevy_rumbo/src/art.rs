//! Between headings and rotations.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3, Vec3Swizzles};
use bevy_reflect::prelude::*;
use rumbo::{Angle, Turn};

/// Where an entity's art points when it is not rotated.
///
/// On a ship, or beside a [`Face`](crate::Face), it takes the place of the plugin's
/// [default](crate::RumboPlugin::art_facing).
///
/// ```
/// # use bevy_math::{Quat, Vec3};
/// # use bevy_rumbo::prelude::*;
/// let rotation = ArtFacing::UP.rotation(Angle::from_degrees(180.0));
/// assert!((rotation * Vec3::Y).abs_diff_eq(Vec3::NEG_X, 1e-6));
/// assert_eq!(ArtFacing::UP.heading(Quat::IDENTITY).to_degrees(), 90.0);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ArtFacing(#[reflect(remote = crate::reflect::Angle)] pub Angle);

impl ArtFacing {
    /// Along +x, which is the default.
    pub const RIGHT: Self = Self(Angle::ZERO);
    /// Along +y.
    pub const UP: Self = Self(Angle::from_degrees(90.0));

    /// The rotation about z that points this art along `heading`.
    #[must_use]
    pub fn rotation(self, heading: Angle) -> Quat {
        let whole = Angle::ZERO + self.0.turn_to(heading);
        let (sin, cos) = Angle::from_bits(whole.to_bits() / 2).sin_cos();
        Quat::from_xyzw(0.0, 0.0, sin, cos)
    }

    /// Where this art points under a rotation about z.
    #[must_use]
    pub fn heading(self, rotation: Quat) -> Angle {
        let turned = Angle::from_vector((rotation * Vec3::X).xy()).unwrap_or_default();
        self.0 + Angle::ZERO.turn_to(turned)
    }

    /// A negative scale mirrors the art.
    pub(crate) fn scaled(self, scale: Vec3) -> Self {
        let angle = if scale.x < 0.0 { -self.0 + Turn::HALF } else { self.0 };
        Self(if scale.y < 0.0 { -angle } else { angle })
    }
}

#[derive(Resource)]
pub(crate) struct DefaultArt(pub(crate) ArtFacing);

impl DefaultArt {
    pub(crate) fn unless(&self, own: Option<&ArtFacing>) -> ArtFacing {
        own.copied().unwrap_or(self.0)
    }
}
