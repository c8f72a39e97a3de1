//! `cast` and `is_clear`.

use crate::support::{AWKWARD, Point, assert_close, near, room};
use fastrand::Rng;
use rumbo::{Hit, Walls};

fn details(hit: Hit) -> (usize, f32, Point, Point) {
    (hit.wall().index(), hit.distance(), hit.point(), hit.normal())
}

#[test]
fn a_ray_through_a_joint_hits() {
    let chain = Walls::polyline([[90.3, 6.9], [94.0, 55.2], [100.7, 96.6]]).unwrap();
    assert_close(chain.cast([4.2, 44.2], [183.8, 66.2]).unwrap().distance(), 90.471211);
}

#[test]
fn every_special_position_has_its_answer() {
    for ends in [[[4.0, 0.0], [4.0, 8.0]], [[4.0, 8.0], [4.0, 0.0]]] {
        let walls = Walls::new([ends]).unwrap();
        let cast = |from: Point, to: Point| walls.cast(from, to).map(details);
        assert_eq!(
            cast([9.0, 2.0], [0.0, 2.0]),
            Some((0, 5.0, [4.0, 2.0], [1.0, 0.0])),
            "square on"
        );
        assert_eq!(
            cast([1.0, 4.0], [7.0, 12.0]),
            Some((0, 5.0, [4.0, 8.0], [-1.0, 0.0])),
            "an end"
        );
        assert_eq!(
            cast([0.0, 0.0], [9.0, 0.0]),
            Some((0, 4.0, [4.0, 0.0], [-1.0, 0.0])),
            "the other"
        );
        assert_eq!(
            cast([0.0, 2.0], [4.0, 2.0]),
            Some((0, 4.0, [4.0, 2.0], [-1.0, 0.0])),
            "just reaches"
        );
        assert_eq!(
            cast([4.0, 2.0], [9.0, 2.0]),
            Some((0, 0.0, [4.0, 2.0], [-1.0, 0.0])),
            "starts on it"
        );
        assert_eq!(
            cast([4.0, 11.0], [4.0, -5.0]),
            Some((0, 3.0, [4.0, 8.0], [0.0, 1.0])),
            "in line"
        );
        assert_eq!(
            cast([4.0, 3.0], [4.0, 20.0]),
            Some((0, 0.0, [4.0, 3.0], [0.0, -1.0])),
            "along it"
        );
        assert_eq!(cast([4.0, 3.0], [4.0, 3.0]).unwrap().1, 0.0, "a point on it");
        assert_eq!(
            cast([0.0, 2.0], [3e38, 2.0]),
            Some((0, 4.0, [4.0, 2.0], [-1.0, 0.0])),
            "endless"
        );
        let misses = [
            [[0.0, 2.0], [4f32.next_down(), 2.0]],
            [[0.0, 8f32.next_up()], [9.0, 8f32.next_up()]],
            [[4.0, 20.0], [4.0, 8f32.next_up()]],
            [[4.0, 9.0], [4.0, 9.0]],
            [[3.0, 0.0], [3.0, 8.0]],
        ];
        assert_eq!(misses.map(|[from, to]| cast(from, to)), [None; 5]);
    }
}

/// Whether two segments on a small lattice touch, found by stepping along both in fine fractions.
fn touch_on_lattice([a, b]: [[i32; 2]; 2], [from, to]: [[i32; 2]; 2]) -> Option<f64> {
    // Divisible by every possible denominator, which is a cross product of at most 8.
    const STEPS: i32 = 840;
    let on_wall = |step: &i32| {
        let p = [0, 1].map(|i| from[i] * STEPS + (to[i] - from[i]) * step);
        let [a, b] = [a, b].map(|end| [end[0] * STEPS - p[0], end[1] * STEPS - p[1]]);
        a[0] * b[1] == a[1] * b[0] && a[0] * b[0] + a[1] * b[1] <= 0
    };
    let length = f64::from((to[0] - from[0]).pow(2) + (to[1] - from[1]).pow(2)).sqrt();
    (0..=STEPS).find(on_wall).map(|step| length * f64::from(step) / f64::from(STEPS))
}

#[test]
fn every_pair_on_a_lattice_matches_integer_arithmetic() {
    let segments: Vec<_> = (0..81).map(|n| [[n % 3, n / 3 % 3], [n / 9 % 3, n / 27]]).collect();
    let floats = |ends: [[i32; 2]; 2]| ends.map(|end| end.map(|value| value as f32));
    for &wall in &segments {
        let walls = Walls::new([floats(wall)]).unwrap();
        for &ray in &segments {
            let ([from, to], expected) = (floats(ray), touch_on_lattice(wall, ray));
            assert_eq!(
                walls.cast(from, to).map(|hit| hit.distance()),
                expected.map(|d| d as f32),
                "{wall:?} {ray:?}"
            );
            assert_eq!(walls.is_clear(from, to), expected.is_none());
        }
    }
}

