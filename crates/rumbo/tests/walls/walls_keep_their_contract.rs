//! What `Walls` says of shapes, details, bad input and memory.

use std::hint::black_box;

use crate::support::{AWKWARD, Point, TERRAINS, deg, point};
use fastrand::Rng;
use rumbo::{Sector, ViewCone, WallErrorKind, WallId, Walls};

const SQUARE: [Point; 4] = [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]];

#[test]
fn shapes_make_the_expected_walls() {
    let counts = |points: &[Point]| {
        [Walls::polyline(points.iter().copied()), Walls::polygon(points.iter().copied())]
            .map(|walls| walls.unwrap().len())
    };
    assert_eq!([0, 1, 2, 4].map(|n| counts(&SQUARE[..n])), [[0, 0], [0, 0], [1, 2], [3, 4]]);
    assert_eq!(counts(&[&SQUARE[..], &SQUARE[..1]].concat()), [4, 4]);

    let mut walls = Walls::default();
    walls.add_polyline(SQUARE).unwrap();
    let ids = walls.add_polygon(SQUARE).unwrap();
    assert_eq!(ids, [3, 4, 5, 6].map(WallId::new));
    assert_eq!(walls.ends(ids[3]), Some([SQUARE[3], SQUARE[0]]));
}

#[test]
fn details_follow_the_callers_order_of_ends() {
    let walls = Walls::polygon(SQUARE).unwrap();
    let details = |p: Point| {
        let near = walls.nearest(p).unwrap();
        (near.wall().index(), near.distance(), near.normal(), near.along(), near.angle())
    };
    assert_eq!(details([2.0, 7.0]), (2, 1.0, [0.0, -1.0], 0.75, Some(deg(90.0))));
    assert_eq!(details([2.0, 9.0]), (2, 1.0, [0.0, 1.0], 0.75, Some(deg(270.0))));
    assert_eq!(details([2.0, 8.0]), (2, 0.0, [0.0, -1.0], 0.75, None));
    assert_eq!(details([4.0, 4.0]), (0, 4.0, [0.0, 1.0], 0.5, Some(deg(270.0))));
    let (wall, distance, normal, along, _) = details([11.0, 12.0]);
    assert_eq!((wall, distance, normal, along), (1, 5.0, [0.6, 0.8], 1.0));

    let dot = Walls::new([[[2.0, 2.0], [2.0, 2.0]]]).unwrap();
    let near = dot.nearest([2.0, 2.0]).unwrap();
    assert_eq!((near.normal(), near.along(), near.angle()), ([1.0, 0.0], 0.0, None));
}

#[test]
fn the_angle_is_finer_than_the_rounded_point() {
    let walls = Walls::new([[[1e6, 1e6], [1e6 + 3000.0, 1e6 + 1.0]]]).unwrap();
    let near = walls.nearest([1e6 + 1.0, 1e6]).unwrap();
    assert_eq!(near.point(), [1e6 + 1.0, 1e6]);
    crate::support::assert_close(near.angle().unwrap().to_degrees(), 90.01909859);
}

#[test]
fn a_bad_wall_is_named_and_changes_nothing() {
    let causes = [
        (f32::NAN, WallErrorKind::NotFinite, "wall 2 has a coordinate that is not finite"),
        (f32::NEG_INFINITY, WallErrorKind::NotFinite, "wall 2 has a coordinate that is not finite"),
        (-1e9f32.next_up(), WallErrorKind::TooFar, "wall 2 has a coordinate beyond ±1e9"),
    ];
    for (value, kind, message) in causes {
        let (good, bad) = ([[0.0, -1e9], [1e9, 1.0]], [[0.0, 0.0], [1.0, value]]);
        let error = Walls::new([good, good, bad, bad]).unwrap_err();
        assert_eq!(
            (error.wall().index(), error.kind(), error.to_string().as_str()),
            (2, kind, message)
        );

        let mut walls = Walls::new([good]).unwrap();
        assert_eq!(walls.add(bad).unwrap_err().wall().index(), 1);
        assert_eq!(walls.add_polygon([good[0], bad[0], bad[1]]).unwrap_err(), error);
        assert_eq!(walls.set_ends(WallId::new(0), bad).unwrap_err().kind(), kind);
        assert!(walls.iter().eq([(WallId::new(0), good)]));
    }
}

