use rumbo::Angle;

use crate::shell::scene::{Input, Key};

const KEYS: [Key; 4] = [Key::Right, Key::Left, Key::Down, Key::Up];

/// Which arrow keys are held.
#[derive(Default)]
pub(super) struct Arrows([bool; 4]);

impl Arrows {
    pub(super) fn input(&mut self, input: Input) {
        for (held, key) in self.0.iter_mut().zip(KEYS) {
            *held = (*held || input == Input::KeyDown(key)) && input != Input::KeyUp(key);
        }
    }

    pub(super) fn direction(&self) -> Option<Angle> {
        let [right, left, down, up] = self.0.map(f32::from);
        Angle::from_vector([right - left, down - up])
    }
}
