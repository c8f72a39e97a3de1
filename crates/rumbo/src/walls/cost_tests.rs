//! What queries cost, in nodes visited. Their answers are tested from outside, under `tests/`.

use std::vec::Vec;

use fastrand::Rng;

use crate::bvh::visits::during;
use crate::math::projection::Ends;
use crate::{Angle, Sector, TileGrid, ViewCone, WallId, Walls};

/// The mean number of nodes that `query` visits, from points all over the level.
fn visits(mut query: impl FnMut([f32; 2])) -> f32 {
    let mut rng = Rng::with_seed(1);
    during(|| (0..1000).for_each(|_| query([rng.f32() * SIDE, rng.f32() * SIDE]))) as f32 / 1000.0
}

const SIDE: f32 = 2000.0;

fn short_wall(rng: &mut Rng) -> Ends {
    let start = [rng.f32() * SIDE, rng.f32() * SIDE];
    [start, start.map(|value| value + rng.f32() * 10.0 - 5.0)]
}

fn scattered(count: usize) -> Walls {
    let mut rng = Rng::with_seed(2);
    Walls::new((0..count).map(|_| short_wall(&mut rng))).unwrap()
}

fn nearest_cost(walls: &Walls) -> f32 {
    visits(|point| assert!(walls.nearest(point).is_some()))
}

#[test]
fn a_query_visits_few_nodes() {
    assert!(nearest_cost(&scattered(100)) < 3.0);
    assert!(nearest_cost(&scattered(20_000)) < 6.0);
}

#[test]
fn queries_stay_cheap_after_every_wall_has_jumped_or_drifted() {
    let mut rng = Rng::with_seed(4);
    let mut walls = scattered(5000);
    let fresh = nearest_cost(&walls);
    let velocities: Vec<[f32; 2]> =
        (0..5000).map(|_| [rng.f32() * 8.0 - 4.0, rng.f32() * 8.0 - 4.0]).collect();
    for _ in 0..100 {
        for (wall, [dx, dy]) in (0..).map(WallId::new).zip(&velocities) {
            walls.set_ends(wall, walls.ends(wall).unwrap().map(|[x, y]| [x + dx, y + dy])).unwrap();
        }
    }
    assert!(nearest_cost(&walls) < fresh * 1.75, "{} against {fresh}", nearest_cost(&walls));
    for wall in (0..5000).map(WallId::new) {
        walls.set_ends(wall, short_wall(&mut rng)).unwrap();
    }
    assert!(nearest_cost(&walls) < fresh * 1.75, "{} against {fresh}", nearest_cost(&walls));
}

/// Both kinds of query cost little more than they would in a fresh build.
#[track_caller]
fn assert_healthy(walls: &Walls) {
    let shown = walls.iter().filter(|&(id, _)| walls.is_enabled(id));
    let fresh = Walls::new(shown.map(|(_, ends)| ends)).unwrap();
    let ray_cost = |walls: &Walls| visits(|from| _ = walls.cast(from, [SIDE - from[1], from[0]]));
    for cost in [nearest_cost, ray_cost] {
        let (edited, fresh) = (cost(walls), cost(&fresh));
        assert!(edited < fresh * 1.4, "{edited} against {fresh}");
    }
}

fn check_far_moves_and_adds(count: usize, moves: usize) {
    let rng = &mut Rng::with_seed(6);
    let (mut moved, mut added) = (scattered(count), Walls::default());
    for _ in 0..moves {
        moved.set_ends(WallId::new(rng.usize(..count)), short_wall(rng)).unwrap();
    }
    assert_healthy(&moved);
    (0..count).for_each(|_| _ = added.add(short_wall(rng)).unwrap());
    assert_healthy(&added);
}

#[test]
fn a_large_index_stays_healthy_under_far_moves_and_adds() {
    check_far_moves_and_adds(100_000, 300_000);
}

