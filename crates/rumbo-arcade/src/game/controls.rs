//! From keys and the pointer to a command for each tick.

use super::rules::player::Command;
use crate::shell::scene::Key;

#[derive(Default)]
pub(super) struct Controls {
    /// In the order that they went down. Of two directions, the later wins.
    held: Vec<Key>,
    /// Those that went down since the last tick, which counts them even if they are up again.
    tapped: Vec<Key>,
    /// Where a pointer is held, across the arena.
    pointer: Option<f32>,
}

const FIRE: Key = Key::Character(' ');

fn steer(key: &Key) -> Option<i8> {
    match key {
        Key::Left | Key::Character('a') => Some(-Command::FULL),
        Key::Right | Key::Character('d') => Some(Command::FULL),
        _ => None,
    }
}

impl Controls {
    pub(super) fn key_down(&mut self, key: Key) {
        if key == FIRE || steer(&key).is_some() {
            for keys in [&mut self.held, &mut self.tapped] {
                keys.retain(|&known| known != key);
                keys.push(key);
            }
        }
    }

    pub(super) fn key_up(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    pub(super) fn press(&mut self, x: f32) {
        self.pointer = Some(x);
        self.tapped = vec![FIRE];
    }

    pub(super) fn drag(&mut self, x: f32) {
        self.pointer = self.pointer.and(Some(x));
    }

    pub(super) fn release(&mut self) {
        self.pointer = None;
    }

    pub(super) fn command(&mut self, player_x: f32) -> Command {
        let keys = || self.held.iter().rev().chain(&self.tapped);
        let by_pointer = self.pointer.map(|x| Command::steer_by(x - player_x));
        let command = Command {
            steer: keys().find_map(steer).or(by_pointer).unwrap_or(0),
            fire: self.pointer.is_some() || keys().any(|&key| key == FIRE),
        };
        self.tapped.clear();
        command
    }
}
