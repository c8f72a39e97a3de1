//! Begins a change of heading, speed or drift, which `steering` then carries out.

use rumbo::Turn;

use super::Interpreter;
use crate::formula::{angle, degrees};
use crate::shots::guns::Ramp;
use crate::shots::program::{Change, Channel, Formula};

/// In ticks. It is short enough for a ramp's end value to leave the present one its precision.
const FOR_EVER: f64 = 1e8;

impl Interpreter<'_> {
    pub(super) fn begin(&mut self, change: Change, value: &Formula, over: Option<&Formula>) {
        let ticks = over.map(|over| self.ticks(over));
        let Some(value) = self.number(value) else { return };
        let a_tick = value / self.program.tick_rate;
        let gun = &mut self.state.guns.slots[self.slot];
        let (channel, by, ticks) = match (change, ticks.unwrap_or(FOR_EVER)) {
            (Change::To(channel), _) => {
                let by = match channel {
                    Channel::Heading => short_turn(gun.get(channel), value),
                    _ => value - gun.get(channel),
                };
                (channel, by, ticks.unwrap_or(0.0).max(1.0))
            }
            (Change::By(channel), ticks) => (channel, a_tick * ticks, ticks),
            (Change::Home, ticks) => (Channel::Heading, a_tick.abs() * ticks, ticks),
        };
        let rate = if ticks > 0.0 { by / ticks } else { 0.0 };
        let to = gun.values[channel as usize] + by;
        gun.ramps[channel as usize] = Ramp { to, rate, end: self.thread.due + ticks };
        gun.ramping |= 1 << channel as u8;
        if channel == Channel::Heading {
            gun.is_homing = change == Change::Home;
        }
        if change == Change::To(Channel::Speed) {
            self.thread.last_speed = value;
        }
        self.state.guns.list_for_steering(self.slot);
    }
}

/// Exactly half a turn goes by way of straight up, or anticlockwise from straight up or down.
fn short_turn(from: f64, to: f64) -> f64 {
    let (from, to) = (angle(from), angle(to));
    let turn = from.turn_to(to);
    if turn.abs() != Turn::HALF {
        return degrees(turn.to_bits());
    }
    let points_left = (from - Turn::QUARTER).to_bits().wrapping_sub(1) < u32::MAX / 2;
    if points_left { 180.0 } else { -180.0 }
}
