//! The cases that the docs name, with values worked by hand.

mod support;

use allocation_counter::measure;
use fastrand::Rng;
use rumbo::{Angle, WallId, Walls};
use rumbo_nav::{NavErrorKind, Router, Trip};
use support::{Level, Point, Segment, clearance, distance, maze, rectangle, walls};

fn route(
    segments: &[Segment],
    from: Point,
    to: Point,
    radius: f32,
) -> Result<Vec<Point>, NavErrorKind> {
    let route = Router::default().route(&walls(segments), from, to, radius);
    route.map(|route| route.points().to_vec()).map_err(|error| error.kind())
}

fn length(points: &[Point]) -> f32 {
    points.windows(2).map(|leg| distance(leg[0], leg[1])).sum()
}

#[test]
fn a_corridor_of_the_discs_width_is_passable_and_a_narrower_one_is_not() {
    for offset in [0.0, 1000.0, -30_000.0] {
        let mut segments = rectangle([0.0, 0.0], [100.0, 100.0]);
        segments.extend(rectangle([40.0, 0.0], [60.0, 45.0]));
        segments.extend(rectangle([40.0, 55.0], [60.0, 100.0]));
        let moved = |point: Point| point.map(|it| it + offset);
        let segments: Vec<Segment> = segments.iter().map(|ends| ends.map(moved)).collect();
        let (from, to) = (moved([10.0, 10.0]), moved([90.0, 90.0]));
        let points = route(&segments, from, to, 5.0).unwrap();
        assert!(clearance(&points, &segments) > 5.0 - 2e-7 * f64::from(offset.abs() + 100.0));
        assert_eq!(route(&segments, from, to, 5.02), Err(NavErrorKind::Unreachable));
    }
}

#[test]
fn a_point_slips_through_no_joint() {
    for turn in 0..200 {
        let at = |ahead: f32, aside: f32| {
            let angle = Angle::from_slot(turn, 200);
            (angle + rumbo::Turn::QUARTER).advance(angle.advance([70.3, -11.1], ahead), aside)
        };
        // A triangle whose stem ends on its base only as nearly as rounding allows.
        let segments = [
            [at(-30.0, 0.0), at(30.0, 0.0)],
            [at(30.0, 0.0), at(0.0, 20.0)],
            [at(0.0, 20.0), at(-7.7, 0.0)],
        ];
        assert_eq!(
            route(&segments, at(0.0, 5.0), at(-20.0, 5.0), 0.0),
            Err(NavErrorKind::Unreachable)
        );
    }
    let touching = [rectangle([0.0; 2], [1.0; 2]), rectangle([1.0; 2], [2.0; 2])].concat();
    assert!(
        (length(&route(&touching, [0.5, 1.5], [1.5, 0.5], 0.0).unwrap()) - 3.41421).abs() < 1e-4
    );
}

#[test]
fn a_far_wall_changes_nothing() {
    let mut segments = maze(&mut Rng::with_seed(1), 6, 3);
    let before =
        [0.0, 2.0].map(|radius| route(&segments, [5.0, 5.0], [55.0, 55.0], radius).unwrap());
    segments.push([[-1e9, 1e9], [1e9, 1e9]]);
    assert_eq!(
        [0.0, 2.0].map(|radius| route(&segments, [5.0, 5.0], [55.0, 55.0], radius).unwrap()),
        before
    );
}

#[test]
fn a_start_in_a_wall_gets_out_on_its_own_side() {
    let room = rectangle([0.0; 2], [100.0; 2]);
    assert_eq!(
        route(&room, [50.0, 2.0], [80.0, 5.0], 5.0).unwrap(),
        [[50.0, 2.0], [50.0, 5.0], [80.0, 5.0]]
    );
    assert_eq!(route(&room, [50.0, -2.0], [80.0, 5.0], 5.0), Err(NavErrorKind::Unreachable));
    for start in [[50.0, 0.0], [0.0, 0.0], [1.0, 1.0], [100.0, 100.0]] {
        for radius in [0.0, 5.0] {
            let points = route(&room, start, [50.0, 50.0], radius).unwrap();
            assert!(length(&points) < distance(start, [50.0, 50.0]) + 1e-3, "{points:?}");
        }
    }
    assert!(route(&room, [50.0, 50.0], [50.0, 100.0], 0.0).is_ok());
}

#[test]
fn an_overlapping_start_never_crosses_a_wall() {
    let mut escapes = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| rng.f32() * level.size));
        let trip = Trip::new(from, to, level.radius).or_nearest();
        match Router::default().plan(&walls(&level.segments), &trip) {
            Ok(route) => {
                assert!(clearance(route.points(), &level.segments) > 0.0, "seed {seed}: {route:?}");
                assert!(
                    clearance(&route.points()[1..], &level.segments)
                        >= f64::from(level.radius) - 1e-5
                );
                escapes +=
                    usize::from(clearance(&[from; 2], &level.segments) < level.radius.into());
            }
            Err(error) => assert_eq!(error.kind(), NavErrorKind::StartBlocked),
        }
    }
    assert!(escapes > 50, "{escapes}");
}

