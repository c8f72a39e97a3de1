//! A router that has seen edits and other trips answers as a new one does, to the bit.

mod support;

use std::task::Poll;

use fastrand::Rng;
use rumbo::{TileGrid, WallId, Walls};
use rumbo_nav::{NavError, Route, Router, Search, Trip};
use support::{Level, maze, walls};

fn edit(rng: &mut Rng, walls: &mut Walls, size: f32, reach: f32) {
    // Mostly the same few, as doors are.
    let first = if rng.bool() { walls.id_bound() - 3 } else { 0 };
    let wall = WallId::new(rng.usize(first..walls.id_bound()));
    let start = [(); 2].map(|()| (rng.f32() * size).round());
    let ends = [start, start.map(|it| it + ((rng.f32() - 0.5) * reach).round())];
    // The wall may have been removed.
    let _ = match rng.u8(..24) {
        0..=3 | 12.. => walls.set_enabled(wall, !walls.is_enabled(wall)),
        4..=5 => walls.set_ends(wall, ends),
        6..=7 => walls.add(ends).map(drop),
        8 => walls.remove(wall),
        9 => walls.set_one_way(wall, rng.u8(..3) == 0),
        _ => walls.set_layers(wall, rng.u32(..4)),
    };
}

fn fresh(walls: &Walls, mask: u32, trip: &Trip) -> Result<Route, NavError> {
    Router::default().plan(walls.query().layers(mask), trip)
}

fn awkward_levels(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let level = Level::awkward(rng);
        let (mut walls, mut router) = (walls(&level.segments), Router::default());
        let mut saved = walls.clone();
        for round in 0..30 {
            match rng.u8(..12) {
                0 => saved = walls.clone(),
                1 => walls = saved.clone(),
                _ => edit(rng, &mut walls, level.size, 6.0),
            }
            let mask = rng.u32(1..3) | 1;
            if rng.bool() {
                router.bake(walls.query().layers(mask), level.radius).unwrap();
            }
            let trip = Trip::new(level.point(rng), level.point(rng), level.radius).or_nearest();
            let route = router.plan(walls.query().layers(mask), &trip);
            assert_eq!(route, fresh(&walls, mask, &trip), "seed {seed}, round {round}");
        }
    }
}

/// Large enough for landmarks and islands to matter, and full of ties.
fn mazes(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let (holes, radius) = (rng.usize(..90), rng.choice([0.0, 1.0, 2.5, 5.0]).unwrap());
        let (mut walls, mut router) = (walls(&maze(rng, 16, holes)), Router::default());
        let point = |rng: &mut Rng| [(); 2].map(|()| rng.u8(..16) as f32 * 10.0 + 5.0);
        for round in 0..25 {
            if round % 3 == 0 {
                router.bake(&walls, radius).unwrap();
            }
            let trip = Trip::to_any(
                point(rng),
                [point(rng), point(rng)].into_iter().take(1 + round % 2),
                radius,
            );
            assert_eq!(
                router.plan(&walls, &trip),
                fresh(&walls, !0, &trip),
                "seed {seed}, round {round}"
            );

            let mut search = Search::new(trip.clone());
            let route = loop {
                if rng.u8(..8) == 0 {
                    edit(rng, &mut walls, 160.0, 30.0);
                }
                if let Poll::Ready(route) = search.advance(&mut router, &walls, 100) {
                    break route;
                }
            };
            assert_eq!(route, fresh(&walls, !0, &trip), "seed {seed}, search {round}");
        }
    }
}

#[test]
fn on_awkward_levels() {
    awkward_levels(0..60);
}

#[test]
fn in_mazes() {
    mazes(0..12);
}

#[test]
#[ignore = "a soak"]
fn on_many_more() {
    awkward_levels(100..2100);
    mazes(100..400);
}

#[test]
fn a_broken_tile_opens_a_way() {
    let mut walls = Walls::default();
    let is_solid = |column: usize, row: usize| column.is_multiple_of(4) || row.is_multiple_of(8);
    let tiles =
        walls.add_tiles(TileGrid::new([0.0; 2], [16.0; 2], [9, 9], is_solid).unwrap()).unwrap();
    let (mut router, trip) = (Router::default(), Trip::new([24.0, 72.0], [120.0, 72.0], 8.0));
    assert!(router.plan(&walls, &trip).is_err());
    walls.set_tile(tiles, [4, 4], false).unwrap();
    assert_eq!(router.plan(&walls, &trip).unwrap().points(), [[24.0, 72.0], [120.0, 72.0]]);
    walls.set_tile(tiles, [4, 4], true).unwrap();
    assert!(router.plan(&walls, &trip).is_err());
}

#[test]
fn a_search_is_spread_out_and_goes_on_while_a_far_wall_moves() {
    let mut walls = walls(&maze(&mut Rng::with_seed(1), 30, 0));
    let lift = walls.add([[900.0, 0.0], [910.0, 0.0]]).unwrap();
    let (mut router, trip) = (Router::default(), Trip::new([15.0, 15.0], [255.0, 275.0], 2.0));
    let mut search = Search::new(trip.clone());
    let frames = (1..2000).find(|&frame| {
        walls.set_ends(lift, [[900.0, frame as f32 % 50.0], [910.0, 0.0]]).unwrap();
        search.advance(&mut router, &walls, 200).is_ready()
    });
    assert!(frames.is_some_and(|frames| frames > 10), "{frames:?}");
}

#[test]
fn a_router_with_no_memory_to_spare_answers_the_same() {
    let rng = &mut Rng::with_seed(2);
    let (walls, mut router) = (walls(&maze(rng, 12, 20)), Router::with_memory_limit(0));
    for round in 0..20 {
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| rng.f32() * 120.0));
        let trip = Trip::new(from, to, (round % 3) as f32).or_nearest();
        router.bake(&walls, 1.0).unwrap();
        assert_eq!(router.plan(&walls, &trip), fresh(&walls, !0, &trip));
    }
}
