//! The nearest wall, against parry2d and rstar. Each contender produces the closest point.

use std::hint::black_box;

use rumbo::Walls;

use crate::peers::{Mesh, Parry, Rstar, assert_as_near};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{frame_queries, frames, pass};

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "`nearest`", "Baked", "`nearest_each`", "Baked", "parry2d", "rstar"];
    table::heading("Nearest wall, ns a query", &columns);
    for scene in scenes {
        let (plain, baked) = (scene.walls(), scene.baked());
        let (parry, rstar) = (Parry::new(Mesh::of(scene)), Rstar::new(scene));
        let points = scene.points(frame_queries(), 0);
        let mut found = Vec::new();
        plain.nearest_each(points.iter().copied(), &mut found);
        for (&point, near) in points.iter().zip(found) {
            assert_eq!(plain.nearest(point), near);
            assert_eq!(plain.nearest(point), baked.nearest(point));
            assert_as_near(point, closest(&plain, point), parry.closest(point));
            // rstar has no answer for a wall of zero length.
            if !rstar.closest(point)[0].is_nan() {
                assert_as_near(point, closest(&plain, point), rstar.closest(point));
            }
        }
        let times = frames(
            |round| scene.points(frame_queries(), round),
            [
                &mut pass(|point| closest(&plain, point)),
                &mut pass(|point| closest(&baked, point)),
                &mut batch(scene.walls()),
                &mut batch(scene.baked()),
                &mut pass(|point| parry.closest(point)),
                &mut pass(|point| rstar.closest(point)),
            ],
        );
        table::versus(&scene.name, &times, 4);
    }
}

#[inline]
pub fn closest(walls: &Walls, point: Point) -> Point {
    walls.nearest(point).expect("there are walls").point()
}

/// A contender that answers a frame in one call. It owns its walls, so that no other warms them.
pub fn batch(walls: Walls) -> impl FnMut(&[Point]) {
    let mut found = Vec::new();
    move |points| {
        walls.nearest_each(points.iter().copied(), &mut found);
        found.iter().flatten().for_each(|near| _ = black_box(near.point()));
    }
}
