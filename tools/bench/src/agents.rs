//! A crowd that moves a little each frame. Each contender produces every agent's closest point.

use std::hint::black_box;

use fastrand::Rng;
use rumbo::{Angle, Walls};

use crate::nearest::{closest, print_row};
use crate::peers::{Mesh, Parry, assert_as_near};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{queries, race};

const FRAMES: usize = 16;
/// An agent passes a wall of mean length in this many frames.
const FRAMES_A_WALL: f32 = 10.0;

pub fn run(scenes: &[Scene]) {
    let columns =
        ["Scene", "rumbo", "Baked", "parry2d", "parry2d, bounded", "Ratio", "Baked ratio"];
    table::heading("Nearest wall for 10,000 agents, ns an agent", &columns);
    for scene in scenes {
        let (plain, baked, parry) = (scene.walls(), scene.baked(), Parry::new(Mesh::of(scene)));
        let frames = walk(scene);
        let mut known: Vec<Point> = frames[0].iter().map(|&point| parry.closest(point)).collect();
        let mut found = Vec::new();
        for frame in &frames {
            plain.nearest_each(frame.iter().copied(), &mut found);
            for ((&point, near), known) in frame.iter().zip(&found).zip(&mut known) {
                assert_eq!(*near, baked.nearest(point));
                *known = parry.closest_given(point, *known);
                assert_as_near(point, closest(&plain, point), *known);
            }
        }
        let times = race(
            frames[0].len(),
            [
                &mut ours(&plain, &frames),
                &mut ours(&baked, &frames),
                &mut play(&frames, |frame| {
                    frame.iter().for_each(|&point| _ = black_box(parry.closest(point)));
                }),
                &mut play(&frames, |frame| {
                    for (&point, known) in frame.iter().zip(&mut known) {
                        *known = black_box(parry.closest_given(point, *known));
                    }
                }),
            ],
        );
        print_row(scene, times);
    }
}

fn ours<'a>(walls: &'a Walls, frames: &'a [Vec<Point>]) -> impl FnMut() + 'a {
    let mut found = Vec::new();
    play(frames, move |frame| {
        walls.nearest_each(frame.iter().copied(), &mut found);
        found.iter().flatten().for_each(|near| _ = black_box(near.point()));
    })
}

/// Shows `step` the next frame at each call, forward and then backward, so that no agent jumps.
fn play(frames: &[Vec<Point>], mut step: impl FnMut(&[Point])) -> impl FnMut() {
    let mut order = frames.iter().rev().skip(1).chain(frames.iter().skip(1)).cycle();
    move || step(order.next().expect("it has no end"))
}

fn walk(scene: &Scene) -> Vec<Vec<Point>> {
    let lengths = scene.segments.iter().map(|&[a, b]| rumbo::distance_squared(a, b).sqrt());
    let stride = lengths.sum::<f32>() / scene.segments.len() as f32 / FRAMES_A_WALL;
    let mut rng = Rng::with_seed(8);
    let starts = scene.points(queries() / 2, 9);
    let headings: Vec<Angle> = starts.iter().map(|_| Angle::from_bits(rng.u32(..))).collect();
    let frame = |index: usize| {
        let agents = starts.iter().zip(&headings);
        agents.map(|(&start, heading)| heading.advance(start, stride * index as f32)).collect()
    };
    (0..FRAMES).map(frame).collect()
}
