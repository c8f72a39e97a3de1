//! The editor's preview, and its checks.

mod check;
mod script;

pub use check::{Verdict, check_stage};
use js_sys::Uint8ClampedArray;
use rumbo_arcade::{Preview, stand_in_player};
use rumbo_stage::Stage;
pub use script::{Script, ScriptFaults, check_script};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::display::Display;
use crate::{Frame, Outcome};

const SECONDS: f64 = 60.0;

/// A stage that comes with rumbo.
#[derive(Serialize, Tsify)]
pub struct BuiltIn {
    name: String,
    text: String,
}

/// The stages that come with rumbo.
#[wasm_bindgen(js_name = builtInStages)]
pub fn built_in_stages() -> Outcome<Vec<Ts<BuiltIn>>> {
    let stages = Stage::built_in_names().filter_map(|name| {
        Some(BuiltIn { name: name.into(), text: Stage::built_in(name)?.source().into() })
    });
    stages.map(|stage| Ok(stage.into_ts()?)).collect()
}

/// A stage's text, and what its player does.
#[derive(Deserialize, Tsify)]
pub struct WatchOptions {
    stage: String,
    script: Script,
}

/// A stage with no game round it.
#[wasm_bindgen]
pub struct Watch {
    preview: Preview,
    display: Display,
}

#[wasm_bindgen]
impl Watch {
    /// Starts at the beginning.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<WatchOptions>) -> Outcome<Self> {
        let WatchOptions { stage, script } = options.to_rust()?;
        let stage = Stage::parse(&stage)?;
        let mut preview = Preview::new(&stage, 0, stand_in_player(&stage), SECONDS);
        preview.set_scenario(script.applied_to(preview.scenario()));
        preview.set_caption("Drag the bar or the player");
        Ok(Self { preview, display: Display::default() })
    }

    /// Shows the same moment of a new text or script.
    pub fn reload(&mut self, options: Ts<WatchOptions>) -> Outcome<()> {
        let WatchOptions { stage, script } = options.to_rust()?;
        self.preview.reload(&Stage::parse(&stage)?);
        self.preview.set_scenario(script.applied_to(self.preview.scenario()));
        Ok(())
    }

    /// Plays a frame.
    pub fn frame(&mut self, frame: Ts<Frame>, pixels: &Uint8ClampedArray) -> Outcome<()> {
        self.display.play(&mut self.preview, &frame, pixels)
    }
}
