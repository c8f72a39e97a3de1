//! `ViewCone`.

mod support;

use fastrand::Rng;
use rumbo::{Angle, Sector, ViewCone, Walls};
use support::{AWKWARD, Point, any_angle, deg, encloses, near, room, turn};

fn ahead(range: f32) -> ViewCone {
    ViewCone::new([0.0, 0.0], Sector::around(Angle::ZERO, turn(45.0)), range)
}

fn outline(cone: ViewCone, walls: &Walls) -> Vec<Point> {
    let mut polygon = vec![[9.0; 2]];
    cone.outline(walls, &mut polygon);
    polygon
}

#[test]
fn an_open_cone() {
    let (cone, none) = (ahead(200.0), &Walls::default());
    assert!(cone.sees_circle(none, [12.0, 0.0], 10.0) && cone.overlaps_circle([12.0, 0.0], 10.0));
    assert!(!cone.sees(none, [10.0, 100.0]));
    assert!(
        [[0.0, 0.0], [10.0, 10.0], [10.0, -10.0], [200.0, 0.0]]
            .iter()
            .all(|&point| cone.contains(point))
    );
    for (centre, gap) in [([-5.0, 0.0], 5.0), ([230.0, 0.0], 30.0), ([0.0, 20.0], 14.142136)] {
        assert!(
            cone.overlaps_circle(centre, gap + 0.01) && !cone.overlaps_circle(centre, gap - 0.01)
        );
    }
}

#[test]
fn a_square_room_has_a_square_outline() {
    let walls = Walls::polygon([[-3.0, -2.0], [5.0, -2.0], [5.0, 4.0], [-3.0, 4.0]]).unwrap();
    let all_round = ViewCone::new([0.0, 0.0], Sector::FULL, f32::INFINITY);
    assert_eq!(
        outline(all_round, &walls),
        [[-3.0, 0.0], [-3.0, -2.0], [5.0, -2.0], [5.0, 4.0], [-3.0, 4.0]]
    );
    assert_eq!(
        outline(ahead(50.0), &walls),
        [[0.0, 0.0], [2.0, -2.0], [5.0, -2.0], [5.0, 4.0], [4.0, 4.0]]
    );
}

#[test]
fn glass_stops_shots_but_not_sight_and_doors_open() {
    const GLASS: u32 = 2;
    let mut walls = Walls::default();
    let (pane, door) = (
        walls.add([[5.0, -9.0], [5.0, 9.0]]).unwrap(),
        walls.add([[8.0, -9.0], [8.0, 9.0]]).unwrap(),
    );
    walls.set_layers(pane, GLASS).unwrap();
    let sees = |walls: &Walls| ahead(50.0).sees(walls.query().layers(!GLASS), [20.0, 0.0]);
    assert!(!sees(&walls));
    walls.set_enabled(door, false).unwrap();
    assert!(sees(&walls) && !walls.is_clear([0.0, 0.0], [20.0, 0.0]));
}

#[test]
fn a_circle_shows_through_a_slit_but_not_through_the_wall_it_leans_on() {
    let slit = Walls::new([[[5.0, -9.0], [5.0, 0.3]], [[5.0, 0.3001], [5.0, 9.0]]]).unwrap();
    assert!(
        ahead(50.0).sees_circle(&slit, [20.0, 0.0], 2.0)
            && !ahead(50.0).sees_circle(&slit, [20.0, 0.0], 1.0)
    );

    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let centre = near(rng, [0.0; 2], 2000.0);
        let walls = Walls::polygon(room(rng, centre, 100.0)).unwrap();
        let mut at = centre;
        for _ in 0..20 {
            at = walls.slide(at, any_angle(rng).advance(at, 90.0), 8.0);
            let outside = Angle::between(centre, at).unwrap().advance(centre, 150.0);
            assert!(!ViewCone::new(outside, Sector::FULL, 500.0).sees_circle(&walls, at, 8.0));
        }
    }
}

/// Scattered walls that cross, or tiles with shared corners, copies and overlaps.
fn level(rng: &mut Rng, centre: Point, tiled: bool) -> Walls {
    let snap =
        |point: Point| if tiled { point.map(|value| (value / 16.0).round() * 16.0) } else { point };
    let wall = |_| {
        let start = near(rng, centre, 100.0);
        [start, near(rng, start, 30.0)].map(snap)
    };
    Walls::new((0..70).map(wall)).unwrap()
}

