//! Jobs too small for an index or a batch, against the plain code that they replace.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;
use rumbo::{Angle, segment};

use crate::nearest::closest;
use crate::peers::assert_as_near;
use crate::scenes::{self, Point};
use crate::table;
use crate::timing::{each, queries, race};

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

fn textbook_loop(walls: &[[Point; 2]], point: Point) -> Point {
    let point = Vec2::from(point);
    let mut best = (f32::INFINITY, point);
    for &[a, b] in walls {
        let (a, span) = (Vec2::from(a), Vec2::from(b) - Vec2::from(a));
        let foot = a + span * ((point - a).dot(span) / span.length_squared()).clamp(0.0, 1.0);
        if foot.distance_squared(point) < best.0 {
            best = (foot.distance_squared(point), foot);
        }
    }
    best.1.into()
}
