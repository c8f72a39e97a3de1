//! parry2d and rstar, each used the fastest way that we know.

use std::collections::HashMap;

use parry2d::math::{Pose, Vector};
use parry2d::query::{DefaultQueryDispatcher, PointQuery, Ray, RayCast, ShapeCastOptions};
use parry2d::shape::{Ball, CompositeShapeRef, Polyline};
use rstar::RTree;
use rstar::primitives::Line;

use crate::scenes::{Point, Scene};

/// Walls that meet share a vertex, which spares parry2d's cache.
#[derive(Clone)]
pub struct Mesh {
    vertices: Vec<Vector>,
    indices: Vec<[u32; 2]>,
}

impl Mesh {
    pub fn of(scene: &Scene) -> Self {
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let mut index_of = |point: Point| {
            *known.entry(point.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(Vector::from(point));
                vertices.len() as u32 - 1
            })
        };
        let indices = scene.segments.iter().map(|ends| ends.map(&mut index_of)).collect();
        Self { vertices, indices }
    }
}

pub struct Parry(Polyline);

impl Parry {
    pub fn new(mesh: Mesh) -> Self {
        Self(Polyline::new(mesh.vertices, Some(mesh.indices)))
    }

    pub fn closest(&self, point: Point) -> Point {
        self.0.project_local_point(point.into(), false).point.to_array()
    }

    /// The search is told that `known` is on a wall, and looks no farther than that.
    pub fn closest_given(&self, point: Point, known: Point) -> Point {
        let reach = Vector::from(point).distance(known.into());
        let found = CompositeShapeRef(&self.0).project_local_point(point.into(), reach, false);
        found.map_or(known, |(_, projection)| projection.point.to_array())
    }

    /// How much of the ray is clear.
    pub fn cast(&self, ends: [Point; 2]) -> Option<f32> {
        self.0.cast_local_ray(&ray(ends), 1.0, true)
    }

    /// How much of a ball's way is clear.
    pub fn sweep(&self, [from, to]: [Point; 2], radius: f32) -> Option<f32> {
        let (pose, span) = (Pose::from_translation(from.into()), ray([from, to]).dir);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = CompositeShapeRef(&self.0).cast_shape(
            &DefaultQueryDispatcher,
            &pose,
            span,
            &Ball::new(radius),
            options,
        );
        hit.map(|(_, hit)| hit.time_of_impact)
    }

    pub fn is_blocked(&self, ends: [Point; 2]) -> bool {
        self.0.intersects_local_ray(&ray(ends), 1.0)
    }
}

fn ray([from, to]: [Point; 2]) -> Ray {
    Ray::new(from.into(), Vector::from(to) - Vector::from(from))
}

pub struct Rstar(RTree<Line<Point>>);

impl Rstar {
    pub fn new(scene: &Scene) -> Self {
        Self(RTree::bulk_load(scene.segments.iter().map(|&[a, b]| Line::new(a, b)).collect()))
    }

    pub fn closest(&self, point: Point) -> Point {
        self.0.nearest_neighbor(point).expect("there are walls").nearest_point(&point)
    }
}

/// The peers work in `f32`, so their closest point need only be about as far away as ours.
#[track_caller]
pub fn assert_as_near(point: Point, ours: Point, theirs: Point) {
    let [ours, theirs] = [ours, theirs].map(|found| rumbo::distance_squared(point, found).sqrt());
    let tolerance = 1e-3 + 1e-5 * (point[0].abs() + point[1].abs() + ours);
    assert!((ours - theirs).abs() <= tolerance, "at {point:?}: {ours}, and the peer {theirs}");
}
