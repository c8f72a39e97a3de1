//! Each batch kernel gives the bits of its scalar calls, at any length and for any number.

mod support;

use fastrand::Rng;
use rumbo::{Angle, Turn, batch};
use support::{AWKWARD, any_angle, signed, turn};

fn number(rng: &mut Rng) -> f32 {
    if rng.u8(..8) == 0 { AWKWARD[rng.usize(..AWKWARD.len())] } else { signed(rng, 100.0) }
}

fn angle(rng: &mut Rng) -> Angle {
    if rng.u8(..4) == 0 { Angle::from_slot(rng.usize(..8), 8) } else { any_angle(rng) }
}

fn limit(rng: &mut Rng) -> Turn {
    turn(number(rng) * 3.0)
}

/// Any NaN stands for all of them.
fn bits(pair: [f32; 2]) -> [Option<u32>; 2] {
    pair.map(|value| (!value.is_nan()).then_some(value.to_bits()))
}

/// Runs `check` with two lists of angles and two of numbers, at every length across several strips.
fn trials(mut check: impl FnMut(&mut Rng, [Vec<Angle>; 2], [Vec<f32>; 2])) {
    let rng = &mut Rng::with_seed(1);
    for length in (0..70).cycle().take(1400) {
        let angles = [(); 2].map(|()| (0..length).map(|_| angle(rng)).collect());
        let numbers = [(); 2].map(|()| (0..length).map(|_| number(rng)).collect());
        check(rng, angles, numbers);
    }
}

#[test]
fn sin_cos() {
    trials(|_, [angles, _], [mut sines, mut cosines]| {
        batch::sin_cos(&angles, &mut sines, &mut cosines);
        for (i, angle) in angles.iter().enumerate() {
            assert_eq!(bits([sines[i], cosines[i]]), bits(angle.sin_cos().into()));
        }
    });
}

#[test]
fn angles() {
    trials(|_, [mut angles, _], [xs, ys]| {
        batch::angles(&xs, &ys, &mut angles);
        for (i, &angle) in angles.iter().enumerate() {
            assert_eq!(angle, Angle::between([0.0; 2], [xs[i], ys[i]]).unwrap_or(Angle::ZERO));
        }
    });
}

#[test]
fn ring_chase() {
    trials(|rng, [start, targets], [mut xs, mut ys]| {
        let (limit, centre, radius) = (limit(rng), [number(rng), number(rng)], number(rng));
        let mut angles = start.clone();
        batch::ring_chase(&mut angles, &targets, limit, centre, radius, &mut xs, &mut ys);
        for (i, angle) in start.iter().enumerate() {
            let angle = angle.turn_toward(targets[i], limit);
            assert_eq!(
                (angles[i], bits([xs[i], ys[i]])),
                (angle, bits(angle.advance(centre, radius)))
            );
        }
    });
}

#[test]
fn homing_and_pursuit() {
    trials(|rng, [start, _], [start_xs, start_ys]| {
        let (limit, distance) = (limit(rng), number(rng));
        let target = match start.len() {
            1.. if rng.bool() => [start_xs[0], start_ys[0]],
            _ => [number(rng), number(rng)],
        };
        let (mut headings, mut xs, mut ys) = (start.clone(), start_xs.clone(), start_ys.clone());
        batch::homing(&mut headings, target, limit, distance, &mut xs, &mut ys);
        for (i, &heading) in start.iter().enumerate() {
            let from = [start_xs[i], start_ys[i]];
            let heading =
                heading.turn_toward(Angle::between(from, target).unwrap_or(heading), limit);
            assert_eq!(
                (headings[i], bits([xs[i], ys[i]])),
                (heading, bits(heading.advance(from, distance)))
            );
        }
        let (mut headings, mut xs, mut ys) = (start.clone(), start_xs.clone(), start_ys.clone());
        batch::pursuit(&mut headings, target, limit, distance, &mut xs, &mut ys);
        for (i, &heading) in start.iter().enumerate() {
            let from = [start_xs[i], start_ys[i]];
            let heading = heading.pursue(from, target, limit, distance);
            let expected = (heading, bits(heading.advance(from, distance)));
            assert_eq!((headings[i], bits([xs[i], ys[i]])), expected);
        }
    });
}

#[test]
#[should_panic(expected = "the slices differ in length: [3, 3, 2]")]
fn slices_must_match() {
    batch::sin_cos(&[Angle::ZERO; 3], &mut [0.0; 3], &mut [0.0; 2]);
}
