//! Debug drawing.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::GizmoBuffer;
use bevy_gizmos::prelude::*;
use bevy_math::{Vec2, Vec3Swizzles};
use bevy_reflect::Reflect;
use bevy_transform::TransformSystems;
use bevy_transform::components::GlobalTransform;
use rumbo::ViewCone;

use crate::art::{ArtFacing, DefaultArt};
use crate::{Chase, Face, GlobalWalls, StageRun, StageShip};

/// A heading's arrow, as a share of the longer side of its stage.
const ARROW: f32 = 1.0 / 24.0;

/// Draws [`RumboGizmos`]. It needs [`RumboPlugin`](crate::RumboPlugin), and the `gizmos` feature.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RumboGizmosPlugin;

impl Plugin for RumboGizmosPlugin {
    fn build(&self, app: &mut App) {
        let systems = (draw_stages, draw_headings, draw_walls, draw_targets, draw_routes).chain();
        app.init_gizmo_group::<RumboGizmos>()
            .add_systems(PostUpdate, systems.after(TransformSystems::Propagate));
    }
}

/// What is drawn, and in which colour: `None` hides it. Change it in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[non_exhaustive]
pub struct RumboGizmos {
    /// The edge of each stage.
    pub stages: Option<Color>,
    /// An arrow along each ship's heading.
    pub headings: Option<Color>,
    /// The walls that are switched on.
    pub walls: Option<Color>,
    /// A line from each [`Face`] to its target.
    pub targets: Option<Color>,
    /// What is left of each [`Chase`]'s route.
    pub routes: Option<Color>,
}

impl Default for RumboGizmos {
    fn default() -> Self {
        Self {
            stages: Some(Color::srgb(0.4, 0.45, 0.6)),
            headings: Some(Color::srgb(0.4, 0.9, 0.7)),
            walls: Some(Color::srgb(0.95, 0.95, 1.0)),
            targets: Some(Color::srgb(1.0, 0.4, 0.4)),
            routes: Some(Color::srgb(1.0, 0.8, 0.3)),
        }
    }
}

fn draw_stages(mut gizmos: Gizmos<RumboGizmos>, stages: Query<(&StageRun, &GlobalTransform)>) {
    let Some(colour) = gizmos.config_ext.stages else { return };
    for (playing, transform) in &stages {
        let [x, y] = playing.run().stage().size().map(|side| side / 2.0);
        let corners = [[-x, -y], [x, -y], [x, y], [-x, y]];
        let corners = corners.map(|it| transform.transform_point(Vec2::from(it).extend(0.0)));
        gizmos.lineloop(corners, colour);
    }
}

fn draw_headings(
    mut gizmos: Gizmos<RumboGizmos>,
    default_art: Res<DefaultArt>,
    stages: Query<(&StageRun, &GlobalTransform)>,
    ships: Query<(&StageShip, &GlobalTransform, Option<&ArtFacing>)>,
) {
    let Some(colour) = gizmos.config_ext.headings else { return };
    for (ship, transform, art) in &ships {
        let Ok((playing, stage)) = stages.get(ship.stage()) else { continue };
        let size = Vec2::from(playing.run().stage().size()) * stage.scale().xy().abs();
        let nose = Vec2::from(default_art.unless(art).0.to_vector()).extend(0.0);
        let forward = transform.affine().transform_vector3(nose).xy().normalize_or_zero();
        let from = transform.translation().xy();
        gizmos.arrow_2d(from, from + forward * size.max_element() * ARROW, colour);
    }
}

fn draw_walls(mut gizmos: Gizmos<RumboGizmos>, sets: Query<&GlobalWalls>) {
    let Some(colour) = gizmos.config_ext.walls else { return };
    for walls in &sets {
        for (_, [start, end]) in walls.iter().filter(|&(wall, _)| walls.is_enabled(wall)) {
            gizmos.line_2d(start.into(), end.into(), colour);
        }
    }
}

fn draw_targets(mut gizmos: Gizmos<RumboGizmos>, faces: Query<(&Face, &GlobalTransform)>) {
    let Some(colour) = gizmos.config_ext.targets else { return };
    for (face, transform) in &faces {
        if let Some(point) = face.point() {
            gizmos.line_2d(transform.translation().xy(), point, colour);
        }
    }
}

fn draw_routes(mut gizmos: Gizmos<RumboGizmos>, chases: Query<(&Chase, &GlobalTransform)>) {
    let Some(colour) = gizmos.config_ext.routes else { return };
    for (chase, transform) in chases.iter().filter(|(chase, _)| chase.follower.ahead().len() > 0) {
        let ahead = chase.follower.ahead().map(Vec2::from);
        gizmos.linestrip_2d(std::iter::once(transform.translation().xy()).chain(ahead), colour);
    }
}

/// Lets Bevy's `Gizmos` draw view cones.
///
/// ```
/// # use {bevy_color::Color, bevy_ecs::prelude::*, bevy_gizmos::prelude::*};
/// # use bevy_rumbo::{prelude::*, rumbo::{Sector, ViewCone}};
/// fn show_sight(mut gizmos: Gizmos, walls: Single<&GlobalWalls>) {
///     let ahead = Sector::around(Angle::ZERO, Turn::from_degrees(30.0));
///     gizmos.view_cone_2d(ViewCone::new([0.0, 0.0], ahead, 200.0), walls.query(), Color::WHITE);
/// }
/// ```
pub trait ViewConeGizmos {
    /// The [outline](ViewCone::outline) of what `cone` sees among `walls`.
    fn view_cone_2d<'a>(
        &mut self,
        cone: ViewCone,
        walls: impl Into<rumbo::Query<'a>>,
        colour: impl Into<Color>,
    );
}

impl<Config: GizmoConfigGroup, Clear: Send + Sync + 'static> ViewConeGizmos
    for GizmoBuffer<Config, Clear>
{
    fn view_cone_2d<'a>(
        &mut self,
        cone: ViewCone,
        walls: impl Into<rumbo::Query<'a>>,
        colour: impl Into<Color>,
    ) {
        let mut outline = Vec::new();
        cone.outline(walls, &mut outline);
        if !outline.is_empty() {
            self.lineloop_2d(outline.into_iter().map(Vec2::from), colour);
        }
    }
}
