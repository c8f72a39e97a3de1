//! Sparks, shock waves, rising scores and the shaking of the screen.

use fastrand::Rng;
use rumbo::Angle;

use super::colour::{Colour, ORANGE, SPACE, WHITE, YELLOW, blend};
use super::painter::{Painter, text_width};
use crate::shell::scene::Point;

/// When thousands die at once, the rest go without.
const MOST: usize = 900;

enum Shape {
    Spark { velocity: Point, size: f32 },
    Wave { radius: f32 },
    Flash { radius: f32 },
    Label(String),
}

struct Effect {
    shape: Shape,
    place: Point,
    colour: Colour,
    /// In seconds. It is negative until the effect begins.
    age: f32,
    life: f32,
}

pub(super) struct Effects {
    all: Vec<Effect>,
    rng: Rng,
    /// How far the screen may be thrown, and how far it is.
    tremor: f32,
    pub(super) shake: Point,
}

impl Effects {
    pub(super) fn new() -> Self {
        Self { all: Vec::new(), rng: Rng::with_seed(1), tremor: 0.0, shake: [0.0; 2] }
    }

    fn add(&mut self, shape: Shape, place: Point, colour: Colour, [delay, life]: [f32; 2]) {
        if self.all.len() < MOST {
            self.all.push(Effect { shape, place, colour, age: -delay, life });
        }
    }

    pub(super) fn sparks(&mut self, place: Point, colour: Colour, power: f32, delay: f32) {
        for index in 0..(power * 16.0) as usize {
            let heading = Angle::from_bits(self.rng.u32(..));
            let velocity =
                heading.advance([0.0; 2], (25.0 + self.rng.f32() * 60.0) * (0.6 + power / 2.0));
            let spark = Shape::Spark { velocity, size: if index % 3 == 0 { 2.0 } else { 1.0 } };
            let life = (0.3 + self.rng.f32() * 0.35) * (0.6 + power * 0.4);
            self.add(spark, place, [colour, colour, YELLOW, WHITE][index % 4], [delay, life]);
        }
    }

    /// A `power` of 1 suits a small ship.
    pub(super) fn explosion(&mut self, place: Point, colour: Colour, power: f32, delay: f32) {
        self.add(
            Shape::Flash { radius: 6.0 + 3.0 * power },
            place,
            ORANGE,
            [delay, 0.12 + 0.06 * power],
        );
        self.add(Shape::Wave { radius: 14.0 * power }, place, colour, [delay, 0.2 + 0.12 * power]);
        self.sparks(place, colour, power, delay);
    }

    /// Many explosions, one after another, within `radius`.
    pub(super) fn chain(&mut self, place: Point, colour: Colour, radius: f32) {
        for index in 0..12 {
            let heading = Angle::from_bits(self.rng.u32(..));
            let place = heading.advance(place, radius * (0.3 + self.rng.f32()));
            self.explosion(place, [colour, ORANGE][index % 2], 1.5, index as f32 * 0.1);
        }
        self.explosion(place, WHITE, 6.0, 1.2);
    }

    pub(super) fn label(&mut self, text: String, place: Point, colour: Colour, life: f32) {
        self.add(Shape::Label(text), place, colour, [0.12, life]);
    }

    pub(super) fn jolt(&mut self, distance: f32) {
        self.tremor = self.tremor.max(distance);
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.all.retain_mut(|effect| {
            effect.age += dt;
            effect.age < effect.life
        });
        self.tremor = (self.tremor - 5.0 * dt).max(0.0);
        self.shake = [(); 2].map(|()| ((self.rng.f32() - 0.5) * self.tremor).round());
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>) {
        for Effect { shape, place, colour, age, life } in
            self.all.iter().filter(|effect| effect.age >= 0.0)
        {
            let done = age / life;
            let slowing = done * (2.0 - done);
            let fading = blend(SPACE, *colour, 256 - 64 * (done * done * 4.0) as u16);
            match shape {
                Shape::Spark { velocity, size } => {
                    let at = [0, 1].map(|i| place[i] + velocity[i] * life * slowing * 0.6);
                    painter.dot(at, [*size; 2], fading);
                }
                Shape::Wave { radius } => {
                    let count = (radius * 2.0) as usize;
                    for heading in (0..count).map(|index| Angle::from_slot(index, count)) {
                        painter.dot(heading.advance(*place, radius * slowing), [1.0; 2], fading);
                    }
                }
                Shape::Flash { radius } => {
                    let radius = radius * (1.0 - done * done);
                    for (share, colour) in
                        [(1.0, *colour), (0.8, YELLOW), (0.6 - done / 2.0, WHITE)]
                    {
                        disc(painter, *place, radius * share, colour);
                    }
                }
                Shape::Label(text) => {
                    let width = text_width(text);
                    let left = (place[0] - width / 2.0).clamp(1.0, painter.width - width - 1.0);
                    painter.outlined(text, [left, place[1] - 4.0 - 8.0 * slowing], *colour);
                }
            }
        }
    }
}

fn disc(painter: &mut Painter<'_>, [x, y]: Point, radius: f32, colour: Colour) {
    for row in (-radius as i32..=radius as i32).map(|row| row as f32) {
        let width = 2.0 * (radius * radius - row * row).sqrt().round();
        painter.dot([x, y + row], [width, 1.0], colour);
    }
}