#[test]
#[ignore = "takes a minute"]
fn so_does_a_huge_one() {
    check_far_moves_and_adds(100_000, 1_000_000);
    check_far_moves_and_adds(1_000_000, 1_000_000);
}

#[test]
fn an_index_stays_healthy_as_tiles_are_dug() {
    let (rng, mut walls) = (&mut Rng::with_seed(7), Walls::default());
    let grid = TileGrid::new([0.0; 2], [SIDE / 250.0; 2], [250; 2], |_, _| true).unwrap();
    let rock = walls.add_tiles(grid).unwrap();
    (0..30_000)
        .for_each(|_| walls.set_tile(rock, [rng.usize(..250), rng.usize(..250)], false).unwrap());
    assert_healthy(&walls);
}

#[test]
fn a_point_in_a_large_solid_costs_a_few_nodes() {
    let (mut rng, size, cell) = (Rng::with_seed(11), [400; 2], [SIDE / 400.0; 2]);
    let grid = TileGrid::new([0.0; 2], cell, size, |_, _| rng.bool()).unwrap();
    let loops = Walls::grid(size, cell, |x, y| grid.is_solid([x, y])).unwrap();
    let mut tiles = Walls::default();
    tiles.add_tiles(grid).unwrap();
    let costs = [loops, tiles].map(|walls| visits(|point| _ = walls.solid_at(point)));
    assert!(costs.iter().all(|&cost| cost < 12.0), "{costs:?}");
}

#[test]
fn a_huge_wall_costs_little_and_leaves_no_trace() {
    let rng = &mut Rng::with_seed(8);
    let tiny = |ends: Ends| ends.map(|end| end.map(|value| value / 100.0));
    let mut walls = Walls::new((0..20_000).map(|_| tiny(short_wall(rng)))).unwrap();
    let cost = |walls: &Walls| visits(|[x, y]| _ = walls.nearest([x / 100.0, y / 100.0]));
    let fresh = cost(&walls);
    let huge = walls.add([[-1e9, -1e9], [1e9, 1e9]]).unwrap();
    assert!(cost(&walls) < fresh * 2.0, "{} against {fresh}", cost(&walls));
    walls.set_ends(huge, tiny(short_wall(rng))).unwrap();
    walls.set_enabled(huge, false).unwrap();
    assert!(cost(&walls) < fresh * 1.05, "{} against {fresh}", cost(&walls));
}

#[test]
fn baking_helps_in_spite_of_a_few_far_walls() {
    for reach in [1e6, 1e9] {
        let mut walls = scattered(4000);
        walls.add([[-reach, 900.0], [reach, 1100.0]]).unwrap();
        walls.add([[5.0, reach], [9.0, reach]]).unwrap();
        walls.bake();
        assert!(nearest_cost(&walls) < 1.4, "{} for {reach}", nearest_cost(&walls));
    }
}

#[test]
fn among_long_diagonals_cost_follows_the_walls_in_range() {
    let costs = |count: usize, slopes: &[f32], is_added: bool| {
        let length = 16.0 * count as f32;
        let diagonal = |index: usize| {
            let (x, slope) =
                (SIDE / 2.0 + 16.0 * index as f32 - length / 2.0, slopes[index % slopes.len()]);
            [-0.5, 0.5].map(|half| [x + half * length, SIDE / 2.0 + half * length * slope])
        };
        let mut ends = Vec::from_iter((0..count).map(diagonal));
        Rng::with_seed(9).shuffle(&mut ends);
        let mut walls = Walls::new(ends.drain(if is_added { count } else { 0 }..)).unwrap();
        ends.into_iter().for_each(|ends| _ = walls.add(ends).unwrap());
        [
            nearest_cost(&walls),
            visits(|from| _ = walls.cast(from, [SIDE - from[1], from[0]])),
            visits(|[x, y]| _ = walls.slide([x, y], [x + 2.0, y], 2.0)),
            visits(|eye| ViewCone::new(eye, Sector::FULL, 50.0).outline(&walls, &mut Vec::new())),
        ]
    };
    for (slopes, is_added) in [(&[1.0][..], false), (&[-0.3], true), (&[1.0, -0.7], false)] {
        let (few, many) = (costs(500, slopes, is_added), costs(10_000, slopes, is_added));
        // Only the way down from the root is longer.
        assert!((0..4).all(|query| many[query] < few[query] * 2.5), "{many:?} against {few:?}");
    }
}

