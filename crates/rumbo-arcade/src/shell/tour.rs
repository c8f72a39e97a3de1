use std::collections::VecDeque;
use std::fmt;

use crate::paint::{Canvas, Ink};
use crate::shell::scene::{Cue, Input, Point, Scene};

impl Cue {
    fn seconds(self) -> f32 {
        match self {
            Self::Wait(seconds) | Self::Glide(_, seconds) | Self::Scroll(_, seconds) => seconds,
            Self::Press | Self::Release | Self::Tap(_) => 0.0,
        }
    }
}

/// Plays a scene's script through the same inputs that a user has.
pub struct Tour<S: ?Sized = dyn Scene> {
    scene: Box<S>,
    cues: VecDeque<Cue>,
    /// Seconds into the first cue.
    elapsed: f32,
    glide_start: Point,
    /// Hidden until it first moves.
    pointer: Option<Point>,
    pressed: bool,
}

impl<S: Scene + ?Sized> Tour<S> {
    /// Starts the tour in a window of that size.
    pub fn new(mut scene: Box<S>, size: Point) -> Self {
        scene.input(Input::Resize(size));
        let glide_start = [size[0] * 0.6, size[1] * 0.9];
        Self {
            cues: scene.script().into(),
            scene,
            elapsed: 0.0,
            glide_start,
            pointer: None,
            pressed: false,
        }
    }

    /// What it is playing.
    pub fn scene(&self) -> &S {
        &self.scene
    }

    /// The time that is left.
    pub fn seconds(&self) -> f32 {
        self.cues.iter().map(|cue| cue.seconds()).sum::<f32>() - self.elapsed
    }

    /// Lets `dt` seconds of the script and the scene pass.
    pub fn advance(&mut self, dt: f32) {
        let mut left = dt;
        while let Some(&cue) = self.cues.front() {
            let spent = left.min(cue.seconds() - self.elapsed);
            self.elapsed += spent;
            self.perform(cue, spent);
            if spent == left {
                break;
            }
            left -= spent;
            self.elapsed = 0.0;
            self.glide_start = self.pointer.unwrap_or(self.glide_start);
            self.cues.pop_front();
        }
        self.scene.advance(dt);
    }

    fn perform(&mut self, cue: Cue, spent: f32) {
        let pointer = self.pointer.unwrap_or(self.glide_start);
        match cue {
            Cue::Wait(_) => {}
            Cue::Tap(key) => [Input::KeyDown(key), Input::KeyUp(key)]
                .into_iter()
                .for_each(|input| self.scene.input(input)),
            Cue::Glide(to, seconds) => {
                let t = self.elapsed / seconds;
                let (from, eased) = (self.glide_start, t * t * (3.0 - 2.0 * t));
                let place = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * eased);
                self.pointer = Some(place);
                self.scene.input(Input::Move(place));
            }
            Cue::Press | Cue::Release => {
                self.pressed = matches!(cue, Cue::Press);
                self.scene.input(if self.pressed { Input::Press(pointer) } else { Input::Release });
            }
            Cue::Scroll(notches, seconds) => {
                self.scene.input(Input::Scroll(notches * spent / seconds, pointer))
            }
        }
    }

    /// Paints the scene, and the pointer over it.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.scene.draw(canvas);
        if let Some([x, y]) = self.pointer {
            let arrow = [[0.0, 0.0], [0.0, 18.0], [5.0, 14.0], [13.0, 13.0]]
                .map(|[dx, dy]| [x + dx, y + dy]);
            canvas.outline(&arrow, 3.0, Ink::SPACE);
            canvas.polygon(&arrow, if self.pressed { Ink::CORAL } else { Ink::WHITE });
        }
    }
}

impl<S: ?Sized> fmt::Debug for Tour<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tour").field("cues", &self.cues).finish_non_exhaustive()
    }
}
