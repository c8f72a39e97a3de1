use fastrand::Rng;
use rumbo::{Angle, Mover, Walls};

use crate::support::*;

/// Each fault is tried on `slide` and on a mover.
fn both_ways(start: Point, radius: f32, test: impl Fn(&mut dyn FnMut(&Walls, Point) -> Point)) {
    let mut at = start;
    test(&mut |walls, motion| {
        at = walls.slide(at, plus(at, motion), radius);
        at
    });
    let mut mover = Mover::new(start, radius);
    test(&mut |walls, motion| {
        mover.step(walls, motion, 1.0);
        mover.position()
    });
}

#[test]
fn a_circle_leaves_the_corner_of_a_room() {
    let walls = Walls::polygon(rectangle([0.0; 2], [400.0, 300.0])).unwrap();
    both_ways([0.0; 2], 8.0, |go| assert_near(go(&walls, [50.0, 50.0]), [58.0, 58.0], 1e-4));
    both_ways([0.0; 2], 8.0, |go| assert_near(go(&walls, [0.0, 0.0]), [8.0, 8.0], 1e-4));
    both_ways([400.0, 300.0], 8.0, |go| assert_near(go(&walls, [-9.0, 0.0]), [383.0, 292.0], 1e-3));
}

#[test]
fn no_meeting_of_walls_freezes_a_circle() {
    let rng = &mut Rng::with_seed(1);
    for trial in 0..1500 {
        let hub = near(rng, [0.0; 2], [0.0, 50.0, 5000.0][trial % 3]);
        let spoke = |_| {
            let rim = any_angle(rng).snap(8).advance(hub, 500.0);
            if rng.bool() { [hub, rim] } else { [rim, hub] }
        };
        let walls = Walls::new((0..2 + trial % 4).map(spoke)).unwrap();
        let motion = any_angle(rng).advance([0.0; 2], 3.0);
        both_ways(hub, 8.0, |go| {
            let end = (0..3).map(|_| go(&walls, motion)).last().unwrap();
            assert!(clearance(&walls, end) > 7.99, "trial {trial}: {end:?}");
        });
    }
}

#[test]
fn a_spawn_on_the_outline_of_a_solid_comes_out_of_it() {
    let floor = Walls::grid([3, 3], [16.0, 16.0], |_, y| y > 0).unwrap();
    for feet in [16.0, 16f32.next_up(), 16f32.next_down()] {
        both_ways([24.0, feet], 6.0, |go| assert_near(go(&floor, [0.0; 2]), [24.0, 10.0], 1e-5));
    }
    assert_eq!(floor.slide([24.0, 16.0], [24.0, 16.0], 6.0), [24.0, 10.0]);
    assert_eq!(floor.slide([24.0, 30.0], [24.0, 0.0], 6.0), [24.0, 22.0], "well inside, it stays");

    let rng = &mut Rng::with_seed(2);
    let tiles = Walls::grid([12, 12], [16.0, 16.0], |_, _| rng.bool()).unwrap();
    let mut blocks = Walls::default();
    blocks.add_solid(rectangle([0.0, 0.0], [32.0, 32.0])).unwrap();
    blocks.add_solid(rectangle([32.0, 0.0], [64.0, 32.0]).into_iter().rev()).unwrap();
    for walls in [tiles, blocks] {
        for (_, [a, b]) in walls.iter() {
            let middle = [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0];
            for start in [a, middle].into_iter().filter(|&it| it != [32.0, 16.0] || walls.len() > 8)
            {
                let motion = point(rng, 4.0);
                both_ways(start, 6.0, |go| {
                    let end = go(&walls, motion);
                    assert!(walls.signed_distance(end).unwrap() > 5.999, "{start:?} to {end:?}");
                });
            }
        }
    }
}

