//! Turns winit's events into a scene's inputs.

use std::collections::HashMap;

use rumbo_arcade::{Input, Key, Pointers};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey, PhysicalKey};

/// How far a touchpad scrolls to match one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;

#[derive(Default)]
pub(super) struct Translator {
    /// Where the mouse is, which winit does not repeat with a click.
    mouse: [f32; 2],
    fingers: Pointers,
    /// What each key went down as. Shift, or the scene, may change before it comes up.
    held: HashMap<PhysicalKey, Key>,
}

impl Translator {
    pub(super) fn translate(
        &mut self,
        event: &WindowEvent,
        scale: f64,
        is_steering: bool,
    ) -> Option<Input> {
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = position.to_logical::<f32>(scale).into();
                Input::Move(self.mouse)
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => match state {
                ElementState::Pressed => Input::Press(self.mouse),
                ElementState::Released => Input::Release,
            },
            WindowEvent::Touch(touch) => {
                let (id, place) = (touch.id as u32, touch.location.to_logical::<f32>(scale).into());
                match touch.phase {
                    TouchPhase::Started => self.fingers.press(id, place),
                    TouchPhase::Moved => self.fingers.slide(id, place)?,
                    TouchPhase::Ended | TouchPhase::Cancelled => self.fingers.release(id),
                }
            }
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => Input::Blur,
            WindowEvent::MouseWheel { delta, .. } => match *delta {
                MouseScrollDelta::LineDelta(_, notches) => Input::Scroll(notches, self.mouse),
                MouseScrollDelta::PixelDelta(by) => {
                    Input::Scroll((by.y / scale / PIXELS_A_NOTCH) as f32, self.mouse)
                }
            },
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => match event.state {
                // Keys that were down as the window gained focus were meant for another one.
                ElementState::Pressed if event.repeat || *is_synthetic => return None,
                ElementState::Pressed => {
                    let key = key(&event.logical_key, event.physical_key, is_steering)?;
                    self.held.insert(event.physical_key, key);
                    Input::KeyDown(key)
                }
                ElementState::Released => Input::KeyUp(self.held.remove(&event.physical_key)?),
            },
            _ => return None,
        })
    }
}

fn key(typed: &keyboard::Key, place: PhysicalKey, is_steering: bool) -> Option<Key> {
    Some(match typed {
        keyboard::Key::Named(NamedKey::ArrowLeft) => Key::Left,
        keyboard::Key::Named(NamedKey::ArrowRight) => Key::Right,
        keyboard::Key::Named(NamedKey::ArrowUp) => Key::Up,
        keyboard::Key::Named(NamedKey::ArrowDown) => Key::Down,
        keyboard::Key::Named(NamedKey::Tab) => Key::Tab,
        keyboard::Key::Named(NamedKey::Escape) => Key::Escape,
        // The names of winit's codes are the web's.
        other => {
            let code = match place {
                PhysicalKey::Code(code) => format!("{code:?}"),
                PhysicalKey::Unidentified(_) => String::new(),
            };
            Key::typing(other.to_text()?.chars().next()?, &code, is_steering)
        }
    })
}
