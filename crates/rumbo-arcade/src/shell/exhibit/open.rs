use std::fmt;

use super::demo::{Controls, Demo, Reading, caption};
use super::hand::{Grip, Hand};
use super::{Button, Exhibit};
use crate::paint::Canvas;
use crate::shell::camera::Camera;
use crate::shell::scene::{Cue, Input, Key, Point, Scene};

/// By how many logical pixels a press may miss something small.
const SLOP: f32 = 14.0;

/// An [`Exhibit`] that is running.
pub struct OpenExhibit {
    exhibit: Exhibit,
    demo: Box<dyn Demo>,
    camera: Camera,
    has_bars: bool,
    /// If it has pieces.
    hand: Option<Hand>,
    controls: Controls,
    /// In the window, since the world may scroll under it.
    lure: Option<Point>,
}

impl OpenExhibit {
    pub(super) fn new(exhibit: Exhibit, camera: Camera, has_bars: bool) -> Self {
        let demo = (exhibit.demo)();
        let hand = (!demo.pieces().is_empty()).then(Hand::default);
        Self { exhibit, demo, camera, has_bars, hand, controls: Controls::default(), lure: None }
    }

    /// Its figures, whose labels never change.
    pub fn readings(&self) -> Vec<Reading> {
        self.demo.readings()
    }

    /// How things stand, or nothing. It changes seldom enough to be read aloud.
    pub fn news(&self) -> String {
        let of_hand = self.hand.as_ref().and_then(|it| it.news(&self.demo.pieces(), &self.camera));
        of_hand.unwrap_or_else(|| self.demo.news().to_owned())
    }

    /// `None` if it has nothing to drag.
    pub fn grip(&self) -> Option<Grip> {
        Some(self.hand.as_ref()?.grip(&self.demo.pieces(), &self.camera))
    }

    fn press(&mut self, key: Key) {
        if Button::RESET.keys.contains(&key) {
            *self = Self::new(self.exhibit, self.camera, self.has_bars);
        } else if self.exhibit.buttons.iter().any(|button| button.keys.contains(&key)) {
            self.controls.keys.input(Input::KeyDown(key));
            self.demo.press(key);
        }
    }

    fn frame_focus(&mut self) {
        if let Some((point, least_scale)) = self.demo.focus() {
            self.camera.follow(point, least_scale);
        }
    }
}

impl Scene for OpenExhibit {
    fn input(&mut self, input: Input) {
        match input {
            Input::Resize(size) => {
                self.camera.resize(size);
                self.frame_focus();
            }
            Input::KeyDown(key) => self.press(key),
            Input::Press(place) => {
                let slop = SLOP / self.camera.scale() as f32;
                self.lure = (!self.demo.tap(self.camera.to_world(place), slop)).then_some(place);
            }
            Input::Move(place) if self.lure.is_some_and(|lure| lure != place) => {
                self.lure = Some(place);
                self.demo.slide(self.camera.to_world(place));
            }
            Input::Release => self.lure = None,
            Input::Blur => (self.lure, self.controls) = Default::default(),
            _ => self.controls.keys.input(input),
        }
        if let Some(hand) = &mut self.hand {
            hand.input(input, &mut *self.demo, &self.camera);
        }
    }

    fn advance(&mut self, dt: f32) {
        if let Some(hand) = &mut self.hand {
            hand.advance(dt, &mut *self.demo, &self.camera);
        }
        self.controls.lure = self.lure.map(|place| self.camera.to_world(place));
        self.demo.advance(dt, &self.controls);
        self.frame_focus();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.demo.draw(canvas, &self.camera);
        if let Some(hand) = &self.hand {
            hand.draw(canvas, &self.demo.pieces(), &self.camera);
        }
        if self.has_bars {
            canvas.bars(&caption(&self.readings(), &self.news()), self.exhibit.hint);
        }
    }

    fn script(&self) -> Vec<Cue> {
        self.demo.script(&self.camera)
    }
}

impl fmt::Debug for OpenExhibit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenExhibit").field("name", &self.exhibit.name).finish_non_exhaustive()
    }
}
