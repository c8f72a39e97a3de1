//! `Sector` and `Turret`.

mod support;

use fastrand::Rng;
use rumbo::aim::{AimErrorKind, Gun, Turret};
use rumbo::{Angle, Sector, Turn};
use support::{any_angle, assert_close, deg, turn};

fn turret(either_side: f32, heading: f32) -> Turret {
    let gun =
        Gun::new([0.0, 0.0], 50.0).barrel(2.0).arc(Sector::around(Angle::ZERO, turn(either_side)));
    let mut turret = Turret::new(gun, turn(10.0));
    turret.set_heading(deg(heading));
    turret
}

#[test]
fn none_one_and_all_are_different_sectors() {
    let sectors = [-1.0, 0.0, 179.99, 180.0, 900.0]
        .map(|either_side| Sector::around(deg(10.0), turn(either_side)));
    assert_eq!(sectors.map(Sector::is_empty), [true, false, false, false, false]);
    assert_eq!(sectors.map(Sector::is_full), [false, false, false, true, true]);
    assert_eq!(sectors.map(|sector| sector.contains(deg(10.0))), [false, true, true, true, true]);
    assert_eq!(
        sectors.map(|sector| sector.contains(deg(190.0))),
        [false, false, false, true, true]
    );
    assert_eq!((sectors[0] + turn(5.0), sectors[0].clamp(deg(1.0))), (Sector::EMPTY, None));
    assert_eq!(sectors[1], Sector::increasing(deg(10.0), deg(10.0)));
}

#[test]
fn clamping_finds_the_nearer_edge_across_zero() {
    let sector = Sector::increasing(deg(315.0), deg(45.0));
    let clamped = [0.0, 45.0, 46.0, 180.0, 181.0, 315.0]
        .map(|angle| sector.clamp(deg(angle)).unwrap().to_degrees());
    assert_eq!(clamped, [0.0, 45.0, 45.0, 45.0, 315.0, 315.0]);
}

#[test]
fn a_spread_is_even_and_never_doubles_a_shot() {
    let spread =
        |sector: Sector, count| sector.spread(count).map(Angle::to_degrees).collect::<Vec<_>>();
    let fan = Sector::around(deg(90.0), turn(45.0));
    assert_eq!(
        [0, 1, 2, 4].map(|count| spread(fan, count)),
        [&[][..], &[90.0], &[45.0, 135.0], &[45.0, 75.0, 105.0, 135.0]]
    );
    assert_eq!(spread(Sector::FULL + turn(10.0), 4), [10.0, 100.0, 190.0, 280.0]);
    assert_eq!(spread(Sector::EMPTY, 4).len(), 0);
}

#[test]
fn a_turret_goes_round_its_dead_zone() {
    let mut turret = turret(120.0, 110.0);
    assert_close(turret.turn_to(deg(-110.0)).to_degrees(), -220.0);
    turret.turn_toward(deg(-110.0), 1.0);
    assert_close(turret.heading().to_degrees(), 100.0);
    turret.turn_toward(deg(-110.0), 22.0);
    assert_eq!(turret.heading(), deg(-110.0));
}

#[test]
fn a_target_behind_does_not_make_it_dither() {
    let mut turret = turret(45.0, 0.0);
    assert_eq!(
        turret.intercept([-100.0, 0.0], [0.0, 0.0]).unwrap_err().kind(),
        AimErrorKind::OutOfArc
    );
    for frame in 0..50 {
        turret.turn_toward(deg(if frame % 2 == 0 { 179.0 } else { 181.0 }), 1.0);
        assert!(frame < 5 || turret.heading() == deg(45.0));
    }
    // But it does cross over for a target that is about to come in at the other side.
    turret.turn_toward(deg(-60.0), 10.0);
    assert_eq!(turret.heading(), deg(-45.0));
}

#[test]
fn on_a_moving_mount_it_keeps_its_rate_and_stays_in_its_arc() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let arc = Sector::around(any_angle(rng), turn(rng.f32() * 200.0));
        let mut turret = Turret::new(Gun::new([0.0; 2], 50.0).arc(arc), turn(100.0));
        let mut mount = Angle::ZERO;
        for _ in 0..20 {
            let (wanted, swing) = (any_angle(rng), turn(rng.f32() * 40.0));
            let before = turret.heading();
            mount += swing;
            turret.set_mount([1.0, 2.0], mount, [0.0; 2]);
            assert_eq!(turret.heading(), before + swing);
            let world_arc = arc + Angle::ZERO.turn_to(mount);
            assert_eq!(turret.arc(), world_arc);
            for _ in 0..30 {
                let before = turret.heading();
                turret.turn_toward(wanted, 0.125);
                assert!(before.turn_to(turret.heading()).abs() <= turn(100.0) * 0.125);
                assert!(
                    world_arc.contains(turret.heading())
                        && world_arc.contains(before.lerp(turret.heading(), 0.5))
                );
            }
            assert_eq!(turret.heading() == wanted, world_arc.contains(wanted));
            assert_eq!(turret.turn_to(wanted), Turn::ZERO);
        }
    }
}

