use rumbo::Contact;
use wasm_bindgen::prelude::*;

use crate::angle::turn;
use crate::reply::{List, Row, replies, reply};
use crate::walls::Walls;

replies! {
    contact: Contact => (contact.wall(), contact.point(), contact.normal(), contact.is_floor());
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Mover(rumbo::Mover);

#[wasm_bindgen]
impl Mover {
    #[wasm_bindgen(constructor)]
    pub fn new(x: f32, y: f32, radius: f32) -> Self {
        Self(rumbo::Mover::new([x, y], radius))
    }

    pub fn floors(&mut self, up_x: f32, up_y: f32, steepest: f64) {
        self.0 = self.0.clone().floors([up_x, up_y], turn(steepest));
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn position(&self) -> Row {
        reply(self.0.position())
    }

    pub fn set_position(&mut self, x: f32, y: f32) {
        self.0.set_position([x, y]);
    }

    pub fn radius(&self) -> f32 {
        self.0.radius()
    }

    pub fn drop_through(&mut self) {
        self.0.drop_through();
    }

    pub fn step(&mut self, walls: &Walls, vx: f32, vy: f32, dt: f32) -> Row {
        let step = self.0.step(walls.query(), [vx, vy], dt);
        let motion = (self.0.position(), step.velocity(), step.carried());
        reply((motion, step.floor(), List(step.contacts().iter().copied()), step.is_crushed()))
    }
}
