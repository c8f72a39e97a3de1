//! Dragging pieces, by the pointer or by a crosshair that the arrows move.

use rumbo::{Angle, Radius, distance_squared};

use super::demo::{Demo, Piece};
use crate::paint::{Canvas, Ink};
use crate::shell::camera::Camera;
use crate::shell::figures;
use crate::shell::keys::HeldKeys;
use crate::shell::scene::{Input, Key, Point};

/// The least radius of what can be picked up, in logical pixels.
pub(crate) const FINGER: f32 = 24.0;
/// How near the edge of the picture a piece's middle may come.
const MARGIN: f32 = 18.0;
/// An arrow moves the crosshair by a step at once, and after a delay at a speed.
const STEP: f32 = 10.0;
const DELAY: f32 = 0.25;
const SPEED: f32 = 320.0;

/// What the pointer or the crosshair has to do with the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// It is over none.
    Free,
    /// A press would pick one up.
    Over,
    /// One follows it.
    Holding,
}

/// Places are in the window.
#[derive(Default)]
pub(super) struct Hand {
    pointer: Option<Point>,
    /// While there is one, it stands in for the pointer.
    crosshair: Option<Point>,
    /// A piece, and how far its middle is from the hand.
    held: Option<(usize, Point)>,
    /// Whether the last try to pick something up by a key found nothing.
    has_missed: bool,
    arrows: HeldKeys,
    seconds_steered: f32,
}

impl Hand {
    pub(super) fn input(&mut self, input: Input, demo: &mut dyn Demo, camera: &Camera) {
        self.arrows.input(input);
        match input {
            Input::Move(place) => self.pointer = Some(place),
            Input::Press(place) => {
                *self = Self { pointer: Some(place), ..Self::default() };
                self.pick_up(demo, camera);
            }
            Input::Release if self.crosshair.is_none() => self.held = None,
            Input::Blur => *self = Self::default(),
            Input::Resize(_) => {
                *self = Self::default();
                bring_into_view(demo, camera);
            }
            Input::KeyDown(Key::Character(' ' | '\r')) => {
                self.steer(Angle::ZERO, 0.0, camera);
                if self.held.take().is_none() {
                    self.pick_up(demo, camera);
                    self.has_missed = self.held.is_none();
                }
            }
            Input::KeyDown(Key::Left | Key::Right | Key::Up | Key::Down) => {
                if let Some(way) = self.arrows.direction() {
                    self.steer(way, STEP, camera);
                }
            }
            _ => {}
        }
        self.carry(demo, camera);
    }

    pub(super) fn advance(&mut self, dt: f32, demo: &mut dyn Demo, camera: &Camera) {
        let way = self.arrows.direction();
        self.seconds_steered = if way.is_some() { self.seconds_steered + dt } else { 0.0 };
        if let Some(way) = way.filter(|_| self.seconds_steered > DELAY) {
            self.steer(way, SPEED * dt, camera);
            self.carry(demo, camera);
        }
    }

    /// A new crosshair starts in the middle, unless it takes over a piece from the pointer.
    fn steer(&mut self, way: Angle, distance: f32, camera: &Camera) {
        let from = self.crosshair.or(self.held.and(self.pointer)).unwrap_or(camera.middle());
        self.crosshair = Some(camera.inside(way.advance(from, distance), MARGIN));
        self.has_missed = false;
    }

    fn place(&self) -> Option<Point> {
        self.crosshair.or(self.pointer)
    }

    fn pick_up(&mut self, demo: &dyn Demo, camera: &Camera) {
        let pieces = demo.pieces();
        self.held = self.touched(&pieces, camera).zip(self.place()).map(|(piece, hand)| {
            let [x, y] = camera.to_window(pieces[piece].position);
            (piece, [x - hand[0], y - hand[1]])
        });
    }

    fn carry(&self, demo: &mut dyn Demo, camera: &Camera) {
        if let (Some((piece, [dx, dy])), Some([x, y])) = (self.held, self.place()) {
            demo.put(piece, camera.to_world(camera.inside([x + dx, y + dy], MARGIN)));
        }
    }

    /// The piece that is held, or else the nearest that is in reach.
    fn touched(&self, pieces: &[Piece], camera: &Camera) -> Option<usize> {
        let hand = self.place()?;
        let place = |piece: usize| camera.to_window(pieces[piece].position);
        let near = (0..pieces.len())
            .filter(|&it| Radius::new(reach(&pieces[it], camera)).reaches(place(it), hand))
            .min_by_key(|&it| distance_squared(place(it), hand).to_bits());
        self.held.map(|(piece, _)| piece).or(near)
    }

    pub(super) fn grip(&self, pieces: &[Piece], camera: &Camera) -> Grip {
        match (self.held, self.touched(pieces, camera)) {
            (Some(_), _) => Grip::Holding,
            (None, Some(_)) => Grip::Over,
            (None, None) => Grip::Free,
        }
    }

    pub(super) fn news(&self, pieces: &[Piece], camera: &Camera) -> Option<String> {
        match self.touched(pieces, camera).map(|piece| pieces[piece].name) {
            Some(name) if self.held.is_some() => Some(format!("Holding {name}")),
            Some(name) if self.crosshair.is_some() => Some(format!("On {name}")),
            _ => self.has_missed.then(|| "Nothing to pick up".to_owned()),
        }
    }

    /// Rings each piece, with arrows to say that it moves, and draws the crosshair.
    pub(super) fn draw(&self, canvas: &mut Canvas, pieces: &[Piece], camera: &Camera) {
        let (touched, lit) =
            (self.touched(pieces, camera), self.held.map_or(Ink::WHITE, |_| Ink::SKY));
        for (index, piece) in pieces.iter().enumerate() {
            let ink = if touched == Some(index) { lit } else { Ink::WHITE.faded(0.4) };
            let (at, radius) = (camera.to_window(piece.position), reach(piece, camera));
            canvas.circle(at, radius, 1.5, ink);
            for way in (0..4).map(|slot| Angle::from_slot(slot, 4)) {
                let tip = [[1.4, 0.0], [0.0, 1.0], [0.0, -1.0]];
                canvas.polygon(&figures::posed(tip, way.advance(at, radius + 2.5), way, 4.0), ink);
            }
        }
        if let Some(at) = self.crosshair {
            let arm = |slot| [4.0, 13.0].map(|reach| Angle::from_slot(slot, 4).advance(at, reach));
            canvas.lines((0..4).map(arm), 5.0, Ink::SPACE);
            canvas.lines((0..4).map(arm), 2.0, lit);
        }
    }
}

/// A window that is too small to play in, as a minimised one is, would heap the pieces up.
fn bring_into_view(demo: &mut dyn Demo, camera: &Camera) {
    let has_room = camera.inside(camera.middle(), 3.0 * MARGIN) == camera.middle();
    for (piece, Piece { position, .. }) in demo.pieces().into_iter().enumerate() {
        let place = camera.to_window(position);
        if has_room && camera.inside(place, MARGIN) != place {
            demo.put(piece, camera.to_world(camera.inside(place, MARGIN)));
        }
    }
}

/// How near a piece's middle the hand must be.
fn reach(piece: &Piece, camera: &Camera) -> f32 {
    FINGER.max(camera.length(piece.radius * 1.3) + 4.0)
}
