//! A `TileGrid`'s walls are always its outline, and a change of tile touches few of them.

use crate::support::{Point, deg};
use fastrand::Rng;
use rumbo::{SolidId, TileGrid, WallErrorKind, WallId, Walls};

fn sorted(ends: impl Iterator<Item = [Point; 2]>) -> Vec<[Point; 2]> {
    let mut ends = Vec::from_iter(ends);
    ends.sort_by(|a, b| a.partial_cmp(b).unwrap());
    ends
}

#[test]
fn the_outline_follows_every_change() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let (size, origin) = ([rng.usize(1..12), rng.usize(1..12)], [-40.0, 7.0]);
        let mut walls = Walls::new([[[-90.0, 0.0], [-90.0, 9.0]]]).unwrap();
        let grid = TileGrid::new(origin, [2.0, 3.0], size, |_, _| rng.bool()).unwrap();
        let rock = walls.add_tiles(grid).unwrap();
        let mut most = walls.len();
        for _ in 0..200 {
            let (tile, is_solid, before) =
                (size.map(|n| rng.usize(..n)), rng.bool(), walls.revision());
            walls.set_tile(rock, tile, is_solid).unwrap();
            assert!(walls.changes_since(before).unwrap().len() <= 8);
            most = most.max(walls.len());

            let grid = walls.tiles(rock).unwrap();
            let fresh = Walls::grid(size, [2.0, 3.0], |x, y| grid.is_solid([x, y])).unwrap();
            let shifted = fresh.iter().map(|(_, ends)| ends.map(|[x, y]| [x - 40.0, y + 7.0]));
            let kept = walls.solid_walls(rock).map(|wall| walls.ends(wall).unwrap());
            assert_eq!(sorted(kept), sorted(shifted));
            assert_eq!((walls.len(), walls.id_bound()), (fresh.len() + 1, most));

            let middle = [-39.0 + 2.0 * tile[0] as f32, 8.5 + 3.0 * tile[1] as f32];
            assert_eq!((grid.tile_at(middle), grid.is_solid(tile)), (Some(tile), is_solid));
            assert_eq!(walls.solid_at(middle), is_solid.then_some(rock));
        }
    }
}

#[test]
fn shots_tunnel_through_a_grid_that_is_turned_and_moved() {
    let mut walls = Walls::default();
    let rock =
        walls.add_tiles(TileGrid::new([0.0; 2], [16.0; 2], [9, 5], |_, _| true).unwrap()).unwrap();
    walls.set_solid_layers(rock, 4).unwrap();
    walls.place_solid(rock, [500.0, 100.0], deg(30.0)).unwrap();
    let gun = deg(120.0).advance(deg(30.0).advance([500.0, 100.0], 72.0), -50.0);
    let mut broken = Vec::new();
    while let Some(hit) = walls.query().layers(4).sweep(gun, deg(120.0).advance(gun, 300.0), 2.0) {
        let (solid, tile) = walls.tile_behind(hit.wall(), hit.point()).unwrap();
        walls.set_tile(solid, tile, false).unwrap();
        broken.push(tile);
    }
    assert_eq!(broken, [[4, 0], [4, 1], [4, 2], [4, 3], [4, 4]]);
    assert_eq!(walls.len(), 8);
}

#[test]
fn tiles_are_solid_exactly_where_their_walls_say() {
    let rng = &mut Rng::with_seed(2);
    // The last cells are finer than the coordinates.
    for (origin, cell) in [(0.0, 1.0), (-300.0, 0.1), (1e6, 3.0), (1e6, 0.05)] {
        for degrees in [0.0, 90.0, 37.0] {
            let grid = TileGrid::new([origin; 2], [cell; 2], [20, 30], |_, _| rng.bool()).unwrap();
            let mut tiles = Walls::default();
            let rock = tiles.add_tiles(grid).unwrap();
            tiles.place_solid(rock, [5.0, 5.0], deg(degrees)).unwrap();
            let mut loops = Walls::new(tiles.iter().map(|(_, ends)| ends)).unwrap();
            loops.make_solid(tiles.solid_walls(rock)).unwrap();
            for corner in tiles.iter().flat_map(|(_, ends)| ends) {
                for at in [
                    corner,
                    corner.map(f32::next_up),
                    crate::support::near(rng, corner, 2.0 * cell),
                ] {
                    assert_eq!(tiles.solid_at(at), loops.solid_at(at), "{at:?}");
                }
            }
        }
    }
}

#[test]
fn a_corner_belongs_to_its_solid_tile() {
    let mut walls = Walls::default();
    let grid = TileGrid::new([0.0; 2], [0.1; 2], [3, 3], |x, y| [x, y] == [1, 1]).unwrap();
    let rock = walls.add_tiles(grid.clone()).unwrap();
    for (wall, ends) in walls.iter() {
        assert_eq!(ends.map(|end| walls.tile_behind(wall, end)), [Some((rock, [1, 1])); 2]);
    }
    let [min, max] = walls.bounds().unwrap();
    let points =
        [min.map(f32::next_down), min, max.map(f32::next_down), max, [-0.01, 0.0], [f32::NAN; 2]];
    let tiles = [Some([0, 0]), Some([1, 1]), Some([1, 1]), Some([2, 2]), None, None];
    assert_eq!(points.map(|point| grid.tile_at(point)), tiles);
    assert_eq!(grid.tile_at([f32::INFINITY, 0.0]), None);
}

#[test]
fn what_is_not_a_tile_is_refused() {
    let grid = |origin, cell, size| TileGrid::new([origin; 2], [cell; 2], size, |_, _| true);
    let bad = [
        grid(f32::NAN, 1.0, [1, 1]),
        grid(0.0, 0.0, [1, 1]),
        grid(0.0, -1.0, [1, 1]),
        grid(9e8, 1e8, [2, 1]),
        grid(0.0, 1.0, [40_000, 40_000]),
        grid(0.0, 1.0, [usize::MAX, 0]),
    ];
    assert_eq!(bad.map(|grid| grid.unwrap_err().kind()), [WallErrorKind::BadGrid; 6]);

    let mut walls = Walls::grid([2, 2], [1.0; 2], |_, _| true).unwrap();
    let rock = walls.add_tiles(grid(5.0, 1.0, [2, 2]).unwrap()).unwrap();
    let before = walls.revision();
    let errors = [
        walls.set_tile(rock, [2, 0], true),
        walls.set_tile(SolidId::new(0), [0, 0], false),
        walls.set_tile(SolidId::new(2), [0, 0], false),
        walls.place_solid(rock, [f32::NAN, 0.0], deg(0.0)),
    ];
    use WallErrorKind::{BadGrid, MissingSolid, MissingTile};
    assert_eq!(
        errors.map(|it| it.unwrap_err().kind()),
        [MissingTile, MissingTile, MissingSolid, BadGrid]
    );
    assert_eq!((walls.revision(), walls.tile_behind(WallId::new(0), [0.0; 2])), (before, None));
}

/// The widest grid then leaves room, in 2 GB, to find that it has too many walls.
#[test]
fn outlining_takes_eight_bytes_a_column() {
    const COLUMNS: usize = 1_000_000;
    let grid = TileGrid::new([0.0; 2], [1.0; 2], [COLUMNS, 1], |_, _| true).unwrap();
    let used = allocation_counter::measure(|| _ = Walls::default().add_tiles(grid).unwrap());
    assert!(used.bytes_max < 9 * COLUMNS as u64, "{}", used.bytes_max);
}
