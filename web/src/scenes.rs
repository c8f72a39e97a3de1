//! The robot and the showcase's other scenes.

use js_sys::Uint8ClampedArray;
use rumbo_arcade::{Button, EXHIBITS, Grip, Key, OpenExhibit};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::display::Display;
use crate::{Frame, Outcome};

/// What the page says of a scene.
#[derive(Serialize, Tsify)]
pub struct Placard {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    shows: &'static str,
    recipe: &'static str,
    buttons: Vec<KeyButton>,
}

/// Its `key` is as a `SceneEvent` names it.
#[derive(Serialize, Tsify)]
pub(crate) struct KeyButton {
    label: &'static str,
    key: String,
    steers: bool,
}

/// How things stand after a frame.
#[derive(Serialize, Tsify)]
pub struct Readout {
    /// Each label, and its value.
    figures: Vec<(&'static str, String)>,
    news: String,
    /// Only if the scene has things to drag.
    #[tsify(type = r#""free" | "over" | "holding" | undefined"#)]
    grip: Option<&'static str>,
}

/// Every scene, in order.
#[wasm_bindgen]
pub fn placards() -> Outcome<Vec<Ts<Placard>>> {
    let placards = EXHIBITS.iter().map(|it| Placard {
        name: it.name,
        title: it.title,
        about: it.about,
        shows: it.shows,
        recipe: it.recipe,
        buttons: it.buttons().map(KeyButton::from).collect(),
    });
    placards.map(|placard| Ok(placard.into_ts()?)).collect()
}

impl From<&Button> for KeyButton {
    fn from(&Button { label, keys, steers }: &Button) -> Self {
        let key = match keys[0] {
            Key::Character(character) => character.into(),
            arrow => format!("arrow{arrow:?}").to_lowercase(),
        };
        Self { label, key, steers }
    }
}

/// A scene of the showcase.
#[wasm_bindgen]
pub struct Exhibit {
    scene: OpenExhibit,
    display: Display,
}

#[wasm_bindgen]
impl Exhibit {
    /// Starts the one of that name.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Outcome<Self> {
        let exhibit = EXHIBITS.iter().find(|exhibit| exhibit.name == name);
        let exhibit = exhibit.ok_or_else(|| JsError::new("there is no such scene"))?;
        Ok(Self { scene: exhibit.start_bare(), display: Display::default() })
    }

    /// Plays a frame.
    pub fn frame(&mut self, frame: Ts<Frame>, pixels: &Uint8ClampedArray) -> Outcome<Ts<Readout>> {
        self.display.play(&mut self.scene, &frame, pixels)?;
        let readout = Readout {
            figures: self.scene.readings().into_iter().map(|it| (it.label, it.value)).collect(),
            news: self.scene.news(),
            grip: self.scene.grip().map(|grip| match grip {
                Grip::Free => "free",
                Grip::Over => "over",
                Grip::Holding => "holding",
            }),
        };
        Ok(readout.into_ts()?)
    }
}
