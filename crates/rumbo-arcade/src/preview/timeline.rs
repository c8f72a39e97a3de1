//! A run that can go to any tick, by replaying from the copies that it has kept.

use rumbo_stage::{Cap, Run, Stage};

use super::marks::Marks;
use super::scenario::Scenario;

/// Across all the copies, which bounds their memory.
const MOST_KEPT_SHIPS: usize = 500_000;
const MOST_COPIES: usize = 64;
/// The ships that one seek may move, so that a huge stage leaves the window responsive.
const WORK_A_SEEK: usize = 2_000_000;
/// What a tick costs with no ships, in ships.
const WORK_A_TICK: usize = 50;

pub(super) struct Timeline {
    pub(super) scenario: Scenario,
    run: Run,
    marks: Marks,
    /// One for every `spacing` ticks, as far as the run has been.
    copies: Vec<Run>,
    spacing: u64,
}

impl Timeline {
    pub(super) fn new(stage: &Stage, scenario: Scenario, seconds: f64) -> Self {
        let run = scenario.start(stage);
        // Room for a shot and its steps takes about as much as a ship.
        let load = stage.ship_count() + 2 * stage.patterns().max_shots();
        let copies = (MOST_KEPT_SHIPS / load.max(1)).clamp(1, MOST_COPIES);
        let spacing = (seconds * f64::from(stage.tick_rate()) / copies as f64) as u64 + 1;
        Self { scenario, marks: Marks::new(stage), copies: vec![run.clone()], run, spacing }
    }

    pub(super) fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Goes to `tick`, or as far toward it as one frame has time for.
    pub(super) fn seek(&mut self, tick: u64) {
        // From early enough to lay the trails that show at `tick`.
        let wanted = tick.saturating_sub(self.marks.lifetime()) / self.spacing;
        let copy = &self.copies[(wanted as usize).min(self.copies.len() - 1)];
        if !(copy.ticks()..=tick).contains(&self.run.ticks()) {
            self.run.clone_from(copy);
            self.marks = Marks::new(copy.stage());
        }
        let mut work = 0;
        while self.run.ticks() < tick && work < WORK_A_SEEK {
            self.scenario.tick(&mut self.run);
            self.marks.record(&self.run, &self.scenario);
            let shots = self.run.shots();
            let is_capped = shots.caps().any(|cap| cap == Cap::Work);
            work += self.run.stage().ship_count() + shots.len() / 4 + WORK_A_TICK;
            work += if is_capped { WORK_A_SEEK / 40 } else { 0 };
            if self.run.ticks() == self.copies.len() as u64 * self.spacing {
                self.copies.push(self.run.clone());
            }
        }
    }
}
