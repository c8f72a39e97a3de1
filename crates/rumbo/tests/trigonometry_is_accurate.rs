//! Sine, cosine and arctangent, against `f64`.
//!
//! The ignored tests try every input: `cargo test --release -p rumbo -- --ignored`.

mod support;

use std::f64::consts::TAU;

use fastrand::Rng;
use rumbo::{Angle, Turn};
use support::{AWKWARD, any_angle, deg, point};

fn radians(steps: u32) -> f64 {
    f64::from(steps) * TAU / 4294967296.0
}

fn sin_cos_error(angle: Angle) -> f64 {
    let (got, truth) = (angle.sin_cos(), libm::sincos(radians(angle.to_bits())));
    (f64::from(got.0) - truth.0).abs().max((f64::from(got.1) - truth.1).abs())
}

fn direction_error([x, y]: [f32; 2]) -> f64 {
    let got = radians(Angle::from_vector([x, y]).unwrap().to_bits());
    libm::remainder(got - libm::atan2(y.into(), x.into()), TAU).abs()
}

#[test]
fn errors_are_within_the_promise() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200_000 {
        assert!(sin_cos_error(any_angle(&mut rng)) <= 1.5e-7);
        let size = [1.0, 1e-38, 1e4, 3e38][rng.usize(..4)];
        assert!(direction_error(point(&mut rng, size)) <= 3e-7);
    }
}

#[test]
#[ignore = "takes a minute"]
fn every_angle_and_slope_is_within_the_promise() {
    // Symmetry, tested below, carries one octant to the rest.
    let worst =
        (0..=1 << 29).map(|steps| sin_cos_error(Angle::from_bits(steps))).fold(0.0, f64::max);
    let slopes = (1e-12f32.to_bits()..=1f32.to_bits()).map(f32::from_bits);
    let worst_slope = slopes.map(|y| direction_error([1.0, y])).fold(0.0, f64::max);
    println!("sin_cos {worst:e}, direction {worst_slope:e}");
    // Dividing y by x may add 3e-8 more.
    assert!(worst <= 1.5e-7 && worst_slope <= 2.7e-7);
}

#[test]
fn axes_and_diagonals_are_exact() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let units = [
        [1.0, 0.0],
        [half, half],
        [0.0, 1.0],
        [-half, half],
        [-1.0, 0.0],
        [-half, -half],
        [0.0, -1.0],
        [half, -half],
    ];
    for (slot, unit) in units.into_iter().enumerate() {
        let angle = Angle::from_slot(slot, 8);
        assert_eq!(angle.to_vector().map(f32::to_bits), unit.map(f32::to_bits), "{angle}");
        assert_eq!(Angle::from_vector(unit), Some(angle));
        assert_eq!(Angle::from_vector(unit.map(|value| -value)), Some(angle + Turn::HALF));
    }
    assert_eq!((deg(30.0).sin_cos().0, deg(60.0).sin_cos().1), (0.5, 0.5));
}

#[test]
fn reflections_are_exact() {
    let mut rng = Rng::with_seed(2);
    let near_seams =
        (0..8u32).flat_map(|seam| (-200..200).map(move |by| (seam << 29).wrapping_add_signed(by)));
    for steps in near_seams.chain((0..50_000).map(|_| rng.u32(..))) {
        let angle = Angle::from_bits(steps);
        let [x, y] = angle.to_vector();
        let back = Angle::from_vector([x, y]).unwrap();
        for (offset, mirrored) in
            [(Turn::ZERO, [x, -y]), (Turn::QUARTER, [y, x]), (Turn::HALF, [-x, y])]
        {
            assert_eq!((-angle + offset).to_vector(), mirrored);
            assert_eq!(Angle::from_vector(mirrored), Some(-back + offset));
        }
    }
}

#[test]
fn only_equal_or_non_finite_points_have_no_direction() {
    for from in AWKWARD.into_iter().flat_map(|x| AWKWARD.map(|y| [x, y])) {
        for to in AWKWARD.into_iter().flat_map(|x| AWKWARD.map(|y| [x, y])) {
            let exists =
                from != to && [from, to].as_flattened().iter().all(|value| value.is_finite());
            assert_eq!(Angle::between(from, to).is_some(), exists, "{from:?} to {to:?}");
        }
    }
    assert_eq!(Angle::between([f32::MIN, f32::MAX], [f32::MAX, f32::MIN]), Some(deg(315.0)));
}

#[test]
fn advance_returns_the_type_it_was_given() {
    assert_eq!(deg(180.0).advance((5.0, 5.0), 2.0), (3.0, 5.0));
}
