//! Points in solids, the way out of them, and what edits do to them.

use crate::support::{AWKWARD, Point, any_angle, deg, near, point, room};
use fastrand::Rng;
use rumbo::{Angle, SolidId, WallErrorKind, WallId, Walls};

fn rectangle([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

fn boxes(corners: &[[Point; 2]]) -> Walls {
    let mut walls = Walls::default();
    corners.iter().for_each(|&[min, max]| _ = walls.add_solid(rectangle(min, max)).unwrap());
    walls
}

/// By the even-odd rule, in integers, with the outline inside.
fn encloses(polygon: &[[i64; 2]], [x, y]: [i64; 2]) -> bool {
    let mut is_odd = false;
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let area = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
        if area == 0 && (x - a[0]) * (x - b[0]) + (y - a[1]) * (y - b[1]) <= 0 {
            return true;
        }
        is_odd ^= (a[1] > y) != (b[1] > y) && (area > 0) == (b[1] > y);
    }
    is_odd
}

#[test]
fn the_lowest_solid_at_a_point_is_found_exactly() {
    let rng = &mut Rng::with_seed(1);
    // On a small lattice, points fall on corners and walls, and loops cross and share walls. The
    // last lattice is one ULP fine.
    for (origin, step) in [(0.0, 1.0), (0.0, f32::MIN_POSITIVE), (8_400_000.0, 1.0)] {
        let place = |at: [i64; 2]| at.map(|value| origin + value as f32 * step);
        for _ in 0..150 {
            let (mut walls, mut shapes) = (Walls::default(), Vec::new());
            for _ in 0..rng.usize(1..12) {
                let [x, y] = [rng.i64(0..10), rng.i64(0..10)];
                let corner = |rng: &mut Rng| [x + rng.i64(0..7), y + rng.i64(0..7)];
                let shape: Vec<_> = (0..rng.usize(2..9)).map(|_| corner(rng)).collect();
                walls.add([corner(rng), corner(rng)].map(place)).unwrap();
                let solid = walls.add_solid(shape.iter().copied().map(place)).unwrap();
                let layers = rng.u32(0..4);
                walls.set_solid_layers(solid, layers).unwrap();
                shapes.push((shape, layers));
            }
            for at in (-1..17).flat_map(|x| (-1..17).map(move |y| [x, y])) {
                let mask = rng.u32(1..4);
                let expected = shapes.iter().position(|it| it.1 & mask != 0 && encloses(&it.0, at));
                let found = walls.query().layers(mask).solid_at(place(at));
                assert_eq!(found.map(SolidId::index), expected, "{at:?} in {shapes:?}");
            }
        }
    }
}

#[test]
fn so_is_a_point_in_a_large_solid() {
    let (rng, mut at) = (&mut Rng::with_seed(6), [0, 0]);
    for [width, height] in [[64, 64], [512, 2], [1, 300], [40, 0]] {
        let mut wander = |_| {
            at = [
                (at[0] + rng.i64(-5..6)).clamp(0, width),
                (at[1] + rng.i64(-5..6)).clamp(0, height),
            ];
            at
        };
        let (shape, mut walls) = (Vec::from_iter((0..2048).map(&mut wander)), Walls::default());
        let solid = walls.add_solid(shape.iter().map(|at| at.map(|value| value as f32))).unwrap();
        walls.place_solid(solid, [7.0, 0.0], deg(90.0)).unwrap();
        for [x, y] in (0..2000).map(|_| [rng.i64(0..=width), rng.i64(0..=height)]) {
            let found = walls.solid_at([7.0 - y as f32, x as f32]);
            assert_eq!(found.is_some(), encloses(&shape, [x, y]), "{x}, {y}");
        }
    }
}

#[test]
fn a_loop_within_another_is_a_hole_and_a_polygon_is_hollow() {
    let mut walls = Walls::polygon(rectangle([0.0; 2], [30.0; 2])).unwrap();
    walls.add_polygon(rectangle([10.0; 2], [20.0; 2])).unwrap();
    assert_eq!(
        (walls.solid_at([4.0, 15.0]), walls.signed_distance([4.0, 15.0])),
        (None, Some(4.0))
    );

    let ring = walls.make_solid((0..8).rev().map(WallId::new)).unwrap();
    assert_eq!([4.0, 15.0].map(|x| walls.solid_at([x, 15.0])), [Some(ring), None]);
    let distances = [-2.0, 0.0, 4.0, 7.0, 14.0].map(|x| walls.signed_distance([x, 15.0]).unwrap());
    assert_eq!(distances, [2.0, 0.0, -4.0, -3.0, 4.0]);
    assert_eq!(walls.nearest_free([8.0, 15.0], 5.0), Some([15.0, 15.0]));
    assert_eq!(walls.nearest_free([8.0, 15.0], 5.5), Some([-5.5, 15.0]));
}

#[test]
fn seams_are_no_way_out() {
    let touching = boxes(&[[[0.0, 0.0], [10.0, 40.0]], [[10.0, 0.0], [30.0, 40.0]]]);
    let overlapping = boxes(&[[[0.0, 0.0], [12.0, 40.0]], [[9.0, 0.0], [30.0, 40.0]]]);
    for mut walls in [touching, overlapping] {
        walls.add([[11.0, 15.0], [11.0, 25.0]]).unwrap();
        assert_eq!(walls.solid_at([10.0, 20.0]), Some(SolidId::new(0)));
        assert_eq!(walls.signed_distance([10.0, 20.0]), Some(-10.0));
        assert_eq!(walls.query().range(10.0).signed_distance([10.0, 20.0]), Some(-10.0));
        assert_eq!(walls.query().range(9.9).signed_distance([10.0, 20.0]), None);
        assert_eq!(walls.nearest_free([10.0, 20.0], 1.0), Some([-1.0, 20.0]));
    }
    // The way out of a cross is where its arms meet, which is no wall's end.
    let cross = boxes(&[[[-50.0, -4.0], [50.0, 4.0]], [[-3.0, -50.0], [3.0, 50.0]]]);
    assert!((cross.signed_distance([0.0, 0.0]).unwrap() + 5.0).abs() < 1e-4);
    assert_eq!(cross.nearest_free([0.0, 0.0], 2.0), Some([-5.0, -6.0]));
}

#[test]
fn a_spawn_at_the_feet_stands_on_the_ground_and_a_door_pushes_aside() {
    let ground = Walls::grid([3, 3], [16.0, 16.0], |_, row| row > 0).unwrap();
    assert_eq!(ground.nearest_free([24.0, 16.0], 6.0), Some([24.0, 10.0]));

    // The corridor is exactly as wide as the circle.
    let mut walls = boxes(&[[[0.0, -99.0], [99.0, 0.0]], [[0.0, 16.0], [99.0, 99.0]]]);
    assert_eq!(walls.nearest_free([51.0, 8.0], 8.0), Some([51.0, 8.0]));
    walls.add_solid(rectangle([48.0, 0.0], [52.0, 16.0])).unwrap();
    assert_eq!(walls.nearest_free([51.0, 8.0], 8.0), Some([60.0, 8.0]));

    let ledge = walls.add([[-50.0, 0.0], [-20.0, 0.0]]).unwrap();
    assert_eq!(walls.nearest_free([-30.0, 0.0], 8.0), Some([-30.0, -8.0]));
    walls.set_one_way(ledge, true).unwrap();
    assert_eq!(walls.nearest_free([-30.0, 0.0], 8.0), Some([-30.0, 0.0]));
}

fn rubble(rng: &mut Rng, centre: Point) -> Walls {
    let mut walls = Walls::default();
    for _ in 0..rng.usize(1..14) {
        let at = near(rng, centre, 40.0);
        let size = 5.0 + rng.f32() * 30.0;
        match rng.u8(..4) {
            0 => _ = walls.add([at, near(rng, at, 40.0)]).unwrap(),
            1 => _ = walls.add_solid(room(rng, at, size)).unwrap(),
            2 => _ = walls.add_solid([(); 4].map(|()| near(rng, at, 40.0))).unwrap(),
            _ => {
                let corner = at.map(|value| (value / 8.0).round() * 8.0);
                walls.add_solid(rectangle(corner, corner.map(|value| value + 24.0))).unwrap();
            }
        }
    }
    walls
}

#[test]
fn no_free_place_is_nearer_than_the_nearest() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..1200 {
        let centre = [[0.0; 2], [20_000.0, -9000.0]][round % 2];
        let slack = (centre[0] + 200.0) * 1e-6;
        let (walls, from) = (rubble(rng, centre), near(rng, centre, 40.0));
        let radius = [0.0, 0.5, 4.0, 12.0][rng.usize(..4)];
        let fits = |at: Point, radius| {
            walls.solid_at(at).is_none() && walls.nearest(at).unwrap().distance() >= radius
        };
        let place = walls.nearest_free(from, radius).unwrap();
        assert!(fits(place, radius - slack), "round {round}");
        assert_eq!(walls.nearest_free(place, radius), Some(place));

        let distance = rumbo::distance_squared(from, place).sqrt();
        for _ in 0..if distance > 0.0 { 400 } else { 0 } {
            let short =
                (distance - 4.0 * slack).max(0.0) * (1.0 - rng.f32() * rng.f32() * rng.f32());
            let other = any_angle(rng).advance(from, short);
            assert!(!fits(other, radius + 2.0 * slack), "round {round}: {other:?} beats {place:?}");
        }
        if radius == 0.0 && walls.solid_at(from).is_some() {
            let depth = -walls.signed_distance(from).unwrap();
            assert!((depth - distance).abs() <= 16.0 * slack, "round {round}");
        }
    }
}

