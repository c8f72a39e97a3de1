use bevy_math::Vec2;
use rumbo::Angle;
use rumbo_stage::{ShotId, Shots};

use super::play::StageRun;
use crate::space::FileSpace;

/// A shot as this frame shows it, in world coordinates. It has no entity.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StageShot<'a> {
    /// For [`Shots::remove`].
    pub id: ShotId,
    /// Its kind in the stage's file.
    pub kind: &'a str,
    /// Between its last two ticks.
    pub position: Vec2,
    /// 0 is right and 90° is up.
    pub heading: Angle,
}

impl StageRun {
    /// The shots in flight, to draw.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = StageShot<'_>> {
        let space = FileSpace::of(self.run.stage());
        self.run.shots().iter().map(move |shot| {
            let position = shot.position_at(self.fraction);
            let (position, heading) = space.to_world(self.placement, position, shot.heading());
            StageShot { id: shot.id(), kind: shot.kind(), position, heading }
        })
    }

    /// The shots, to test against the player, graze and clear. Their coordinates are the file's:
    /// see [`to_stage`](Self::to_stage).
    pub fn file_shots_mut(&mut self) -> &mut Shots {
        self.run.shots_mut()
    }

    /// A point of the world, in the coordinates of the stage's file.
    #[must_use]
    pub fn to_stage(&self, point: Vec2) -> Vec2 {
        FileSpace::of(self.run.stage()).to_file(self.placement.inverse().transform_point2(point))
    }
}