#[test]
fn two_million_rays_at_joints_stay_in_their_rooms() {
    let rng = &mut Rng::with_seed(1);
    for (centre, size) in [(0.0, 100.0), (0.1, 1e-3), (1e6, 200.0), (-9e8, 1e5)] {
        for _ in 0..50 {
            let corners = room(rng, [centre; 2], size);
            let walls = Walls::polygon(corners.clone()).unwrap();
            for _ in 0..10_000 {
                let (from, joint) =
                    (near(rng, [centre; 2], size * 0.3), corners[rng.usize(..corners.len())]);
                let beyond = [1.0, 16.0, 1000.0][rng.usize(..3)];
                let to = if beyond == 1.0 {
                    joint
                } else {
                    [0, 1].map(|i| from[i] + (joint[i] - from[i]) * beyond)
                };
                assert!(walls.cast(from, to).is_some(), "{from:?} to {to:?} in {corners:?}");
            }
        }
    }
}

/// Plain `f64` cannot tell which side these points are on: they are exactly in line, at very
/// different magnitudes.
#[test]
fn a_ray_along_the_middle_of_a_zigzag_hits_its_nearer_end() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let mut xs =
            [(); 4].map(|()| rng.i32(-100_000..100_000) as f32 / (1u64 << rng.u32(..45)) as f32);
        xs.sort_by(f32::total_cmp);
        let [from, a, b, to] = xs.map(|x| [x * 7.0, x * 3.0]);
        let walls = Walls::polyline([[a[0], -1e7], a, b, [b[0], 1e7]]).unwrap();
        assert_eq!(walls.cast(from, to).unwrap().point(), a, "{xs:?}");
        assert!(!walls.is_clear(to, from));
    }
}

#[test]
fn only_finite_rays_hit_or_are_clear() {
    let walls = Walls::polygon(room(&mut Rng::with_seed(3), [0.0; 2], 100.0)).unwrap();
    for to in AWKWARD.into_iter().flat_map(|x| AWKWARD.map(|y| [x, y])) {
        let (finite, inside) =
            (to.iter().all(|value| value.is_finite()), to.iter().all(|value| value.abs() < 9.0));
        assert_eq!(walls.cast([0.5, 0.5], to).is_some(), finite && !inside, "{to:?}");
        assert_eq!(walls.is_clear([0.5, 0.5], to), inside, "{to:?}");
        assert_eq!(walls.is_clear(to, [0.5, 0.5]), inside, "{to:?}");
    }
}

#[test]
fn a_wall_beyond_the_largest_distance_is_still_hit() {
    let walls = Walls::new([[[9.0, 0.0], [0.0, 9.0]], [[90.0, 0.0], [0.0, 90.0]]]).unwrap();
    let (from, to) = ([f32::MAX; 2], [0.0; 2]);
    assert!(!walls.is_clear(from, to));
    // Both are as far as a distance can be, so the lower id wins.
    let hit = walls.cast(from, to).unwrap();
    assert_eq!((hit.wall().index(), hit.distance()), (0, f32::MAX));
    assert_eq!(walls.query().range(3e38).cast(from, to), None);
}

#[test]
fn a_speck_meets_a_vast_wall_alike_whatever_else_is_near() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut tiny = || [(); 2].map(|()| (rng.f32() - 0.5) * 8e-21);
    for end in [[5.0, 3.0], [-5.0, -3.0], [3.0, -7.0], [-3.0, 7.0]] {
        let alone = Walls::new([[[0.0; 2], end]]).unwrap();
        let mut crowded = alone.clone();
        for _ in 0..200 {
            crowded.add([tiny(), tiny()]).unwrap();
        }
        for _ in 0..500 {
            let (from, to) = (tiny(), tiny());
            let Some(hit) = alone.sweep(from, to, 1.8e-21) else { continue };
            let first = crowded.sweep(from, to, 1.8e-21).unwrap();
            assert!(first == hit || first.distance() < hit.distance(), "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_hit_is_as_far_however_long_the_ray() {
    let walls = Walls::new([[[9.3, -0.7], [10.9, 9.1]], [[-9.0, -3.3], [-9.1, -3.1]]]).unwrap();
    for (wall, way) in [(0, [0.9, 0.37]), (1, [-0.905, -0.32])] {
        let ([a, b], from) = (walls.ends(rumbo::WallId::new(wall)).unwrap(), [0.0; 2]);
        for power in 2..=38 {
            let to = way.map(|value: f32| value * libm::exp10f(power as f32));
            let [a, b, far] = [a, b, to].map(|point| point.map(f64::from));
            let share =
                (a[0] * b[1] - a[1] * b[0]) / (far[0] * (b[1] - a[1]) - far[1] * (b[0] - a[0]));
            let hit = walls.cast(from, to).unwrap();
            crate::support::assert_close(hit.distance(), share * libm::hypot(far[0], far[1]));
            crate::support::assert_close(hit.point()[1], share * far[1]);

            let swept = |to| walls.sweep(from, to, 0.05).unwrap().distance();
            let mut circles = rumbo::Circles::default();
            circles.rebuild([(hit.point(), 0.5)]).unwrap();
            let to_circle = circles.cast(from, to).unwrap().distance();
            assert!((swept(to) - swept(way.map(|value| value * 20.0))).abs() < 1e-5, "1e{power}");
            assert!((to_circle + 0.5 - hit.distance()).abs() < 1e-5, "1e{power}");
        }
    }
}