#[test]
fn a_circle_at_rest_sweeps_over_flat_joints() {
    let floor = Walls::polyline([[0.0, 160.0], [80.0, 160.0], [160.0, 160.0]]).unwrap();
    for radius in (1..=200).map(|tenths| tenths as f32 / 10.0) {
        let rest = floor.slide([79.0, 130.0], [79.0, 165.0], radius);
        assert_eq!(floor.sweep(rest, [90.0, rest[1]], radius), None, "{radius}");
        assert!(floor.sweep(rest, [90.0, rest[1] + 0.01], radius).is_some(), "{radius}");
        assert!(floor.sweep(rest, [79.0, rest[1].next_up().next_up()], radius + 1e-4).is_some());
    }
    let rng = &mut Rng::with_seed(3);
    for trial in 0..3000 {
        let (joint, along) = (near(rng, [0.0; 2], [200.0, 9000.0][trial % 2]), any_angle(rng));
        let (up, radius) = (along + turn(90.0), 0.5 + rng.f32() * 12.0);
        let slope = Walls::polyline([-80.0, 0.0, 80.0].map(|it| along.advance(joint, it))).unwrap();
        let foot = along.advance(joint, -1.0);
        let rest = slope.slide(up.advance(foot, 20.0), foot, radius);
        assert_eq!(slope.sweep(rest, along.advance(rest, 11.0), radius), None, "trial {trial}");
    }
}

#[test]
fn a_thin_wedge_holds_even_as_it_sways() {
    let corners = [[0.0, 0.0], [4000.0, -16.0], [4000.0, 16.0]];
    for (sway, frames) in [([0.0, 0.0], 36_000), ([0.0, 0.5], 2000), ([0.5, 0.0], 2000)] {
        both_ways([2100.0, 0.0], 8.0, |go| {
            let mut walls = Walls::polygon(corners).unwrap();
            for frame in 0..frames {
                let swing = (frame % 40 - 20i32).abs() as f32 - 20.0;
                let room = shift_room(&mut walls, &corners, sway.map(|it| it * swing));
                let at = go(&walls, [-5.0, 0.0]);
                assert!(encloses(&room, at) && clearance(&walls, at) > 7.998, "{frame}: {at:?}");
                assert!(frame < 30 || at[0] < 2001.0, "{frame}: {at:?}");
            }
        });
    }
}

#[test]
fn no_wedge_swallows_a_circle_near_the_origin_or_far_from_it() {
    let rng = &mut Rng::with_seed(4);
    for trial in 0..160 {
        let (far, radius) = [(0.0, 8.0), (3000.0, 5.0), (1e5, 0.5), (1e5, 8.0)][trial % 4];
        let (apex, out) = (near(rng, [far; 2], 9.0), any_angle(rng));
        let half = turn([0.03, 0.2, 2.5, 2.5, 10.0][rng.usize(..5)]);
        let depth = 1.5 * radius / (Angle::ZERO + half).sin_cos().0;
        let [left, right] = [out + half, out - half].map(|way| way.advance(apex, 2.0 * depth));
        let walls = Walls::polyline([left, apex, right]).unwrap();
        let way = out + turn(180.0 + signed(rng, 20.0));
        let pace = [0.1, 1.0, 30.0][rng.usize(..3)] * radius;
        both_ways(out.advance(apex, depth), radius, |go| {
            go(&walls, out.advance([0.0; 2], -depth));
            for frame in 0..300 {
                let at = go(&walls, way.advance([0.0; 2], pace));
                let sunk = (radius - clearance(&walls, at)) / ulp(at, radius);
                assert!(
                    sunk <= 5.5 && encloses(&[left, apex, right], at),
                    "{trial}, {frame}: {sunk}"
                );
            }
        });
    }
}

#[test]
fn a_moving_notch_carries_a_circle_along() {
    for (mouth, speed) in [(7.0, 4.0), (7.0, 7.0), (7.9, 0.3), (12.0, 4.0), (8.5, 6.0)] {
        let corners = [
            [-100.0, -100.0],
            [0.0, -100.0],
            [0.0, -mouth],
            [200.0, 0.0],
            [0.0, mouth],
            [0.0, 100.0],
            [-100.0, 100.0],
        ];
        both_ways([-50.0, 0.0], 8.0, |go| {
            let mut walls = Walls::polygon(corners).unwrap();
            for frame in 0..400 {
                let room = shift_room(&mut walls, &corners, [-speed * frame as f32, 0.0]);
                let at = go(&walls, [0.0; 2]);
                assert!(encloses(&room, at) && clearance(&walls, at) > 7.997, "{mouth}, {frame}");
            }
        });
    }
}
