//! The robot and the showcase's other scenes.

use js_sys::Uint8ClampedArray;
use rumbo_arcade::{EXHIBITS, Scene};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::display::Display;
use crate::{Frame, Outcome};

/// A scene of the showcase.
#[wasm_bindgen]
pub struct Exhibit {
    scene: Box<dyn Scene>,
    display: Display,
}

#[wasm_bindgen]
impl Exhibit {
    /// Starts the one of that name.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Outcome<Self> {
        let exhibit = EXHIBITS.iter().find(|exhibit| exhibit.name == name);
        let exhibit = exhibit.ok_or_else(|| JsError::new("there is no such scene"))?;
        Ok(Self { scene: (exhibit.start)(), display: Display::default() })
    }

    /// Plays a frame.
    pub fn frame(&mut self, frame: Ts<Frame>, pixels: &Uint8ClampedArray) -> Outcome<()> {
        self.display.play(self.scene.as_mut(), &frame, pixels)
    }
}
