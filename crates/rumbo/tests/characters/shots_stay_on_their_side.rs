use fastrand::Rng;
use rumbo::{Angle, Sector, ViewCone, Walls};

use crate::support::*;

#[test]
fn a_blast_sees_the_shooter() {
    let (rng, mut outline) = (&mut Rng::with_seed(1), Vec::new());
    let levels = [
        Walls::new([[[37.0, -500.0], [171.0, 500.0]]]),
        Walls::new([[[100.0, -500.0], [100.0, 500.0]]]),
        Walls::polyline([[-900.0, -90.0], [100.0, 0.0], [-900.0, 90.0]]),
    ];
    for walls in levels.map(Result::unwrap) {
        for trial in 0..500 {
            let gun = point(rng, 5.0);
            let aim = if trial % 2 == 0 { [100.0, 0.0] } else { [100.0, signed(rng, 99.0)] };
            let to =
                Angle::between(gun, aim).unwrap().advance(gun, [900.0, f32::MAX][trial / 2 % 2]);
            let (blast, hit) = (walls.stop_short(gun, to), walls.cast(gun, to).unwrap());
            assert_near(blast, hit.point(), 0.001);
            let view = ViewCone::new(blast, Sector::FULL, 400.0);
            view.outline(&walls, &mut outline);
            assert!(view.sees(&walls, gun) && encloses(&outline, gun), "{gun:?} to {to:?}");
            assert!(!view.sees(&walls, [250.0, 0.0]));
        }
        assert_eq!(walls.stop_short([0.0, 0.0], [9.0, 0.0]), [9.0, 0.0]);
        assert_eq!(walls.stop_short([1.0, 0.0], [f32::NAN, 0.0]), [1.0, 0.0]);
    }
}

#[test]
fn a_ricochet_follows_the_mirror_image_of_a_straight_line() {
    let (rng, walls) =
        (&mut Rng::with_seed(2), Walls::polygon(rectangle([0.0; 2], [100.0; 2])).unwrap());
    for trial in 0..400 {
        // Every other shot goes exactly into the corners.
        let heading = if trial % 2 == 0 { any_angle(rng) } else { any_angle(rng).snap(8) };
        let radius = [0.0, 5.0][trial / 2 % 2];
        let fold = |it: f32| {
            let width = 100.0 - 2.0 * radius;
            radius + width - ((it - radius).rem_euclid(2.0 * width) - width).abs()
        };
        let (end, _) = walls.ricochet([50.0; 2], heading, 1234.0, radius).finish();
        assert_near(end, heading.advance([50.0; 2], 1234.0).map(fold), 0.01);
    }
    let hits: Vec<_> = walls.ricochet([50.0; 2], Angle::ZERO, 200.0, 5.0).collect();
    let seen =
        hits.iter().map(|hit| (hit.wall().index(), hit.distance(), hit.point(), hit.normal()));
    let expected = [(1, 45.0, [100.0, 50.0], [-1.0, 0.0]), (3, 135.0, [0.0, 50.0], [1.0, 0.0])];
    assert_eq!(seen.collect::<Vec<_>>(), expected);
}

#[test]
fn nothing_bounces_out_of_a_sharp_room() {
    let rng = &mut Rng::with_seed(3);
    for (centre, size) in [(0.0, 100.0), (5e4, 100.0), (1e6, 500.0), (0.0, 1e-3), (0.0, 9e8)] {
        for radius in [0.0, 1e-9, 0.001, 0.1].map(|it| it * size) {
            let corners = room(rng, [centre; 2], size);
            let walls = Walls::polygon(corners.clone()).unwrap();
            let (mut at, mut heading) =
                ([centre; 2], Angle::between([centre; 2], corners[0]).unwrap());
            let laser = walls.ricochet(at, heading, f32::MAX, radius).take(2000);
            assert_eq!(laser.filter(|hit| encloses(&corners, hit.centre())).count(), 2000);
            for frame in 0..2000 {
                let shot = walls.ricochet(at, heading, size * 0.3, radius);
                assert!(shot.clone().count() < 200, "{centre}, {radius}, {frame}");
                (at, heading) = shot.finish();
                assert!(encloses(&corners, at), "{centre}, {radius}, {frame}");
            }
        }
    }
}

#[test]
fn a_ricochet_always_ends() {
    let walls = Walls::polygon(rectangle([-1.0; 2], [1.0; 2])).unwrap();
    assert_eq!(walls.ricochet([0.0; 2], Angle::ZERO, 5.0, 1.0).count(), 10_000);
    for [distance, radius] in AWKWARD.into_iter().flat_map(|a| AWKWARD.map(|b| [a, b])) {
        let (end, _) = walls.ricochet([0.5, 0.0], deg(20.0), distance, radius).finish();
        assert!(end.iter().all(|it| it.abs() < 1.0), "{distance}, {radius}: {end:?}");
    }
}
