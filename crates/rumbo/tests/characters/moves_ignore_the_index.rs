use std::ops::Range;

use fastrand::Rng;
use rumbo::{Angle, Mover, Slides, WallId, Walls};

use crate::support::*;

/// The index hides copies that are built together, but not those that are moved onto each other.
/// The copies get these `ids`, and the other walls the rest.
fn with_copies(ids: Range<usize>, copied: [Point; 2], others: &[[Point; 2]]) -> [Walls; 2] {
    let apart = (0..ids.len()).map(|row| [[900.0, row as f32], [901.0, row as f32]]);
    let (before, after) = others.split_at(ids.start);
    let mut moved = Walls::new([before, &Vec::from_iter(apart), after].concat()).unwrap();
    ids.for_each(|id| moved.set_ends(WallId::new(id), copied).unwrap());
    [Walls::new(moved.iter().map(|(_, ends)| ends)).unwrap(), moved]
}

#[test]
fn copies_of_a_wall_change_no_move() {
    let (floor, side) = ([[0.0; 2], [50.0, 0.0]], [[0.0; 2], [0.0, 50.0]]);
    let wedge = [[[0.0; 2], [-50.0, -30.0]], [[0.0; 2], [-50.0, 30.0]], floor, side];
    // With the lowest ids, copies would crowd the other walls out.
    for pair in [with_copies(0..20, floor, &[side]), with_copies(0..20, [[0.0; 2]; 2], &wedge)] {
        for (start, slot) in
            [[0.0; 2], [4.0, 4.0]].into_iter().flat_map(|at| (0..16).map(move |slot| (at, slot)))
        {
            let motion = Angle::from_slot(slot, 16).advance([0.0; 2], 3.0);
            let [built, moved] = pair.each_ref().map(|walls| {
                let mut mover = Mover::new(start, 4.0);
                let contacts = mover.step(walls, motion, 1.0).contacts().len();
                (walls.slide(start, plus(start, motion), 4.0), mover.position(), contacts)
            });
            assert_eq!(built, moved, "from {start:?} by {motion:?}");
        }
    }
}

#[test]
fn a_speck_by_the_origin_moves_alike_whatever_the_index() {
    let (rng, place) = (&mut Rng::with_seed(1), |rng: &mut Rng| point(rng, 30.0));
    for round in 0..150 {
        let mut grown = Walls::default();
        for _ in 0..40 {
            let start = if rng.u8(..6) == 0 { [0.0; 2] } else { place(rng) };
            grown.add([start, place(rng)]).unwrap();
        }
        let built = Walls::new(grown.iter().map(|(_, ends)| ends)).unwrap();
        let start = point(rng, 1e-9);
        let [grown, built] = [&grown, &built].map(|walls| {
            let mut mover = Mover::new(start, 0.0);
            let contacts = mover.step(walls, start.map(|value| -value), 1.0).contacts().to_vec();
            (mover.position(), contacts)
        });
        assert_eq!(grown, built, "round {round}");
    }
}

#[test]
fn a_long_slide_of_a_speck_passes_a_wall_that_is_vast_beside_it() {
    let vast = [[-3.5e-19, -6.9e-19], [-75.1, 0.29999998]];
    let (from, to) = ([-8.914488e-22, -3.565795e-21], [0.0, -1e9]);
    for walls in with_copies(1..31, [[5.0, 5.0], [6.0, 5.0]], &[vast]) {
        assert_eq!(walls.slide(from, to, 3.6750003e-21), to);
    }
}

#[test]
fn no_size_is_too_small_or_too_large() {
    let rng = &mut Rng::with_seed(1);
    let place = |rng: &mut Rng, step: f32| [(); 2].map(|()| step * f32::from(rng.i8(-6..=6)));
    for round in 0..400 {
        let step = [1e-45, 1e-39, 3e-24, 1e-21][round % 4];
        let others = [(); 8].map(|()| [place(rng, step), place(rng, step)]);
        let length = if rng.bool() { step } else { 1.0 };
        // Too many copies to list, so the first set scans a list where the second searches.
        let pair = with_copies(8..38, [place(rng, step), place(rng, length)], &others);
        for _ in 0..10 {
            let (from, to) = (place(rng, step), place(rng, step));
            let radius = rng.choice([step, 2.0 * step, 4.0 * step, 1.0, 1e30]).unwrap();
            let [built, moved] = pair.each_ref().map(|walls| {
                let (mut mover, mut slides) = (Mover::new(from, radius), Slides::default());
                mover.step(walls, to, 1.0);
                walls.slide_each([(from, to, radius)], &mut slides);
                assert_eq!(slides.ends(), [walls.slide(from, to, radius)], "round {round}");
                (walls.sweep(from, to, radius), slides.ends()[0], mover.position())
            });
            assert_eq!(built, moved, "round {round}: {from:?} to {to:?}, radius {radius:?}");
        }
    }
}
