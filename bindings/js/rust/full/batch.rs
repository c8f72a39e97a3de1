use rumbo::{Angle, batch};
use wasm_bindgen::prelude::*;

use crate::angle::{angle, arriving, turn};
use crate::reply::{List, Row, column, reply};

fn angles(radians: &[f64]) -> Vec<Angle> {
    radians.iter().copied().map(angle).collect()
}

#[wasm_bindgen]
pub fn batch_sin_cos(headings: &[f64]) -> Row {
    let [mut sines, mut cosines] = [(); 2].map(|()| vec![0.0; headings.len()]);
    batch::sin_cos(&angles(headings), &mut sines, &mut cosines);
    reply((column(&sines), column(&cosines)))
}

#[wasm_bindgen]
pub fn batch_angles(xs: &[f32], ys: &[f32]) -> Row {
    let mut headings = vec![Angle::ZERO; xs.len()];
    batch::angles(xs, ys, &mut headings);
    reply(List(headings))
}

#[wasm_bindgen]
pub fn batch_ring_chase(
    headings: &[f64],
    targets: &[f64],
    limit: f64,
    x: f32,
    y: f32,
    radius: f32,
) -> Row {
    let [mut xs, mut ys] = [(); 2].map(|()| vec![0.0; headings.len()]);
    let mut turned = angles(headings);
    batch::ring_chase(&mut turned, &angles(targets), turn(limit), [x, y], radius, &mut xs, &mut ys);
    let turned = turned.iter().zip(targets).map(|(&heading, &target)| arriving(heading, target));
    reply((List(turned), column(&xs), column(&ys)))
}

#[wasm_bindgen]
pub fn batch_chase(
    may_orbit: bool,
    headings: &[f64],
    mut xs: Vec<f32>,
    mut ys: Vec<f32>,
    x: f32,
    y: f32,
    limit: f64,
    distance: f32,
) -> Row {
    let mut headings = angles(headings);
    let chase = if may_orbit { batch::homing } else { batch::pursuit };
    chase(&mut headings, [x, y], turn(limit), distance, &mut xs, &mut ys);
    reply((List(headings), column(&xs), column(&ys)))
}
