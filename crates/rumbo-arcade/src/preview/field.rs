//! The stage's screen and its ships, in a window.

use rumbo::{Angle, Turn};
use rumbo_stage::{Run, Shots, Stage};

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::figures;
use crate::shell::scene::Point;

const KIND_INKS: [Ink; 5] = [Ink::GOLD, Ink::CORAL, Ink::SKY, Ink::VIOLET, Ink::MINT];
/// Ships smaller than this many pixels are drawn as dots, which is far quicker.
const SMALLEST_FIGURE: f32 = 3.0;
/// More shots than this are drawn as dots too.
const MOST_ROUND_SHOTS: usize = 1500;

/// The colour of a kind of ship, by its index.
pub(super) fn ink_of(kind: usize) -> Ink {
    KIND_INKS[kind % KIND_INKS.len()]
}

/// The colour of a kind of shot. They run the other way, so that the first are unlike the ships.
pub(super) fn ink_of_shot(kind: usize) -> Ink {
    ink_of(KIND_INKS.len() - 1 - kind % KIND_INKS.len())
}

/// The screen, and enough round it to see ships come and go.
pub(super) fn view(stage: &Stage) -> [Point; 2] {
    let [width, height] = stage.size();
    let margin = width.max(height) * 0.07;
    [[-margin; 2], [width + margin, height + margin]]
}

/// From its middle to its nose, in the stage's units. A crowd has smaller ships.
pub(super) fn ship_size(stage: &Stage) -> f32 {
    let [width, height] = stage.size();
    (width.max(height) / 42.0).min((width * height / stage.ship_count() as f32).sqrt() / 4.0)
}

pub(super) struct Field {
    camera: Camera,
    window: Point,
    size: Point,
    ship_size: f32,
    /// The way that the player faces.
    upstream: Angle,
}

impl Field {
    pub(super) fn new(stage: &Stage, window: Point) -> Self {
        let mut camera = Camera::showing(view(stage));
        camera.resize(window);
        let upstream = stage.direction().heading() + Turn::HALF;
        Self {
            camera,
            window,
            upstream,
            size: stage.size(),
            ship_size: camera.length(ship_size(stage)),
        }
    }

    pub(super) fn to_window(&self, point: Point) -> Point {
        self.camera.to_window(point)
    }

    /// The nearest point on the stage's screen.
    pub(super) fn to_stage(&self, place: Point) -> Point {
        let point = self.camera.to_world(place);
        [0, 1].map(|axis| point[axis].max(0.0).min(self.size[axis]))
    }

    /// In pixels.
    pub(super) fn ship_size(&self) -> f32 {
        self.ship_size
    }

    /// Whether anything of a ship at this place in the window would show.
    pub(super) fn shows(&self, place: Point) -> bool {
        let reach = self.ship_size * 2.0;
        (0..2).all(|axis| (-reach..self.window[axis] + reach).contains(&place[axis]))
    }

    pub(super) fn draw_screen(&self, canvas: &mut Canvas, player: Point) {
        canvas.clear();
        let [low, high] = [[0.0; 2], self.size].map(|corner| self.to_window(corner));
        let corners = [low, [high[0], low[1]], high, [low[0], high[1]]];
        canvas.outline(&corners, canvas.hairline(), Ink::STEEL.faded(0.4));
        let at = self.to_window(player);
        if self.shows(at) {
            figures::ship(canvas, at, self.upstream, self.ship_size.max(6.0), Ink::WHITE);
        }
    }

    pub(super) fn draw_shots(&self, canvas: &mut Canvas, shots: &Shots, fraction: f32) {
        for shot in shots.iter() {
            let (at, ink) =
                (self.to_window(shot.position_at(fraction)), ink_of_shot(shot.kind_index()));
            let radius = self.camera.length(shot.radius()).clamp(1.0, self.window[1].max(1.0));
            match self.shows(at) {
                true if shots.len() <= MOST_ROUND_SHOTS => canvas.disc(at, radius, ink),
                true => canvas.block(at.map(|part| (part - 1.0).round()), [2.0; 2], ink),
                false => {}
            }
        }
    }

    pub(super) fn draw_ships(&self, canvas: &mut Canvas, run: &Run, fraction: f32) {
        let mut last_dot = None;
        for ship in run.ships() {
            let (at, ink) = (self.to_window(ship.position_at(fraction)), ink_of(ship.kind_index()));
            if !self.shows(at) {
                continue;
            }
            if self.ship_size < SMALLEST_FIGURE {
                let dot = at.map(f32::round);
                if last_dot.replace(dot) != Some(dot) {
                    canvas.block(dot, [self.ship_size.max(1.0); 2], ink);
                }
                continue;
            }
            let heading = ship.heading_at(fraction);
            if ship.waiting_for().is_some() {
                let beam = figures::posed(
                    [[0.5, 0.0], [11.0, 3.0], [11.0, -3.0]],
                    at,
                    heading,
                    self.ship_size,
                );
                canvas.polygon(&beam, ink.faded(0.2));
            }
            figures::ship(canvas, at, heading, self.ship_size, ink);
        }
    }
}
