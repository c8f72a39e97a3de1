//! Points and lengths, chosen so that ties, copies and near misses are common.

use fastrand::Rng;
use rumbo::Walls;

use crate::choices::Choices;

pub(super) type Point = [f32; 2];

/// The centre of a lattice, and its step.
const LATTICES: [(f32, f32); 8] = [
    (0.0, 1.0),
    (0.0, 0.1),
    (0.3, 37.7),
    (1e6, 0.07),
    (0.0, 7e6),
    (0.0, 1e-22),
    (0.0, 1e-44),
    (-9.9e8, 64.0),
];

pub(super) struct Places<'a, 'b> {
    pub(super) choices: &'a mut Choices<'b>,
    lattice: (f32, f32),
}

impl<'a, 'b> Places<'a, 'b> {
    pub(super) fn new(choices: &'a mut Choices<'b>) -> Self {
        Self { choices, lattice: LATTICES[0] }
    }

    pub(super) fn rescale(&mut self) {
        self.lattice = self.choices.pick(&LATTICES);
    }

    pub(super) fn point(&mut self, walls: &Walls) -> Point {
        let (centre, step) = self.lattice;
        let choices = &mut *self.choices;
        let sort = choices.below(16);
        let mut lattice = |count: u8| {
            [(); 2].map(|()| {
                centre + step * (f32::from(choices.byte() % count) - f32::from(count / 2))
            })
        };
        match sort {
            0..6 => lattice(17),
            6..9 => lattice(255),
            9 => [choices.awkward(), centre],
            10 => [choices.awkward(), choices.awkward()],
            11 => [(); 2].map(|()| f32::from_bits(choices.word())),
            _ => {
                let wall = rumbo::WallId::new(choices.below(walls.id_bound()));
                let [a, b] = walls.ends(wall).unwrap_or_default();
                let on = choices.pick(&[a, b, [0, 1].map(|axis| a[axis].midpoint(b[axis]))]);
                on.map(|value| choices.pick(&[value, value, value.next_up(), value.next_down()]))
            }
        }
    }

    pub(super) fn length(&mut self) -> f32 {
        match self.choices.byte() {
            240.. => self.choices.awkward(),
            steps => f32::from(steps) / 4.0 * self.lattice.1,
        }
    }

    /// Up to 255 segments from a few bytes: short or long, and on the lattice or off it.
    pub(super) fn scatter(&mut self) -> Vec<[Point; 2]> {
        let (centre, step) = self.lattice;
        let (count, rng) = (self.choices.byte(), &mut Rng::with_seed(self.choices.byte().into()));
        let [spread, reach] = [(); 2].map(|()| self.choices.pick(&[8.0, 2.0, 0.0, 30.0, 120.0]));
        let (is_snapped, is_diagonal) = (self.choices.flag(), self.choices.below(4) == 3);
        let mut draw = |size: f32| {
            let steps = (rng.f32() * 2.0 - 1.0) * size;
            step * if is_snapped { steps.round() } else { steps }
        };
        let segment = |_| {
            let ([x, y], along) = ([centre + draw(spread), centre + draw(spread)], draw(reach));
            [[x, y], [x + along, y + if is_diagonal { along } else { draw(reach) }]]
        };
        (0..count).map(segment).collect()
    }
}
