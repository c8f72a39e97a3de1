//! From keys and fingers to a command for each tick.

use super::rules::player::Command;
use crate::shell::scene::Key;

/// The mouse or the first finger is `None`, and other fingers have numbers.
pub(super) type Pointer = Option<u32>;

#[derive(Default)]
pub(super) struct Controls {
    /// In the order that they went down. Of two directions, the later wins.
    held: Vec<Key>,
    /// Those that went down since the last tick, which counts them even if they are up again.
    tapped: Vec<Key>,
    /// In the order that they went down. The last steers.
    grips: Vec<Grip>,
}

struct Grip {
    pointer: Pointer,
    /// Across the arena.
    x: f32,
    steering: Steering,
}

enum Steering {
    /// The ship flies to the pointer.
    Toward,
    /// Beside the arena, the ship copies the pointer's moves. It has this far still to go.
    Alongside(f32),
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

    pub(super) fn press(&mut self, pointer: Pointer, x: f32, arena_width: f32) {
        let is_inside = (0.0..=arena_width).contains(&x);
        let steering = if is_inside { Steering::Toward } else { Steering::Alongside(0.0) };
        self.release(pointer);
        self.grips.push(Grip { pointer, x, steering });
        self.tapped = vec![FIRE];
    }

    pub(super) fn drag(&mut self, pointer: Pointer, x: f32) {
        let Some(grip) = self.grips.iter_mut().find(|grip| grip.pointer == pointer) else { return };
        if let Steering::Alongside(owed) = &mut grip.steering {
            *owed += x - grip.x;
        }
        grip.x = x;
    }

    pub(super) fn release(&mut self, pointer: Pointer) {
        self.grips.retain(|grip| grip.pointer != pointer);
    }

    /// What a pointer does while the game stands still is not owed to the ship afterwards.
    pub(super) fn settle(&mut self) {
        self.grips.iter_mut().for_each(Grip::settle);
    }

    pub(super) fn command(&mut self, player_x: f32, arena_width: f32) -> Command {
        let by_pointer = self.grips.split_last_mut().map(|(grip, earlier)| {
            earlier.iter_mut().for_each(Grip::settle);
            grip.steer(player_x, arena_width)
        });
        let keys = || self.held.iter().rev().chain(&self.tapped);
        let command = Command {
            steer: keys().find_map(steer).or(by_pointer).unwrap_or(0),
            fire: by_pointer.is_some() || keys().any(|&key| key == FIRE),
        };
        self.tapped.clear();
        command
    }
}

impl Grip {
    fn settle(&mut self) {
        if let Steering::Alongside(owed) = &mut self.steering {
            *owed = 0.0;
        }
    }

    fn steer(&mut self, player_x: f32, arena_width: f32) -> i8 {
        let Steering::Alongside(owed) = &mut self.steering else {
            return Command::steer_by(self.x - player_x);
        };
        // A slide past the wall is forgotten, so that the ship comes back as the finger does.
        *owed = owed.clamp(-player_x, arena_width - player_x);
        let steer = Command::steer_by(*owed);
        *owed -= f32::from(steer) * Command::PACE;
        steer
    }
}