#[test]
fn no_add_allocates_in_proportion_to_the_level() {
    let (rng, mut walls) = (&mut Rng::with_seed(10), scattered(200_000));
    for _ in 0..30_000 {
        let bytes = allocation_counter::measure(|| _ = walls.add(short_wall(rng))).bytes_total;
        assert!(bytes < 2 << 20, "{bytes} bytes");
    }
}

#[test]
fn a_rare_layer_is_found_without_a_scan() {
    let mut walls = scattered(20_000);
    walls.set_layers(WallId::new(77), 2).unwrap();
    let cost = visits(|point| assert!(walls.query().layers(2).nearest(point).is_some()));
    assert_eq!(cost, walls.bvh.height() as f32 + 1.0);
}

#[test]
fn a_ray_visits_few_nodes() {
    let walls = scattered(20_000);
    let cost = visits(|from| _ = walls.cast(from, [SIDE - from[1], from[0]]));
    assert!(cost < 12.0, "{cost}");
}

#[test]
fn a_view_costs_the_same_in_a_level_a_hundred_times_the_size() {
    let small = scattered(1000);
    let shifts = (0..100).map(|tile| [(tile % 10) as f32 * SIDE, (tile / 10) as f32 * SIDE]);
    let copy =
        |[dx, dy]: [f32; 2]| small.iter().map(move |(_, ends)| ends.map(|[x, y]| [x + dx, y + dy]));
    let large = Walls::new(shifts.flat_map(copy)).unwrap();
    let [small, large] = [&small, &large].map(|walls| {
        visits(|eye| ViewCone::new(eye, Sector::FULL, 100.0).outline(walls, &mut Vec::new()))
    });
    // Only the way down from the root is longer.
    assert!(large < small * 2.0, "{large} against {small}");
}

#[test]
fn a_baked_query_measures_about_one_quad_or_two_leaves() {
    for (count, most) in [(100, 1.1), (4000, 1.3), (20_000, 2.5), (200_000, 2.5)] {
        let mut walls = scattered(count);
        walls.bake();
        assert!(nearest_cost(&walls) < most, "{} for {count}", nearest_cost(&walls));
    }
}

#[test]
fn baking_outlives_edits_to_32_walls() {
    let mut walls = scattered(4000);
    let unbaked = nearest_cost(&walls);
    walls.bake();
    for door in (0..80).map(|edit| WallId::new(edit % 32)) {
        walls.set_enabled(door, !walls.is_enabled(door)).unwrap();
    }
    assert!(nearest_cost(&walls) < unbaked * 0.4, "{} against {unbaked}", nearest_cost(&walls));
    walls.set_enabled(WallId::new(32), false).unwrap();
    assert!(walls.baked.is_none());
}

#[test]
fn a_crowd_visits_few_nodes_even_when_its_hints_are_stale() {
    let (walls, mut rng, mut found) = (scattered(20_000), Rng::with_seed(5), Vec::new());
    let mut agents: Vec<_> = (0..1000).map(|_| short_wall(&mut rng)[0]).collect();
    let mut cost = |agents: &[[f32; 2]]| {
        during(|| walls.nearest_each(agents.iter().copied(), &mut found)) as f32 / 1000.0
    };
    let fresh = cost(&agents);
    assert!(fresh < nearest_cost(&walls) * 2.0, "{fresh}");
    agents.iter_mut().for_each(|agent| agent[0] += 0.5);
    assert!(cost(&agents) < nearest_cost(&walls) * 1.05);
    agents.reverse();
    let stale = cost(&agents);
    assert!(stale < fresh * 1.05, "{stale} against {fresh}");
}

