//! Brings ships on, a round at a time.

use serde::{Deserialize, Serialize};

use super::fleet::{Fleet, Status};
use crate::flight::{Course, Script};
use crate::limits;
use crate::plan::{Plan, Wave};
use crate::random::{Rng, Stream};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct WaveClock {
    round: u32,
    /// Of this round's ships.
    entered: usize,
    /// Ticks until the next ship, and until the next round. What is overdue carries into a flight.
    wait: f64,
    round_wait: f64,
    has_ended: bool,
    rng: Rng,
}

pub(super) fn clocks(plan: &Plan, seed: u64) -> Vec<WaveClock> {
    let clocks = plan.waves.iter().enumerate().map(|(index, wave)| {
        let mut rng = Rng::new(seed, Stream::Wave, index);
        let wait = rng.time(wave.delay);
        WaveClock { round: 0, entered: 0, wait, round_wait: 0.0, has_ended: false, rng }
    });
    clocks.collect()
}

pub(super) fn tick(plan: &Plan, clocks: &mut [WaveClock], fleet: &mut Fleet) {
    for (wave, clock) in plan.waves.iter().zip(clocks).filter(|(_, clock)| !clock.has_ended) {
        if wave.window.until.as_ref().is_some_and(|cue| fleet.milestones.has_come(cue)) {
            clock.end(plan, wave, fleet);
        } else if fleet.milestones.is_open(&wave.window) {
            clock.tick(plan, wave, fleet);
        }
    }
}

pub(super) fn ended<'a>(plan: &'a Plan, clocks: &[WaveClock]) -> impl Iterator<Item = &'a Wave> {
    plan.waves.iter().zip(clocks).filter(|(_, clock)| clock.has_ended).map(|(wave, _)| wave)
}

impl WaveClock {
    pub(super) fn hash_words(&self) -> [u64; 3] {
        [self.entered as u64 | u64::from(self.round) << 32, self.wait.to_bits(), self.rng.state]
    }

    fn tick(&mut self, plan: &Plan, wave: &Wave, fleet: &mut Fleet) {
        if self.entered == wave.size && !self.begin_round(wave, fleet) {
            self.round_wait -= 1.0;
            return;
        }
        let ships = wave.ships_of(self.round as usize);
        while let Some(&ship) = ships.get(self.entered).filter(|_| self.wait <= 0.0) {
            if let Some(every) = wave.every.filter(|_| self.entered == 0) {
                self.round_wait = self.wait + self.rng.time(every);
            }
            if !fleet.statuses[ship as usize].is_present() {
                self.enter(plan, wave, ship as usize, fleet);
                self.wait += self.rng.time(wave.gap);
            }
            self.entered += 1;
        }
        (self.wait, self.round_wait) = (self.wait - 1.0, self.round_wait - 1.0);
        if self.entered == wave.size && f64::from(self.round) + 1.0 >= wave.rounds {
            self.end(plan, wave, fleet);
        }
    }

    /// Moves on to the next round, if it is due.
    fn begin_round(&mut self, wave: &Wave, fleet: &Fleet) -> bool {
        let is_present = |&ship: &u32| fleet.statuses[ship as usize].is_present();
        self.wait = match wave.every {
            Some(_) if self.round_wait > 0.0 => return false,
            // A fraction of a tick carries over, but a round that ran long is not made up for.
            Some(_) if self.round_wait > -1.0 => self.round_wait,
            Some(_) => 0.0,
            None if wave.ships_of(self.round as usize).iter().any(is_present) => return false,
            None => self.rng.time(wave.delay),
        };
        (self.round, self.entered) = (self.round.wrapping_add(1), 0);
        true
    }

    fn enter(&mut self, plan: &Plan, wave: &Wave, ship: usize, fleet: &mut Fleet) {
        let (round, time) = (self.round as usize, self.wait.abs());
        let fresh = Script::new(self.round, self.entered as u32);
        let mut script = fresh;
        let mut evaluate = |formula| fresh.evaluate(formula, fleet.rank, &mut self.rng);
        script.shift = wave.shift.each_ref().map(&mut evaluate);
        script.pace = evaluate(&wave.pace).clamp(*limits::PACE.start(), *limits::PACE.end());

        let mirrored = wave.mirrors[round % wave.mirrors.len()];
        let path = wave.paths.get(round % wave.paths.len().max(1));
        let course = path.map(|&path| Course { path, mirrored, is_part: false });
        fleet.enter(plan, ship, script, course, time);
        for part in plan.carrier(ship).into_iter().flat_map(|carrier| carrier.parts.clone()) {
            let path = plan.parts[part - plan.first_part()].path;
            fleet.enter(
                plan,
                part,
                fresh,
                path.map(|path| Course { path, mirrored, is_part: true }),
                time,
            );
        }
    }

    /// Ships that have yet to enter never will.
    fn end(&mut self, plan: &Plan, wave: &Wave, fleet: &mut Fleet) {
        self.has_ended = true;
        for ship in wave.ships.iter().map(|&ship| ship as usize) {
            if fleet.statuses[ship] == Status::Expected {
                let parts =
                    plan.carrier(ship).into_iter().flat_map(|carrier| carrier.parts.clone());
                parts.chain([ship]).for_each(|ship| fleet.remove(plan, ship));
            }
        }
        if wave.reuses_ships() {
            fleet.milestones.release(wave.group);
        }
    }
}
