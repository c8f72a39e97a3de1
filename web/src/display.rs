//! Plays a frame of any scene, and hands its pixels to the script.

use js_sys::Uint8ClampedArray;
use rumbo_arcade::{Canvas, Input, Scene};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

use crate::Outcome;
use crate::event::{Inputs, SceneEvent};

/// After a stall, the scene carries on from where it was rather than leaping.
const LONGEST_STEP: f32 = 0.1;

/// What has happened since the last frame.
#[derive(Deserialize, Tsify)]
pub struct Frame {
    view: View,
    events: Vec<SceneEvent>,
    seconds: f32,
}

/// In real pixels, of which `scale` make a logical one.
#[derive(Clone, Copy, Deserialize, PartialEq, Tsify)]
pub(crate) struct View {
    width: u32,
    height: u32,
    scale: f32,
}

#[derive(Default)]
pub(crate) struct Display {
    canvas: Option<(Canvas, View)>,
    inputs: Inputs,
}

impl Display {
    pub(crate) fn play(
        &mut self,
        scene: &mut dyn Scene,
        frame: &Ts<Frame>,
        pixels: &Uint8ClampedArray,
    ) -> Outcome<()> {
        let Frame { view, events, seconds } = frame.to_rust()?;
        let canvas = match &mut self.canvas {
            Some((canvas, made_for)) if *made_for == view => canvas,
            stale => {
                let canvas = Canvas::new(view.width, view.height, view.scale)
                    .ok_or_else(|| JsError::new("the screen has no size"))?;
                scene.input(Input::Resize(canvas.size()));
                &mut stale.insert((canvas, view)).0
            }
        };
        events.into_iter().for_each(|event| self.inputs.send(event, scene));
        scene.advance(seconds.clamp(0.0, LONGEST_STEP));
        scene.draw(canvas);
        pixels.copy_from(canvas.pixels().as_flattened());
        Ok(())
    }
}
