//! `cast_each` gives what `cast` gives, bit for bit.

use crate::support::{AWKWARD, Point, TERRAINS, any_angle, near, point};
use fastrand::Rng;
use rumbo::{Hit, Query, WallId, Walls};

fn bits(hit: Hit) -> (WallId, [u32; 5]) {
    let ([x, y], [normal_x, normal_y]) = (hit.point(), hit.normal());
    (hit.wall(), [hit.distance(), x, y, normal_x, normal_y].map(f32::to_bits))
}

/// Gives the number of hits.
#[track_caller]
fn check(query: Query<'_>, rays: &[[Point; 2]]) -> usize {
    let mut hits = vec![None; 3];
    query.cast_each(rays.iter().copied(), &mut hits);
    assert_eq!(hits.len(), rays.len());
    for (&[from, to], &hit) in rays.iter().zip(&hits) {
        let single = query.cast(from, to);
        assert_eq!((hit, hit.map(bits)), (single, single.map(bits)), "{from:?} to {to:?}");
    }
    hits.iter().flatten().count()
}

#[test]
fn in_every_terrain_and_after_edits() {
    let rng = &mut Rng::with_seed(1);
    for terrain in TERRAINS {
        for count in [0, 5, 9, 150, 3000] {
            let ends: Vec<_> = (0..count).map(|_| terrain.wall(rng)).collect();
            let mut walls = Walls::new(ends.clone()).unwrap();
            for rays in [0, 1, 31, 32, 64, 65, 128, 700] {
                let ray = |_| [terrain.query(rng, &ends), terrain.query(rng, &ends)];
                let rays: Vec<_> = (0..rays).map(ray).collect();
                check(walls.query(), &rays);
                check(walls.query().layers(rng.u32(..4)).range(terrain.length(rng)), &rays);
                for _ in 0..count / 8 {
                    let wall = WallId::new(rng.usize(..count));
                    match rng.u8(..4) {
                        0 => walls.set_layers(wall, rng.u32(..4)).unwrap(),
                        1 => walls.set_one_way(wall, true).unwrap(),
                        2 => walls.set_enabled(wall, false).unwrap(),
                        _ => walls.set_ends(wall, terrain.wall(rng)).unwrap(),
                    }
                }
            }
        }
    }
}

#[test]
fn through_joints_and_along_walls() {
    let rng = &mut Rng::with_seed(2);
    for cell in [1e-9, 0.1, 16.0, 3e6] {
        let walls = Walls::grid([60, 60], [cell; 2], |_, _| rng.u8(..12) == 0).unwrap();
        let mut corner = || {
            let exact = [0; 2].map(|_| rng.u8(..=60) as f32 * cell);
            exact.map(|value| [value, value, value.next_up(), value.next_down()][rng.usize(..4)])
        };
        let slanted = Vec::from_iter((0..5000).map(|_| [corner(), corner()]));
        let level = Vec::from_iter(slanted.iter().map(|&[from, to]| [from, [to[0], from[1]]]));
        assert!(check(walls.query(), &slanted) > 2500 && check(walls.query(), &level) > 2500);
    }
}

#[test]
fn at_any_length_and_with_a_range_at_the_hit() {
    let rng = &mut Rng::with_seed(3);
    let wall = |_| {
        let (start, size) = (point(rng, 500.0), 30.0 * libm::powf(rng.f32(), 8.0));
        [start, near(rng, start, size)]
    };
    let walls = Walls::new((0..4000).map(wall)).unwrap();
    for length in (-14..=38).step_by(2).map(|power| libm::exp10f(power as f32)) {
        let mut ray = |_| {
            let from = point(rng, 500.0);
            [from, any_angle(rng).advance(from, length)]
        };
        let rays: Vec<_> = (0..500).map(&mut ray).collect();
        assert!(check(walls.query(), &rays) > 100 || length < 1000.0);
        if let Some(hit) = walls.cast(rays[0][0], rays[0][1]) {
            assert!(check(walls.query().range(hit.distance()), &rays) > 0);
            check(walls.query().range(hit.distance().next_down()), &rays);
        }
    }
    let awkward = AWKWARD.iter().flat_map(|&x| AWKWARD.map(|y| [x, y]));
    let rays =
        Vec::from_iter(awkward.flat_map(|it| [[it, [3.0, 4.0]], [[3.0, 4.0], it], [it, it]]));
    for range in AWKWARD {
        check(walls.query().range(range), &rays);
    }
}
