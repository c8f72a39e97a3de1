//! Circles among walls: free steps, crowds, sweeps against parry2d, and the mover against rapier2d.

mod characters;
mod steps;

use rumbo::{Angle, Walls};

use crate::peers::{Mesh, Parry};
use crate::scenes::{Point, Scene};
use crate::table::{self, ratio, time};
use crate::timing::{frame_queries, frames, pass};

pub const RADIUS: f32 = 5.0;

pub fn run(scenes: &[Scene]) {
    steps::run(scenes);
    sweeps(scenes);
    characters::run(scenes);
}

/// Places where a circle fits, each with a direction.
fn starts(scene: &Scene, walls: &Walls, count: usize, round: u64) -> Vec<(Point, Angle)> {
    let mut rng = fastrand::Rng::with_seed(!round);
    let fits = |point: &Point| walls.query().range(RADIUS * 1.05).nearest(*point).is_none();
    let points = scene.points(4 * count, round).into_iter().filter(fits).take(count);
    points.map(|point| (point, Angle::from_bits(rng.u32(..)))).collect()
}

/// Each frame's moves of that many radii. They are placed with walls of their own, to warm no others.
pub fn moves(scene: &Scene, radii: f32) -> impl Fn(u64) -> Vec<[Point; 2]> {
    let walls = scene.walls();
    move |round| {
        let starts = starts(scene, &walls, frame_queries() / 2, round).into_iter();
        starts.map(|(at, way)| [at, way.advance(at, radii * RADIUS)]).collect()
    }
}

fn sweeps(scenes: &[Scene]) {
    let columns = ["Scene", "4 radii", "parry2d", "Ratio", "100 radii", "parry2d", "Ratio"];
    table::heading("`sweep`, ns a circle", &columns);
    for scene in scenes {
        let (walls, parry) = (scene.walls(), Parry::new(Mesh::of(scene)));
        let cells = [4.0, 100.0].into_iter().flat_map(|radii| {
            let (length, moves) = (radii * RADIUS, moves(scene, radii));
            let ours =
                |[from, to]: [Point; 2]| walls.sweep(from, to, RADIUS).map(|hit| hit.distance());
            let theirs = |ends| parry.sweep(ends, RADIUS).map(|share| share * length);
            // parry2d iterates in `f32`, and so may differ on a graze.
            let differs = |&&ends: &&[Point; 2]| {
                (ours(ends).unwrap_or(length) - theirs(ends).unwrap_or(length)).abs()
                    > RADIUS / 10.0
            };
            let different = moves(0).iter().filter(differs).count();
            assert!(different * 100 <= moves(0).len(), "{different} differ in {}", scene.name);
            let [ours, theirs] = frames(moves, [&mut pass(ours), &mut pass(theirs)]);
            [time(ours), time(theirs), ratio(theirs / ours)]
        });
        table::cells(&scene.name, cells);
    }
}
