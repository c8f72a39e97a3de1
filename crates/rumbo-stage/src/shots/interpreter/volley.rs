//! Fires a single shot, a fan or a ring.

use super::Interpreter;
use crate::formula::{angle, degrees};
use crate::shots::columns::{Details, Wall};
use crate::shots::guns::{Gun, NONE, Thread};
use crate::shots::program::{Channel, FIRST_PARAMETER, Formula, Shape, Variable, Volley};
use crate::shots::state::Cap;

/// In units a second.
const SPEED: f64 = 60.0;
const RADIUS: f64 = 2.0;

impl Interpreter<'_> {
    pub(super) fn shoot(&mut self, volley: &Volley) {
        let mut from = self.state.position_of(self.gun());
        if let Some(offset) = &volley.offset {
            let [ahead, right] =
                offset.each_ref().map(|part| self.number(part).unwrap_or(0.0) as f32);
            let [cos, sin] = angle(self.gun().get(Channel::Heading)).to_vector();
            from = [from[0] + (ahead * cos - right * sin), from[1] + (ahead * sin + right * cos)];
        }
        let speed = self.optional(&volley.speed).unwrap_or(SPEED);
        self.muzzle = Some((from, speed));
        let heading = self.optional(&volley.heading).unwrap_or_else(|| self.read(Variable::Aim));
        self.muzzle = None;

        let (count, first, apart) = match &volley.shape {
            Shape::Single => (1, heading, 0.0),
            Shape::Ring { count } => {
                let count = self.count(count);
                (count, heading, 360.0 / count as f64)
            }
            Shape::Fan { count, spread } => match (self.count(count), self.number(spread)) {
                (count @ 2.., Some(spread)) => {
                    (count, heading - spread / 2.0, spread / (count - 1) as f64)
                }
                (count, _) => (count, heading, 0.0),
            },
        };
        let barrel = self.optional(&volley.barrel);
        let details = Details {
            ship: self.gun().ship,
            gun: NONE,
            speed: speed as f32,
            radius: self.optional(&volley.radius).unwrap_or(RADIUS).abs() as f32,
            bounces: self.optional(&volley.bounces).unwrap_or(0.0) as u16,
            has_grazed: false,
            wall: Wall::Missed,
        };
        (self.thread.last_heading, self.thread.last_speed) =
            (degrees(angle(heading).to_bits()), speed);

        let room = self.program.max_shots - self.state.columns.len();
        if count > room {
            self.meet(Cap::Shots);
        }
        for index in 0..count.min(room) {
            let heading = angle(first + apart * index as i64 as f64);
            let position = barrel.map_or(from, |length| heading.advance(from, length as f32));
            let gun = match volley.inherits {
                None => Some(NONE),
                Some(parameters) => {
                    self.start_steps([degrees(heading.to_bits()), speed], parameters)
                }
            };
            let Some(gun) = gun else { return self.meet(Cap::Work) };
            self.state.columns.push(position, heading, volley.kind, Details { gun, ..details });
        }
    }

    /// Starts the gun of the next shot. Its steps follow this instruction, and run from next tick.
    fn start_steps(&mut self, [heading, speed]: [f64; 2], parameters: usize) -> Option<u32> {
        let (shot, ship) = (self.state.columns.len() as u32, self.gun().ship);
        let gun = Gun { shot, ship, values: [heading, speed, 0.0, 0.0], ..Gun::default() };
        let thread = Thread::new(self.thread.next, self.now + 1.0, self.thread.rng.branch());
        let from = self.frame() + FIRST_PARAMETER;
        let guns = &mut self.state.guns;
        let slot = guns.start(self.program, gun, thread)?;
        let to = guns.slots[slot as usize].first_thread as usize * self.program.stack;
        guns.stacks.copy_within(from..from + parameters, to + FIRST_PARAMETER);
        Some(slot)
    }

    #[inline]
    fn optional(&mut self, formula: &Option<Formula>) -> Option<f64> {
        self.number(formula.as_ref()?)
    }
}
