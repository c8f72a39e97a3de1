use rumbo::ViewCone;
use wasm_bindgen::prelude::*;

use crate::angle::sector;
use crate::reply::{Row, flat, reply};
use crate::walls::Walls;

/// `cone` is x, y, range, and the sector's start and width.
pub fn cone_of(cone: &[f64]) -> ViewCone {
    ViewCone::new([cone[0] as f32, cone[1] as f32], sector(cone[3], cone[4]), cone[2] as f32)
}

#[wasm_bindgen]
pub fn cone_contains(cone: &[f64], x: f32, y: f32) -> bool {
    cone_of(cone).contains([x, y])
}

#[wasm_bindgen]
pub fn cone_overlaps_circle(cone: &[f64], x: f32, y: f32, radius: f32) -> bool {
    cone_of(cone).overlaps_circle([x, y], radius)
}

#[wasm_bindgen]
pub fn cone_sees(cone: &[f64], walls: &Walls, x: f32, y: f32) -> bool {
    cone_of(cone).sees(walls.query(), [x, y])
}

#[wasm_bindgen]
pub fn cone_sees_circle(cone: &[f64], walls: &Walls, x: f32, y: f32, radius: f32) -> bool {
    cone_of(cone).sees_circle(walls.query(), [x, y], radius)
}

#[wasm_bindgen]
pub fn cone_outline(cone: &[f64], walls: &Walls) -> Row {
    let mut polygon = Vec::new();
    cone_of(cone).outline(walls.query(), &mut polygon);
    reply(flat(&polygon))
}
