use fastrand::Rng;
use rumbo::{Angle, Mover, Sector, ViewCone, WallId, Walls};

use crate::support::*;

/// From (0, 0) to (100, 0), so it blocks from above with y down.
fn ledge() -> Walls {
    let mut walls = Walls::new([[[0.0, 0.0], [100.0, 0.0]]]).unwrap();
    walls.set_one_way(WallId::new(0), true).unwrap();
    walls
}

#[test]
fn every_query_is_stopped_from_the_front_only() {
    let (walls, above, below) = (ledge(), [50.0, -20.0], [50.0, 20.0]);
    assert_eq!(walls.cast(above, below).unwrap().point(), [50.0, 0.0]);
    assert_eq!(walls.sweep(above, below, 8.0).unwrap().centre(), [50.0, -8.0]);
    assert_eq!(walls.slide(above, [60.0, 20.0], 8.0), [60.0, -8.0]);
    assert_eq!(walls.ricochet(above, deg(90.0), 40.0, 8.0).finish().0, [50.0, -36.0]);
    assert!(!walls.is_clear(above, below) && walls.is_clear(below, above));
    assert_eq!((walls.cast(below, above), walls.sweep(below, above, 8.0)), (None, None));
    assert_eq!(walls.slide(below, above, 8.0), above);
    assert_eq!(walls.ricochet(below, deg(270.0), 40.0, 8.0).finish().0, above);
    assert!(walls.slide(above, below, 0.0)[1] < 0.0 && walls.slide(below, above, 0.0) == above);
}

#[test]
fn a_circle_on_its_way_through_is_left_alone() {
    let (walls, mut mover, mut at) = (ledge(), Mover::new([50.0, 12.0], 8.0), [50.0, 12.0]);
    // Up until only its feet are still in, back down, and then all the way through.
    for (pace, frames) in [(-0.5, 34), (0.5, 34), (-0.5, 50)] {
        for _ in 0..frames {
            let to = [50.0, at[1] + pace];
            mover.step(&walls, [0.0, pace], 1.0);
            at = walls.slide(at, to, 8.0);
            assert_eq!((at, mover.position()), (to, to));
        }
    }
    assert_eq!(walls.slide(at, [50.0, 50.0], 8.0), [50.0, -8.0]);
    assert_eq!(
        walls.slide([50.0, -7.0], [50.0, 0.0], 8.0),
        [50.0, -8.0],
        "nearly through is through"
    );
}

#[test]
fn nothing_gets_back_through_a_gate() {
    let rng = &mut Rng::with_seed(1);
    for trial in 0..60 {
        let (centre, way) = (near(rng, [0.0; 2], [9.0, 5e4][trial % 2]), any_angle(rng));
        let corners = [0.0, 90.0, 180.0, 270.0].map(|it| (way + turn(it)).advance(centre, 60.0));
        let mut walls = Walls::polygon(corners).unwrap();
        for half in [[corners[0], centre], [centre, corners[2]]] {
            let gate = walls.add(half).unwrap();
            walls.set_one_way(gate, true).unwrap();
        }
        let (front, radius) =
            ([corners[0], corners[1], corners[2], centre], [0.0, 0.5, 9.0][trial % 3]);
        let mut at = (way + turn(90.0)).advance(centre, 20.0);
        let mut mover = Mover::new(at, radius);
        for frame in 0..400 {
            let size = [0.01, 3.0, 200.0][rng.usize(..3)];
            let motion = (way - turn(90.0)).advance(point(rng, size), size / 2.0);
            at = walls.slide(at, plus(at, motion), radius);
            mover.step(&walls, motion, 1.0);
            assert!(encloses(&front, at), "slide, {trial}, {frame}");
            assert!(encloses(&front, mover.position()), "mover, {trial}, {frame}");
        }
    }
}

#[test]
fn sight_agrees_with_rays() {
    let (walls, mut outline) = (ledge(), Vec::new());
    for (eye, target, is_seen) in
        [([50.0, -20.0], [50.0, 20.0], false), ([50.0, 20.0], [50.0, -20.0], true)]
    {
        let view = ViewCone::new(eye, Sector::around(Angle::ZERO, turn(180.0)), 100.0);
        view.outline(&walls, &mut outline);
        assert_eq!(view.sees(&walls, target), is_seen);
        assert_eq!(view.sees_circle(&walls, target, 5.0), is_seen);
        assert_eq!(encloses(&outline, target), is_seen);
    }
}