#[test]
fn the_way_out_from_a_hair_beside_long_walls_does_not_depend_on_the_index() {
    let place = |rng: &mut Rng| [(); 2].map(|()| rng.i32(-30..30) as f32);
    // Few scenes have a place that rounding brings nearer than the way to it. These do.
    for rng in &mut [1, 942, 1342].map(Rng::with_seed) {
        let mut grown = Walls::default();
        for _ in 0..rng.usize(1..4) {
            let corners = (0..rng.usize(2..30)).map(|_| place(rng));
            grown.add_solid(corners.chain([[0.0; 2]; 2])).unwrap();
        }
        for end in (0..rng.usize(..4)).map(|_| place(rng)) {
            grown.add([end, end.map(|value| -value)]).unwrap();
        }
        let mut built = Walls::new(grown.iter().map(|(_, ends)| ends)).unwrap();
        grown.solids().for_each(|solid| _ = built.make_solid(grown.solid_walls(solid)).unwrap());
        for _ in 0..8 {
            let scale = rng.choice([1e-40, 1e-22, 1e-16, 1e-14, 1e-10, 1e-6, 1e-2, 1.0]).unwrap();
            let from = place(rng).map(|value| value * scale);
            let radius = rng.choice([0.0, 0.0, scale, 20.0 * scale]).unwrap();
            let [grown, built] = [&grown, &built]
                .map(|walls| (walls.signed_distance(from), walls.nearest_free(from, radius)));
            assert_eq!(grown, built, "from {from:?}, radius {radius}");
        }
    }
}