#[test]
fn a_start_on_a_solid_leaves_it() {
    let walls = Walls::grid([3, 3], [16.0; 2], |_, row| row > 0).unwrap();
    let route = Router::default().route(&walls, [24.0, 17.0], [40.0, 10.0], 6.0).unwrap();
    assert!(distance(route.points()[1], [24.0, 10.0]) < 1e-4, "{route:?}");
}

#[test]
fn it_says_why_there_is_no_route() {
    let room = rectangle([0.0; 2], [10.0; 2]);
    assert_eq!(route(&room, [5.0, 5.0], [20.0, 5.0], 1.0), Err(NavErrorKind::Unreachable));
    assert_eq!(route(&room, [5.0, 5.0], [9.5, 5.0], 1.0), Err(NavErrorKind::GoalBlocked));
    assert_eq!(route(&room, [5.0, 5.0], [30.0, 5.0], 6.0), Err(NavErrorKind::StartBlocked));
    for bad in [f32::NAN, f32::INFINITY, -2e9] {
        for (from, to, radius) in
            [([bad, 0.0], [0.0; 2], 1.0), ([0.0; 2], [0.0, bad], 1.0), ([0.0; 2], [0.0; 2], bad)]
        {
            assert_eq!(route(&room, from, to, radius), Err(NavErrorKind::BadNumber));
        }
    }
    let near = Router::default()
        .plan(&walls(&room), &Trip::new([5.0, 5.0], [20.0, 7.0], 1.0).or_nearest())
        .unwrap();
    assert_eq!(
        (near.points(), near.shortfall()),
        (&[[5.0, 5.0], [9.0, 7.0]][..], Some(NavErrorKind::Unreachable))
    );
    assert_eq!(route(&[], [1.0, 2.0], [1.0, 2.0], 0.0).unwrap(), [[1.0, 2.0]; 2]);
}

#[test]
fn layers_and_one_way_walls_count() {
    // A room with a ledge across it, which can be passed only toward -y.
    let mut walls = walls(&rectangle([0.0; 2], [100.0; 2]));
    walls.add([[0.0, 50.0], [40.0, 50.0]]).unwrap();
    walls.add([[60.0, 50.0], [100.0, 50.0]]).unwrap();
    let (mut router, low, high) = (Router::default(), [10.0, 62.0], [10.0, 38.0]);
    let open = router.route(&walls, low, high, 5.0).unwrap();
    let ledge = walls.add([[40.0, 50.0], [60.0, 50.0]]).unwrap();
    walls.set_one_way(ledge, true).unwrap();
    assert_eq!(router.route(&walls, low, high, 5.0).unwrap(), open);
    assert_eq!(router.route(&walls, high, low, 5.0).unwrap_err().kind(), NavErrorKind::Unreachable);
    assert!(router.route(&walls, [50.0, 10.0], [50.0, 90.0], 5.0).is_err());

    walls.set_layers(ledge, 2).unwrap();
    assert!(router.route(walls.query().layers(1), high, low, 5.0).is_ok());
    assert!(router.route(&walls, high, low, 5.0).is_err());

    // A platform in the open is passed from below, and gone round from above.
    let mut walls = Walls::new([[[-10.0, 0.0], [10.0, 0.0]]]).unwrap();
    let round = router.route(&walls, [0.0, -20.0], [0.0, 20.0], 2.0).unwrap().length();
    walls.set_one_way(WallId::new(0), true).unwrap();
    assert_eq!(router.route(&walls, [0.0, 20.0], [0.0, -20.0], 2.0).unwrap().length(), 40.0);
    assert!(
        (router.route(&walls, [0.0, -20.0], [0.0, 20.0], 2.0).unwrap().length() - round).abs()
            < 0.01
    );
}

#[test]
fn it_holds_at_most_a_kibibyte_a_wall_and_its_limit_in_all() {
    let rng = &mut Rng::with_seed(3);
    let mut point = || [(); 2].map(|()| rng.f32() * 1000.0);
    // Posts in the open have the most tangents, and long walls that cross the most pieces.
    let posts: Vec<Segment> = (0..150).map(|_| [point(); 2]).collect();
    let crossing: Vec<Segment> = (0..300).map(|_| [point(), point()]).collect();
    let maze = maze(&mut Rng::with_seed(4), 20, 50);
    let held = |router: &mut Router, segments: &[Segment], radii: &[f32]| {
        let walls = walls(segments);
        let used = measure(|| {
            for &radius in radii {
                router.bake(&walls, radius).unwrap();
                drop(router.route(&walls, [5.0, 5.0], [195.0, 185.0], radius));
            }
        });
        used.bytes_current as usize
    };
    for segments in [&posts, &crossing, &maze] {
        let bytes = held(&mut Router::default(), segments, &[1.0]);
        assert!(bytes <= 1024 * segments.len(), "{bytes} for {}", segments.len());
    }
    let radii: Vec<f32> = (1..20).map(|it| it as f32 / 8.0).collect();
    assert!(held(&mut Router::with_memory_limit(500_000), &maze, &radii) <= 500_000);
}
