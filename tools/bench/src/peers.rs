//! parry2d and rstar, each used the fastest way that we know.

use std::collections::HashMap;

use parry2d::bounding_volume::Aabb;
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

    /// Where rays end, along two edges and through each corner between them, in order of angle.
    ///
    /// It casts one ray to a corner, where a true outline needs three.
    pub fn fan(&self, eye: Point, edges: [Point; 2], range: f32, outline: &mut Vec<Vector>) {
        let (eye, [first, last]) = (Vector::from(eye), edges.map(Vector::from));
        let (first, last) = (first - eye, last - eye);
        let near = Aabb::from_half_extents(eye, Vector::splat(range));
        let ends = self.0.bvh().intersect_aabb(&near).flat_map(|it| self.0.indices()[it as usize]);
        outline.clear();
        outline.extend(ends.map(|end| self.0.vertices()[end as usize] - eye).filter(|&to| {
            to.length_squared() <= range * range
                && first.perp_dot(to) > 0.0
                && to.perp_dot(last) > 0.0
        }));
        outline.extend([first, last]);
        let slope = |to: &Vector| (first + last).perp_dot(*to) / (first + last).dot(*to);
        outline.sort_unstable_by(|a, b| slope(a).total_cmp(&slope(b)));
        outline.dedup();
        for to in outline {
            let ray = Ray::new(eye, to.normalize());
            *to = ray.point_at(self.0.cast_local_ray(&ray, range, true).unwrap_or(range));
        }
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
