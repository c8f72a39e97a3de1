//! Stops and bounces shots.
//!
//! A shot ends its tick where it touches the wall, so that each tick's move is one straight line.

use rumbo::{Angle, Query};

use super::columns::{self, Wall};
use super::program::Channel;
use super::state::State;
use crate::formula::degrees;

/// A shot with no radius could be rounded to the far side of the wall that it touches.
const LEAST_RADIUS: f32 = 0.01;

impl State {
    /// Shortens the moves that are about to be made.
    pub(super) fn meet_walls(&mut self, walls: Query<'_>) {
        for index in 0..self.columns.first_fresh {
            let columns = &mut self.columns;
            let ([x, y], step) =
                (columns.position(index), [columns.dxs[index], columns.dys[index]]);
            let details = &mut columns.details[index];
            let radius = details.radius.max(LEAST_RADIUS);
            let Some(hit) = walls.sweep([x, y], [x + step[0], y + step[1]], radius) else {
                continue;
            };
            (columns.dxs[index], columns.dys[index]) = (hit.centre()[0] - x, hit.centre()[1] - y);
            self.has_met_wall = true;
            details.wall = if details.bounces == 0 { Wall::Stopped } else { Wall::Bounced };
            if details.wall == Wall::Bounced {
                details.bounces -= 1;
                self.bounce(index, hit.normal());
            }
        }
    }

    fn bounce(&mut self, index: usize, normal: [f32; 2]) {
        let reflect = |[x, y]: [f32; 2]| {
            let twice = 2.0 * (x * normal[0] + y * normal[1]);
            [x - twice * normal[0], y - twice * normal[1]]
        };
        let heading = &mut self.columns.headings[index];
        *heading = Angle::from_vector(reflect(heading.to_vector())).unwrap_or(*heading);

        let slot = self.columns.details[index].gun as usize;
        let Some(gun) = self.guns.slots.get_mut(slot) else { return };
        let drift = reflect([Channel::DriftX, Channel::DriftY].map(|axis| gun.get(axis) as f32));
        let values =
            [degrees(heading.to_bits()), gun.get(Channel::Speed), drift[0].into(), drift[1].into()];
        // A change that is under way carries on from the new value.
        for ((old, ramp), new) in gun.values.iter_mut().zip(&mut gun.ramps).zip(values) {
            (ramp.to, *old) = (ramp.to + (new - *old), new);
        }
        gun.forward = heading.to_vector();
        self.guns.list_for_steering(slot);
    }

    /// At the start of a tick: removes the shots that stopped, and sends off those that bounced.
    pub(super) fn leave_walls(&mut self, tick_seconds: f32) {
        let columns = &mut self.columns;
        for (index, details) in columns.details.iter_mut().enumerate() {
            match std::mem::replace(&mut details.wall, Wall::Missed) {
                Wall::Missed => {}
                Wall::Stopped => columns::mark(&mut columns.marks, index),
                Wall::Bounced => {
                    [columns.dxs[index], columns.dys[index]] =
                        columns.headings[index].advance([0.0; 2], details.speed * tick_seconds);
                }
            }
        }
        columns.remove_marked(&mut self.guns);
    }
}
