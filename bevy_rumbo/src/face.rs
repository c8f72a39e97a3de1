//! Turning toward something at a limited rate.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_reflect::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use rumbo::{Angle, Radius, Turn};

use crate::GlobalWalls;
use crate::art::{ArtFacing, DefaultArt};
use crate::bodies::{Bodies, BodyIndex};
use crate::space::Placements;

/// A heading that is read back from a quaternion is off by less than this.
const ROUNDING: Turn = Turn::from_degrees(1e-4);

/// Turns its entity about z, the short way, toward a target. With none, the entity stays as it is.
///
/// A parent may be rotated, scaled or mirrored, or have a `Face` of its own. A stage sets its ships'
/// rotations, so to give a ship a turret, put this on a child.
///
/// ```
/// # use bevy_rumbo::prelude::*;
/// let probe = Face::new(FaceTarget::NearestWall, Turn::from_degrees(90.0)).range(200.0);
/// ```
#[doc(alias = "look_at")]
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
#[must_use]
pub struct Face {
    /// What to face.
    #[entities]
    pub target: FaceTarget,
    /// The most that it turns in a second, relative to its parent. A negative rate is zero.
    #[reflect(remote = crate::reflect::Turn)]
    pub rate: Turn,
    /// How far off a target may be, in world units. There is no limit by default.
    pub range: f32,
    /// The [layer bits](rumbo::Query::layers) of the walls or bodies that count. All do by default.
    pub layers: u32,
    #[reflect(ignore)]
    sighting: Option<Sighting>,
}

/// What a [`Face`] turns toward.
#[derive(MapEntities, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug)]
#[non_exhaustive]
pub enum FaceTarget {
    /// An entity, for as long as it has a `Transform`.
    Entity(#[entities] Entity),
    /// A point in world coordinates.
    Point(Vec2),
    /// The nearest point of any [`GlobalWalls`].
    NearestWall,
    /// The centre of the [`Body`](crate::Body) whose rim is nearest, other than its own or an ancestor's.
    NearestBody,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sighting {
    point: Vec2,
    remaining: Turn,
}

impl Face {
    /// Faces `target`, turning by at most `rate` in a second.
    pub fn new(target: FaceTarget, rate: Turn) -> Self {
        Self { target, rate, range: f32::INFINITY, layers: u32::MAX, sighting: None }
    }

    /// Sets [`range`](field@Self::range).
    pub fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets [`layers`](field@Self::layers).
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The point that it last turned toward, in world coordinates.
    ///
    /// `None` if the target was gone, out of range, or at the entity's own position.
    #[must_use]
    pub fn point(&self) -> Option<Vec2> {
        Some(self.sighting?.point)
    }

    /// The turn that was then left to make, which is exactly zero once it faces the target.
    #[must_use]
    pub fn remaining(&self) -> Option<Turn> {
        Some(self.sighting?.remaining)
    }

    fn find(
        &self,
        from: Vec2,
        placements: &Placements,
        walls: &Query<&GlobalWalls>,
        bodies: Option<&BodyIndex>,
        is_own: impl Fn(Entity) -> bool,
    ) -> Option<Vec2> {
        let point = match self.target {
            FaceTarget::Entity(entity) => placements.position(entity)?,
            FaceTarget::Point(point) => point,
            FaceTarget::NearestWall => {
                let nearest = walls.iter().filter_map(|walls| {
                    walls.query().layers(self.layers).range(self.range).nearest(from)
                });
                let nearest = nearest.min_by(|a, b| a.distance().total_cmp(&b.distance()))?;
                return Some(nearest.point().into());
            }
            FaceTarget::NearestBody => {
                let bodies = bodies?;
                let query = bodies.query().layers(self.layers).range(self.range);
                let nearest = query.filter(|id| !is_own(bodies.entity(id))).nearest(from)?;
                return Some(nearest.centre().into());
            }
        };
        Radius::new(self.range).reaches(from, point).then_some(point)
    }
}

type Facers<'w, 's> =
    Query<'w, 's, (&'static mut Transform, Option<&'static ArtFacing>), With<Face>>;

pub(crate) fn turn(
    time: Res<Time>,
    default_art: Res<DefaultArt>,
    walls: Query<&GlobalWalls>,
    parents: Query<&ChildOf>,
    mut faces: Query<(Entity, &mut Face)>,
    mut transforms: ParamSet<(Placements, Facers, Bodies)>,
) {
    // A hull turns before its turret looks, or it would carry the turret off its target.
    let depth = |entity| parents.iter_ancestors(entity).filter(|&it| faces.contains(it)).count();
    let mut order: Vec<_> = faces.iter().map(|(entity, _)| (depth(entity), entity)).collect();
    order.sort_by_key(|&(depth, _)| depth);

    for peers in order.chunk_by(|a, b| a.0 == b.0) {
        // All look before any turns, so that the order of entities does not matter.
        let seeks_body = |&(_, entity): &(usize, Entity)| {
            faces.get(entity).is_ok_and(|(_, face)| face.target == FaceTarget::NearestBody)
        };
        let bodies = peers.iter().any(seeks_body).then(|| transforms.p2().now());
        let placements = transforms.p0();
        let look = |&(_, entity): &(usize, Entity)| {
            let from = placements.position(entity)?;
            let is_own =
                |body| body == entity || parents.iter_ancestors(entity).any(|it| it == body);
            let face = faces.get(entity).ok()?.1;
            let point = face.find(from, &placements, &walls, bodies.as_deref(), is_own)?;
            let parent = parents.get(entity).ok();
            let parent = parent.map_or(Some(Affine2::IDENTITY), |it| placements.of(it.parent()))?;
            Some((point, Angle::from_vector(parent.matrix2.inverse() * (point - from))?))
        };
        let aims: Vec<_> = peers.iter().map(look).collect();

        let mut facers = transforms.p1();
        for (&(_, entity), aim) in peers.iter().zip(aims) {
            let Ok((_, face)) = faces.get_mut(entity) else { continue };
            let limit = face.rate * time.delta_secs();
            let sighting = aim.zip(facers.get_mut(entity).ok()).map(|((point, wanted), facer)| {
                let (transform, art) = facer;
                let remaining = step(transform, default_art.unless(art), wanted, limit);
                Sighting { point, remaining }
            });
            face.map_unchanged(|face| &mut face.sighting).set_if_neq(sighting);
        }
    }
}

/// Gives the turn that is left. A `Transform` that need not turn is not marked as changed.
fn step(mut transform: Mut<Transform>, art: ArtFacing, wanted: Angle, limit: Turn) -> Turn {
    let art = art.scaled(transform.scale);
    let heading = art.heading(transform.rotation);
    if heading.turn_to(wanted).abs() < ROUNDING {
        return Turn::ZERO;
    }
    let turned = heading.turn_toward(wanted, limit);
    if turned != heading {
        transform.rotation = art.rotation(turned);
    }
    turned.turn_to(wanted)
}