#[test]
fn in_a_lone_solid_the_depth_is_the_distance_to_the_nearest_wall() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let mut walls = Walls::grid([6, 6], [3.0, 5.0], |_, _| rng.u8(..4) > 0).unwrap();
        walls.place_solid(SolidId::new(0), point(rng, 9.0), any_angle(rng)).unwrap();
        for at in [(); 20].map(|()| point(rng, 30.0)) {
            let (signed, near) = (walls.signed_distance(at).unwrap(), walls.nearest(at).unwrap());
            assert!((signed.abs() - near.distance()).abs() < 1e-4, "{signed} against {near:?}");
            assert_eq!(signed < 0.0, walls.solid_at(at).is_some());
        }
    }
}

#[test]
fn a_solid_moves_and_switches_as_a_whole() {
    let (mut walls, rng) = (boxes(&[[[0.0, 0.0], [8.3, 2.1]]]), &mut Rng::with_seed(4));
    let (lift, made) = (SolidId::new(0), Vec::from_iter(walls.iter()));
    for _ in 0..500 {
        let (offset, facing) = (point(rng, 1e5), any_angle(rng));
        walls.place_solid(lift, offset, facing).unwrap();
        assert_eq!(
            walls.solid_at((facing + crate::support::turn(14.0)).advance(offset, 4.0)),
            Some(lift)
        );
    }
    let error = walls.place_solid(lift, [1e9, 0.0].map(f32::next_up), deg(0.0)).unwrap_err();
    assert_eq!(error.kind(), WallErrorKind::TooFar);
    walls.place_solid(lift, [0.0, 0.0], Angle::ZERO).unwrap();
    assert!(walls.iter().eq(made));

    walls.set_solid_enabled(lift, false).unwrap();
    assert_eq!(
        (walls.solid_at([1.0; 2]), walls.nearest([1.0; 2]), walls.bounds()),
        (None, None, None)
    );
    walls.set_solid_enabled(lift, true).unwrap();
    assert_eq!(walls.solid_at([1.0; 2]), Some(lift));
    walls.remove_solid(lift).unwrap();
    assert!(walls.is_empty() && walls.solids().next().is_none());
    assert_eq!(walls.remove_solid(lift).unwrap_err().kind(), WallErrorKind::MissingSolid);
}

