//! The types that a game saves with serde, and that have no checksum.

use std::hint::black_box;

use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Mover, Sector, Servo, Turn, ViewCone};
use rumbo_nav::{Agent, Crowd, Follower, Router, Wander};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::forgery::{encode, forged};
use super::walls::KEEP;
use crate::choices::Choices;

const DT: f32 = 0.1;
const GOAL: [f32; 2] = [6.0, 6.0];

pub(super) fn forge(choices: &mut Choices<'_>) {
    let (walls, sector) = (&*KEEP, Sector::around(Angle::ZERO, Turn::QUARTER));
    match choices.below(6) {
        0 => {
            let agents = (0..5).map(|row| Agent::new([0.0, row as f32], 0.6, 9.0));
            step(Crowd::from_iter(agents), choices, |crowd| {
                _ = crowd.step(walls, DT, |_, steering| steering.arrive(GOAL, 1.0));
            });
        }
        1 => {
            let (mut router, mut at) = (Router::default(), [-1.0, -8.0]);
            step(Follower::new(0.5, 9.0).turn_rate(Turn::FULL), choices, |follower| {
                at = follower.step(&mut router, walls, at, GOAL, DT).unwrap_or(at);
            });
        }
        2 => {
            let mover = Mover::new([-1.0, 8.0], 0.5).floors([0.0, -1.0], Turn::from_degrees(45.0));
            step(mover, choices, |mover| _ = mover.step(walls, [9.0, 9.0], DT));
        }
        3 => step(Turret::new(Gun::new([0.0; 2], 9.0).arc(sector), Turn::HALF), choices, |it| {
            let aim = it.intercept(GOAL, [1.0, 0.0]);
            it.turn_toward(aim.map_or(Angle::ZERO, |shot| shot.angle()), DT);
            _ = black_box((it.intercept_path(GOAL, [[0.0, 9.0]], 2.0), it.hitscan(GOAL)));
            ViewCone::new(it.muzzle(), it.arc(), 20.0).outline(walls, &mut Vec::new());
        }),
        4 => step((Servo::new(Turn::HALF), Angle::ZERO), choices, |(servo, heading)| {
            *heading = servo.track(*heading, Angle::from_degrees(120.0), Turn::QUARTER, DT);
        }),
        _ => step(Wander::new(1, Turn::HALF), choices, |wander| {
            black_box(rumbo_nav::Steering::new(GOAL, 9.0).wander(wander, DT).velocity());
        }),
    }
}

/// Saves it after a few steps, and steps what loads.
fn step<T: Serialize + DeserializeOwned>(
    mut part: T,
    choices: &mut Choices<'_>,
    mut step: impl FnMut(&mut T),
) {
    (0..3).for_each(|_| step(&mut part));
    if let Some(mut part) = forged(&encode(&part), choices) {
        (0..12).for_each(|_| step(&mut part));
    }
}
