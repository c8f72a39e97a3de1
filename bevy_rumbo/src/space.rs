//! From a file's coordinates to an entity's, and from there to the world's.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Vec2, Vec3Swizzles};
use bevy_transform::helper::TransformHelper;
use rumbo::Angle;
use rumbo_stage::Stage;

/// The one place where y flips: files are y-down, and Bevy is y-up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FileSpace {
    /// The point of the file that lies on the entity.
    origin: Vec2,
}

impl FileSpace {
    const FLIP: Vec2 = Vec2::new(1.0, -1.0);

    pub(crate) const LEVEL: Self = Self { origin: Vec2::ZERO };

    pub(crate) fn of(stage: &Stage) -> Self {
        Self { origin: Vec2::from(stage.size()) / 2.0 }
    }

    pub(crate) fn to_local(self, point: [f32; 2]) -> Vec2 {
        (Vec2::from(point) - self.origin) * Self::FLIP
    }

    pub(crate) fn to_file(self, point: Vec2) -> Vec2 {
        point * Self::FLIP + self.origin
    }

    /// What [`to_local`](Self::to_local) does.
    pub(crate) fn placement(self) -> Affine2 {
        Affine2::from_scale(Self::FLIP) * Affine2::from_translation(-self.origin)
    }

    /// A place and a heading of the file, on an entity with that placement.
    pub(crate) fn to_world(
        self,
        placement: Affine2,
        point: [f32; 2],
        heading: Angle,
    ) -> (Vec2, Angle) {
        let local = Self::local_heading(heading);
        let forward = placement.transform_vector2(local.to_vector().into());
        (
            placement.transform_point2(self.to_local(point)),
            Angle::from_vector(forward).unwrap_or(local),
        )
    }

    pub(crate) fn local_heading(heading: Angle) -> Angle {
        -heading
    }
}

/// Where entities are now. A `GlobalTransform` is a frame old, and wrong on a new entity.
#[derive(SystemParam)]
pub(crate) struct Placements<'w, 's>(TransformHelper<'w, 's>);

impl Placements<'_, '_> {
    /// From an entity's coordinates to the world's. It leaves out z, which 2D games scale freely.
    pub(crate) fn of(&self, entity: Entity) -> Option<Affine2> {
        let whole = self.0.compute_global_transform(entity).ok()?.affine();
        Some(Affine2::from_cols(whole.x_axis.xy(), whole.y_axis.xy(), whole.translation.xy()))
    }

    pub(crate) fn position(&self, entity: Entity) -> Option<Vec2> {
        Some(self.of(entity)?.translation)
    }
}