#[test]
fn an_unknown_id_is_an_error() {
    let (mut walls, ghost) = (Walls::polygon(SQUARE).unwrap(), WallId::new(usize::MAX));
    assert_eq!(
        (walls.ends(ghost), walls.layers(ghost), walls.is_enabled(ghost)),
        (None, None, false)
    );
    let results = [
        walls.set_ends(ghost, [[0.0; 2]; 2]),
        walls.set_layers(ghost, 1),
        walls.set_enabled(ghost, true),
    ];
    assert_eq!(results.map(|result| result.unwrap_err().kind()), [WallErrorKind::Missing; 3]);
}

#[test]
fn bad_queries_find_nothing() {
    let mut rng = Rng::with_seed(1);
    let walls = Walls::new((0..500).map(|_| TERRAINS[0].wall(&mut rng))).unwrap();
    let mut found = Vec::new();
    for p in AWKWARD.into_iter().flat_map(|x| AWKWARD.map(|y| [x, y])) {
        let in_reach = p.iter().all(|value| value.abs() < 1e19);
        assert_eq!(walls.nearest(p).is_some(), in_reach, "{p:?}");
        walls.within(p, f32::INFINITY, &mut found);
        assert_eq!(found.len(), if in_reach { 500 } else { 0 });
        assert_eq!(Walls::default().nearest(p), None);
    }
    let on_a_wall = walls.ends(WallId::new(0)).unwrap()[0];
    for range in AWKWARD {
        assert_eq!(
            walls.query().range(range).nearest(on_a_wall).is_some(),
            range >= 0.0,
            "{range}"
        );
        walls.within(on_a_wall, range, &mut found);
        assert_eq!(!found.is_empty(), range >= 0.0);
    }
}

#[test]
fn walls_can_be_shared_between_threads() {
    let walls = std::sync::Arc::new(Walls::polygon(SQUARE).unwrap());
    let thread = std::thread::spawn(move || walls.nearest([1.0, 3.0]).unwrap());
    assert_eq!(thread.join().unwrap().distance(), 1.0);
}

#[test]
fn queries_allocate_nothing() {
    let mut rng = Rng::with_seed(2);
    let walls = Walls::new((0..3000).map(|_| TERRAINS[0].wall(&mut rng))).unwrap();
    let mut found = Vec::with_capacity(3000);
    let mut polygon = Vec::with_capacity(3000);
    let (mut baked, mut crowd) = (walls.clone(), Vec::with_capacity(100));
    let mut hits = Vec::with_capacity(100);
    baked.bake();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..100 {
            assert!(walls.nearest(point(&mut rng, 500.0)).is_some());
            assert!(baked.nearest(point(&mut rng, 500.0)).is_some());
            for walls in [&walls, &baked] {
                walls.nearest_each((0..100).map(|_| point(&mut rng, 500.0)), &mut crowd);
            }
            walls.cast_each((0..100).map(|_| [(); 2].map(|()| point(&mut rng, 500.0))), &mut hits);
            walls.within(point(&mut rng, 500.0), 300.0, &mut found);
            let (from, to) = (point(&mut rng, 500.0), point(&mut rng, 500.0));
            let cone = ViewCone::new(from, Sector::FULL, 200.0);
            black_box((walls.cast(from, to), walls.is_clear(from, to), walls.slide(from, to, 2.0)));
            black_box(cone.sees_circle(&walls, to, 300.0));
            cone.outline(&walls, &mut polygon);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_wall_takes_at_most_100_bytes() {
    let rng = &mut Rng::with_seed(3);
    for terrain in TERRAINS {
        for (count, edits) in [(100, 0), (129, 0), (3000, 0), (100, 2000), (3000, 20_000)] {
            let mut kept = None;
            let allocations = allocation_counter::measure(|| {
                let walls = kept.insert(Walls::new((0..count).map(|_| terrain.wall(rng))).unwrap());
                for _ in 0..edits {
                    walls.set_ends(WallId::new(rng.usize(..count)), terrain.wall(rng)).unwrap();
                }
            });
            let each = allocations.bytes_current as usize / count;
            assert!(
                each <= 100,
                "{each} bytes for {count} walls after {edits} edits in {terrain:?}"
            );
        }
    }
}

#[test]
fn baking_keeps_to_its_memory() {
    let rng = &mut Rng::with_seed(4);
    for (terrain, count) in [(TERRAINS[0], 16_000), (TERRAINS[1], 5000), (TERRAINS[1], 4000)] {
        let mut walls = Walls::new((0..count).map(|_| terrain.wall(rng))).unwrap();
        let bytes = allocation_counter::measure(|| walls.bake()).bytes_current as usize;
        assert!((1..=(2 << 20) + 80 * count).contains(&bytes), "{bytes} bytes in {terrain:?}");
    }
}