/// A ray that is left to a search of its own pays for both.
#[test]
fn a_batch_of_rays_visits_few_nodes_whatever_their_length() {
    let (walls, mut rng, mut hits) = (scattered(20_000), Rng::with_seed(12), Vec::new());
    for (length, most) in [(5.0, 1.1), (1e3, 2.0), (1e6, 2.0)] {
        let mut ray = |_| {
            let from = short_wall(&mut rng)[0];
            [from, Angle::from_bits(rng.u32(..)).advance(from, length)]
        };
        let rays: Vec<_> = (0..2000).map(&mut ray).collect();
        let singly = during(|| rays.iter().for_each(|&[from, to]| _ = walls.cast(from, to)));
        let batched = during(|| walls.cast_each(rays, &mut hits));
        assert!((batched as f32) < singly as f32 * most, "{batched} against {singly} at {length}");
    }
}

#[test]
fn a_view_of_a_few_walls_asks_the_index_once_a_wedge() {
    let walls = scattered(5000);
    let view =
        visits(|eye| ViewCone::new(eye, Sector::FULL, 80.0).outline(&walls, &mut Vec::new()));
    assert!(view < 50.0, "{view}");
}

#[test]
fn a_thousand_duplicates_cost_as_much_as_one() {
    let wall = [[500.0, 1000.0], [1500.0, 1000.0]];
    let check = |walls: &Walls| {
        let down = walls.bvh.height() as f32 + 1.0;
        assert_eq!(nearest_cost(walls), down);
        assert!(visits(|from| _ = walls.cast(from, [1000.0, SIDE - from[1]])) <= down);
    };
    let (mut built, mut added) = (Walls::new([wall; 1000]).unwrap(), Walls::default());
    check(&built);
    (0..1000).for_each(|_| _ = added.add(wall).unwrap());
    check(&added);
    (0..1000).for_each(|index| built.set_layers(WallId::new(index), 4).unwrap());
    check(&built);
    built.set_enabled(WallId::new(0), false).unwrap();
    check(&built);
}

#[test]
fn a_ray_far_from_every_wall_visits_nothing() {
    let walls = scattered(1000);
    let outside = |[x, y]: [f32; 2]| [x + SIDE + 10.0, y];
    assert_eq!(visits(|to| assert!(walls.cast(outside([0.0; 2]), outside(to)).is_none())), 0.0);
    assert_eq!(visits(|to| assert!(walls.is_clear(outside([0.0; 2]), outside(to)))), 0.0);
    assert!(!walls.is_clear(outside([0.0; 2]), [f32::INFINITY, 0.0]));
}

#[test]
fn the_way_out_of_a_heap_passes_over_the_solids_inside_it() {
    let mut walls = Walls::default();
    for index in 0..10usize {
        let corner = |side: usize| Angle::from_slot(index + 10 * side, 40).advance([0.0; 2], 100.0);
        walls.add_solid((0..4).map(corner)).unwrap();
    }
    let cost = during(|| assert!(walls.signed_distance([1.0, 2.0]).unwrap() < -90.0));
    assert!(cost < 8000, "{cost}");
}

#[test]
fn the_way_out_from_the_origin_skips_the_smallest_scales() {
    let [at_origin, elsewhere] = [[0.0; 2], [1.0; 2]].map(|hub| {
        let mut walls = Walls::default();
        for slice in 0..30usize {
            let rim = |slot| Angle::from_slot(slot, 30).advance(hub, 100.0);
            walls.add_solid([hub, rim(slice), rim(slice + 1)]).unwrap();
        }
        during(|| assert!((walls.signed_distance(hub).unwrap() + 99.452).abs() < 1e-3))
    });
    assert!(at_origin < 3 * elsewhere, "{at_origin} against {elsewhere}");
}