#[test]
fn editing_one_wall_leaves_bare_lines() {
    let top = WallId::new(0);
    type Edit = fn(&mut Walls, WallId) -> Result<(), rumbo::WallError>;
    let edits: [Edit; 5] = [
        |walls, wall| walls.set_ends(wall, [[0.0, 0.0], [1.0, 0.0]]),
        |walls, wall| walls.set_layers(wall, 2),
        |walls, wall| walls.set_enabled(wall, false),
        |walls, wall| walls.set_one_way(wall, true),
        Walls::remove,
    ];
    for edit in edits {
        let mut walls = boxes(&[[[0.0; 2], [8.0; 2]], [[20.0; 2], [28.0; 2]]]);
        walls.set_enabled(top, true).unwrap();
        assert_eq!(walls.solid_of(top), Some(SolidId::new(0)), "that changed nothing");
        edit(&mut walls, top).unwrap();
        assert_eq!((walls.solid_at([4.0; 2]), walls.solid_of(WallId::new(2))), (None, None));
        assert_eq!(walls.signed_distance([4.0, 7.0]), Some(1.0));
        assert!(walls.solids().eq([SolidId::new(1)]));
    }
}

#[test]
fn copies_of_a_solid_are_each_solid() {
    let square = rectangle([0.0; 2], [8.0; 2]);
    let sides = (0..200).map(|side| [square[side % 4], square[(side + 1) % 4]]);
    let mut walls = Walls::new(sides).unwrap();
    let made = walls.make_solids((0..50).map(|copy| (4 * copy..4 * copy + 4).map(WallId::new)));
    for solid in made.into_iter().map(Result::unwrap) {
        assert_eq!(walls.solid_at([3.0, 4.0]), Some(solid));
        walls.set_solid_enabled(solid, false).unwrap();
    }
}

#[test]
fn walls_that_make_no_solid_are_named_and_left_alone() {
    let mut walls = boxes(&[[[0.0; 2], [8.0; 2]]]);
    walls.add_polygon(rectangle([0.0; 2], [9.0; 2])).unwrap();
    walls.add_polygon(rectangle([0.0; 2], [7.0; 2])).unwrap();
    walls.set_layers(WallId::new(10), 2).unwrap();
    let before = walls.revision();
    let cases: [(&[usize], _, _); 6] = [
        (&[], WallErrorKind::Empty, usize::MAX),
        (&[4, 5, 6], WallErrorKind::Open, 4),
        (&[4, 5, 6, 7, 99], WallErrorKind::Missing, 99),
        (&[5, 5], WallErrorKind::Unfit, 5),
        (&[0, 1, 2, 3], WallErrorKind::Unfit, 0),
        (&[8, 9, 10, 11], WallErrorKind::Unfit, 10),
    ];
    for (ids, kind, wall) in cases {
        let error = walls.make_solid(ids.iter().copied().map(WallId::new)).unwrap_err();
        assert_eq!((error.kind(), error.wall().index()), (kind, wall));
    }
    assert_eq!(walls.add_solid([[1.0, 1.0]]).unwrap_err().kind(), WallErrorKind::Empty);
    assert_eq!(walls.revision(), before);
}

#[test]
fn no_number_causes_a_panic_or_an_allocation() {
    let walls = rubble(&mut Rng::with_seed(5), [0.0; 2]);
    let allocations = allocation_counter::measure(|| {
        for at in AWKWARD.into_iter().flat_map(|x| AWKWARD.map(|y| [x, y])) {
            assert_eq!(walls.signed_distance(at).is_some(), walls.nearest(at).is_some());
            for radius in AWKWARD {
                let is_sound = at.iter().all(|it| it.is_finite()) && (0.0..1e18).contains(&radius);
                assert_eq!(walls.nearest_free(at, radius).is_some(), is_sound, "{at:?} {radius}");
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
}
