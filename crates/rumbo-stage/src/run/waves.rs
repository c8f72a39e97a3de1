//! Brings ships on.

use super::fleet::Fleet;
use crate::plan::Plan;
use crate::random::{Rng, Stream};

#[derive(Clone, Copy)]
pub(super) struct WaveClock {
    entered: usize,
    /// Ticks until the next ship. What is overdue carries into its flight.
    wait: f64,
    rng: Rng,
}

impl WaveClock {
    pub(super) fn hash_words(&self) -> [u64; 3] {
        [self.entered as u64, self.wait.to_bits(), self.rng.state]
    }
}

pub(super) fn clocks(plan: &Plan, seed: u64) -> Vec<WaveClock> {
    let clocks = plan.waves.iter().enumerate().map(|(index, wave)| {
        let mut rng = Rng::new(seed, Stream::Wave, index);
        WaveClock { entered: 0, wait: rng.time(wave.delay), rng }
    });
    clocks.collect()
}

pub(super) fn tick(plan: &Plan, clocks: &mut [WaveClock], fleet: &mut Fleet) {
    for (wave, clock) in plan.waves.iter().zip(clocks) {
        let is_due = wave.after.is_none_or(|group| fleet.has_settled(group));
        if !is_due || clock.entered == wave.ships.len() {
            continue;
        }
        while let Some(&ship) = wave.ships.get(clock.entered).filter(|_| clock.wait <= 0.0) {
            let ship = ship as usize;
            fleet.enter(plan, ship);
            if let Some(path) = wave.path {
                fleet.launch(plan, ship, path, wave.mirrored, clock.wait.abs());
            }
            if wave.path.is_none_or(|path| !plan.paths[path].leaves_slot) {
                fleet.report_landed(plan, ship);
            }
            clock.entered += 1;
            clock.wait += clock.rng.time(wave.gap);
        }
        clock.wait -= 1.0;
    }
}
