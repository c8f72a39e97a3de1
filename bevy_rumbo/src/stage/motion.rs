//! Ships' `Transform`s: between two ticks, and in a fixed schedule also between two steps.

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use rumbo::Angle;
use rumbo_stage::Ship;

use super::{StageRun, StageShip};
use crate::art::{ArtFacing, DefaultArt};
use crate::space::{FileSpace, Placements};

#[derive(Resource)]
pub(super) struct Pace {
    pub(super) is_fixed: bool,
}

/// In the coordinates of the stage's entity.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    position: Vec2,
    heading: Angle,
}

impl Pose {
    pub(super) fn of(ship: Ship, space: FileSpace, fraction: f32) -> Self {
        Self {
            position: space.to_local(ship.position_at(fraction)),
            heading: FileSpace::local_heading(ship.heading_at(fraction)),
        }
    }

    fn lerp(self, to: Self, t: f32) -> Self {
        let position = self.position + (to.position - self.position) * t;
        Self { position, heading: self.heading.lerp(to.heading, t) }
    }

    pub(super) fn applied_to(self, transform: Transform, art: ArtFacing) -> Transform {
        Transform {
            translation: self.position.extend(transform.translation.z),
            rotation: art.scaled(transform.scale).rotation(self.heading),
            ..transform
        }
    }
}

/// A ship's poses after the last two steps of the plugin's schedule.
#[derive(Component)]
pub(super) struct Motion {
    /// `None` if it did not fly from there.
    before: Option<Pose>,
    now: Pose,
}

impl Motion {
    pub(super) fn new(now: Pose) -> Self {
        Self { before: None, now }
    }

    pub(super) fn jump(&mut self) {
        self.before = None;
    }
}

type Ships<'w, 's> = Query<
    'w,
    's,
    (&'static StageShip, &'static mut Motion, &'static mut Transform, Option<&'static ArtFacing>),
>;

/// Notes where each stage is, and how far past its last tick it is to be shown.
pub(super) fn place_stages(
    pace: Res<Pace>,
    time: Res<Time>,
    placements: Placements,
    mut runs: Query<(Entity, &mut StageRun)>,
) {
    for (stage, mut playing) in &mut runs {
        let playing = playing.bypass_change_detection();
        // When every step ends on a tick, there is no need to lag a tick behind.
        let in_step =
            pace.is_fixed && is_whole(time.delta_secs() * playing.run.stage().tick_rate() as f32);
        playing.fraction = if in_step { 1.0 } else { playing.clock.fraction() };
        playing.placement = placements.of(stage).unwrap_or(Affine2::IDENTITY);
    }
}

pub(super) fn follow(default_art: Res<DefaultArt>, runs: Query<&StageRun>, mut ships: Ships) {
    for (ship, mut motion, mut transform, art) in &mut ships {
        let Ok(&StageRun { ref run, fraction, .. }) = runs.get(ship.stage) else { continue };
        let Some(ship) = run.ship(ship.id) else { continue };
        motion.now = Pose::of(ship, FileSpace::of(run.stage()), fraction);
        transform.set_if_neq(motion.now.applied_to(*transform, default_art.unless(art)));
    }
}

fn is_whole(ticks: f32) -> bool {
    (ticks - ticks.round()).abs() < 1e-6 * ticks
}

/// Takes back what the frame showed, so that fixed systems do not depend on the frame rate.
pub(super) fn begin_step(default_art: Res<DefaultArt>, mut ships: Ships) {
    for (_, mut motion, mut transform, art) in &mut ships {
        motion.before = Some(motion.now);
        transform.set_if_neq(motion.now.applied_to(*transform, default_art.unless(art)));
    }
}

pub(super) fn show_between_steps(
    time: Res<Time<Fixed>>,
    default_art: Res<DefaultArt>,
    mut ships: Ships,
) {
    for (_, motion, mut transform, art) in &mut ships {
        let pose =
            motion.before.map_or(motion.now, |it| it.lerp(motion.now, time.overstep_fraction()));
        transform.set_if_neq(pose.applied_to(*transform, default_art.unless(art)));
    }
}
