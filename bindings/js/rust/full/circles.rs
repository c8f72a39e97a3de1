use rumbo::{CircleHit, Impact};
use wasm_bindgen::prelude::*;

use super::sight::cone_of;
use crate::circles::{Circles, columns, neighbours};
use crate::reply::{Row, replies, reply};
use crate::walls::Walls;

replies! {
    hit: CircleHit => (hit.index(), hit.distance(), hit.point(), hit.normal(), hit.centre());
}

#[wasm_bindgen]
impl Circles {
    pub fn k_nearest(&self, x: f32, y: f32, count: usize) -> Row {
        neighbours(|found| self.query().k_nearest([x, y], count, found))
    }

    pub fn in_cone(&self, cone: &[f64]) -> Row {
        neighbours(|found| self.query().in_cone(cone_of(cone), found))
    }

    pub fn nearest_visible(&self, cone: &[f64], walls: &Walls) -> Row {
        reply(self.query().nearest_visible(cone_of(cone), walls.query()))
    }

    pub fn nearest_others(&self) -> Row {
        let mut found = Vec::new();
        self.query().nearest_others(&mut found);
        reply(columns(&found))
    }

    pub fn sweep(&self, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) -> Row {
        reply(self.query().sweep([x1, y1], [x2, y2], radius))
    }

    pub fn first_hit(&self, walls: &Walls, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) -> Row {
        reply(match self.query().first_hit(walls.query(), [x1, y1], [x2, y2], radius) {
            Some(Impact::Circle(hit)) => Some(Ok(hit)),
            Some(Impact::Wall(hit)) => Some(Err(hit)),
            _ => None,
        })
    }
}
