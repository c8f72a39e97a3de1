//! Making the index, baking it and changing it.

use std::hint::black_box;

use fastrand::Rng;
use rumbo::{WallId, Walls};

use crate::peers::{Mesh, Parry, Rstar};
use crate::scenes::{Point, Scene};
use crate::table::{self, ratio, time};
use crate::timing::race;

pub fn build(scenes: &[Scene]) {
    let columns = ["Scene", "rumbo", "parry2d", "rstar", "Ratio", "Building and baking"];
    table::heading("Building the index, ns a wall", &columns);
    for scene in scenes {
        let mesh = Mesh::of(scene);
        let [ours, parry, rstar, baking] = race(
            scene.segments.len(),
            [
                &mut || drop(black_box(scene.walls())),
                &mut || drop(black_box(Parry::new(mesh.clone()))),
                &mut || drop(black_box(Rstar::new(scene))),
                &mut || drop(black_box(scene.baked())),
            ],
        );
        let cells = [time(ours), time(parry), time(rstar), ratio(parry.min(rstar) / ours)];
        table::cells(&scene.name, cells.into_iter().chain([time(baking)]));
    }
}

pub fn moves(scenes: &[Scene]) {
    let columns = ["Scene", "A little", "Anywhere", "Rebuilding", "Ratio", "Ratio, anywhere"];
    table::heading("Moving 1% of the walls, ns a moved wall", &columns);
    for scene in scenes {
        let count = scene.segments.len().div_ceil(100);
        let places = scene.points(50_000, 10);
        // Up to a quarter of its size from where it began.
        let nudged = |[a, b]: [Point; 2], rng: &mut Rng| {
            let size = (b[0] - a[0]).abs() + (b[1] - a[1]).abs();
            a.map(|value| value + (rng.f32() - 0.5) * size / 2.0)
        };
        let [near, far, rebuilding] = race(
            count,
            [
                &mut mover(scene, count, nudged),
                &mut mover(scene, count, |_, rng| places[rng.usize(..places.len())]),
                &mut || drop(black_box(scene.walls())),
            ],
        );
        let ratios = [near, far].map(|moving| ratio(rebuilding / moving));
        table::cells(&scene.name, [near, far, rebuilding].map(time).into_iter().chain(ratios));
    }
}

/// At each call, moves `count` random walls so that they start where `place` says.
fn mover(
    scene: &Scene,
    count: usize,
    place: impl Fn([Point; 2], &mut Rng) -> Point,
) -> impl FnMut() {
    let (mut walls, mut rng): (Walls, _) = (scene.walls(), Rng::with_seed(11));
    move || {
        for _ in 0..count {
            let index = rng.usize(..scene.segments.len());
            let ends @ [a, b] = scene.segments[index];
            let [x, y] = place(ends, &mut rng);
            let moved = [[x, y], [x + b[0] - a[0], y + b[1] - a[1]]];
            walls.set_ends(WallId::new(index), moved).expect("scenes are valid");
        }
    }
}
