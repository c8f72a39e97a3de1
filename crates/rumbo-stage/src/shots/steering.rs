//! Applies the changes of heading, speed and drift that steps have begun.

use rumbo::Turn;

use super::guns::NONE;
use super::program::Channel;
use super::state::State;
use crate::formula::{angle, degrees};
use crate::pursuit;

const HEADING: usize = Channel::Heading as usize;

impl State {
    pub(super) fn steer(&mut self, tick_seconds: f32) {
        let mut kept = 0;
        for place in 0..self.guns.steering.len() {
            let slot = self.guns.steering[place] as usize;
            if self.guns.slots[slot].serial != 0 && self.steer_gun(slot, tick_seconds) {
                self.guns.steering[kept] = slot as u32;
                kept += 1;
            } else {
                self.guns.slots[slot].is_listed = false;
            }
        }
        self.guns.steering.truncate(kept);
    }

    /// Gives whether it needs steering in the next tick too.
    #[inline]
    fn steer_gun(&mut self, slot: usize, tick_seconds: f32) -> bool {
        let now = self.ticks as i64 as f64;
        if self.guns.slots[slot].is_homing {
            self.home(slot, tick_seconds);
        }
        let gun = &mut self.guns.slots[slot];
        if gun.shot == NONE {
            // A shot moves after its steps have run, so this is the last tick's move.
            let [dx, dy] = gun.step(tick_seconds);
            gun.moved = [gun.moved[0] + dx, gun.moved[1] + dy];
        }
        let turns = gun.ramping & 1 << HEADING != 0;
        // Working on a copy, by fixed indices, keeps the values in registers for the step.
        let mut values = gun.values;
        for (channel, (value, ramp)) in values.iter_mut().zip(&gun.ramps).enumerate() {
            if gun.ramping & 1 << channel != 0 {
                let left = if ramp.end > now { ramp.end - now } else { 0.0 };
                if channel != HEADING || !gun.is_homing {
                    *value = ramp.to - ramp.rate * left;
                }
                gun.ramping ^= u8::from(left == 0.0) << channel;
            }
        }
        gun.values = values;
        gun.is_homing &= gun.ramping & 1 << HEADING != 0;

        let shot = gun.shot as usize;
        if turns || gun.shot == NONE || gun.forward == [0.0; 2] {
            let heading = angle(gun.get(Channel::Heading));
            gun.forward = heading.to_vector();
            self.columns.headings.get_mut(shot).into_iter().for_each(|old| *old = heading);
        }
        let [dx, dy] = gun.step(tick_seconds);
        if gun.shot == NONE {
            return gun.ramping != 0 || [dx, dy] != [0.0; 2];
        }
        (self.columns.dxs[shot], self.columns.dys[shot]) = (dx, dy);
        self.columns.details[shot].speed = gun.get(Channel::Speed) as f32;
        let goes_on = gun.ramping != 0;
        if !goes_on && gun.is_spent() {
            self.retire(slot);
        }
        goes_on
    }

    fn home(&mut self, slot: usize, tick_seconds: f32) {
        let Some(player) = self.player else { return };
        let position = self.position_of(&self.guns.slots[slot]);
        let gun = &mut self.guns.slots[slot];
        let limit = Turn::from_degrees(gun.ramps[HEADING].rate as f32);
        let radius = gun.get(Channel::Speed) as f32 * tick_seconds / limit.to_radians();
        let heading = angle(gun.get(Channel::Heading));
        let turn = pursuit::turn_toward(position, heading, player, radius, limit);
        gun.values[HEADING] += degrees(turn.to_bits());
    }
}
