//! Drawings that several scenes use. Places and sizes are in logical pixels.

use rumbo::{Angle, Turn};

use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::scene::Point;

/// Places a shape that is drawn facing +x, at unit size.
pub(crate) fn posed<const N: usize>(
    shape: [Point; N],
    at: Point,
    heading: Angle,
    size: f32,
) -> [Point; N] {
    shape.map(|[ahead, aside]| {
        (heading + Turn::QUARTER).advance(heading.advance(at, ahead * size), aside * size)
    })
}

pub(crate) fn star(canvas: &mut Canvas, at: Point, radius: f32, ink: Ink) {
    let corners: [Point; 10] = std::array::from_fn(|corner| {
        let reach = if corner % 2 == 0 { radius } else { radius * 0.45 };
        (Angle::from_slot(corner, 10) - Turn::QUARTER).advance(at, reach)
    });
    canvas.outline(&corners, 4.0, Ink::SPACE);
    canvas.polygon(&corners, ink);
}

pub(crate) fn ship(canvas: &mut Canvas, at: Point, heading: Angle, size: f32, ink: Ink) {
    const HULL: [Point; 8] = [
        [1.15, 0.0],
        [0.1, 0.4],
        [-0.25, 0.95],
        [-0.85, 0.85],
        [-0.45, 0.0],
        [-0.85, -0.85],
        [-0.25, -0.95],
        [0.1, -0.4],
    ];
    canvas.polygon(&posed(HULL, at, heading, size), ink);
    canvas.disc(heading.advance(at, size * 0.1), size * 0.17, Ink::SPACE);
}

pub(crate) fn robot(canvas: &mut Canvas, at: Point, heading: Angle, radius: f32, ink: Ink) {
    canvas.disc(at, radius + 1.5, Ink::SPACE);
    for side in [-1.0, 1.0] {
        let track = posed([[-0.45, 0.8 * side], [0.3, 0.8 * side]], at, heading, radius);
        canvas.line(track, radius * 0.36, Ink::STEEL);
    }
    canvas
        .polygon(&posed([[1.25, 0.0], [0.6, 0.35], [0.6, -0.35]], at, heading, radius), Ink::WHITE);
    canvas.disc(at, radius * 0.78, ink);
    canvas.line(posed([[0.28, -0.3], [0.28, 0.3]], at, heading, radius), radius * 0.48, Ink::SPACE);
    for eye in posed([[0.3, -0.26], [0.3, 0.26]], at, heading, radius) {
        canvas.disc(eye, radius * 0.13, Ink::WHITE);
    }
}

/// An arrow at the edge of the picture, toward a place that is out of view. Otherwise nothing.
pub(crate) fn signpost(canvas: &mut Canvas, camera: &Camera, place: Point, ink: Ink) {
    if camera.inside(place, 0.0) != place {
        let edge = camera.inside(place, 16.0);
        let way = Angle::between(edge, place).unwrap_or_default();
        canvas.polygon(&posed([[1.0, 0.0], [-1.0, 0.7], [-1.0, -0.7]], edge, way, 9.0), ink);
    }
}

/// A dotted stretch of a circle, from `start` through `sweep`.
pub(crate) fn dotted_arc(
    canvas: &mut Canvas,
    centre: Point,
    radius: f32,
    start: Angle,
    sweep: Turn,
    ink: Ink,
) {
    const SPACING: f32 = 9.0;
    let dots = sweep.abs().to_radians() * radius / SPACING;
    for dot in 0..=dots as usize {
        canvas.disc((start + sweep / dots * dot as f32).advance(centre, radius), 1.6, ink);
    }
}

/// Rings that spread and fade where something happened in the world.
#[derive(Default)]
pub(crate) struct Flashes(Vec<(Point, f32)>);

impl Flashes {
    const SECONDS: f32 = 0.4;

    pub(crate) fn add(&mut self, point: Point) {
        self.0.push((point, 0.0));
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        self.0.retain_mut(|(_, progress)| {
            *progress += dt / Self::SECONDS;
            *progress < 1.0
        });
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, camera: &Camera) {
        for &(point, progress) in &self.0 {
            canvas.circle(
                camera.to_window(point),
                10.0 + 22.0 * progress,
                2.0,
                Ink::WHITE.faded(1.0 - progress),
            );
        }
    }
}
