//! Jobs too small for an index or a batch, against the plain code that they replace.

use std::f32::consts::TAU;

use fastrand::Rng;
use rumbo::{Angle, segment};

use crate::nearest::closest;
use crate::peers::assert_as_near;
use crate::scenes::{self, Point};
use crate::table;
use crate::timing::{each, frame_queries, frames, pass, queries, race};

pub fn run() {
    table::heading("One at a time, ns a call", &["Job", "Peer", "rumbo", "Peer's time", "Ratio"]);
    let room = scenes::room();
    let (walls, points) = (room.walls(), room.points(queries(), 12));
    for &point in &points {
        assert_eq!(closest(&walls, point), exact_loop(&room.segments, point));
        assert_as_near(point, closest(&walls, point), textbook_loop(&room.segments, point));
    }
    let [ours, exact, textbook] = race(
        points.len(),
        [
            &mut each(&points, |point| closest(&walls, point)),
            &mut each(&points, |point| exact_loop(&room.segments, point)),
            &mut each(&points, |point| textbook_loop(&room.segments, point)),
        ],
    );
    table::row("nearest of four walls | a loop over `segment`", &[ours, exact]);
    table::row("nearest of four walls | a textbook `f32` loop", &[ours, textbook]);

    for scene in [scenes::maze(32), scenes::rocks(20)] {
        let walls = scene.walls();
        let times = frames(
            |round| scene.points(frame_queries() / 10, round),
            [
                &mut pass(|point| closest(&walls, point)),
                &mut pass(|point| textbook_loop(&scene.segments, point)),
            ],
        );
        table::row(&format!("nearest in {} | a textbook `f32` loop", scene.name), &times);
    }

    let mut rng = Rng::with_seed(13);
    let radians: Vec<f32> = points.iter().map(|_| rng.f32() * TAU).collect();
    let angles: Vec<Angle> = radians.iter().copied().map(Angle::from_radians).collect();
    let contenders: [&mut dyn FnMut(); 2] =
        [&mut each(&angles, Angle::sin_cos), &mut each(&radians, f32::sin_cos)];
    table::row("`Angle::sin_cos` | std's `sin_cos`", &race(angles.len(), contenders));

    let pairs: &[[Point; 2]] = points.as_chunks().0;
    let contenders: [&mut dyn FnMut(); 2] = [
        &mut each(pairs, |[from, to]| Angle::between(from, to)),
        &mut each(pairs, |[from, to]| (to[1] - from[1]).atan2(to[0] - from[0])),
    ];
    table::row("`Angle::between` | std's `atan2`", &race(pairs.len(), contenders));
}

/// Gives the same answers as `Walls`.
fn exact_loop(walls: &[[Point; 2]], point: Point) -> Point {
    let distance = |&&[a, b]: &&[Point; 2]| segment::distance_squared(point, a, b).to_bits();
    let &[a, b] = walls.iter().min_by_key(distance).expect("there are walls");
    segment::closest_point(point, a, b)
}

/// In bare numbers, since a vector type would slow it in a debug build.
fn textbook_loop(walls: &[[Point; 2]], [x, y]: Point) -> Point {
    let mut best = (f32::INFINITY, [x, y]);
    for &[[x0, y0], [x1, y1]] in walls {
        let (run, rise) = (x1 - x0, y1 - y0);
        let share =
            (((x - x0) * run + (y - y0) * rise) / (run * run + rise * rise)).clamp(0.0, 1.0);
        let foot = [x0 + run * share, y0 + rise * share];
        let squared = (foot[0] - x) * (foot[0] - x) + (foot[1] - y) * (foot[1] - y);
        if squared < best.0 {
            best = (squared, foot);
        }
    }
    best.1
}
