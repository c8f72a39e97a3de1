//! A follower keeps its limits, and gets wherever there is a route.

mod support;

use fastrand::Rng;
use rumbo::{Angle, Turn};
use rumbo_nav::{Follower, NavErrorKind, Router};
use support::{DT, Level, distance, rectangle, walls};

fn walk(seeds: std::ops::Range<u64>, has_one_ways: bool) {
    let mut walked = 0;
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let (mut walls, mut router) = (walls(&level.segments), Router::default());
        for wall in (4..walls.len()).filter(|_| has_one_ways && rng.u8(..3) == 0) {
            walls.set_one_way(rumbo::WallId::new(wall), true).unwrap();
        }
        let Some((mut position, goal)) = level.free_point(rng).zip(level.free_point(rng)) else {
            continue;
        };
        let Ok(route) = router.route(&walls, position, goal, level.radius) else { continue };
        let (speed, rate) =
            (rng.choice([2.0, 8.0, 100.0]).unwrap(), rng.choice([90.0, 720.0, 1e5]).unwrap());
        let mut follower = Follower::new(level.radius, speed).turn_rate(Turn::from_degrees(rate));
        follower.set_heading(Angle::from_bits(rng.u32(..)));
        // Twice the time that it takes to walk the route, stopping to turn half round at each corner.
        let seconds =
            2.0 * (route.length() / speed + route.points().len() as f32 * 180.0 / rate) + 1.0;
        for _ in 0..(seconds / DT) as usize {
            let (before, heading) = (position, follower.heading());
            position = follower.step(&mut router, &walls, position, goal, DT).unwrap();
            // `slide` lifts a circle out of the last quarter of a one-way wall.
            let lift = if has_one_ways { level.radius / 2.0 } else { 0.0 };
            assert!(distance(before, position) <= speed * DT + lift + 1e-4, "seed {seed}");
            assert!(heading.turn_to(follower.heading()).abs().to_degrees() <= rate * DT * 1.0001);
            assert!(
                has_one_ways || walls.nearest(position).unwrap().distance() >= level.radius - 1e-4
            );
            if follower.has_arrived() {
                break;
            }
        }
        assert!(distance(position, goal) < 1e-4, "seed {seed}: {position:?}, {follower:?}");
        assert_eq!(
            follower.step(&mut router, &walls, position, goal, DT),
            Ok(position),
            "seed {seed}"
        );
        walked += 1;
    }
    assert!(walked > 100);
}

#[test]
fn on_awkward_levels() {
    walk(0..400, false);
}

#[test]
fn among_one_way_walls() {
    walk(400..800, true);
}

#[test]
#[ignore = "a soak"]
fn on_many_more() {
    walk(1000..11_000, false);
    walk(11_000..21_000, true);
}

#[test]
fn it_waits_at_a_shut_door_and_goes_on_when_it_opens() {
    let mut walls = walls(&rectangle([0.0; 2], [200.0, 100.0]));
    walls.add([[100.0, 0.0], [100.0, 60.0]]).unwrap();
    let door = walls.add([[100.0, 60.0], [100.0, 100.0]]).unwrap();
    let (mut router, mut follower, mut position) =
        (Router::default(), Follower::new(5.0, 100.0), [20.0, 20.0]);
    for (is_shut, steps, end) in
        [(false, 20, None), (true, 200, Some([95.0, 20.0])), (false, 200, Some([180.0, 20.0]))]
    {
        walls.set_enabled(door, is_shut).unwrap();
        for _ in 0..steps {
            position = follower.step(&mut router, &walls, position, [180.0, 20.0], DT).unwrap();
        }
        assert!(end.is_none_or(|end| end == position), "{position:?}");
        assert_eq!(follower.shortfall(), is_shut.then_some(NavErrorKind::Unreachable));
    }
    assert!(follower.has_arrived());
}

#[test]
fn it_catches_a_slower_goal_and_refuses_bad_numbers() {
    let (walls, mut router) = (walls(&rectangle([-20.0; 2], [20.0; 2])), Router::default());
    let (mut follower, mut position) =
        (Follower::new(3.0, 60.0).turn_rate(Turn::FULL), [-50.0, 0.0]);
    let is_caught = (0..600).any(|tick| {
        let goal = Angle::from_degrees(tick as f32).advance([0.0; 2], 40.0);
        position = follower.step(&mut router, &walls, position, goal, DT).unwrap();
        distance(position, goal) < 1.0
    });
    assert!(is_caught);
    for (position, goal, dt) in [
        ([f32::NAN; 2], position, DT),
        (position, [f32::INFINITY; 2], DT),
        (position, position, -1.0),
    ] {
        let error = follower.step(&mut router, &walls, position, goal, dt).unwrap_err();
        assert_eq!(error.kind(), NavErrorKind::BadNumber);
    }
}
