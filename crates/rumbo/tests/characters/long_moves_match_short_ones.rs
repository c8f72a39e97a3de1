use fastrand::Rng;
use rumbo::{Mover, Walls, distance_squared};

use crate::support::*;

/// Where `steps` equal steps end, and whether one met a corner within 5° of head on.
fn walk(walls: &Walls, mut mover: Mover, motion: Point, steps: usize) -> (Point, bool) {
    let (size, mut is_head_on) = (distance_squared(motion, [0.0; 2]).sqrt(), false);
    for _ in 0..steps {
        for contact in mover.step(walls, motion, 1.0 / steps as f32).contacts() {
            let ends = walls.ends(contact.wall()).unwrap();
            let is_corner = ends.iter().any(|&end| distance_squared(end, contact.point()) < 1e-3);
            let [x, y] = contact.normal();
            is_head_on |= is_corner && -(x * motion[0] + y * motion[1]) > 0.996 * size;
        }
    }
    (mover.position(), is_head_on)
}

#[test]
fn round_the_corner_of_a_box() {
    let walls = Walls::polygon(rectangle([100.0; 2], [132.0; 2])).unwrap();
    let short = (0..600).fold([60.0, 97.0], |at, _| walls.slide(at, plus(at, [0.2, 0.0]), 8.0));
    for steps in [1, 2, 7, 600] {
        let (end, _) = walk(&walls, Mover::new([60.0, 97.0], 8.0), [120.0, 0.0], steps);
        assert_near(end, [174.0, 92.0], 0.6);
        assert_near(end, short, 0.3);
    }
}

#[test]
fn among_any_still_walls_with_floors_or_without() {
    let (rng, mut compared, mut deflected) = (&mut Rng::with_seed(1), 0, 0);
    for trial in 0..1500 {
        let centre = [[0.0; 2], [2e4, -3e4]][trial % 2];
        let mut walls = Walls::polygon(room(rng, centre, 150.0)).unwrap();
        for _ in 0..8 {
            let place = near(rng, centre, 90.0);
            match rng.u8(..3) {
                0 => _ = walls.add_polygon(rectangle(place, plus(place, [16.0, 24.0]))).unwrap(),
                1 => _ = walls.add_polygon(room(rng, place, 12.0)).unwrap(),
                _ => _ = walls.add([place, near(rng, place, 40.0)]).unwrap(),
            }
        }
        let (start, radius) = (near(rng, centre, 50.0), 2.0 + rng.f32() * 8.0);
        let (mover, motion) = (Mover::new(start, radius), point(rng, 200.0));
        let mover = if trial % 4 < 2 { mover } else { mover.floors([0.0, -1.0], turn(45.0)) };
        let (short, is_head_on) = walk(&walls, mover.clone(), motion, 300);
        if clearance(&walls, start) > radius && !is_head_on {
            let (long, _) = walk(&walls, mover, motion, 1);
            let apart = distance_squared(long, short).sqrt();
            assert!(apart <= radius / 4.0, "trial {trial}: {long:?} and {short:?}");
            compared += 1;
            deflected += usize::from(distance_squared(long, plus(start, motion)) > 1.0);
        }
    }
    assert!(compared > 800 && deflected > 700, "{compared}, {deflected}");
}

#[test]
fn joints_and_tight_corridors_take_nothing_off_the_pace() {
    let rng = &mut Rng::with_seed(2);
    for trial in 0..900 {
        let origin = near(rng, [0.0; 2], [10.0, 3000.0][trial % 2]);
        let along = if trial % 3 == 0 { any_angle(rng).snap(4) } else { any_angle(rng) };
        let (up, radius) = (along + turn(90.0), 1.0 + rng.f32() * 9.0);
        let tiles = |height: f32| {
            (-2..40).map(move |tile| up.advance(along.advance(origin, tile as f32 * 8.0), height))
        };
        let width = radius * [50.0, 2.0, 2.0, 2.0, 1.99, 1.5][rng.usize(..6)];
        let mut walls = Walls::polyline(tiles(0.0)).unwrap();
        walls.add_polyline(tiles(width)).unwrap();
        let start = up.advance(origin, radius.min(width / 2.0));
        let motion = up.advance(along.advance([0.0; 2], 200.0), -600.0 * rng.f32());
        let (end, _) = walk(&walls, Mover::new(start, radius), motion, [1, 4, 100][rng.usize(..3)]);
        let behind = distance_squared(end, along.advance(start, 200.0)).sqrt();
        assert!(behind < 0.3, "trial {trial}: {behind}, in {} radii", width / radius);
    }
}

#[test]
fn slow_motion_adds_up_far_from_the_origin() {
    let (end, _) = walk(&Walls::default(), Mover::new([1e6, 0.0], 8.0), [10.0, 0.0], 1000);
    assert_eq!(end, [1e6 + 10.0, 0.0]);
}
