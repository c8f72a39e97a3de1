//! Every call that takes a point takes another library's, with no conversion written.

use std::fmt::Debug;

use rumbo::aim::{self, Gun, Turret};
use rumbo::{Angle, Radius, Sector, Turn, ViewCone, Walls, batch, distance_squared, segment};
use rumbo_stage::Stage;

/// Only what rumbo asks for, and what an assertion needs.
trait Point: Into<[f32; 2]> + From<[f32; 2]> + Copy + PartialEq + Debug {}
impl<P: Into<[f32; 2]> + From<[f32; 2]> + Copy + PartialEq + Debug> Point for P {}

/// `p` is the library's own constructor, so that a swap of x and y would show.
fn check<P: Point>(p: fn(f32, f32) -> P) {
    angles_and_segments(p);
    building_walls(p);
    asking_walls(p);
    aiming(p);
    sight(p);
    batches(p);
    stages(p);
}

#[test]
fn glam() {
    check(glam::Vec2::new);
}

#[test]
fn nalgebra() {
    check(nalgebra::Point2::new);
    check(nalgebra::Vector2::new);
}

#[test]
fn mint() {
    check(|x, y| mint::Point2 { x, y });
    check(|x, y| mint::Vector2 { x, y });
}

#[test]
fn tuples() {
    check(|x, y| (x, y));
}

#[test]
fn types_mix_in_one_call_and_results_need_no_annotation() {
    let (start, end) = (nalgebra::Point2::new(0.0, 2.0), mint::Point2 { x: 10.0, y: 2.0 });
    let moved = segment::closest_point(glam::vec2(3.0, 9.0), start, end) * 2.0 + glam::Vec2::X;
    assert_eq!(moved, glam::vec2(7.0, 4.0));

    let step = Angle::ZERO.advance(start, 3.0) - start;
    assert_eq!(step, nalgebra::Vector2::new(3.0, 0.0));
}

fn degrees(angle: Option<Angle>) -> Option<f32> {
    angle.map(Angle::to_degrees)
}

fn angles_and_segments<P: Point>(p: fn(f32, f32) -> P) {
    assert_eq!(degrees(Angle::from_vector(p(0.0, 2.0))), Some(90.0));
    assert_eq!(degrees(Angle::between(p(1.0, 5.0), p(1.0, 2.0))), Some(270.0));
    assert_eq!(Angle::from_degrees(90.0).advance(p(1.0, 2.0), 3.0), p(1.0, 5.0));
    assert_eq!(P::from(Angle::ZERO.to_vector()), p(1.0, 0.0));
    assert_eq!(distance_squared(p(1.0, 2.0), p(4.0, 6.0)), 25.0);
    assert!(Radius::new(5.0).reaches(p(1.0, 2.0), p(4.0, 6.0)));
    assert_eq!(segment::distance_squared(p(3.0, 9.0), p(0.0, 2.0), p(10.0, 2.0)), 49.0);
    assert_eq!(segment::closest_point(p(3.0, 9.0), p(0.0, 2.0), p(10.0, 2.0)), p(3.0, 2.0));
}

fn building_walls<P: Point>(p: fn(f32, f32) -> P) {
    let ends = |walls: &Walls| walls.iter().map(|(_, ends)| ends.map(P::from)).collect::<Vec<_>>();
    let [a, b, c] = [p(0.0, 1.0), p(8.0, 1.0), p(8.0, 5.0)];
    assert_eq!(ends(&Walls::new([[a, b], [c, a]]).unwrap()), [[a, b], [c, a]]);
    assert_eq!(ends(&Walls::polyline([a, b, c]).unwrap()), [[a, b], [b, c]]);
    assert_eq!(ends(&Walls::polygon(vec![a, b, c]).unwrap()), [[a, b], [b, c], [c, a]]);

    let mut walls = Walls::default();
    let first = walls.add([a, b]).unwrap();
    walls.set_ends(first, [c, b]).unwrap();
    walls.add_polyline([a, c]).unwrap();
    walls.add_polygon([a, b, c]).unwrap();
    assert_eq!(ends(&walls), [[c, b], [a, c], [a, b], [b, c], [c, a]]);

    let cell = Walls::grid([1, 1], p(4.0, 2.0), |_, _| true).unwrap();
    assert_eq!(cell.nearest(p(9.0, 9.0)).unwrap().point(), [4.0, 2.0]);
}

