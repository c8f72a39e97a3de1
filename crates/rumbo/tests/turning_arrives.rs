//! Every way of turning reaches its target exactly, and stays.

mod support;

use fastrand::Rng;
use rumbo::{Angle, Radius, Servo, Turn, Way};
use support::{AWKWARD, any_angle, assert_close, deg, signed, turn};

fn repeat(times: usize, from: Angle, mut step: impl FnMut(Angle) -> Angle) -> Angle {
    (0..times).fold(from, |angle, _| step(angle))
}

#[test]
fn a_step_longer_than_the_gap_arrives_and_stays() {
    let target = Angle::from_radians(0.025);
    for steps in 1..4 {
        assert_eq!(
            repeat(steps, Angle::ZERO, |a| a.turn_toward(target, Turn::from_radians(0.05))),
            target
        );
    }
}

#[test]
fn a_chase_goes_the_short_way() {
    let step = |angle: Angle| angle.turn_toward(deg(200.0), turn(2.0));
    assert_eq!(step(Angle::ZERO).to_degrees(), 358.0);
    assert_ne!(repeat(79, Angle::ZERO, step), deg(200.0));
    assert_close(repeat(80, Angle::ZERO, step).to_degrees(), 200.0);
    assert_eq!(repeat(81, Angle::ZERO, step), deg(200.0));
}

#[test]
fn a_step_is_the_shortest_turn_capped() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let from = any_angle(&mut rng);
        let to = if rng.bool() { any_angle(&mut rng) } else { from + Turn::HALF };
        let limit =
            [turn(rng.f32() * 400.0 - 20.0), Turn::HALF, Turn::from_bits(i64::MIN)][rng.usize(..3)];
        let cap = limit.max(Turn::ZERO);
        assert_eq!(from.turn_toward(to, limit), from + from.turn_to(to).clamp(-cap, cap));
    }
}

#[test]
fn halfway_depends_on_the_way() {
    assert_eq!(deg(1.0).lerp(deg(359.0), 0.5), Angle::ZERO);
    assert_eq!(Angle::ZERO.lerp(deg(200.0), 0.5).to_degrees(), 280.0);
    assert_eq!(Angle::ZERO.going(Way::Increasing).lerp(deg(200.0), 0.5).to_degrees(), 100.0);
    assert_eq!(Angle::ZERO.going(Way::Decreasing).lerp(deg(100.0), 0.5).to_degrees(), 230.0);
    assert_eq!(
        [0.0, 1.0, f32::NAN].map(|t| deg(7.0).lerp(deg(300.0), t)),
        [7.0, 300.0, 7.0].map(deg)
    );
}

#[test]
fn a_forced_turn_stops_on_its_target() {
    let step = |angle: Angle| {
        angle.going(Way::Decreasing).turn_toward(Angle::ZERO, turn(60.0) * (1.0 / 60.0))
    };
    assert_close(repeat(60, deg(90.0), step).to_degrees(), 30.0);
    assert_eq!([90, 200].map(|steps| repeat(steps, deg(90.0), step)), [Angle::ZERO; 2]);
    assert_eq!(deg(90.0).going(Way::Increasing).turn_to(Angle::ZERO), turn(270.0));
}

#[test]
fn smoothing_ignores_the_frame_rate_and_arrives() {
    for rate in [30, 60, 144] {
        let step = |angle: Angle| angle.smooth_toward(deg(90.0), 10.0, 1.0 / rate as f32);
        assert_close(
            repeat(rate / 2, Angle::ZERO, step).turn_to(deg(90.0)).to_degrees(),
            0.6064152,
        );
        assert_eq!(repeat(rate * 3, Angle::ZERO, step), deg(90.0));
    }
}

#[test]
fn no_time_changes_nothing() {
    let (from, to) = (deg(10.0), deg(100.0));
    for rate in AWKWARD {
        assert_eq!(from.turn_toward(to, turn(rate) * 0.0), from);
        assert_eq!(from.going(Way::Decreasing).turn_toward(to, turn(rate) * 0.0), from);
        assert_eq!(from.smooth_toward(to, rate, 0.0), from);
        let mut servo = Servo::new(turn(rate));
        servo.set_speed(turn(5.0));
        assert_eq!((servo.turn_toward(from, to, 0.0), servo.speed()), (from, turn(5.0)));
    }
}

#[test]
fn a_servo_brakes_halfway_and_stops_on_time() {
    let after = |seconds: f32, frames: usize| {
        let mut servo = Servo::new(turn(180.0));
        let heading = repeat(frames, Angle::ZERO, |a| {
            servo.turn_toward(a, deg(90.0), seconds / frames as f32)
        });
        (heading, servo.speed())
    };
    for frames in [1, 30, 144] {
        let (heading, speed) = after(std::f32::consts::FRAC_1_SQRT_2, frames);
        assert_close(heading.to_degrees(), 45.0);
        assert_close(speed.to_degrees(), 127.279221);
        assert_close(after(1.0, frames).0.to_degrees(), 74.558441);
        assert_ne!(after(1.4141, frames).0, deg(90.0));
        assert_eq!(after(1.4143, frames), (deg(90.0), Turn::ZERO));
    }
}

