//! Rays against parry2d. Each contender produces the distance to the first wall.

use std::hint::black_box;

use glam::Vec2;
use rumbo::{Walls, segment};

use crate::peers::{Mesh, Parry};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{frame_queries, frames, pass};

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "`cast`", "`cast_each`", "`is_clear`", "parry2d", "parry2d, any hit"];
    table::heading("Rays, ns a ray", &columns);
    for scene in scenes {
        let (walls, parry) = (scene.walls(), Parry::new(Mesh::of(scene)));
        let mut hits = Vec::new();
        walls.cast_each(of(scene, 0), &mut hits);
        for (ends, hit) in of(scene, 0).into_iter().zip(hits) {
            assert_eq!(walls.cast(ends[0], ends[1]), hit);
            check(&walls, ends, parry.cast(ends));
        }
        // Each query has an index of its own, which the last one has not warmed.
        let (other_walls, other_parry) = (scene.walls(), Parry::new(Mesh::of(scene)));
        let times = frames(
            |round| of(scene, round),
            [
                &mut pass(|[from, to]: [Point; 2]| walls.cast(from, to).map(|hit| hit.distance())),
                &mut batch(scene.walls()),
                &mut pass(|[from, to]: [Point; 2]| other_walls.is_clear(from, to)),
                &mut pass(|ends| parry.cast(ends)),
                &mut pass(|ends| other_parry.is_blocked(ends)),
            ],
        );
        table::versus(&scene.name, &times, 3);
    }
}

/// A frame's rays, each between two random points.
pub fn of(scene: &Scene, round: u64) -> Vec<[Point; 2]> {
    scene.points(2 * frame_queries(), round).as_chunks().0.to_vec()
}

/// A contender that answers a frame in one call.
pub fn batch(walls: Walls) -> impl FnMut(&[[Point; 2]]) {
    let mut hits = Vec::new();
    move |rays| {
        walls.cast_each(rays.iter().copied(), &mut hits);
        hits.iter().flatten().for_each(|hit| _ = black_box(hit.distance()));
    }
}

/// parry2d works in `f32`, so it may differ only where the ray all but touches a corner or an
/// end, or all but runs along the wall.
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
    let [a, b] = walls.ends(near.wall()).expect("it was just found");
    let touches = |corner| segment::distance_squared(corner, from, to).sqrt() <= tolerance;
    let direction = |start, end| (Vec2::from(end) - Vec2::from(start)).normalize();
    let grazes =
        touches(a) || touches(b) || direction(a, b).perp_dot(direction(from, to)).abs() < 0.05;
    assert!(grazes, "from {from:?} to {to:?}: {ours}, and parry2d {theirs}");
}
