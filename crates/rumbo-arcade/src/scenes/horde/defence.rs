//! Towers that shell the nearest of the horde.

use rumbo::aim::{Gun, Turret};
use rumbo::{Circles, Impact, Neighbour, Sector, Turn, ViewCone, Walls};
use rumbo_nav::Agent;

use crate::shell::scene::Point;

const RANGE: f32 = 170.0;
const SHELL_SPEED: f32 = 380.0;
const SHELL_RADIUS: f32 = 2.0;
const BLAST: f32 = 13.0;
const RELOAD_SECONDS: f32 = 0.3;

pub(super) struct Tower {
    pub(super) turret: Turret,
    reload: f32,
}

pub(super) struct Shell {
    pub(super) position: Point,
    velocity: Point,
}

pub(super) struct Defence {
    pub(super) towers: Vec<Tower>,
    pub(super) shells: Vec<Shell>,
    near: Vec<Neighbour>,
}

impl Defence {
    pub(super) fn new(places: impl Iterator<Item = Point>) -> Self {
        let turret =
            |at| Turret::new(Gun::new(at, SHELL_SPEED).barrel(12.0).range(RANGE), Turn::FULL);
        let towers = places.map(|at| Tower { turret: turret(at), reload: 0.0 }).collect();
        Self { towers, shells: Vec::new(), near: Vec::new() }
    }

    pub(super) fn fire(&mut self, walls: &Walls, horde: &Circles, agents: &[Agent], dt: f32) {
        for Tower { turret, reload } in &mut self.towers {
            *reload -= dt;
            let target =
                horde.nearest_visible(ViewCone::new(turret.position(), Sector::FULL, RANGE), walls);
            let lead =
                |it: Neighbour| turret.intercept(it.centre(), agents[it.index()].velocity()).ok();
            let Some(shot) = target.and_then(lead) else { continue };
            turret.turn_toward(shot.angle(), dt);
            if *reload <= 0.0 && turret.would_hit(&shot, BLAST / 2.0) {
                *reload = RELOAD_SECONDS;
                self.shells
                    .push(Shell { position: turret.muzzle(), velocity: turret.shot_velocity() });
            }
        }
    }

    /// Moves the shells. Gives `blast` the place of each that bursts, and those that it catches.
    pub(super) fn fly(
        &mut self,
        walls: &Walls,
        horde: &Circles,
        dt: f32,
        mut blast: impl FnMut(Point, &[Neighbour]),
    ) {
        self.shells.retain_mut(|Shell { position, velocity }| {
            let from = *position;
            *position = [from[0] + velocity[0] * dt, from[1] + velocity[1] * dt];
            let impact = horde.first_hit(walls, from, *position, SHELL_RADIUS);
            if let Some(Impact::Circle(hit)) = impact {
                horde.within(hit.point(), BLAST, &mut self.near);
                self.near.retain(|it| walls.is_clear(from, it.centre()));
                blast(hit.point(), &self.near);
            }
            impact.is_none()
        });
    }
}