#[test]
fn a_servo_keeps_its_limits_and_never_overshoots_from_rest() {
    let mut rng = Rng::with_seed(2);
    for trial in 0..600 {
        let (acceleration, top) = (turn(20.0 + rng.f32() * 2000.0), turn(30.0 + rng.f32() * 400.0));
        let (mut heading, target) = (any_angle(&mut rng), any_angle(&mut rng));
        let mut servo = Servo::new(acceleration).top_speed(top);
        let knocked = trial % 2 == 0;
        if knocked {
            servo.set_speed(turn(rng.f32() * 1200.0 - 600.0));
        }
        for _ in 0..4000 {
            let (dt, speed, gap) =
                (0.004 + rng.f32() * 0.03, servo.speed(), heading.turn_to(target));
            let next = servo.turn_toward(heading, target, dt);
            let rounding = Turn::from_bits(100);
            assert!((servo.speed() - speed).abs() <= acceleration * dt + rounding);
            assert!(servo.speed().abs() <= top.max(speed.abs()));
            assert!(heading.turn_to(next).abs() <= top.max(speed.abs()) * dt + rounding);
            let left = next.turn_to(target);
            assert!(knocked || (gap.min(Turn::ZERO)..=gap.max(Turn::ZERO)).contains(&left));
            heading = next;
        }
        assert_eq!((heading, servo.speed()), (target, Turn::ZERO));
    }
}

#[test]
fn a_servo_without_power_coasts_and_any_number_is_safe() {
    let mut servo = Servo::new(Turn::ZERO);
    servo.set_speed(turn(90.0));
    assert_eq!(servo.turn_toward(Angle::ZERO, deg(10.0), 2.0), deg(180.0));
    assert_eq!(
        Servo::new(turn(9.0)).top_speed(Turn::ZERO).turn_toward(deg(1.0), deg(50.0), 9.0),
        deg(1.0)
    );
    for [a, b] in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| [a, b])) {
        for dt in AWKWARD {
            let mut servo = Servo::new(turn(a)).top_speed(turn(b));
            servo.set_speed(turn(b));
            let heading = servo.turn_toward(deg(1.0), deg(50.0), dt);
            assert!(heading == deg(1.0) || (dt > 0.0 && dt.is_finite()));
        }
    }
}

#[test]
fn a_missile_reaches_every_target_round_it() {
    let grid = (0..441).map(|index| [index % 21 - 10, index / 21 - 10].map(|it| it as f32 * 20.0));
    for target in grid.chain([[0.0, 60.0], [0.0, 191.0], [0.0, -95.5]]) {
        for (degrees, distance) in [(3.0, 5.0), (0.4, 1.0), (25.0, 30.0), (170.0, 7.0)] {
            let (mut missile, mut heading, limit) = ([0.0; 2], Angle::ZERO, turn(degrees));
            let mut steps = 0;
            while !Radius::new(distance).reaches(missile, target) {
                let next = heading.pursue(missile, target, limit, distance);
                assert!(heading.turn_to(next).abs() <= limit);
                (heading, missile, steps) = (next, next.advance(missile, distance), steps + 1);
                assert!(
                    steps as f32 <= 500.0 / degrees + 300.0 / distance,
                    "{target:?}, {degrees}"
                );
            }
        }
    }
}

#[test]
fn a_servo_catches_a_turning_target_within_its_limits() {
    let rng = &mut Rng::with_seed(9);
    for trial in 0..300 {
        let rate = turn(if trial == 0 { 60.0 } else { signed(rng, 90.0) });
        let dt = [1.0 / 60.0, 1.0 / 240.0, 0.25][trial % 3];
        let mut servo = Servo::new(turn(180.0)).top_speed(turn(120.0));
        let (mut heading, mut target) = (any_angle(rng), any_angle(rng));
        for frame in 0..(12.0 / dt) as usize {
            let speed = servo.speed();
            target += rate * dt;
            heading = servo.track(heading, target, rate, dt);
            assert!(servo.speed().abs() <= turn(120.001));
            assert!((servo.speed() - speed).abs() <= turn(180.01) * dt);
            assert!(
                frame as f32 * dt < 10.0 || (heading, servo.speed()) == (target, rate),
                "{trial}"
            );
        }
    }
    let mut servo = Servo::new(turn(180.0)).top_speed(turn(30.0));
    let heading = repeat(9, Angle::ZERO, |heading| {
        servo.track(heading, heading + turn(99.0), turn(60.0), 1.0)
    });
    assert_eq!(servo.speed(), turn(30.0));
    assert!((heading.to_degrees() - 267.5).abs() < 1e-3);
}
