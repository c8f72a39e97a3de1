//! Distances between points, and from a point to a segment.

mod support;

use fastrand::Rng;
use rumbo::Radius;
use rumbo::segment::{closest_point, distance_squared};
use support::{AWKWARD, TERRAINS, assert_close};

#[test]
fn a_segment_of_no_length_is_a_point() {
    assert_eq!(distance_squared([5.0, 6.0], [2.0, 2.0], [2.0, 2.0]), 25.0);
    assert_eq!(closest_point((5.0, 6.0), [2.0, 2.0], [2.0, 2.0]), (2.0, 2.0));
}

#[test]
fn far_and_long_segments_keep_their_accuracy() {
    assert_close(
        distance_squared([1e6 + 3.0, 1e6 + 1.25], [1e6, 1e6], [1e6 + 7.0, 1e6 + 3.0]).sqrt(),
        0.03282661,
    );
    assert_eq!(distance_squared([0.3, 0.0], [-1e6, 0.0], [1e6, 0.0]), 0.0);
    assert_eq!(closest_point([0.3, 0.0], [-1e6, 0.0], [1e6, 0.0]), [0.3, 0.0]);
    assert_close(distance_squared([0.3, 0.1], [-1e6, -1e6], [1e6, 1e6]), 0.02);
    assert_eq!(closest_point([0.75, 0.25], [-1e6, -1e6], [1e6, 1e6]), [0.5, 0.5]);
}

#[test]
fn ends_are_exact_and_their_order_is_no_matter() {
    let mut rng = Rng::with_seed(1);
    for terrain in TERRAINS {
        for _ in 0..5000 {
            let [a, b] = terrain.wall(&mut rng);
            for end in [a, b] {
                assert_eq!((distance_squared(end, a, b), closest_point(end, a, b)), (0.0, end));
            }
            let p = terrain.query(&mut rng, &[[a, b]]);
            assert_eq!(distance_squared(p, a, b).to_bits(), distance_squared(p, b, a).to_bits());
            assert_eq!(closest_point(p, a, b), closest_point(p, b, a));
        }
    }
}

#[test]
fn distances_match_integer_arithmetic_to_the_last_place() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..50_000 {
        let size = 1 << rng.u32(2..24);
        let [a, b, mut p] = [(); 3].map(|()| [(); 2].map(|()| rng.i128(-size..size)));
        if rng.bool() {
            p = [(a[0] + b[0]) / 2 + rng.i128(-2..2), (a[1] + b[1]) / 2];
        }
        let ([dx, dy], [px, py]) = ([b[0] - a[0], b[1] - a[1]], [p[0] - a[0], p[1] - a[1]]);
        let (progress, length) = (px * dx + py * dy, dx * dx + dy * dy);
        let truth = match progress {
            ..=0 => (px * px + py * py) as f64,
            _ if progress >= length => ((px - dx).pow(2) + (py - dy).pow(2)) as f64,
            _ => (px * dy - py * dx).pow(2) as f64 / length as f64,
        };
        let [a, b, p] = [a, b, p].map(|point| point.map(|value| value as f32));
        assert!((f64::from(distance_squared(p, a, b)) - truth).abs() <= truth * 6.1e-8);
        let reached = rumbo::distance_squared(p, closest_point(p, a, b)).sqrt();
        assert!((f64::from(reached) - truth.sqrt()).abs() <= size as f64 * 5e-7);
    }
}

#[test]
fn only_what_is_not_finite_gives_nan() {
    for x in AWKWARD {
        for y in AWKWARD {
            for [p, a, b] in [
                [[x, y], [0.0, 1.0], [2.0, 3.0]],
                [[1.0, 2.0], [x, 0.0], [y, x]],
                [[x, x], [y, y], [x, -y]],
            ] {
                let finite = x.is_finite() && y.is_finite();
                assert_eq!(distance_squared(p, a, b).is_nan(), !finite);
                assert_eq!(closest_point(p, a, b).map(f32::is_finite), [finite; 2]);
            }
        }
    }
}

#[test]
fn a_radius_includes_its_edge() {
    assert_eq!(rumbo::distance_squared([1.0, 1.0], (4.0, 5.0)), 25.0);
    let reaches = |radius| Radius::new(radius).reaches([1.0, 1.0], [4.0, 5.0]);
    assert_eq!(
        [5.0, f32::INFINITY, 4.999, -5.0, f32::NAN].map(reaches),
        [true, true, false, false, false]
    );
    assert!(!Radius::new(f32::INFINITY).reaches([f32::NAN, 0.0], [0.0, 0.0]));
}
