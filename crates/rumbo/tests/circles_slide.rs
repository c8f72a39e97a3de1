//! `sweep` and `slide`.

mod support;

use fastrand::Rng;
use rumbo::Walls;
use support::{
    AWKWARD, Point, TERRAINS, any_angle, assert_close, assert_near, clearance, encloses, near,
    room, turn,
};

#[test]
fn a_circle_meets_an_end_and_ignores_what_it_leaves_or_grazes() {
    let walls = Walls::new([[[10.0, 0.0], [10.0, -9.0]]]).unwrap();
    let hit = walls.sweep([0.0, 3.0], [20.0, 3.0], 5.0).unwrap();
    assert_eq!(
        (hit.distance(), hit.centre(), hit.point(), hit.normal()),
        (6.0, [6.0, 3.0], [10.0, 0.0], [-0.8, 0.6])
    );
    assert_eq!(walls.sweep([0.0, 5.0], [20.0, 5.0], 5.0), None);
    assert_eq!(walls.sweep([8.0, -4.0], [0.0, -4.0], 5.0), None);
    assert_eq!(walls.sweep([8.0, -4.0], [8.0, 40.0], 5.0), None);
    assert_eq!(walls.sweep([8.0, -4.0], [8.1, -4.0], 5.0).unwrap().distance(), 0.0);
    assert_close(walls.sweep([0.0, -4.0], [1e30, -4.0], 1e-30).unwrap().distance(), 10.0);
}

#[test]
fn a_sweep_stops_where_the_clearance_first_runs_out() {
    let rng = &mut Rng::with_seed(1);
    let walls = Walls::new((0..400).map(|_| TERRAINS[0].wall(rng))).unwrap();
    let mut hits = 0;
    for _ in 0..3000 {
        let (from, radius) = (near(rng, [0.0; 2], 500.0), 0.1 + rng.f32() * 15.0);
        if clearance(&walls, from) < radius {
            continue;
        }
        let way = any_angle(rng);
        let hit = walls.sweep(from, way.advance(from, 90.0), radius);
        let travelled = hit.map_or(90.0, |hit| hit.distance());
        assert!(
            (0..=60)
                .all(|step| clearance(&walls, way.advance(from, travelled * step as f32 / 60.0))
                    > radius - 1e-3)
        );
        if let Some(hit) = hit {
            assert!((clearance(&walls, hit.centre()) - radius).abs() < 1e-3);
            assert_near(hit.point(), walls.nearest(hit.centre()).unwrap().point(), 1e-3);
            hits += 1;
        }
    }
    assert!(hits > 1000);
}

#[test]
fn joints_between_aligned_walls_take_nothing_off_the_pace() {
    let rng = &mut Rng::with_seed(2);
    for trial in 0..900 {
        let origin = near(rng, [0.0; 2], [10.0, 3000.0][trial % 2]);
        let along = if trial % 3 == 0 { any_angle(rng).snap(4) } else { any_angle(rng) };
        let (up, radius) = (along + turn(90.0), 1.0 + rng.f32() * 9.0);
        let tiles = |height: f32| {
            (-2..40).map(move |tile| up.advance(along.advance(origin, tile as f32 * 8.0), height))
        };
        let mut walls = Walls::polyline(tiles(0.0)).unwrap();
        // Open ground, a corridor exactly as wide as the circle, and ones too narrow for it.
        let width = radius * [50.0, 2.0, 2.0, 1.9999, 1.99, 1.5][rng.usize(..6)];
        walls.add_polyline(tiles(width)).unwrap();
        let start = up.advance(origin, radius.min(width / 2.0));
        let (pace, pressure) = ([0.5, 2.0, 50.0][rng.usize(..3)], rng.f32() * 3.0);
        let step = |at: Point, _| {
            walls.slide(at, up.advance(along.advance(at, pace), -pressure * pace), radius)
        };
        let end = (0..(200.0 / pace) as usize).fold(start, step);
        assert_near(end, along.advance(start, 200.0), 0.15);
    }
}

