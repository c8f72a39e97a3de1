use rumbo::Sector;
use rumbo::aim::{self, AimError, Shot};
use wasm_bindgen::prelude::*;

use crate::angle::{angle, radians, sector, turn};
use crate::error::name_of;
use crate::reply::{Row, points, replies, reply};

replies! {
    shot: Shot => (shot.angle(), shot.time(), shot.point(), shot.distance());
    miss: AimError => name_of(&miss.kind());
}

/// `gun` is x, y, shot speed, barrel, vx, vy, range, and the arc's start and width.
fn gun_of(gun: &[f64]) -> aim::Gun {
    let float = |index: usize| gun[index] as f32;
    aim::Gun::new([float(0), float(1)], float(2))
        .barrel(float(3))
        .velocity([float(4), float(5)])
        .range(float(6))
        .arc(sector(gun[7], gun[8]))
}

fn is_beam(gun: &[f64]) -> bool {
    gun[2] == f64::INFINITY
}

/// `target` is x, y, vx, vy; or x, y, speed, and the x, y of each waypoint, which is an odd count.
macro_rules! solve {
    ($shooter:expr, $is_beam:expr, $target:expr) => {
        match *$target {
            [x, y, ..] if $is_beam => $shooter.hitscan([x, y]),
            [x, y, vx, vy] => $shooter.intercept([x, y], [vx, vy]),
            [x, y, speed, ref path @ ..] => $shooter.intercept_path([x, y], points(path), speed),
            _ => unreachable!(),
        }
    };
}

#[wasm_bindgen]
pub fn intercept(gun: &[f64], target: &[f32]) -> Row {
    reply(solve!(gun_of(gun), is_beam(gun), target))
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Turret {
    turret: aim::Turret,
    is_beam: bool,
    zones: Vec<Sector>,
}

impl Turret {
    fn solve(&self, target: &[f32]) -> Result<Shot, AimError> {
        solve!(self.turret.holding_fire(&self.zones), self.is_beam, target)
    }
}

#[wasm_bindgen]
impl Turret {
    #[wasm_bindgen(constructor)]
    pub fn new(gun: &[f64], rate: f64, zones: &[f64]) -> Self {
        Self {
            turret: aim::Turret::new(gun_of(gun), turn(rate)),
            is_beam: is_beam(gun),
            zones: zones.as_chunks().0.iter().map(|&[start, width]| sector(start, width)).collect(),
        }
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn heading(&self) -> f64 {
        radians(self.turret.heading())
    }

    pub fn set_heading(&mut self, heading: f64) {
        self.turret.set_heading(angle(heading));
    }

    pub fn muzzle(&self) -> Row {
        reply(self.turret.muzzle())
    }

    pub fn shot_velocity(&self) -> Row {
        reply(self.turret.shot_velocity())
    }

    pub fn arc(&self) -> Row {
        reply(self.turret.arc())
    }

    pub fn set_mount(&mut self, x: f32, y: f32, facing: f64, vx: f32, vy: f32) {
        self.turret.set_mount([x, y], angle(facing), [vx, vy]);
    }

    pub fn turn_to(&self, wanted: f64) -> Row {
        reply(self.turret.turn_to(angle(wanted)))
    }

    pub fn turn_toward(&mut self, wanted: f64, dt: f32) {
        self.turret.turn_toward(angle(wanted), dt);
    }

    pub fn intercept(&self, target: &[f32]) -> Row {
        reply(self.solve(target))
    }

    pub fn would_hit(&self, target: &[f32], radius: f32) -> bool {
        let control = self.turret.holding_fire(&self.zones);
        self.solve(target).is_ok_and(|shot| control.would_hit(&shot, radius))
    }
}
