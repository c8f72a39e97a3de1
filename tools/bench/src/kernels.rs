//! The batch kernels, against `wide`, glam and the loop that games usually write.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use glam::Vec2;
use rumbo::{Angle, Turn, batch};
use wide::f32x8;

use crate::table;
use crate::timing::race;

pub const COUNT: usize = 10_000;
/// The most that anything turns in one call, in radians.
const STEP: f32 = 0.05;
const CENTRE: [f32; 2] = [400.0, 300.0];
const RADIUS: f32 = 200.0;

pub fn run() {
    table::heading(
        "Batches of 10,000, ns an item",
        &["Job", "Peer", "rumbo", "Peer's time", "Ratio"],
    );
    let rng = &mut Rng::with_seed(6);
    table::row("`batch::sin_cos` | `wide`", &sin_cos(rng));
    table::row("`batch::angles` | `wide`", &angles(rng));
    table::row("`batch::ring_chase` | textbook loop", &ring_chase(rng));
    table::row("`batch::homing` | glam", &homing(rng));
}

pub fn random_angles(rng: &mut Rng) -> (Vec<Angle>, Vec<f32>) {
    (0..COUNT)
        .map(|_| Angle::from_bits(rng.u32(..)))
        .map(|angle| (angle, angle.to_radians()))
        .unzip()
}

pub fn coordinates(rng: &mut Rng) -> Vec<f32> {
    (0..COUNT).map(|_| rng.f32() * 2000.0 - 1000.0).collect()
}

fn packed(values: &[f32]) -> Vec<f32x8> {
    values.as_chunks().0.iter().map(|&chunk| f32x8::from_array(chunk)).collect()
}

fn unpacked(values: &[f32x8]) -> impl Iterator<Item = f32> {
    values.iter().flat_map(|chunk| chunk.to_array())
}

#[track_caller]
pub fn assert_agree(
    ours: impl IntoIterator<Item = f32>,
    theirs: impl IntoIterator<Item = f32>,
    tolerance: f32,
) {
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        assert!((ours - theirs).abs() <= tolerance, "{ours}, and the peer {theirs}");
    }
}

fn sin_cos(rng: &mut Rng) -> [f64; 2] {
    let (angles, radians) = random_angles(rng);
    let (mut sines, mut cosines) = (vec![0.0; COUNT], vec![0.0; COUNT]);
    let (radians, mut wide_sines, mut wide_cosines) =
        (packed(&radians), packed(&sines), packed(&cosines));
    let mut ours = || batch::sin_cos(black_box(&angles), &mut sines, &mut cosines);
    let mut theirs = || {
        for ((angle, sin), cos) in
            black_box(&radians).iter().zip(&mut wide_sines).zip(&mut wide_cosines)
        {
            (*sin, *cos) = angle.sin_cos();
        }
    };
    let times = race(COUNT, [&mut ours, &mut theirs]);
    assert_agree(sines, unpacked(&wide_sines), 1e-6);
    assert_agree(cosines, unpacked(&wide_cosines), 1e-6);
    times
}

fn angles(rng: &mut Rng) -> [f64; 2] {
    let (xs, ys, mut angles) = (coordinates(rng), coordinates(rng), vec![Angle::ZERO; COUNT]);
    let (wide_xs, wide_ys, mut radians) = (packed(&xs), packed(&ys), packed(&xs));
    let mut ours = || batch::angles(black_box(&xs), &ys, &mut angles);
    let mut theirs = || {
        for ((x, y), angle) in black_box(&wide_xs).iter().zip(&wide_ys).zip(&mut radians) {
            *angle = y.atan2(*x);
        }
    };
    let times = race(COUNT, [&mut ours, &mut theirs]);
    assert_agree(angles.iter().map(|angle| angle.to_signed_radians()), unpacked(&radians), 1e-6);
    times
}

pub fn textbook_ring_chase(radians: &mut [f32], targets: &[f32], positions: &mut [[f32; 2]]) {
    for ((angle, target), position) in radians.iter_mut().zip(targets).zip(positions) {
        let (sin, cos) = (target - *angle).sin_cos();
        *angle = (*angle + sin.atan2(cos).clamp(-STEP, STEP) + TAU) % TAU;
        let (sin, cos) = angle.sin_cos();
        *position = [CENTRE[0] + cos * RADIUS, CENTRE[1] + sin * RADIUS];
    }
}

/// Every call starts from the same angles, or the ships would all arrive and std would have it
/// easy. Both sides pay for that copy.
fn ring_chase(rng: &mut Rng) -> [f64; 2] {
    let ((start, start_radians), (targets, target_radians)) =
        (random_angles(rng), random_angles(rng));
    let (mut angles, mut radians) = (start.clone(), start_radians.clone());
    let (mut xs, mut ys, mut positions) =
        (vec![0.0; COUNT], vec![0.0; COUNT], vec![[0.0; 2]; COUNT]);
    let mut ours = || {
        angles.copy_from_slice(black_box(&start));
        batch::ring_chase(
            &mut angles,
            &targets,
            Turn::from_radians(STEP),
            CENTRE,
            RADIUS,
            &mut xs,
            &mut ys,
        );
    };
    let mut theirs = || {
        radians.copy_from_slice(black_box(&start_radians));
        textbook_ring_chase(&mut radians, &target_radians, &mut positions);
    };
    let times = race(COUNT, [&mut ours, &mut theirs]);
    assert_agree(
        xs.into_iter().zip(ys).flat_map(<[f32; 2]>::from),
        positions.into_flattened(),
        1e-3,
    );
    times
}

/// Every call starts from the same state, as in `ring_chase`.
fn homing(rng: &mut Rng) -> [f64; 2] {
    const TARGET: Vec2 = Vec2::new(40.0, 30.0);
    const DISTANCE: f32 = 3.0;
    let start = (random_angles(rng).0, coordinates(rng), coordinates(rng));
    let missile =
        |i: usize| (Vec2::new(start.1[i], start.2[i]), Vec2::from(start.0[i].to_vector()));
    let start_missiles: Vec<(Vec2, Vec2)> = (0..COUNT).map(missile).collect();
    let ((mut headings, mut xs, mut ys), mut missiles) = (start.clone(), start_missiles.clone());
    let mut ours = || {
        headings.copy_from_slice(black_box(&start.0));
        xs.copy_from_slice(&start.1);
        ys.copy_from_slice(&start.2);
        batch::homing(&mut headings, TARGET, Turn::from_radians(STEP), DISTANCE, &mut xs, &mut ys);
    };
    let mut theirs = || {
        missiles.copy_from_slice(black_box(&start_missiles));
        for (position, heading) in &mut missiles {
            *heading = heading.rotate_towards(TARGET - *position, STEP);
            *position += *heading * DISTANCE;
        }
    };
    let times = race(COUNT, [&mut ours, &mut theirs]);
    let positions = missiles.iter().flat_map(|(position, _)| position.to_array());
    assert_agree(xs.into_iter().zip(ys).flat_map(<[f32; 2]>::from), positions, 1e-2);
    times
}
