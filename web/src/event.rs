//! Turns the page's events into a scene's inputs.

use std::collections::BTreeMap;

use rumbo_arcade::{Input, Key, Pointers, Scene};
use serde::Deserialize;
use tsify::Tsify;

/// Places are in CSS pixels from the screen's top left. Each finger, and the mouse, is a `pointer`.
/// A `key` is `KeyboardEvent.key` in lower case, and a `code` is `KeyboardEvent.code`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SceneEvent {
    Move { pointer: i32, place: (f32, f32) },
    Press { pointer: i32, place: (f32, f32) },
    Release { pointer: i32 },
    KeyDown { key: String, code: String },
    KeyUp { key: String, code: String },
    Blur,
}

#[derive(Default)]
pub(crate) struct Inputs {
    pointers: Pointers,
    /// By code, what each key went down as. The scene may change before it comes up.
    held: BTreeMap<String, Key>,
}

impl Inputs {
    pub(crate) fn send(&mut self, event: SceneEvent, scene: &mut dyn Scene) {
        let Self { pointers, held } = self;
        let input = match event {
            SceneEvent::Move { pointer, place } => pointers.slide(pointer as u32, place.into()),
            SceneEvent::Press { pointer, place } => {
                Some(pointers.press(pointer as u32, place.into()))
            }
            SceneEvent::Release { pointer } => Some(pointers.release(pointer as u32)),
            SceneEvent::KeyDown { key, code } => {
                key_of(&key, &code, scene.is_steered()).map(|key| {
                    held.insert(code, key);
                    Input::KeyDown(key)
                })
            }
            SceneEvent::KeyUp { key, code } => {
                held.remove(&code).or_else(|| key_of(&key, &code, false)).map(Input::KeyUp)
            }
            SceneEvent::Blur => {
                *pointers = Pointers::default();
                scene.input(Input::Release);
                Some(Input::Blur)
            }
        };
        input.into_iter().for_each(|input| scene.input(input));
    }
}

fn key_of(name: &str, code: &str, is_steering: bool) -> Option<Key> {
    Some(match name {
        "arrowleft" => Key::Left,
        "arrowright" => Key::Right,
        "arrowup" => Key::Up,
        "arrowdown" => Key::Down,
        "enter" => Key::Character('\r'),
        "escape" => Key::Escape,
        _ => Key::typing(name.parse().ok()?, code, is_steering),
    })
}
