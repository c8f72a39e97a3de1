//! Rays against parry2d. Each contender produces the distance to the first wall.

use parry2d::math::Vector;
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Polyline;
use rumbo::{Walls, segment};

use crate::nearest::{QUERIES, each, parry_mesh};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::race;

fn parry_ray([from, to]: [Point; 2]) -> Ray {
    Ray::new(from.into(), Vector::from(to) - Vector::from(from))
}

pub fn run(scenes: &[Scene]) {
    let mut sight = Vec::new();
    table::heading("Ray cast, ns a ray", &["Scene", "rumbo", "parry2d", "Ratio"]);
    for scene in scenes {
        let (vertices, indices) = parry_mesh(scene);
        let (walls, polyline) = (scene.walls(), Polyline::new(vertices, Some(indices)));
        let rays = scene.points(2 * QUERIES, 7).as_chunks().0.to_vec();
        let ours = |[from, to]: [Point; 2]| walls.cast(from, to).map(|hit| hit.distance());
        let parry = |ends| polyline.cast_local_ray(&parry_ray(ends), 1.0, true);
        for &ends in &rays {
            check(&walls, ends, parry(ends));
        }
        table::row(&scene.name, &race(QUERIES, [&mut each(&rays, ours), &mut each(&rays, parry)]));

        let ours = |[from, to]: [Point; 2]| walls.is_clear(from, to);
        let parry = |ends| polyline.intersects_local_ray(&parry_ray(ends), 1.0);
        sight.push(race(QUERIES, [&mut each(&rays, ours), &mut each(&rays, parry)]));
    }
    table::heading("Line of sight, ns a ray", &["Scene", "rumbo", "parry2d", "Ratio"]);
    scenes.iter().zip(sight).for_each(|(scene, times)| table::row(&scene.name, &times));
}

/// parry2d works in `f32`, so it may differ only where the ray all but touches a corner or an end.
fn check(walls: &Walls, [from, to]: [Point; 2], their_fraction: Option<f32>) {
    let length = rumbo::distance_squared(from, to).sqrt();
    let ours = walls.cast(from, to).map_or(length, |hit| hit.distance());
    let theirs = their_fraction.unwrap_or(1.0) * length;
    let tolerance = 1e-3 + 1e-6 * (from[0].abs() + from[1].abs() + length);
    if (ours - theirs).abs() <= 100.0 * tolerance {
        return;
    }
    let t = ours.min(theirs) / length;
    let near =
        walls.nearest([0, 1].map(|i| from[i] + (to[i] - from[i]) * t)).expect("there are walls");
    let corners = walls.ends(near.wall()).expect("it was just found");
    let grazes = corners
        .into_iter()
        .any(|corner| segment::distance_squared(corner, from, to).sqrt() <= tolerance);
    assert!(grazes, "from {from:?} to {to:?}: {ours}, and parry2d {theirs}");
}