#[test]
fn points_and_circles_are_seen_exactly_where_the_outline_is() {
    let rng = &mut Rng::with_seed(2);
    let mut seen = [0; 2];
    for trial in 0..1200 {
        let (centre, tiled) = ([if trial % 3 == 0 { 5e4 } else { 0.0 }; 2], trial % 2 == 0);
        let walls = level(rng, centre, tiled);
        let (mut eye, mut facing) = (near(rng, centre, 80.0), any_angle(rng));
        if trial % 4 == 0 {
            // In line with walls and corners.
            (eye, facing) = (eye.map(|value| (value / 8.0).round() * 8.0), facing.snap(8));
        }
        let either_side = [45.0, 90.0, 180.0, rng.f32() * 180.0][rng.usize(..4)];
        let cone =
            ViewCone::new(eye, Sector::around(facing, turn(either_side)), 20.0 + rng.f32() * 130.0);
        let polygon = outline(cone, &walls);
        let edges = Walls::polygon(polygon.clone()).unwrap();
        for _ in 0..60 {
            let (point, radius) = (near(rng, eye, 70.0), rng.f32() * 20.0);
            let (inside, gap) = (
                encloses(&polygon, point),
                edges.nearest(point).map_or(1e9, |near| near.distance()),
            );
            if gap > 0.03 {
                assert_eq!(cone.sees(&walls, point), inside, "trial {trial}, {point:?}");
                seen[0] += usize::from(inside);
            }
            if gap > 0.03 && (gap - radius).abs() > 0.08 {
                assert_eq!(
                    cone.sees_circle(&walls, point, radius),
                    inside || gap < radius,
                    "trial {trial}, {point:?}"
                );
                seen[1] += usize::from(!inside && gap < radius);
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 4000), "{seen:?}");
}

#[test]
fn no_light_leaves_a_closed_room() {
    let rng = &mut Rng::with_seed(3);
    let diamond = vec![
        [-8.0, -8.0],
        [0.0, -9.0],
        [8.0, -8.0],
        [9.0, 0.0],
        [8.0, 8.0],
        [0.0, 9.0],
        [-8.0, 8.0],
        [-9.0, 0.0],
    ];
    for trial in 0..3000 {
        let centre = [[0.0; 2], [0.0; 2], [1e6; 2]][trial % 3];
        let walls =
            Walls::polygon(if trial % 3 == 0 { diamond.clone() } else { room(rng, centre, 100.0) })
                .unwrap();
        let sector =
            Sector::around(deg(45.0 * rng.u8(..8) as f32), turn(45.0 * rng.u8(..5) as f32));
        let polygon = outline(ViewCone::new(centre, sector, 1e4), &walls);
        assert!(polygon.len() >= 2);
        assert!(
            polygon.iter().all(|&corner| rumbo::distance_squared(corner, centre) < 101.0 * 101.0),
            "{polygon:?}"
        );
    }
}

#[test]
fn an_eye_that_closes_on_a_corner_at_the_origin_sees_the_same_shape_ever_smaller() {
    // Too many for a wedge to list, so that it asks the index.
    let mut walls = Walls::default();
    for slot in 0..120usize {
        walls.add([[0.0; 2], Angle::from_slot(slot, 500).advance([0.0; 2], 30.0)]).unwrap();
    }
    let area = |halvings: u32| {
        let scale = 1.0 / (1u128 << halvings) as f32;
        let cone = ViewCone::new([-7.0 * scale, 14.0 * scale], Sector::FULL, 64.0 * scale);
        let corners = Vec::from_iter(
            outline(cone, &walls).into_iter().map(|at| at.map(|value| f64::from(value / scale))),
        );
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>()
    };
    for halvings in (15..100).step_by(5) {
        assert!((area(halvings) / area(10) - 1.0).abs() < 1e-6, "after {halvings}");
    }
}

#[test]
fn a_wall_seen_almost_edge_on_keeps_its_far_corner() {
    let grazed = [[-6e-45, 7e-45], [-1e-7, -1e-7]];
    let (behind, beside) = ([[1e-7, -5e-7], [-5e-7, 2e-7]], [[6e-7, 3e-7], [0.0, -5e-7]]);
    // With more walls in view, the wedge asks the index instead of a list.
    for hidden in [0, 40] {
        let specks = (0..hidden).map(|row| [[-9e-7, row as f32 * -1e-8], [-8e-7, -1e-7]]);
        let walls = Walls::new([behind, beside, grazed].into_iter().chain(specks)).unwrap();
        let all_round = Sector::around(Angle::from_slot(15, 24), rumbo::Turn::HALF);
        let corners = outline(ViewCone::new([0.0, -4e-45], all_round, 1.6e-6), &walls);
        assert!(corners.contains(&grazed[1]), "{hidden}: {corners:?}");
    }
}

#[test]
fn a_wall_that_only_touches_the_range_hides_nothing() {
    for (slot, side) in (0..4usize).flat_map(|slot| [(slot, 1.0), (slot, -1.0)]) {
        let [x, y] = Angle::from_slot(slot, 4).to_vector();
        let turned = |[along, up]: Point| [x * along - y * up * side, y * along + x * up * side];
        let walls = Walls::new([[[0.0, 5.0], [30.0, 5.0]].map(turned)]).unwrap();
        let corners = outline(ViewCone::new(turned([-1e-12, 0.0]), Sector::FULL, 5.0), &walls);
        let is_at_range = |&at: &Point| (rumbo::distance_squared(at, [0.0; 2]) - 25.0).abs() < 1e-4;
        assert!(corners.len() >= 180 && corners.iter().all(is_at_range), "{corners:?}");
    }
}

#[test]
fn a_blind_or_broken_cone_sees_nothing() {
    let walls = Walls::new([[[1.0, -5.0], [1.0, 5.0]]]).unwrap();
    for [value, range] in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| [a, b])) {
        let cone = ViewCone::new([value, 0.0], Sector::FULL, range);
        let works = value.is_finite() && range >= 0.0 && value != 1.0;
        let polygon = outline(cone, &walls);
        assert_eq!(!polygon.is_empty(), works, "{value} {range}");
        assert!(polygon.as_flattened().iter().all(|value| value.is_finite()));
        assert_eq!(cone.sees_circle(&walls, [value, 0.0], range), works);
        assert!(!ahead(9.0).sees_circle(&walls, [f32::NAN, value], range));
    }
    assert!(!ViewCone::new([0.0; 2], Sector::EMPTY, 9.0).sees_circle(&walls, [0.0; 2], 5.0));
}
