//! Angles and turns cross as radians in an `f64`, which has room for every step of either.

use std::f64::consts::TAU;

use rumbo::{Angle, Sector, Turn, Way};
use wasm_bindgen::prelude::*;

use crate::reply::{List, Row, replies, reply};

const STEPS_IN_A_RADIAN: f64 = Turn::FULL.to_bits() as f64 / TAU;

#[inline(never)]
pub fn turn(radians: f64) -> Turn {
    Turn::from_bits((radians * STEPS_IN_A_RADIAN).round() as i64)
}

#[inline(never)]
pub fn angle(radians: f64) -> Angle {
    // The remainder is slow, and everyday angles do without it.
    Angle::ZERO + turn(if radians.abs() < 1e6 { radians } else { radians % TAU })
}

fn radians_of(turn: Turn) -> f64 {
    turn.to_bits() as f64 * (TAU / Turn::FULL.to_bits() as f64)
}

pub fn radians(angle: Angle) -> f64 {
    radians_of(Angle::ZERO.turn_to(angle))
}

/// A heading that has arrived is the very number that it was given, so that `===` tells.
pub fn arriving(heading: Angle, target: f64) -> f64 {
    if heading == angle(target) && target.is_finite() { target } else { radians(heading) }
}

pub fn sector(start: f64, width: f64) -> Sector {
    match (angle(start), turn(width)) {
        (_, width) if width < Turn::ZERO => Sector::EMPTY,
        (start, width) if width < Turn::FULL => Sector::increasing(start, start + width),
        (start, _) => Sector::around(start + Turn::HALF, Turn::HALF),
    }
}

replies! {
    angle: Angle => radians(angle);
    turn: Turn => radians_of(turn);
    sector: Sector => match sector.start() {
        Some(start) => [radians(start), radians_of(sector.width())],
        None => [0.0, -1.0],
    };
}

/// Positive is increasing, negative is decreasing, and zero is the short way.
fn way(sign: i32) -> Option<Way> {
    (sign != 0).then_some(if sign > 0 { Way::Increasing } else { Way::Decreasing })
}

#[wasm_bindgen]
pub fn angle_from_degrees(degrees: f32) -> f64 {
    radians(Angle::from_degrees(degrees))
}

#[wasm_bindgen]
pub fn angle_to_degrees(heading: f64) -> f32 {
    angle(heading).to_degrees()
}

#[wasm_bindgen]
pub fn angle_from_bits(bits: u32) -> f64 {
    radians(Angle::from_bits(bits))
}

#[wasm_bindgen]
pub fn angle_to_bits(heading: f64) -> u32 {
    angle(heading).to_bits()
}

#[wasm_bindgen]
pub fn angle_from_slot(index: usize, count: usize) -> f64 {
    radians(Angle::from_slot(index, count))
}

#[wasm_bindgen]
pub fn angle_to_slot(heading: f64, count: usize) -> usize {
    angle(heading).to_slot(count)
}

#[wasm_bindgen]
pub fn angle_snap(heading: f64, count: usize) -> f64 {
    radians(angle(heading).snap(count))
}

#[wasm_bindgen]
pub fn angle_between(x1: f32, y1: f32, x2: f32, y2: f32) -> Row {
    reply(Angle::between([x1, y1], [x2, y2]))
}

#[wasm_bindgen]
pub fn angle_from_vector(x: f32, y: f32) -> Row {
    reply(Angle::from_vector([x, y]))
}

#[wasm_bindgen]
pub fn angle_to_vector(heading: f64) -> Row {
    reply(angle(heading).to_vector())
}

#[wasm_bindgen]
pub fn angle_advance(heading: f64, x: f32, y: f32, distance: f32) -> Row {
    reply(angle(heading).advance([x, y], distance))
}

#[wasm_bindgen]
pub fn angle_turn_to(heading: f64, target: f64, sign: i32) -> f64 {
    let (from, to) = (angle(heading), angle(target));
    radians_of(way(sign).map_or(from.turn_to(to), |way| from.going(way).turn_to(to)))
}

#[wasm_bindgen]
pub fn angle_turn_toward(heading: f64, target: f64, limit: f64, sign: i32) -> f64 {
    let (from, to, limit) = (angle(heading), angle(target), turn(limit));
    let turned = match way(sign) {
        Some(way) => from.going(way).turn_toward(to, limit),
        None => from.turn_toward(to, limit),
    };
    arriving(turned, target)
}

#[wasm_bindgen]
pub fn angle_lerp(heading: f64, target: f64, t: f32, sign: i32) -> f64 {
    let (from, to) = (angle(heading), angle(target));
    arriving(way(sign).map_or_else(|| from.lerp(to, t), |way| from.going(way).lerp(to, t)), target)
}

#[wasm_bindgen]
pub fn angle_smooth_toward(heading: f64, target: f64, decay: f32, dt: f32) -> f64 {
    arriving(angle(heading).smooth_toward(angle(target), decay, dt), target)
}

#[wasm_bindgen]
pub fn angle_pursue(heading: f64, x1: f32, y1: f32, x2: f32, y2: f32, limit: f64, by: f32) -> f64 {
    radians(angle(heading).pursue([x1, y1], [x2, y2], turn(limit), by))
}

#[wasm_bindgen]
pub fn turn_from_degrees(degrees: f32) -> f64 {
    radians_of(Turn::from_degrees(degrees))
}

#[wasm_bindgen]
pub fn turn_to_degrees(amount: f64) -> f32 {
    turn(amount).to_degrees()
}

#[wasm_bindgen]
pub fn turn_times(amount: f64, factor: f32) -> f64 {
    radians_of(turn(amount) * factor)
}

#[wasm_bindgen]
pub fn sector_around(centre: f64, either_side: f64) -> Row {
    reply(Sector::around(angle(centre), turn(either_side)))
}

#[wasm_bindgen]
pub fn sector_increasing(start: f64, end: f64) -> Row {
    reply(Sector::increasing(angle(start), angle(end)))
}

#[wasm_bindgen]
pub fn sector_contains(start: f64, width: f64, heading: f64) -> bool {
    sector(start, width).contains(angle(heading))
}

#[wasm_bindgen]
pub fn sector_clamp(start: f64, width: f64, heading: f64) -> Row {
    reply(sector(start, width).clamp(angle(heading)).map(|inside| arriving(inside, heading)))
}

#[wasm_bindgen]
pub fn sector_spread(start: f64, width: f64, count: usize) -> Row {
    reply(List(sector(start, width).spread(count)))
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Servo(rumbo::Servo);

#[wasm_bindgen]
impl Servo {
    #[wasm_bindgen(constructor)]
    pub fn new(acceleration: f64, top_speed: f64) -> Self {
        Self(rumbo::Servo::new(turn(acceleration)).top_speed(turn(top_speed)))
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn speed(&self) -> f64 {
        radians_of(self.0.speed())
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.0.set_speed(turn(speed));
    }

    pub fn turn_toward(&mut self, heading: f64, target: f64, dt: f32) -> f64 {
        arriving(self.0.turn_toward(angle(heading), angle(target), dt), target)
    }

    pub fn track(&mut self, heading: f64, target: f64, target_speed: f64, dt: f32) -> f64 {
        arriving(self.0.track(angle(heading), angle(target), turn(target_speed), dt), target)
    }
}
