//! `Angle` and `Turn` as values.

mod support;

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use rumbo::{Angle, Turn};
use support::{any_angle, assert_close, deg, turn};

#[test]
fn a_hair_below_zero_is_never_a_full_circle() {
    for angle in [Angle::from_radians(-1e-8), deg(-1e-6), Angle::from_bits(u32::MAX)] {
        assert_eq!((angle.to_radians(), angle.to_degrees()), (0.0, 0.0));
    }
    for steps in u32::MAX - 1000..=u32::MAX {
        let angle = Angle::from_bits(steps);
        assert!(angle.to_radians() < TAU && angle.to_degrees() < 360.0);
    }
}

#[test]
fn whole_circles_give_plus_zero() {
    for degrees in [-360.0, -0.0, 360.0, 720.0, 360.0 * 1048576.0] {
        assert_eq!(deg(degrees).to_degrees().to_bits(), 0);
    }
}

#[test]
fn huge_angles_wrap_by_the_true_circle() {
    let cases = [
        (1e6, 5.92562114009),
        (8388608.0, 2.69460822025),
        (1e10, 5.77395423501),
        (1e20, 0.716271089441),
        (f32::MAX, 5.73413597722),
        (-1e30, 2.22888371803),
    ];
    for (radians, expected) in cases {
        assert_close(Angle::from_radians(radians).to_radians(), expected);
        assert_close(rumbo::radians::normalize(radians), expected);
    }
    assert_eq!(deg(1e10), deg(280.0));
    assert_eq!(deg(-1e10), deg(80.0));
}

#[test]
fn whole_degrees_round_trip_from_any_circle() {
    for degrees in 0..360 {
        for circles in [-1000, -1, 0, 1, 9, 10, 1000] {
            let angle = deg((degrees + 360 * circles) as f32);
            assert_eq!((angle, angle.to_degrees()), (deg(degrees as f32), degrees as f32));
        }
    }
}

#[test]
fn a_half_turn_is_positive() {
    for target in [180.0, 540.0, -180.0] {
        assert_eq!(Angle::ZERO.turn_to(deg(target)).to_degrees(), 180.0);
        assert_eq!(deg(target).to_signed_degrees(), 180.0);
    }
    for from in 0..360 {
        assert_eq!(deg(from as f32).turn_to(deg(from as f32 + 180.0)), Turn::HALF);
    }
}

#[test]
fn signed_forms_stay_above_minus_half() {
    for extra in 1..1000 {
        let angle = Angle::from_bits((1 << 31) + extra);
        assert!((-179.99999..-179.99).contains(&angle.to_signed_degrees()));
        assert!(angle.to_signed_radians() > -PI && angle.to_signed_radians() < 0.0);
    }
    assert_eq!(deg(270.0).to_signed_degrees(), -90.0);
}

#[test]
#[expect(clippy::approx_constant, reason = "just short of a circle on purpose")]
fn the_gap_across_zero_is_small() {
    let gap = Angle::from_radians(6.283).turn_to(Angle::from_radians(0.0001));
    assert_close(gap.to_radians(), 0.000285307);
}

#[test]
fn adding_the_shortest_turn_lands_exactly() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..10_000 {
        let (from, to) = (any_angle(&mut rng), any_angle(&mut rng));
        assert_eq!((from + from.turn_to(to), to - from.turn_to(to)), (to, from));
        assert!(from.turn_to(to).abs() <= Turn::HALF);
    }
}

#[test]
fn turns_keep_their_size_and_saturate() {
    assert_eq!(turn(540.0).to_degrees(), 540.0);
    assert_eq!(turn(540.0) / 3.0 - Turn::QUARTER, 0.25 * Turn::FULL);
    assert_eq!([Turn::HALF; 3].into_iter().sum::<Turn>(), turn(540.0));
    let (most, least) = (turn(f32::INFINITY), turn(f32::NEG_INFINITY));
    assert_eq!([most + most, most * 2.0, -least, least.abs(), Turn::HALF / 0.0], [most; 5]);
    assert_eq!(least - most, least);
    assert_eq!([turn(f32::NAN), most * 0.0, most * f32::NAN, Turn::ZERO / 0.0], [Turn::ZERO; 4]);
}

#[test]
fn what_is_not_finite_is_angle_zero() {
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!([deg(value), Angle::from_radians(value)], [Angle::ZERO; 2]);
    }
}

#[test]
fn slots_are_even_and_snapping_finds_the_nearest() {
    assert_eq!([deg(22.4), deg(22.5), deg(337.4), deg(337.5)].map(|a| a.to_slot(8)), [0, 1, 7, 0]);
    assert_eq!(deg(58.0).snap(12), deg(60.0));
    assert_eq!(Angle::from_slot(14, 12), deg(60.0));
    assert_eq!(
        (Angle::from_slot(3, 0), deg(5.0).to_slot(0), deg(5.0).snap(0)),
        (Angle::ZERO, 0, deg(5.0))
    );
    for count in [1, 2, 3, 7, 360, 100_000] {
        assert!((0..count).all(|slot| Angle::from_slot(slot, count).to_slot(count) == slot));
    }
}

#[test]
fn they_print_as_degrees() {
    assert_eq!(format!("{} {:.1}", deg(-90.0), turn(-22.54)), "270° -22.5°");
    assert_eq!(format!("{0:.0} {0:.1} {0:.2}", deg(359.96)), "0° 0.0° 359.96°");
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_keep_their_format() {
    use rumbo::{Servo, WallId, Way};

    let values = (
        deg(90.0),
        turn(-540.0),
        Way::Decreasing,
        WallId::new(7),
        Servo::new(Turn::HALF).top_speed(Turn::FULL),
    );
    let text = r#"[1073741824,-6442450944,"Decreasing",7,{"acceleration":2147483648,"top_speed":4294967296,"speed":0}]"#;
    assert_eq!(serde_json::to_string(&values).unwrap(), text);
    assert_eq!(values, serde_json::from_str(text).unwrap());
}
