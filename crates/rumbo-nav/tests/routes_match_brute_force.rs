//! Routes are as short as a brute-force search finds, and keep clear of the walls.

mod support;

use std::ops::Range;

use fastrand::Rng;
use rumbo::Angle;
use rumbo_nav::{NavErrorKind, Router, Trip};
use support::brute_force::{BruteForce, wide};
use support::{Level, Point, Segment, clearance, distance, walls};

/// With `place`, the level is turned and moved, so that its exact fits are exact only up to rounding.
fn compare(seeds: Range<u64>, place: impl Fn(u64, Point) -> Point, rounding: f64) {
    let mut counts = [0; 2];
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let radius = f64::from(level.radius);
        let [exact, smaller] = [radius.max(1e-3), (radius - 4.0 * rounding).max(1e-7)]
            .map(|radius| BruteForce::new(&level.segments, radius));
        let placed: Vec<Segment> =
            level.segments.iter().map(|it| it.map(|end| place(seed, end))).collect();
        let (walls, mut router) = (walls(&placed), Router::default());
        for _ in 0..8 {
            let Some((from, to)) = level.free_point(rng).zip(level.free_point(rng)) else { break };
            let case = format!("seed {seed}: {from:?} to {to:?}, radius {radius}");
            let route = router.route(&walls, place(seed, from), place(seed, to), level.radius);
            counts[usize::from(route.is_ok())] += 1;
            let (Ok(route), most) = (&route, exact.length(from, to)) else {
                assert_eq!(exact.length(from, to), None, "{case}: {route:?}");
                assert_eq!(route.unwrap_err().kind(), NavErrorKind::Unreachable, "{case}");
                continue;
            };
            let (points, length) = (route.points(), f64::from(route.length()));
            assert_eq!([points[0], points[points.len() - 1]], [place(seed, from), place(seed, to)]);
            let room = clearance(points, &placed);
            assert!(room > 0.0 && room >= radius - rounding, "{case}: {room} in {points:?}");
            let least = smaller.length(from, to).expect(&case);
            assert!(length >= least - 20.0 * rounding, "{case}: {length} < {least}");
            assert!(
                length <= most.unwrap_or(f64::MAX) * 1.006 + 20.0 * rounding,
                "{case}: {length} > {most:?}"
            );
        }
    }
    assert!(counts[0] > 0 && counts[1] > 4 * counts[0] / 3, "{counts:?}");
}

fn turned(seed: u64, [x, y]: Point) -> Point {
    let angle = Angle::from_bits(Rng::with_seed(seed).u32(..)).to_radians().into();
    let ([x, y], (sin, cos)) = (wide([x, y]), libm::sincos(angle));
    [(x * cos - y * sin + 300.0) as f32, (x * sin + y * cos - 170.0) as f32]
}

#[test]
fn on_lattices() {
    compare(0..150, |_, point| point, 5e-6);
}

#[test]
fn on_lattices_that_were_turned_and_rounded() {
    compare(150..300, turned, 1e-4);
}

#[test]
#[ignore = "a soak"]
fn on_many_more() {
    compare(1000..2500, |_, point| point, 5e-6);
    compare(2500..4000, turned, 1e-4);
}

#[test]
fn the_nearest_place_is_reachable_and_no_sample_is_nearer() {
    let mut short = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let (walls, mut router, radius) = (walls(&level.segments), Router::default(), level.radius);
        let Some(from) = level.free_point(rng) else { continue };
        let goal = level.point(rng).map(|it| it * 1.3 - 1.0);
        let route = router.plan(&walls, &Trip::new(from, goal, radius).or_nearest()).unwrap();
        let plain = router.route(&walls, from, goal, radius);
        assert_eq!(
            route.shortfall(),
            plain.as_ref().err().map(|error| error.kind()),
            "seed {seed}"
        );
        if plain.is_ok() {
            assert_eq!(plain, Ok(route));
            continue;
        }
        short += 1;
        assert!(
            clearance(route.points(), &level.segments) >= f64::from(radius) - 1e-5,
            "seed {seed}"
        );
        let gap = distance(route.points()[route.points().len() - 1], goal);
        for sample in (0..300).map(|_| {
            Angle::from_bits(rng.u32(..)).advance(goal, (gap - 1e-3) * rng.f32().sqrt().sqrt())
        }) {
            assert!(
                gap < 2e-3 || router.route(&walls, from, sample, radius).is_err(),
                "seed {seed}: {sample:?}"
            );
        }
    }
    assert!(short > 40, "{short}");
}

#[test]
fn the_nearest_of_several_goals_is_the_one_with_the_shortest_route() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let (walls, mut router) = (walls(&level.segments), Router::default());
        let Some(from) = level.free_point(rng) else { continue };
        let goals = [(); 4].map(|()| level.point(rng));
        let each = goals.map(|goal| router.route(&walls, from, goal, level.radius).ok());
        let least = each.iter().flatten().map(|route| route.length()).min_by(f32::total_cmp);
        let route = router.plan(&walls, &Trip::to_any(from, goals, level.radius)).ok();
        assert_eq!(route.is_some(), least.is_some(), "seed {seed}");
        if let Some((route, least)) = route.zip(least) {
            assert_eq!(
                route.points(),
                each[route.goal()].as_ref().unwrap().points(),
                "seed {seed}"
            );
            assert!(route.length() <= least * 1.006, "seed {seed}");
        }
    }
}
