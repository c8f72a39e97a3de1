//! A run that can go to any tick, by replaying from the copies that it has kept.

use rumbo_stage::{Run, Stage};

use super::marks::Marks;
use crate::scene::Point;

/// Across all the copies, which bounds their memory.
const MOST_KEPT_SHIPS: usize = 500_000;
const MOST_COPIES: usize = 64;
/// The ships that one seek may move, so that a huge stage leaves the window responsive.
const WORK_A_SEEK: usize = 2_000_000;
/// What a tick costs with no ships, in ships.
const WORK_A_TICK: usize = 50;

pub(super) struct Timeline {
    pub(super) seed: u64,
    pub(super) player: Point,
    run: Run,
    marks: Marks,
    /// One for every `spacing` ticks, as far as the run has been.
    copies: Vec<Run>,
    spacing: u64,
}

impl Timeline {
    pub(super) fn new(stage: &Stage, seed: u64, player: Point, seconds: f64) -> Self {
        let mut run = stage.start(seed);
        run.set_player(player);
        let copies = (MOST_KEPT_SHIPS / stage.ship_count().max(1)).clamp(1, MOST_COPIES);
        let spacing = (seconds * f64::from(stage.tick_rate()) / copies as f64) as u64 + 1;
        Self { seed, player, marks: Marks::new(stage), copies: vec![run.clone()], run, spacing }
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
        let most = WORK_A_SEEK / (self.run.stage().ship_count() + WORK_A_TICK);
        for _ in (self.run.ticks()..tick).take(most) {
            self.run.tick();
            self.marks.record(&self.run);
            if self.run.ticks() == self.copies.len() as u64 * self.spacing {
                self.copies.push(self.run.clone());
            }
        }
    }
}
