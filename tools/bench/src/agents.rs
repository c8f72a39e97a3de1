//! A crowd that moves a little each frame. Each contender produces every agent's closest point.

use std::hint::black_box;

use fastrand::Rng;
use rumbo::Angle;

use crate::nearest::{batch, closest};
use crate::peers::{Mesh, Parry, assert_as_near};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{frame_queries, frames, pass};

/// An agent passes a wall of mean length in this many frames.
const FRAMES_A_WALL: f32 = 10.0;

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "`nearest_each`", "Baked", "parry2d", "parry2d, bounded"];
    table::heading("Nearest wall for 10,000 agents, ns an agent", &columns);
    for scene in scenes {
        let (plain, baked, places) = (scene.walls(), scene.baked(), walk(scene));
        let [parry, bounded] = [(); 2].map(|()| Parry::new(Mesh::of(scene)));
        let mut known = Vec::from_iter(places(0).into_iter().map(|point| parry.closest(point)));
        let mut found = Vec::new();
        for frame in (0..8).rev().map(&places) {
            plain.nearest_each(frame.iter().copied(), &mut found);
            for ((&point, near), known) in frame.iter().zip(&found).zip(&mut known) {
                assert_eq!(*near, baked.nearest(point));
                *known = bounded.closest_given(point, *known);
                assert_as_near(point, closest(&plain, point), *known);
            }
        }
        let times = frames(
            places,
            [
                &mut batch(plain),
                &mut batch(baked),
                &mut pass(|point| parry.closest(point)),
                &mut |frame: &[Point]| {
                    for (&point, known) in frame.iter().zip(&mut known) {
                        *known = black_box(bounded.closest_given(point, *known));
                    }
                },
            ],
        );
        table::versus(&scene.name, &times, 2);
    }
}

/// Where the agents are in each frame.
fn walk(scene: &Scene) -> impl Fn(u64) -> Vec<Point> {
    let lengths = scene.segments.iter().map(|&[a, b]| rumbo::distance_squared(a, b).sqrt());
    let stride = lengths.sum::<f32>() / scene.segments.len() as f32 / FRAMES_A_WALL;
    let mut rng = Rng::with_seed(8);
    let starts = scene.points(frame_queries(), 9);
    let headings: Vec<Angle> = starts.iter().map(|_| Angle::from_bits(rng.u32(..))).collect();
    move |frame| {
        let agents = starts.iter().zip(&headings);
        agents.map(|(&start, heading)| heading.advance(start, stride * frame as f32)).collect()
    }
}