#[test]
fn it_tells_when_firing_would_hit() {
    let mut turret = turret(180.0, 2.0);
    turret.set_mount([5.0, 5.0], deg(90.0), [0.0, 0.0]);
    let shot = turret.intercept([5.0, 105.0], [0.0, 0.0]).unwrap();
    // Two degrees off at 100 is 3.49.
    assert!(turret.would_hit(&shot, 3.5) && !turret.would_hit(&shot, 3.48));
    turret.turn_toward(shot.angle(), 1.0);
    assert!(turret.would_hit(&shot, 0.0));
    assert_eq!((turret.muzzle(), turret.shot_velocity()), ([5.0, 7.0], [0.0, 50.0]));
}

#[test]
fn the_arc_turns_with_the_mount() {
    let narrow = Sector::around(Angle::ZERO, turn(45.0));
    let mut turret = Turret::new(Gun::new([0.0, 0.0], 500.0).arc(narrow), turn(90.0));
    turret.set_mount([5.0, 5.0], deg(90.0), [0.0, 0.0]);
    turret.set_heading(deg(190.0));
    assert_eq!((turret.position(), turret.heading()), ([5.0, 5.0], deg(135.0)));
    assert_eq!((turret.arc() - turn(90.0), -turret.arc()), (narrow, narrow - turn(90.0)));
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_turret_keeps_its_format() {
    let text = concat!(
        r#"{"gun":{"position":[0.0,0.0],"velocity":[0.0,0.0],"shot_speed":50.0,"barrel":2.0,"range":3.4028235e38,"#,
        r#""arc":{"start":3221225472,"width":2147483648}},"rate":119304647,"mount":0,"barrel":536870912}"#
    );
    let stored: Turret = serde_json::from_str(text).unwrap();
    assert_eq!(stored, turret(90.0, 45.0));
    assert_eq!(stored, serde_json::from_str(&serde_json::to_string(&stored).unwrap()).unwrap());
}

#[test]
fn a_beam_aims_straight_at_its_target_within_range_and_arc() {
    let gun = Gun::new([1.0, 2.0], f32::INFINITY).barrel(3.0).velocity([50.0, 0.0]).range(99.0);
    let shot = gun.hitscan([1.0, 62.0]).unwrap();
    assert_eq!(
        (shot.time(), shot.angle(), shot.point(), shot.distance()),
        (0.0, deg(90.0), [1.0, 62.0], 60.0)
    );
    assert_eq!(gun.hitscan([200.0, 0.0]).unwrap_err().kind(), AimErrorKind::OutOfRange);
    assert_eq!(gun.hitscan([f32::NAN, 0.0]).unwrap_err().kind(), AimErrorKind::BadNumber);
    assert_eq!(gun.intercept([9.0, 0.0], [0.0; 2]).unwrap_err().kind(), AimErrorKind::BadNumber);
    assert_eq!(turret(30.0, 0.0).hitscan([0.0, 9.0]).unwrap_err().kind(), AimErrorKind::OutOfArc);
}

#[test]
fn a_turret_turns_through_a_no_fire_zone_but_never_fires_in_it() {
    let (mut turret, zones) =
        (turret(170.0, 0.0), [40.0, -90.0].map(|it| Sector::around(deg(it), turn(10.0))));
    turret.set_mount([0.0; 2], deg(100.0), [0.0; 2]);
    for degrees in (100..200).map(|it| it as f32 + 0.5) {
        let (target, is_barred) =
            (deg(degrees).advance([0.0; 2], 80.0), (130.0..150.0).contains(&degrees));
        let shot = turret.intercept(target, [0.0; 2]).unwrap();
        turret.turn_toward(shot.angle(), 1.0);
        let control = turret.holding_fire(&zones);
        assert!(turret.would_hit(&shot, 0.1) && control.would_hit(&shot, 0.1) != is_barred);
        let refusal = is_barred.then_some(AimErrorKind::NoFireZone);
        assert_eq!(control.intercept(target, [0.0; 2]).err().map(|it| it.kind()), refusal);
        assert_eq!(control.hitscan(target).err().map(|it| it.kind()), refusal);
    }
}

#[test]
fn a_meeting_in_a_no_fire_zone_gives_way_to_a_later_one() {
    let (turret, zone) = (turret(180.0, 0.0), [Sector::around(Angle::ZERO, turn(45.0))]);
    let [first, later] = [&[][..], &zone].map(|zones| {
        turret.holding_fire(zones).intercept_path([200.0, 10.0], [[-900.0, 10.0]], 100.0).unwrap()
    });
    assert!(first.point()[0] > 0.0 && later.point()[0] < 0.0 && later.time() > first.time());
}
