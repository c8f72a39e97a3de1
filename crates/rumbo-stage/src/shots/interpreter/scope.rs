//! What the names in a formula mean, as a step runs.

use rumbo::{Angle, aim};

use super::Interpreter;
use crate::clock::to_ticks;
use crate::formula::degrees;
use crate::limits;
use crate::shots::guns::Gun;
use crate::shots::program::{Channel, Formula, Variable};

impl Interpreter<'_> {
    pub(super) fn gun(&self) -> &Gun {
        &self.state.guns.slots[self.slot]
    }

    /// It may be any number, or NaN.
    #[inline]
    pub(super) fn evaluate(&mut self, formula: &Formula) -> f64 {
        formula.evaluate(&mut |variable| self.read(variable))
    }

    /// Within the limits. `None` if it has no value.
    #[inline]
    pub(super) fn number(&mut self, formula: &Formula) -> Option<f64> {
        let number = self.evaluate(formula);
        (!number.is_nan()).then(|| number.clamp(*limits::SIGNED.start(), *limits::SIGNED.end()))
    }

    /// Zero or more.
    #[inline]
    pub(super) fn amount(&mut self, formula: &Formula) -> f64 {
        self.number(formula).filter(|&number| number > 0.0).unwrap_or(0.0)
    }

    /// Rounded down, but not from just short of a whole number.
    #[inline]
    pub(super) fn count(&mut self, formula: &Formula) -> usize {
        (self.amount(formula) + 1e-9) as u32 as usize
    }

    #[inline]
    pub(super) fn ticks(&mut self, seconds: &Formula) -> f64 {
        to_ticks(self.amount(seconds), self.program.tick_rate)
    }

    #[inline]
    pub(super) fn read(&mut self, variable: Variable) -> f64 {
        match variable {
            Variable::Local(slot) => self.state.guns.stacks[self.frame() + slot],
            Variable::Rank => self.state.rank,
            Variable::Random => self.thread.rng.fraction(),
            Variable::Aim => self.aim(false),
            Variable::Lead => self.aim(true),
            Variable::X => self.state.position_of(self.gun())[0].into(),
            Variable::Y => self.state.position_of(self.gun())[1].into(),
            Variable::Own(channel) => self.gun().get(channel),
            Variable::LastHeading => self.thread.last_heading,
            Variable::LastSpeed => self.thread.last_speed,
        }
    }

    /// A lead that cannot hit is a plain aim, and with no player it is the gun's own heading.
    fn aim(&self, leads: bool) -> f64 {
        let (state, gun) = (&*self.state, self.gun());
        let (from, speed) =
            self.muzzle.unwrap_or_else(|| (state.position_of(gun), gun.get(Channel::Speed)));
        let heading = state.player.and_then(|player| {
            let lead = state.last_player.filter(|_| leads).and_then(|last| {
                let velocity =
                    [0, 1].map(|i| (player[i] - last[i]) * self.program.tick_rate as f32);
                Some(aim::intercept(from, player, velocity, speed as f32).ok()?.angle())
            });
            lead.or_else(|| Angle::between(from, player))
        });
        heading.map_or(gun.get(Channel::Heading), |heading| degrees(heading.to_bits()))
    }
}
