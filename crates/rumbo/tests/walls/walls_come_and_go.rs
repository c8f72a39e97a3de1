//! Removal, the reuse of ids, and the change log.

use std::collections::BTreeSet;

use crate::support::TERRAINS;
use fastrand::Rng;
use rumbo::{TileGrid, WallErrorKind, WallId, Walls};

#[test]
fn only_removed_ids_are_reused_lowest_first() {
    let wall = |x: usize| [[x as f32, 0.0], [x as f32, 1.0]];
    let mut walls = Walls::new((0..6).map(wall)).unwrap();
    walls.set_enabled(WallId::new(0), false).unwrap();
    for id in [4, 1, 5].map(WallId::new) {
        walls.set_one_way(id, true).unwrap();
        walls.remove(id).unwrap();
        assert_eq!((walls.ends(id), walls.layers(id), walls.is_enabled(id)), (None, None, false));
        assert_eq!(walls.remove(id).unwrap_err().kind(), WallErrorKind::Missing);
    }
    assert_eq!((walls.len(), walls.iter().len(), walls.id_bound()), (3, 3, 6));
    assert!(walls.iter().map(|(id, _)| id.index()).eq([0, 2, 3]));

    let error = walls.add_polyline([[0.0; 2], [1.0; 2], [f32::NAN; 2]]).unwrap_err();
    assert_eq!(error.wall().index(), 4);
    let ids = [(); 4].map(|()| walls.add(wall(9)).unwrap());
    assert_eq!(ids.map(WallId::index), [1, 4, 5, 6]);
    assert!(!ids.iter().any(|&id| walls.is_one_way(id)));
}

#[test]
fn a_streaming_world_keeps_its_size() {
    let (rng, mut walls, mut loaded) = (&mut Rng::with_seed(1), Walls::default(), Vec::new());
    let mut stream = |chunks: std::ops::Range<usize>| {
        allocation_counter::measure(|| {
            for chunk in chunks {
                let origin = [chunk as f32 * 128.0, 0.0];
                let grid = TileGrid::new(origin, [16.0; 2], [8, 8], |_, _| rng.bool()).unwrap();
                loaded.push(walls.add_tiles(grid).unwrap());
                if loaded.len() > 9 {
                    walls.remove_solid(loaded.remove(0)).unwrap();
                }
            }
        })
        .bytes_current
    };
    let (early, later) = (stream(0..300), stream(300..3000));
    assert!(later < early / 5, "{early} bytes, and then {later} more");
    assert!(walls.id_bound() < 750, "{}", walls.id_bound());
}

#[test]
fn the_log_names_every_wall_that_changed() {
    let (rng, terrain) = (&mut Rng::with_seed(2), TERRAINS[2]);
    let mut walls = Walls::new((0..40).map(|_| terrain.wall(rng))).unwrap();
    let state = |walls: &Walls, id| {
        let flags = (walls.is_enabled(id), walls.is_one_way(id));
        (walls.ends(id), walls.layers(id), flags, walls.solid_of(id))
    };
    for _ in 0..2000 {
        let (before, seen) = (walls.clone(), walls.revision());
        let wall = WallId::new(rng.usize(..walls.id_bound()));
        // Some of these fail, and some change nothing.
        _ = match (rng.u8(..12), walls.solid_of(wall)) {
            (0, _) => walls.add_solid([terrain.wall(rng), terrain.wall(rng)].concat()).map(drop),
            (1, _) => walls.set_ends(wall, terrain.wall(rng)),
            (2, _) => walls.set_layers(wall, rng.u32(..3)),
            (3, _) => walls.set_enabled(wall, rng.bool()),
            (4, _) => walls.set_one_way(wall, rng.bool()),
            (5, Some(solid)) => {
                walls.place_solid(solid, [rng.f32(), 0.0], crate::support::deg(9.0))
            }
            (6, Some(solid)) => walls.set_solid_enabled(solid, rng.bool()),
            (7, Some(solid)) => walls.remove_solid(solid),
            _ => walls.remove(wall),
        };
        let ids = (0..walls.id_bound()).map(WallId::new);
        let changed: BTreeSet<_> =
            ids.filter(|&id| state(&walls, id) != state(&before, id)).collect();
        assert_eq!(BTreeSet::from_iter(walls.changes_since(seen).unwrap()), changed);
        assert_eq!(walls.revision() == seen, changed.is_empty());
    }
}

#[test]
fn a_revision_of_another_history_or_of_long_ago_is_refused() {
    let level = |height| Walls::new([[[0.0, 0.0], [0.0, height]]]).unwrap();
    let (mut walls, door) = (level(1.0), WallId::new(0));
    assert!(walls.changes_since(level(2.0).revision()).is_none());

    let (mut rolled_back, first) = (walls.clone(), walls.revision());
    walls.set_layers(door, 2).unwrap();
    assert!(rolled_back.changes_since(walls.revision()).is_none());
    rolled_back.set_layers(door, 4).unwrap();
    rolled_back.set_layers(door, 2).unwrap();
    assert!(rolled_back.changes_since(walls.revision()).is_none());
    assert_eq!(rolled_back.changes_since(first).unwrap().len(), 2);

    (3..66).for_each(|layers| walls.set_layers(door, layers).unwrap());
    assert_eq!(walls.changes_since(first).unwrap().len(), 64);
    walls.set_layers(door, 1).unwrap();
    assert!(walls.changes_since(first).is_none());
}
