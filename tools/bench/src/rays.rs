//! Rays against parry2d. Each contender produces the distance to the first wall.

use glam::Vec2;
use rumbo::{Walls, segment};

use crate::peers::{Mesh, Parry};
use crate::scenes::{Point, Scene};
use crate::table::{self, ratio, time};
use crate::timing::{frame_queries, frames, pass};

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "`cast`", "parry2d", "Ratio", "`is_clear`", "parry2d", "Ratio"];
    table::heading("Rays, ns a ray", &columns);
    for scene in scenes {
        let (walls, parry) = (scene.walls(), Parry::new(Mesh::of(scene)));
        let rays = |round| scene.points(2 * frame_queries(), round).as_chunks().0.to_vec();
        for ends in rays(0) {
            check(&walls, ends, parry.cast(ends));
        }
        // Each query has an index of its own, which the last one has not warmed.
        let (other_walls, other_parry) = (scene.walls(), Parry::new(Mesh::of(scene)));
        let times = frames(
            rays,
            [
                &mut pass(|[from, to]: [Point; 2]| walls.cast(from, to).map(|hit| hit.distance())),
                &mut pass(|ends| parry.cast(ends)),
                &mut pass(|[from, to]: [Point; 2]| other_walls.is_clear(from, to)),
                &mut pass(|ends| other_parry.is_blocked(ends)),
            ],
        );
        let pairs = times.as_chunks().0.iter();
        let cells =
            pairs.flat_map(|&[ours, theirs]| [time(ours), time(theirs), ratio(theirs / ours)]);
        table::cells(&scene.name, cells);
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
