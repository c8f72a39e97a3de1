use std::fmt;

use crate::paint::{Canvas, Ink};
use crate::scene::{Input, Key, Scene};
use crate::scenes::EXHIBITS;

/// Every exhibit in one window. Tab or a number chooses among them.
pub struct Showcase {
    scenes: Vec<Box<dyn Scene>>,
    current: usize,
}

impl Default for Showcase {
    fn default() -> Self {
        Self { scenes: EXHIBITS.iter().map(|exhibit| (exhibit.start)()).collect(), current: 0 }
    }
}

impl Showcase {
    fn switch_to(&mut self, index: usize) {
        // The scene that is left would never hear the button come up.
        self.scenes[self.current].input(Input::Release);
        self.current = index;
    }
}

impl Scene for Showcase {
    fn input(&mut self, input: Input) {
        let count = self.scenes.len();
        match input {
            Input::KeyDown(Key::Tab) => self.switch_to((self.current + 1) % count),
            Input::KeyDown(Key::Character(digit @ '1'..='9')) => {
                let index = usize::from(digit as u8 - b'1');
                self.switch_to(if index < count { index } else { self.current });
            }
            Input::Resize(_) | Input::KeyUp(_) => {
                self.scenes.iter_mut().for_each(|scene| scene.input(input))
            }
            _ => self.scenes[self.current].input(input),
        }
    }

    fn advance(&mut self, dt: f32) {
        self.scenes[self.current].advance(dt);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.scenes[self.current].draw(canvas);
        let label = format!("Tab: next {}/{}", self.current + 1, self.scenes.len());
        canvas.corner_label(&label, Ink::GOLD);
    }
}

impl fmt::Debug for Showcase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Showcase").field("current", &self.current).finish_non_exhaustive()
    }
}
