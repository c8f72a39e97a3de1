//! The `radians` module.

mod support;

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use rumbo::Angle;
use rumbo::radians::{is_within, normalize, shortest_turn, turn_toward};
use support::{assert_close, signed};

#[test]
#[expect(clippy::approx_constant, reason = "just short of a circle on purpose")]
fn known_values() {
    assert_eq!([normalize(-1e-8), normalize(-0.0)].map(f32::to_bits), [0; 2]);
    assert_close(shortest_turn(6.283, 0.0001), 0.000285307);
    assert!(is_within(6.283, 0.0001, 0.0003) && !is_within(6.283, 0.0001, 0.0002));
    assert!(is_within(1.0, 1.0, 0.0) && !is_within(1.0, 1.0, -1.0));
    assert_eq!([turn_toward(0.0, 0.025, 0.05), turn_toward(0.025, 0.025, 0.05)], [0.025; 2]);
    assert_close(turn_toward(0.0, 200f32.to_radians(), 2f32.to_radians()), 358f64.to_radians());
}

#[test]
fn results_are_in_range_and_agree_with_angle() {
    let mut rng = Rng::with_seed(1);
    let seams =
        [0.0, PI, -PI, TAU, -TAU, 3.0 * PI].map(|seam| [seam.next_down(), seam, seam.next_up()]);
    let mut value = || match rng.u8(..4) {
        0 => seams.as_flattened()[rng.usize(..18)],
        1 => signed(&mut rng, 1e30),
        _ => signed(&mut rng, 20.0),
    };
    for _ in 0..50_000 {
        let (from, to) = (value(), value());
        let (normal, turn) = (normalize(from), shortest_turn(from, to));
        assert!((0.0..TAU).contains(&normal) && normalize(normal) == normal, "{from}");
        assert!(turn > -PI && turn <= PI, "{from} to {to}");
        assert!((0.0..TAU).contains(&turn_toward(from, to, 0.1)));
        let landed = Angle::from_radians(from) + rumbo::Turn::from_radians(turn);
        assert!(landed.turn_to(Angle::from_radians(to)).abs().to_radians() < 3e-7);
    }
}

#[test]
fn every_chase_arrives_on_time() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let (from, to) = (signed(&mut rng, 10.0), signed(&mut rng, 10.0));
        let steps = (shortest_turn(from, to).abs() / 0.05) as usize + 2;
        assert_eq!((0..steps).fold(from, |angle, _| turn_toward(angle, to, 0.05)), normalize(to));
    }
}

#[test]
fn bad_numbers_have_their_documented_results() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let results = [
            normalize(bad),
            shortest_turn(bad, 1.0),
            turn_toward(1.0, bad, 1.0),
            turn_toward(bad, 1.0, f32::INFINITY),
        ];
        assert!(results.iter().all(|result| result.is_nan()));
        assert!(!is_within(bad, bad, f32::INFINITY));
    }
    assert_eq!(
        [0.0, -1.0, f32::NAN, f32::INFINITY].map(|limit| turn_toward(1.0, 2.0, limit)),
        [1.0, 1.0, 1.0, 2.0]
    );
}
