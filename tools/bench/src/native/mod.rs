//! The best peers in C and C++, built for this very processor.

mod library;

use std::hint::black_box;

use fastrand::Rng;
use rumbo::{Angle, Hit, batch};

use crate::kernels::{COUNT, assert_agree, coordinates, random_angles};
use crate::movers::{RADIUS, moves};
use crate::nearest::{self, closest};
use crate::peers::assert_as_near;
use crate::rays;
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{frame_queries, frames, pass, race};
use library::Native;

pub fn run(scenes: &[Scene]) {
    let Some(native) = Native::load() else {
        return println!("\nFor the native peers, use tools/bench/native/run.");
    };
    nearest(&native, scenes);
    casts(&native, scenes);
    sweeps(&native, scenes);
    trigonometry(&native);
}

/// A contender that keeps its list of outputs.
fn keeping<I, O>(job: impl Fn(&[I], &mut Vec<O>)) -> impl FnMut(&[I]) {
    let mut outputs = Vec::new();
    move |inputs| job(inputs, &mut outputs)
}

fn nearest(native: &Native, scenes: &[Scene]) {
    let columns = ["Scene", "`nearest`", "`nearest_each`", "Embree"];
    table::heading("Nearest wall against Embree, ns a query", &columns);
    for scene in scenes {
        let (walls, embree) = (scene.walls(), native.index("embree", scene));
        let (points, mut theirs) = (|round| scene.points(frame_queries(), round), Vec::new());
        embree.closest_points()(&points(0), &mut theirs);
        for (point, theirs) in points(0).into_iter().zip(theirs) {
            assert_as_near(point, closest(&walls, point), theirs);
        }
        let times = frames(
            points,
            [
                &mut pass(|point| closest(&walls, point)),
                &mut nearest::batch(scene.walls()),
                &mut keeping(embree.closest_points()),
            ],
        );
        table::versus(&scene.name, &times, 2);
    }
}

fn casts(native: &Native, scenes: &[Scene]) {
    let columns = ["Scene", "`cast`", "`cast_each`", "Box2D", "Embree", "Embree, 16 at once"];
    table::heading("Rays against Box2D and Embree, ns a ray", &columns);
    for scene in scenes {
        let walls = scene.walls();
        let indexes = ["box2d", "embree", "embree"].map(|peer| native.index(peer, scene));
        let names = ["cast", "cast", "cast_packets"];
        let jobs = [0, 1, 2].map(|peer| indexes[peer].shares(names[peer]));
        for job in &jobs {
            check(&rays::of(scene, 0), |[from, to]| walls.cast(from, to), job);
        }
        let [mut box2d, mut embree, mut packets] = jobs.map(keeping);
        let times = frames(
            |round| rays::of(scene, round),
            [
                &mut pass(|[from, to]: [Point; 2]| walls.cast(from, to).map(|hit| hit.distance())),
                &mut rays::batch(scene.walls()),
                &mut box2d,
                &mut embree,
                &mut packets,
            ],
        );
        table::versus(&scene.name, &times, 2);
    }
}

fn sweeps(native: &Native, scenes: &[Scene]) {
    table::heading("A sweep of 100 radii against Box2D, ns", &["Scene", "`sweep`", "Box2D"]);
    for scene in scenes {
        let (walls, box2d) = (scene.walls(), native.index("box2d", scene));
        let (moves, sweep) =
            (moves(scene, 100.0), |[from, to]: [Point; 2]| walls.sweep(from, to, RADIUS));
        check(&moves(0), sweep, box2d.shares("sweep"));
        let mut ours = pass(|ends| sweep(ends).map(|hit| hit.distance()));
        let times = frames(moves, [&mut ours, &mut keeping(box2d.shares("sweep"))]);
        table::versus(&scene.name, &times, 1);
    }
}

/// The peers work in `f32`, and Box2D stops a little short, so one in a hundred may differ.
fn check(
    lines: &[[Point; 2]],
    ours: impl Fn([Point; 2]) -> Option<Hit>,
    theirs: impl Fn(&[[Point; 2]], &mut Vec<f32>),
) {
    let mut shares = Vec::new();
    theirs(lines, &mut shares);
    let differs = |&(&[from, to], share): &(&[Point; 2], f32)| {
        let length = rumbo::distance_squared(from, to).sqrt();
        (ours([from, to]).map_or(length, |hit| hit.distance()) - share * length).abs() > 0.1
    };
    let different = lines.iter().zip(shares).filter(differs).count();
    assert!(different * 100 <= lines.len(), "{different} of {} differ", lines.len());
}

fn trigonometry(native: &Native) {
    table::heading("Batches of 10,000 against SLEEF, ns an item", &["Job", "rumbo", "SLEEF"]);
    let rng = &mut Rng::with_seed(6);
    let ((angles, radians), zeros) = (random_angles(rng), vec![0.0; COUNT]);
    let [mut sines, mut cosines] = [zeros.clone(), zeros.clone()];
    let (sin_cos, mut columns) = (native.sleef("sin_cos"), [radians, zeros.clone(), zeros.clone()]);
    let mut ours = || batch::sin_cos(black_box(&angles), &mut sines, &mut cosines);
    table::versus("`batch::sin_cos`", &race(COUNT, [&mut ours, &mut || sin_cos(&mut columns)]), 1);
    assert_agree([sines, cosines].concat(), columns[1..].concat(), 1e-6);

    let (xs, ys, mut angles) = (coordinates(rng), coordinates(rng), vec![Angle::ZERO; COUNT]);
    let (atan2, mut columns) = (native.sleef("atan2"), [xs.clone(), ys.clone(), zeros]);
    let mut ours = || batch::angles(black_box(&xs), &ys, &mut angles);
    table::versus("`batch::angles`", &race(COUNT, [&mut ours, &mut || atan2(&mut columns)]), 1);
    assert_agree(angles.iter().map(|angle| angle.to_signed_radians()), columns[2].clone(), 1e-6);
}