fn asking_walls<P: Point>(p: fn(f32, f32) -> P) {
    let floor = Walls::polyline([p(0.0, 10.0), p(16.0, 10.0)]).unwrap();
    let (from, to) = (p(2.0, 7.0), p(12.0, 17.0));
    let mut found = Vec::new();
    // `Walls` and `Query` have the same calls, and no trait in common.
    macro_rules! ask {
        ($walls:expr) => {
            assert_eq!(P::from($walls.nearest(from).unwrap().point()), p(2.0, 10.0));
            assert_eq!(P::from($walls.cast(from, to).unwrap().point()), p(5.0, 10.0));
            assert_eq!(P::from($walls.sweep(from, to, 1.0).unwrap().centre()), p(4.0, 9.0));
            assert_eq!($walls.slide(from, to, 1.0), p(12.0, 9.0));
            assert!(!$walls.is_clear(from, to));
            $walls.within(from, 3.0, &mut found);
            assert_eq!(found.drain(..).map(|near| near.distance()).collect::<Vec<_>>(), [3.0]);
        };
    }
    ask!(floor);
    ask!(floor.query().range(50.0));
}

fn aiming<P: Point>(p: fn(f32, f32) -> P) {
    let (home, still) = (p(0.0, 0.0), p(0.0, 0.0));
    let (target, velocity, path) = (p(100.0, 0.0), p(0.0, 30.0), [p(100.0, 200.0)]);
    let gun = Gun::new(home, 50.0).velocity(still);
    let mut turret = Turret::new(Gun::new(p(7.0, 9.0), 50.0), Turn::HALF);
    turret.set_mount(home, Angle::ZERO, still);
    let shots = [
        aim::intercept(home, target, velocity, 50.0),
        gun.intercept(target, velocity),
        gun.intercept_path(target, path, 30.0),
        turret.intercept(target, velocity),
        turret.intercept_path(target, path, 30.0),
    ];
    assert_eq!(shots.map(|shot| P::from(shot.unwrap().point())), [p(100.0, 75.0); 5]);
}

fn sight<P: Point>(p: fn(f32, f32) -> P) {
    let pillar = Walls::polyline([p(50.0, 0.0), p(50.0, 20.0)]).unwrap();
    let view = ViewCone::new(p(0.0, 1.0), Sector::around(Angle::ZERO, Turn::QUARTER / 2.0), 200.0);
    let (hidden, open) = (p(80.0, 10.0), p(80.0, -30.0));
    assert!(view.contains(hidden) && view.overlaps_circle(hidden, 1.0));
    assert!(!view.sees(&pillar, hidden) && !view.sees_circle(&pillar, hidden, 1.0));
    assert!(view.sees(&pillar, open) && view.sees_circle(&pillar, open, 1.0));
}

fn batches<P: Point>(p: fn(f32, f32) -> P) {
    let (mut angles, mut xs, mut ys) = ([Angle::ZERO], [0.0], [0.0]);
    let targets = [Angle::from_degrees(90.0)];
    batch::ring_chase(&mut angles, &targets, Turn::HALF, p(1.0, 2.0), 3.0, &mut xs, &mut ys);
    assert_eq!((xs, ys), ([1.0], [5.0]));
    batch::homing(&mut angles, p(9.0, 5.0), Turn::HALF, 2.0, &mut xs, &mut ys);
    assert_eq!((xs, ys), ([3.0], [5.0]));
}

fn stages<P: Point>(p: fn(f32, f32) -> P) {
    let mut ours = Stage::built_in("swoop").unwrap().start(1);
    let mut theirs = ours.clone();
    ours.set_player([40.0, 260.0]);
    assert_ne!(theirs.checksum(), ours.checksum());
    theirs.set_player(p(40.0, 260.0));
    assert_eq!(theirs.checksum(), ours.checksum());
}