#[test]
fn corners_hold_the_circle_still() {
    let square = Walls::polygon([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]]).unwrap();
    assert_eq!(square.slide((5.0, 4.0), [500.0, 300.0], 1.0), (9.0, 9.0));
    assert_eq!(square.slide([9.0, 9.0], [11.0, 12.0], 1.0), [9.0, 9.0]);
    assert_near(square.slide([9.0, 9.0], [11.0, 6.0], 1.0), [9.0, 6.0], 1e-6);
    assert_eq!(square.slide([2.0, 3.0], [2.3, 3.1], 1.0), [2.3, 3.1]);

    let wedge = Walls::polyline([[0.0, -7.0], [24.0, 0.0], [0.0, 7.0]]).unwrap();
    let mut at = [0.0, 1.0];
    for frame in 0..2000 {
        at = wedge.slide(at, [at[0] + 3.0, at[1] + 0.1], 2.8);
        if frame > 5 {
            assert_near(at, [14.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_circle_in_a_wall_is_pushed_out_and_a_narrow_gap_stays_shut() {
    let walls = Walls::polygon([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]]).unwrap();
    assert_eq!(walls.slide([0.5, 0.5], [0.5, 0.5], 2.0), [2.0, 2.0]);
    assert_eq!(walls.slide([5.0, 0.0], [5.0, 0.0], 2.0), [5.0, 2.0]);
    assert_eq!(walls.slide([5.0, 5.0], [5.0, 5.0], 7.0), [5.0, 5.0]);

    let door = Walls::new([[[0.0, 0.99], [0.0, 9.0]], [[0.0, -0.99], [0.0, -9.0]]]).unwrap();
    let end = (0..5000).fold([-5.0, 0.3], |at: Point, _| door.slide(at, [at[0] + 0.5, at[1]], 1.0));
    assert_near(end, [-0.14107, 0.0], 1e-3);
}

#[test]
fn no_move_of_any_size_leaves_a_room_or_ends_in_a_wall() {
    let rng = &mut Rng::with_seed(3);
    for (centre, size) in [(0.0f32, 100.0), (1e6, 500.0), (0.0, 1e-3)] {
        for _ in 0..60 {
            let corners = room(rng, [centre; 2], size);
            let walls = Walls::polygon(corners.clone()).unwrap();
            let radius = size * [0.0, 1e-9, 0.01, 0.2][rng.usize(..4)];
            let (mut at, mut way) = ([centre; 2], any_angle(rng));
            for _ in 0..400 {
                way = if rng.u8(..8) == 0 { any_angle(rng) } else { way };
                at = walls.slide(
                    at,
                    way.advance(at, size * [0.001, 0.1, 3.0, 1e6][rng.usize(..4)]),
                    radius,
                );
                assert!(encloses(&corners, at), "{at:?} with radius {radius} in {corners:?}");
                assert!(
                    clearance(&walls, at) >= radius - (centre + size) * 1e-6,
                    "{at:?} with radius {radius}"
                );
            }
        }
    }
}

#[test]
fn bad_numbers_move_nothing() {
    let walls = Walls::polygon(room(&mut Rng::with_seed(4), [0.0; 2], 100.0)).unwrap();
    for [value, radius] in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| [a, b])) {
        let end = walls.slide([1.0, 2.0], [value, 3.0], radius);
        assert!(end.iter().all(|value| value.abs() < 100.0), "{value} {radius}");
        if !(value.is_finite() && radius.is_finite() && radius >= 0.0) {
            assert_eq!((end, walls.sweep([1.0, 2.0], [value, 3.0], radius)), ([1.0, 2.0], None));
        }
    }
}

#[test]
fn a_small_circle_bounces_for_ever_inside_a_sharp_room() {
    let rng = &mut Rng::with_seed(5);
    for centre in [0.0, 5e4] {
        let corners = room(rng, [centre; 2], 100.0);
        let walls = Walls::polygon(corners.clone()).unwrap();
        let (mut at, mut way) = ([centre; 2], any_angle(rng));
        for _ in 0..20_000 {
            let hit = walls.sweep(at, way.advance(at, f32::MAX), 0.05).unwrap();
            let outward = rumbo::Angle::from_vector(hit.normal()).unwrap();
            (at, way) = (hit.centre(), outward + (way + turn(180.0)).turn_to(outward));
            assert!(encloses(&corners, at));
        }
    }
}

#[test]
fn pushing_for_ever_never_works_it_into_a_wedge() {
    let rng = &mut Rng::with_seed(6);
    for trial in 0..120 {
        let (apex, out) = (near(rng, [0.0; 2], [1.0, 3000.0][trial % 2]), any_angle(rng));
        let half = turn([0.6, 3.0, 20.0, 60.0][rng.usize(..4)]);
        let walls = Walls::polyline([
            (out + half).advance(apex, 900.0),
            apex,
            (out - half).advance(apex, 900.0),
        ])
        .unwrap();
        let mut at = walls.slide(out.advance(apex, 800.0), apex, 5.0);
        let (pace, way) =
            ([0.001, 0.05, 2.0][rng.usize(..3)], out + turn(170.0 + rng.f32() * 20.0));
        for _ in 0..2000 {
            at = walls.slide(at, way.advance(at, pace), 5.0);
            assert!(clearance(&walls, at) > 5.0 - 0.003, "trial {trial}");
        }
    }
}
