//! Turns the page's events into a scene's inputs.

use rumbo_arcade::{Input, Key, Scene};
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
    /// The pointer that is down. A scene knows of no second one.
    held: Option<i32>,
}

impl Inputs {
    pub(crate) fn send(&mut self, event: SceneEvent, scene: &mut dyn Scene) {
        let mut send = |input| scene.input(input);
        match event {
            SceneEvent::Move { pointer, place } if self.held.is_none_or(|held| held == pointer) => {
                send(Input::Move(place.into()));
            }
            SceneEvent::Press { pointer, place } if self.held.is_none() => {
                self.held = Some(pointer);
                send(Input::Press(place.into()));
            }
            SceneEvent::Release { pointer } if self.held == Some(pointer) => {
                self.held = None;
                send(Input::Release);
            }
            SceneEvent::Move { .. } | SceneEvent::Press { .. } | SceneEvent::Release { .. } => {}
            SceneEvent::KeyDown { key, code } => {
                key_of(&key, &code).map(Input::KeyDown).into_iter().for_each(send);
            }
            SceneEvent::KeyUp { key, code } => {
                key_of(&key, &code).map(Input::KeyUp).into_iter().for_each(send);
            }
            SceneEvent::Blur => {
                self.held = None;
                [Input::Release, Input::Blur].into_iter().for_each(send);
            }
        }
    }
}

/// A letter that is not Latin counts as the one that has its place on a US keyboard.
fn key_of(name: &str, code: &str) -> Option<Key> {
    Some(match name {
        "arrowleft" => Key::Left,
        "arrowright" => Key::Right,
        "arrowup" => Key::Up,
        "arrowdown" => Key::Down,
        "enter" => Key::Character('\r'),
        "escape" => Key::Escape,
        _ if name.is_ascii() => Key::Character(name.parse().ok()?),
        _ => Key::Character(code.strip_prefix("Key")?.to_lowercase().parse().ok()?),
    })
}
