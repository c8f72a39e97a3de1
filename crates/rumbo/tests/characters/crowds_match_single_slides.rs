use fastrand::Rng;
use rumbo::{Slides, WallId, Walls};

use crate::support::*;

#[test]
fn whatever_changes_between_frames() {
    let (rng, mut slides) = (&mut Rng::with_seed(1), Slides::default());
    for terrain in TERRAINS {
        let segments: Vec<_> = (0..40).map(|_| terrain.wall(rng)).collect();
        let mut walls = Walls::new(segments.iter().copied()).unwrap();
        let saved = walls.clone();
        let mut crowd: Vec<_> =
            (0..60).map(|_| (terrain.query(rng, &segments), terrain.length(rng) / 20.0)).collect();
        for frame in 0..60 {
            for _ in 0..[0, 0, 1, 3, 30][rng.usize(..5)] {
                let wall = WallId::new(rng.usize(..40));
                walls.set_ends(wall, terrain.wall(rng)).unwrap();
                walls.set_layers(wall, rng.u32(..4)).unwrap();
            }
            if frame % 25 == 24 {
                walls = saved.clone();
                crowd.truncate(crowd.len() - 7);
                crowd.reverse();
            }
            let query = walls.query().layers([u32::MAX, 1][frame / 20 % 2]).range(0.0);
            let moves: Vec<_> =
                crowd.iter().map(|&(at, radius)| (at, near(rng, at, radius), radius)).collect();
            query.slide_each(moves.iter().copied(), &mut slides);
            let alone = moves.iter().map(|&(from, to, radius)| query.slide(from, to, radius));
            assert_eq!(slides.ends(), alone.collect::<Vec<_>>(), "{terrain:?}, frame {frame}");
            crowd.iter_mut().zip(slides.ends()).for_each(|((at, _), &end)| *at = end);
        }
    }
}

#[test]
fn with_bad_numbers_and_no_allocation() {
    let walls = Walls::polygon(rectangle([-50.0; 2], [50.0; 2])).unwrap();
    let mut slides = Slides::default();
    walls.slide_each([([1.0, 2.0], [1.0, 2.0], 1.0); 196], &mut slides);
    let moves =
        AWKWARD.into_iter().flat_map(|x| AWKWARD.map(|radius| ([1.0, 2.0], [x, 3.0], radius)));
    let allocations = allocation_counter::measure(|| walls.slide_each(moves.clone(), &mut slides));
    let alone: Vec<_> = moves.map(|(from, to, radius)| walls.slide(from, to, radius)).collect();
    assert_eq!((slides.ends(), allocations.count_total), (&alone[..], 0));
}
