//! Sets of circles that tend to break an index.

use fastrand::Rng;

use crate::support::{Point, near, point, signed};

pub(crate) type Item = (Point, f32, u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene {
    pub(crate) name: &'static str,
    place: fn(&mut Rng) -> Point,
    radius: fn(&mut Rng) -> f32,
    /// A length that matters in it.
    unit: f32,
}

const fn scene(
    name: &'static str,
    unit: f32,
    place: fn(&mut Rng) -> Point,
    radius: fn(&mut Rng) -> f32,
) -> Scene {
    Scene { name, place, radius, unit }
}

fn lattice(rng: &mut Rng) -> Point {
    [rng.i8(-20..=20).into(), rng.i8(-20..=20).into()]
}

pub(crate) const SCENES: [Scene; 15] = [
    scene("even", 20.0, |rng| point(rng, 400.0), |rng| rng.f32() * 8.0),
    scene("points", 20.0, |rng| point(rng, 400.0), |_| 0.0),
    scene("lattice", 1.0, lattice, |rng| rng.u8(..3).into()),
    scene("lattice points", 1.0, lattice, |_| 0.0),
    scene("heap", 1.0, |_| [7.0, -0.0], |rng| rng.u8(..2).into()),
    scene(
        "clumps",
        1.0,
        |rng| {
            let clump = point(&mut Rng::with_seed(rng.u64(..5)), 1e5);
            near(rng, clump, 9.0)
        },
        |rng| rng.f32(),
    ),
    scene(
        "a clump in a crowd",
        9.0,
        |rng| {
            let size = if rng.u8(..4) == 0 { 9.0 } else { 400.0 };
            point(rng, size)
        },
        |_| 0.5,
    ),
    scene(
        "outliers",
        20.0,
        |rng| {
            let size = if rng.u8(..50) == 0 { 1e9 } else { 400.0 };
            point(rng, size)
        },
        |_| 5.0,
    ),
    scene(
        "giants",
        20.0,
        |rng| point(rng, 400.0),
        |rng| [1e6, 300.0].get(rng.usize(..200)).map_or(2.0, |&it| it),
    ),
    scene("horizontal", 3.0, |rng| [signed(rng, 900.0), 5.0], |rng| rng.f32()),
    scene("vertical", 3.0, |rng| [-5.0, signed(rng, 900.0)], |rng| rng.f32()),
    scene("far from the origin", 1.0, |rng| near(rng, [1e7, -1e7], 30.0), |rng| rng.f32()),
    scene("tiny", 1e-42, |rng| point(rng, 1e-41), |rng| rng.f32() * 1e-42),
    scene("huge", 1e37, |rng| point(rng, f32::MAX), |rng| rng.f32() * 2e37),
    scene(
        "every size",
        1.0,
        |rng| {
            let size = f32::from_bits(rng.u32(..255) << 23);
            point(rng, size)
        },
        |rng| f32::from_bits(rng.u32(..200 << 23)),
    ),
];

impl Scene {
    pub(crate) fn items(self, count: usize, rng: &mut Rng) -> Vec<Item> {
        (0..count).map(|_| ((self.place)(rng), (self.radius)(rng), rng.u32(..8))).collect()
    }

    /// Among the circles, a whole step from that, or far off.
    pub(crate) fn query(self, rng: &mut Rng) -> Point {
        let place = (self.place)(rng);
        let place = match rng.u8(..8) {
            0 => point(rng, 1e9),
            1 | 2 => place.map(|it| it + self.unit * f32::from(rng.i8(-4..=4))),
            _ => place,
        };
        place.map(|it| it.clamp(f32::MIN, f32::MAX))
    }

    pub(crate) fn length(self, rng: &mut Rng) -> f32 {
        self.unit * f32::from(rng.u8(..6))
    }
}
