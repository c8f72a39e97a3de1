use std::ops::ControlFlow;

use fastrand::Rng;
use rumbo::{CircleErrorKind, Circles, Sector, ViewCone, Walls};

use crate::scenes::SCENES;
use crate::support::AWKWARD;

fn of(items: &[([f32; 2], f32)]) -> Circles {
    let mut circles = Circles::default();
    circles.rebuild(items).unwrap();
    circles
}

#[test]
fn a_bad_circle_is_named_and_the_old_set_stays() {
    let mut circles = of(&[([5.0, 0.0], 1.0)]);
    for (bad, kind) in [
        (([f32::NAN, 0.0], 1.0), CircleErrorKind::NotFinite),
        (([0.0, f32::NEG_INFINITY], 1.0), CircleErrorKind::NotFinite),
        (([0.0, 0.0], f32::INFINITY), CircleErrorKind::NotFinite),
        (([0.0, 0.0], f32::NAN), CircleErrorKind::NotFinite),
        (([0.0, 0.0], -1e-45), CircleErrorKind::NegativeRadius),
    ] {
        let error = circles.rebuild([([0.0, 0.0], -0.0), ([1.0, 1.0], 1.0), bad, bad]).unwrap_err();
        assert_eq!((error.index(), error.kind()), (2, kind));
        assert!(error.to_string().starts_with("circle 2 has"));
        assert_eq!((circles.len(), circles.nearest([0.0, 0.0]).unwrap().distance()), (1, 4.0));
    }
}

#[test]
fn edges_count() {
    let (circles, mut pairs, mut found) =
        (of(&[([0.0, 0.0], 2.0), ([3.0, 4.0], 3.0)]), vec![], vec![]);
    circles.overlaps(&mut pairs);
    assert_eq!(pairs, [[0, 1]]);
    circles.within([-7.0, 0.0], 5.0, &mut found);
    assert_eq!(found.len(), 1);
    circles.within([-2.0, 0.0], -0.0, &mut found);
    assert_eq!(found.len(), 1);
    assert_eq!(circles.cast([-9.0, -2.0], [9.0, -2.0]).unwrap().point(), [0.0, -2.0]);
}

#[test]
fn a_giants_rim_is_measured_finely() {
    let planet = of(&[([0.0, -1e7], 1e7)]);
    assert_eq!(planet.nearest([0.0, 0.125]).unwrap().distance(), 0.125);
}

#[test]
fn no_number_causes_a_panic_and_a_point_that_is_not_finite_finds_nothing() {
    let (rng, walls) = (&mut Rng::with_seed(1), Walls::default());
    let (mut circles, mut found, mut pairs) = (Circles::default(), Vec::new(), Vec::new());
    for scene in SCENES {
        for _ in 0..300 {
            let [x, y, a, b, size] = [(); 5].map(|()| AWKWARD[rng.usize(..AWKWARD.len())]);
            let query = circles.query().range(a);
            let is_finite = x.is_finite() && y.is_finite();
            assert!(query.nearest([x, y]).is_none_or(|near| is_finite && near.distance() <= a));
            query.k_nearest([x, y], 5, &mut found);
            assert!(is_finite || found.is_empty());
            circles.within([x, y], size, &mut found);
            assert!(found.iter().all(|near| is_finite && near.distance() <= size));
            let hit = circles.sweep([x, y], [a, b], size);
            assert!(hit.is_none_or(|hit| is_finite && size >= 0.0 && hit.distance().is_finite()));
            let near = query.nearest_visible(ViewCone::new([x, y], Sector::FULL, size), &walls);
            assert!(is_finite || near.is_none());
            query.overlaps(&mut pairs);
            assert!(!a.is_nan() || pairs.is_empty());
        }
        circles.rebuild(scene.items(70, rng)).unwrap();
    }
}

#[test]
fn a_visitor_is_not_called_again_once_it_breaks() {
    let (heap, mut calls) = (of(&vec![([1.0, 1.0], 0.0); 200_000]), 0);
    let mut visit = |_| {
        calls += 1;
        if calls % 1000 == 0 { ControlFlow::Break(calls) } else { ControlFlow::Continue(()) }
    };
    assert_eq!(heap.visit_overlaps(&mut visit), ControlFlow::Break(1000));
    assert_eq!(heap.visit_overlaps_with(&heap, &mut visit), ControlFlow::Break(2000));
}

#[test]
fn a_steady_frame_allocates_nothing_and_a_circle_takes_at_most_64_bytes() {
    const COUNT: usize = 20_000;
    let rng = &mut Rng::with_seed(2);
    for scene in SCENES {
        let frames = [COUNT, COUNT - 900, COUNT + 50, COUNT].map(|count| scene.items(count, rng));
        let mut circles = Circles::default();
        let first = allocation_counter::measure(|| circles.rebuild(&frames[0]).unwrap());
        assert!(first.bytes_max <= 64 * COUNT as u64, "{}: {}", scene.name, first.bytes_max);

        let (mut found, mut pairs) =
            (Vec::with_capacity(2 * COUNT), Vec::with_capacity(40 * COUNT));
        let later = allocation_counter::measure(|| {
            for frame in &frames[1..] {
                circles.rebuild(frame.iter().filter(|_| true)).unwrap();
                circles.k_nearest(frame[0].0, 8, &mut found);
                circles.within(frame[0].0, 9.0, &mut found);
                assert!(circles.sweep(frame[0].0, frame[1].0, 1.0).is_some());
                circles
                    .query()
                    .filter(|id| id < 900)
                    .layers(u32::from(scene.name == "even"))
                    .overlaps(&mut pairs);
            }
        });
        assert_eq!(later.count_total, 0, "{}", scene.name);
    }
}

#[test]
fn it_can_be_shared_between_threads() {
    fn is_shared<T: Send + Sync>(_: &T) {}
    let circles = Circles::default();
    is_shared(&circles);
    is_shared(&circles.query());
    assert!(circles.is_empty() && circles.nearest([0.0, 0.0]).is_none());
}
