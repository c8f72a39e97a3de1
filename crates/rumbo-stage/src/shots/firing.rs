//! Starts, moves and stops guns.

use rumbo::Angle;

use super::Shots;
use super::guns::{Gun, GunId, NONE, Thread};
use super::program::FIRST_PARAMETER;
use crate::formula::degrees;
use crate::limits;
use crate::random::Rng;

impl Shots {
    /// Starts a gun, which runs that pattern from the next tick.
    ///
    /// `None` if there is no such pattern, the position is not finite, or too many are running.
    pub fn fire(
        &mut self,
        pattern: &str,
        position: impl Into<[f32; 2]>,
        heading: Angle,
    ) -> Option<GunId> {
        self.fire_with(pattern, &[], position, heading)
    }

    /// As [`fire`](Self::fire), with values for some parameters. `None` too if it lacks one.
    pub fn fire_with(
        &mut self,
        pattern: &str,
        with: &[(&str, f32)],
        position: impl Into<[f32; 2]>,
        heading: Angle,
    ) -> Option<GunId> {
        let position = Some(position.into()).filter(is_finite)?;
        let patterns = &self.patterns.0.patterns;
        let index = patterns.binary_search_by(|known| known.name.as_str().cmp(pattern)).ok()?;
        let (parameters, mut values) = (&patterns[index].parameters, [0.0; limits::PARAMETERS]);
        values.iter_mut().zip(parameters).for_each(|(value, (_, default))| *value = *default);
        for &(name, value) in with {
            values[parameters.iter().position(|(known, _)| known == name)?] = value.into();
        }
        let rng = self.state.rng.branch();
        let gun = self.start_gun(index, &values, NONE, rng)?;
        self.move_gun(gun, position, heading);
        Some(gun)
    }

    /// `values` are those of the pattern's parameters, and any number more.
    pub(crate) fn start_gun(
        &mut self,
        pattern: usize,
        values: &[f64; limits::PARAMETERS],
        ship: u32,
        rng: Rng,
    ) -> Option<GunId> {
        let (program, state) = (&*self.patterns.0, &mut self.state);
        let pattern = program.patterns.get(pattern)?;
        let thread = Thread::new(pattern.start, (state.ticks + 1) as f64, rng);
        let slot = state.guns.start(program, Gun { shot: NONE, ship, ..Gun::default() }, thread);
        state.has_refused |= slot.is_none();
        let Gun { serial, first_thread, .. } = state.guns.slots[slot? as usize];
        let stack = &mut state.guns.stacks[first_thread as usize * program.stack..];
        let count = pattern.parameters.len();
        stack[FIRST_PARAMETER..][..count].copy_from_slice(&values[..count]);
        Some(GunId { slot: slot?, serial })
    }

    /// Says where a gun now is. It does nothing if that has stopped, or if the place is not finite.
    pub fn move_gun(&mut self, gun: GunId, position: impl Into<[f32; 2]>, heading: Angle) {
        let position = Some(position.into()).filter(is_finite);
        if let (Some(slot), Some(position)) = (self.state.guns.find(gun), position) {
            let gun = &mut self.state.guns.slots[slot];
            (gun.mount, gun.facing) = (position, degrees(heading.to_bits()));
        }
    }

    /// Ends a gun's pattern. The shots that it has fired fly on.
    pub fn stop(&mut self, gun: GunId) {
        if let Some(slot) = self.state.guns.find(gun) {
            self.state.retire(slot);
        }
    }

    /// Whether a gun's pattern has yet to end.
    #[must_use]
    pub fn is_firing(&self, gun: GunId) -> bool {
        self.state.guns.find(gun).is_some()
    }
}

pub(super) fn is_finite(point: &[f32; 2]) -> bool {
    point.iter().all(|part| part.is_finite())
}
