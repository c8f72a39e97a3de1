//! Ships on rings. Each picks a random angle, chases it the short way, and picks another.

use fastrand::Rng;
use rumbo::{Angle, Turn, batch};

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::exhibit::{Button, Controls, Demo, Exhibit, Reading};
use crate::shell::figures::{self, Flashes};
use crate::shell::scene::{Key, Point};

pub(super) const EXHIBIT: Exhibit = Exhibit {
    name: "ring",
    title: "Ring chase",
    about: "Ships chase angles the short way round",
    shows: "Each ship turns toward its own angle the short way, at a limited rate, and lands on it \
        exactly. One call moves a whole ring.",
    recipe: include_str!("recipes/ring.rs"),
    hint: "Up, down: more or fewer ships   R: reset",
    buttons: &[Button::new("More ships", &[Key::Up]), Button::new("Fewer ships", &[Key::Down])],
    world: [[-270.0, -270.0], [270.0, 270.0]],
    demo: || Box::new(RingChase::new()),
};

const CENTRE: Point = [0.0, 0.0];
/// Units a second along the ring.
const SPEED: f32 = 150.0;
const MOST_SHIPS: usize = 3000;
/// With more ships than this on a ring, their targets would hide them.
const MOST_ANNOTATED: usize = 12;
/// With less of the ring than this to each, ships would be a blur, and are drawn as dots.
const LEAST_ROOM: f32 = 10.0;

struct Ring {
    radius: f32,
    ink: Ink,
    angles: Vec<Angle>,
    targets: Vec<Angle>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    flashes: Flashes,
}

impl Ring {
    fn new(radius: f32, ink: Ink, ships: usize, rng: &mut Rng) -> Self {
        let angles: Vec<Angle> = (0..ships).map(|ship| Angle::from_slot(ship, ships)).collect();
        let (xs, ys) =
            angles.iter().map(|angle| angle.advance((CENTRE[0], CENTRE[1]), radius)).unzip();
        let targets = (0..ships).map(|_| Angle::from_bits(rng.u32(..))).collect();
        Self { radius, ink, angles, targets, xs, ys, flashes: Flashes::default() }
    }

    /// Gives the number of ships that arrived.
    fn advance(&mut self, dt: f32, rng: &mut Rng) -> usize {
        let limit = Turn::from_radians(SPEED / self.radius) * dt;
        batch::ring_chase(
            &mut self.angles,
            &self.targets,
            limit,
            CENTRE,
            self.radius,
            &mut self.xs,
            &mut self.ys,
        );
        self.flashes.advance(dt);
        let mut arrivals = 0;
        for (ship, target) in self.targets.iter_mut().enumerate() {
            if self.angles[ship] == *target {
                *target = Angle::from_bits(rng.u32(..));
                self.flashes.add([self.xs[ship], self.ys[ship]]);
                arrivals += 1;
            }
        }
        arrivals
    }

    fn draw(&self, canvas: &mut Canvas, camera: &Camera) {
        let (centre, radius) = (camera.to_window(CENTRE), camera.length(self.radius));
        canvas.circle(centre, radius, 1.0, Ink::STEEL.faded(0.25));
        if Turn::FULL.to_radians() * self.radius < LEAST_ROOM * self.angles.len() as f32 {
            let ships = self.xs.iter().zip(&self.ys).map(|(&x, &y)| camera.to_window([x, y]));
            return canvas.dots(ships, camera.length(2.5), self.ink);
        }
        let annotated = self.angles.len() <= MOST_ANNOTATED;
        if annotated {
            for (&angle, &target) in self.angles.iter().zip(&self.targets) {
                figures::dotted_arc(
                    canvas,
                    centre,
                    radius,
                    target,
                    target.turn_to(angle),
                    self.ink.faded(0.5),
                );
                canvas.circle(target.advance(centre, radius), 5.0, 1.5, self.ink);
                canvas.line([centre, angle.advance(centre, radius)], 1.0, self.ink.faded(0.2));
            }
            self.flashes.draw(canvas, camera);
        }
        let size = camera.length(if annotated { 17.0 } else { 7.0 });
        for (ship, &angle) in self.angles.iter().enumerate() {
            let at = camera.to_window([self.xs[ship], self.ys[ship]]);
            figures::ship(canvas, at, angle + Turn::HALF, size, self.ink);
        }
    }
}

struct RingChase {
    rings: [Ring; 3],
    rng: Rng,
    arrivals: usize,
}

impl RingChase {
    fn new() -> Self {
        let mut rng = Rng::with_seed(3);
        Self { rings: rings(1, &mut rng), rng, arrivals: 0 }
    }

    fn ships(&self) -> usize {
        self.rings.iter().map(|ring| ring.angles.len()).sum()
    }
}

fn rings(crowd: usize, rng: &mut Rng) -> [Ring; 3] {
    [(90.0, Ink::CORAL, 1), (165.0, Ink::VIOLET, 2), (240.0, Ink::SKY, 3)]
        .map(|(radius, ink, ships)| Ring::new(radius, ink, ships * crowd, rng))
}

impl Demo for RingChase {
    fn press(&mut self, key: Key) {
        let crowd = self.rings[0].angles.len();
        match key {
            Key::Up if self.ships() * 2 <= MOST_SHIPS => {
                self.rings = rings(crowd * 2, &mut self.rng)
            }
            Key::Down if crowd > 1 => self.rings = rings(crowd / 2, &mut self.rng),
            _ => {}
        }
    }

    fn advance(&mut self, dt: f32, _: &Controls) {
        self.arrivals +=
            self.rings.iter_mut().map(|ring| ring.advance(dt, &mut self.rng)).sum::<usize>();
    }

    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera) {
        canvas.clear();
        self.rings.iter().rev().for_each(|ring| ring.draw(canvas, camera));
        figures::star(canvas, camera.to_window(CENTRE), 14.0, Ink::GOLD);
    }

    fn readings(&self) -> Vec<Reading> {
        vec![Reading::new("Ships", self.ships()), Reading::new("Arrivals", self.arrivals)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_arrives_within_half_a_lap_and_picks_another_angle() {
        let mut rng = Rng::with_seed(1);
        let mut ring = Ring::new(SPEED, Ink::SKY, 1, &mut rng);
        for _ in 0..50 {
            let target = ring.targets[0];
            // One radian a second.
            assert!((0..315).any(|_| ring.advance(0.01, &mut rng) == 1));
            assert_eq!([ring.xs[0], ring.ys[0]], target.advance(CENTRE, SPEED));
            assert_ne!(ring.targets[0], target);
        }
    }
}
