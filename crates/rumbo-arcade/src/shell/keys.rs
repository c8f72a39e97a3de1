use rumbo::Angle;

use crate::shell::scene::{Input, Key};

/// Which keys are down.
#[derive(Default)]
pub(crate) struct HeldKeys(Vec<Key>);

impl HeldKeys {
    pub(crate) fn input(&mut self, input: Input) {
        match input {
            Input::KeyDown(key) if !self.contains(key) => self.0.push(key),
            Input::KeyUp(key) => self.0.retain(|&held| held != key),
            Input::Blur => self.0.clear(),
            _ => {}
        }
    }

    pub(crate) fn contains(&self, key: Key) -> bool {
        self.0.contains(&key)
    }

    /// Where the arrows point.
    pub(crate) fn direction(&self) -> Option<Angle> {
        let arrows = [Key::Right, Key::Left, Key::Down, Key::Up];
        let [right, left, down, up] = arrows.map(|key| f32::from(self.contains(key)));
        Angle::from_vector([right - left, down - up])
    }
}
