//! Lead. Unless it says otherwise, the gun is at the origin and the target at (100, 0).

mod support;

use fastrand::Rng;
use rumbo::aim::{self, AimError, AimErrorKind, Gun, Shot};
use rumbo::{Angle, Sector, distance_squared};
use support::{AWKWARD, Point, assert_close, deg, point, turn};

const TARGET: Point = [100.0, 0.0];

fn gun() -> Gun {
    Gun::new([0.0, 0.0], 50.0)
}

#[track_caller]
fn assert_shot(shot: Result<Shot, AimError>, time: f64, degrees: f64) {
    assert_close(shot.unwrap().time(), time);
    assert_close(shot.unwrap().angle().to_degrees(), degrees);
}

fn reason(shot: Result<Shot, AimError>) -> AimErrorKind {
    shot.unwrap_err().kind()
}

#[test]
fn known_shots() {
    let lead = |velocity: Point| aim::intercept([0.0, 0.0], TARGET, velocity, 50.0);
    assert_shot(lead([0.0, 30.0]), 2.5, 36.869898);
    assert_eq!(lead([0.0, 30.0]).unwrap().point(), [100.0, 75.0]);
    assert_shot(lead([-80.0, 30.0]), 0.8333333, 36.869898);
    assert_shot(lead([-30.0, 40.0]), 1.6666667, 53.130102);
    assert_shot(gun().velocity([0.0, 30.0]).intercept(TARGET, [0.0, 0.0]), 2.5, 323.130102);
    assert_shot(gun().barrel(10.0).intercept(TARGET, [0.0, 30.0]), 2.1945214, 33.359165);
    for velocity in [[0.0, 60.0], [0.0, 50.0], [50.0, 0.0], [80.0, 0.0]] {
        assert_eq!(reason(lead(velocity)), AimErrorKind::TooFast);
    }
}

#[test]
fn a_target_is_led_round_a_corner() {
    let shot = gun().intercept_path(TARGET, [TARGET, [100.0, 30.0], [-100.0, 30.0]], 30.0).unwrap();
    assert_close(shot.time(), 1.6936507);
    assert_close(shot.point()[0], 79.19048);
    assert_eq!(shot.point()[1], 30.0);
    assert_eq!(reason(gun().intercept_path(TARGET, [[100.0, 30.0]], 30.0)), AimErrorKind::PathEnds);
    assert_shot(gun().intercept_path(TARGET, [[100.0, 30.0]], 0.0), 2.0, 0.0);
}

#[test]
fn a_meeting_right_on_a_corner_is_found() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let meeting = aim::intercept(
            [0.0; 2],
            TARGET,
            support::any_angle(&mut rng).advance([0.0; 2], 30.0),
            50.0,
        )
        .unwrap();
        let shot =
            gun().intercept_path(TARGET, [meeting.point(), point(&mut rng, 300.0)], 30.0).unwrap();
        assert_close(shot.time(), meeting.time().into());
    }
}

#[test]
fn limits_give_their_reasons_or_a_later_shot() {
    assert_eq!(reason(gun().range(124.0).intercept(TARGET, [0.0, 30.0])), AimErrorKind::OutOfRange);
    assert_eq!(gun().range(125.0).intercept(TARGET, [0.0, 30.0]).unwrap().distance(), 125.0);
    let behind = gun().arc(Sector::around(deg(180.0), turn(45.0)));
    assert_eq!(reason(behind.intercept(TARGET, [0.0, 30.0])), AimErrorKind::OutOfArc);
    // It comes head on, passes the gun, and can be hit from behind.
    assert_shot(behind.intercept(TARGET, [-150.0, 0.0]), 1.0, 180.0);
    assert_shot(behind.intercept_path(TARGET, [[20.0, 0.0], [-400.0, 0.0]], 150.0), 1.0, 180.0);
}

#[test]
fn point_blank_is_a_hit_at_once() {
    assert_shot(gun().barrel(10.0).intercept([0.0, 4.0], [900.0, 0.0]), 0.0, 90.0);
    assert_shot(gun().intercept([0.0, 0.0], [0.0, 0.0]), 0.0, 0.0);
}

#[test]
fn flying_the_shot_meets_the_target_and_no_earlier_one_could() {
    let rng = &mut Rng::with_seed(2);
    let mut hits = 0;
    for _ in 0..10_000 {
        let [from, drift, target, velocity] =
            [200.0, 30.0, 200.0, 70.0].map(|size| point(rng, size));
        let (speed, barrel) = (10.0 + rng.f32() * 90.0, rng.f32() * 10.0);
        let at = |start: Point, velocity: Point, time: f32| {
            [0, 1].map(|i| start[i] + velocity[i] * time)
        };
        let gap = |time: f32| {
            distance_squared(at(from, drift, time), at(target, velocity, time)).sqrt()
                - barrel
                - speed * time
        };
        let shot = Gun::new(from, speed).barrel(barrel).velocity(drift).intercept(target, velocity);
        let time = shot.map_or(100.0, |shot| shot.time());
        if time == 0.0 {
            continue;
        }
        assert!((0..50).all(|step| gap(time * step as f32 / 50.0) > 0.0));
        if let Ok(shot) = shot {
            let bullet =
                at(shot.angle().advance(from, barrel), shot.angle().advance(drift, speed), time);
            for place in [bullet, at(target, velocity, time)] {
                assert!(distance_squared(place, shot.point()).sqrt() < 1e-3 * (1.0 + time));
            }
            hits += 1;
        }
    }
    assert!((5000..9000).contains(&hits), "{hits}");
}

#[test]
fn any_number_gives_a_finite_shot_or_a_reason() {
    for [a, b] in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| [a, b])) {
        let shots = [
            aim::intercept([a, 0.0], [b, 1.0], [1.0, 0.0], 5.0),
            aim::intercept([0.0; 2], TARGET, [a, 1.0], b),
            gun().barrel(a).velocity([b, b]).intercept(TARGET, [0.0; 2]),
            gun().intercept_path(TARGET, [[a, 0.0], [0.0, a]], b),
        ];
        for shot in shots.into_iter().flatten() {
            assert!(
                [shot.time(), shot.point()[0], shot.point()[1]]
                    .iter()
                    .all(|value| value.is_finite())
            );
            assert!(shot.time() >= 0.0);
        }
        let bad = !(a.is_finite() && b.is_finite());
        assert_eq!(shots[0].is_err_and(|error| error.kind() == AimErrorKind::BadNumber), bad);
    }
    assert_eq!(reason(aim::intercept([0.0; 2], TARGET, [0.0; 2], -1.0)), AimErrorKind::BadNumber);
    assert_eq!(
        gun().range(f32::INFINITY).intercept(TARGET, [0.0; 2]).unwrap().angle(),
        Angle::ZERO
    );
}
