use std::hint::black_box;

use fastrand::Rng;
use polyanya::Mesh;
use rumbo::{Angle, Turn, Walls};
use rumbo_nav::Router;

use super::level::Level;
use super::navmesh::{self, Outlines};
use crate::scenes::Point;
use crate::{memory, table, timing};

type Pair = [Point; 2];

pub fn run(levels: &[Level]) {
    let columns = [
        "Level",
        "Warm",
        "polyanya",
        "Ratio",
        "First",
        "polyanya",
        "Ratio",
        "Door",
        "polyanya",
        "Ratio",
        "Bytes a wall",
    ];
    table::heading("A route, µs: once warm, from bare walls, and after a door flips", &columns);
    for level in levels {
        let outlines = Outlines::new(level);
        let mesh = navmesh::polished(outlines.triangulation().as_navmesh());
        let (mut router, bytes) = memory::measure(|| {
            let mut router = Router::default();
            router.bake(&level.walls, level.radius).expect("the radius is valid");
            router
        });
        let pairs = agreed_pairs(level, &mesh, &mut router);
        let times = [
            warm(level, &mesh, &mut router, &pairs),
            first(level, &outlines, &pairs),
            door(level, &outlines, &mut router, &pairs),
        ];
        let cells = times.into_iter().flat_map(|[ours, theirs]| {
            [table::time(ours / 1e3), table::time(theirs / 1e3), table::ratio(theirs / ours)]
        });
        table::cells(&level.name, cells.chain([(bytes.kept / level.segments.len()).to_string()]));
    }
}

/// Random pairs that both find a route for. The peer's cut corners make its routes a little shorter,
/// and now and then let it through a gap.
fn agreed_pairs(level: &Level, mesh: &Mesh, router: &mut Router) -> Vec<Pair> {
    let count =
        if timing::is_quick() { 20 } else { (500_000 / level.segments.len()).clamp(60, 500) };
    let (rng, mut pairs, mut close) = (&mut Rng::with_seed(3), Vec::new(), 0);
    while pairs.len() < count {
        let pair @ [from, to] = [(); 2].map(|()| level.free_point(rng));
        let Ok(route) = router.route(&level.walls, from, to, level.radius) else { continue };
        if let Some(theirs) = navmesh::length(mesh, pair) {
            close += usize::from((0.99..1.02).contains(&(route.length() / theirs)));
            pairs.push(pair);
        }
    }
    assert!(close * 10 >= count * 8, "{}: only {close} of {count} lengths agree", level.name);
    pairs
}

fn warm(level: &Level, mesh: &Mesh, router: &mut Router, pairs: &[Pair]) -> [f64; 2] {
    let mut ours = || {
        for &[from, to] in pairs {
            drop(black_box(router.route(&level.walls, from, to, level.radius)));
        }
    };
    timing::duel(
        pairs.len(),
        [&mut ours, &mut timing::each(pairs, |pair| navmesh::length(mesh, pair))],
    )
}

/// The peer neither merges nor bakes, which would take longer than they save on one route.
fn first(level: &Level, outlines: &Outlines, pairs: &[Pair]) -> [f64; 2] {
    let [mut our_pairs, mut their_pairs] = [(); 2].map(|()| pairs.iter().copied().cycle());
    let mut ours = || {
        let [from, to] = our_pairs.next().expect("it cycles");
        drop(black_box(Router::default().route(&level.walls, from, to, level.radius)));
    };
    let mut theirs = || {
        let mesh = outlines.triangulation().as_navmesh();
        black_box(navmesh::length(&mesh, their_pairs.next().expect("it cycles")));
    };
    timing::duel(1, [&mut ours, &mut theirs])
}

fn door(level: &Level, outlines: &Outlines, router: &mut Router, pairs: &[Pair]) -> [f64; 2] {
    let (mut walls, ends) = (level.walls.clone(), door_ends(level, router, pairs));
    let door = walls.add(ends).expect("it is in the level");
    let mut still_open = |&[from, to]: &Pair| router.route(&walls, from, to, level.radius).is_ok();
    let pairs: Vec<Pair> = pairs.iter().copied().filter(|pair| still_open(pair)).collect();
    let [mut our_pairs, mut their_pairs] =
        [(); 2].map(|()| pairs.iter().copied().cycle().zip([false, true].into_iter().cycle()));
    let mut ours = || {
        let ([from, to], is_shut) = our_pairs.next().expect("it cycles");
        walls.set_enabled(door, is_shut).expect("it exists");
        drop(black_box(router.route(&walls, from, to, level.radius)));
    };
    let prebuilt = outlines.prebuilt();
    let mut theirs = || {
        let (pair, is_shut) = their_pairs.next().expect("it cycles");
        black_box(navmesh::length(&navmesh::rebake(&prebuilt, is_shut.then_some(ends)), pair));
    };
    timing::duel(1, [&mut ours, &mut theirs])
}

/// A door from wall to wall, across the middle of a route.
fn door_ends(level: &Level, router: &mut Router, pairs: &[Pair]) -> [Point; 2] {
    let across = |walls: &Walls, points: &[Point]| {
        let [a, b] = [points[points.len() / 2 - 1], points[points.len() / 2]];
        let (middle, way) = ([0, 1].map(|i| a[i].midpoint(b[i])), Angle::between(a, b)?);
        let end = |turn| walls.cast(middle, (way + turn).advance(middle, 100.0 * level.radius));
        Some([end(Turn::QUARTER)?.point(), end(-Turn::QUARTER)?.point()])
    };
    let mut routes =
        pairs.iter().flat_map(|&[from, to]| router.route(&level.walls, from, to, level.radius));
    routes
        .find_map(|route| across(&level.walls, route.points()))
        .expect("a route passes between walls")
}
