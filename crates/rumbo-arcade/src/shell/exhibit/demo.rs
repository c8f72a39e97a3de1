use std::fmt::Display;

use crate::paint::Canvas;
use crate::shell::camera::Camera;
use crate::shell::keys::HeldKeys;
use crate::shell::scene::{Cue, Key, Point};

/// What is an exhibit's own. Places are in its world.
pub(crate) trait Demo {
    /// The key of one of its buttons went down.
    fn press(&mut self, _key: Key) {}
    /// The pointer went down, and may have missed by `slop`. Unless that worked something, such as
    /// a door, the pointer is a [lure](Controls::lure) until it comes up.
    fn tap(&mut self, _point: Point, _slop: f32) -> bool {
        false
    }
    /// The user moved the lure here. Otherwise it moves only as the picture scrolls under it.
    fn slide(&mut self, _point: Point) {}
    /// What can be dragged.
    fn pieces(&self) -> Vec<Piece> {
        Vec::new()
    }
    /// Moves one of the [`pieces`](Self::pieces).
    fn put(&mut self, _piece: usize, _position: Point) {}
    /// What a small picture follows, and the fewest pixels to a unit at which it can be played.
    fn focus(&self) -> Option<(Point, f64)> {
        None
    }
    fn advance(&mut self, dt: f32, controls: &Controls);
    /// Paints the whole canvas.
    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera);
    /// Its figures. Their labels never change.
    fn readings(&self) -> Vec<Reading>;
    /// How things stand. It changes seldom enough to be read aloud.
    fn news(&self) -> &'static str {
        ""
    }
    /// What a pointer would do to show it off.
    fn script(&self, _camera: &Camera) -> Vec<Cue> {
        vec![Cue::Wait(8.0)]
    }
}

/// What the user is holding down.
#[derive(Default)]
pub(crate) struct Controls {
    pub(crate) keys: HeldKeys,
    /// Where the pointer is, while its button is down.
    pub(crate) lure: Option<Point>,
}

/// Something that can be dragged.
pub(crate) struct Piece {
    /// As it would stand in a sentence.
    pub(crate) name: &'static str,
    pub(crate) position: Point,
    pub(crate) radius: f32,
}

/// A figure. The label comes first, so that it suits any number: "Misses: 1".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// What is measured.
    pub label: &'static str,
    /// As it is to be shown.
    pub value: String,
}

impl Reading {
    pub(crate) fn new(label: &'static str, value: impl Display) -> Self {
        Self { label, value: value.to_string() }
    }
}

/// Figures and news in one line, for the top bar.
pub(crate) fn caption(readings: &[Reading], news: &str) -> String {
    let figures = readings.iter().map(|Reading { label, value }| format!("{label}: {value}  "));
    figures.chain([news.to_owned()]).collect::<String>().trim_end().to_owned()
}
