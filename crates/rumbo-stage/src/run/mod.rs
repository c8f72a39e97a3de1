//! A stage being played.

mod attacks;
mod checksum;
mod event;
mod fleet;
mod formations;
mod input;
mod kill;
mod movement;
mod ship;
mod waves;

use std::fmt;

use attacks::Attacks;
pub use event::Event;
use fleet::{Fleet, Record};
use formations::Formations;
use input::Input;
pub use kill::Kill;
pub use ship::{Ship, State};
use waves::WaveClock;

use crate::{ShipId, Stage};

reusable! {
    /// One playing of a [`Stage`], a fixed tick at a time.
    ///
    /// Give it input, call [`tick`](Self::tick), then read [`ships`](Self::ships) and
    /// [`events`](Self::events). To roll back, keep a clone and restore it with
    /// [`clone_from`](Clone::clone_from), which allocates nothing between runs of one stage.
    ///
    /// ```
    /// # use rumbo_stage::Stage;
    /// let mut run = Stage::built_in("ring").unwrap().start(1);
    /// let saved = run.clone();
    /// run.tick();
    /// let first = run.checksum();
    ///
    /// run.clone_from(&saved);
    /// run.tick();
    /// assert_eq!(run.checksum(), first);
    /// ```
    pub struct Run {
        stage: Stage,
        ticks: u64,
        input: Input,
        formations: Formations,
        waves: Vec<WaveClock>,
        attacks: Attacks,
        fleet: Fleet,
        cleared: bool,
    }
}

impl Run {
    pub(crate) fn new(stage: Stage, seed: u64) -> Self {
        let plan = &*stage.0;
        let signals = vec![false; plan.words.len()];
        Self {
            ticks: 0,
            input: Input { player: None, attacks_paused: false, signals },
            formations: Formations::new(plan, seed),
            waves: waves::clocks(plan, seed),
            attacks: Attacks::new(plan, seed),
            fleet: Fleet::new(plan, seed),
            cleared: false,
            stage,
        }
    }

    /// Says where the player is, until told otherwise. A point that is not finite is no player.
    pub fn set_player(&mut self, position: impl Into<[f32; 2]>) {
        let position = position.into().map(f64::from);
        self.input.player = position.iter().all(|part| part.is_finite()).then_some(position);
    }

    /// Says that there is no player, as at the start. Ships skip the steps that aim at one.
    pub fn remove_player(&mut self) {
        self.input.player = None;
    }

    /// Stops or restarts the timers of all attacks, as while the player respawns.
    ///
    /// Waves still enter, and ships that are in flight fly on.
    pub fn set_attacks_paused(&mut self, paused: bool) {
        self.input.attacks_paused = paused;
    }

    /// On the next tick, releases every ship that is now [waiting](Ship::waiting_for) for `name`.
    ///
    /// It is not kept for ships that wait later. A name that the stage never uses does nothing.
    pub fn signal(&mut self, name: &str) {
        if let Some(word) = self.stage.0.words.iter().position(|word| word == name) {
            self.input.signals[word] = true;
        }
    }

    /// Removes a ship at once. `None`, and no effect, if it has yet to enter or is already gone.
    pub fn kill(&mut self, ship: ShipId) -> Option<Kill> {
        let kill = Kill::of(self, self.ship(ship)?);
        self.fleet.kill(&self.stage.0, ship.index());
        Some(kill)
    }

    /// Lets one tick pass: formations move, waves enter, attacks launch, and then ships fly.
    pub fn tick(&mut self) {
        let Self { stage, input, formations, fleet, .. } = self;
        let plan = &*stage.0;
        self.ticks += 1;
        fleet.begin_tick();
        formations.tick(plan, fleet);
        waves::tick(plan, &mut self.waves, fleet);
        if !input.attacks_paused {
            self.attacks.tick(plan, &formations.frames, fleet);
        }
        movement::tick(plan, &formations.frames, input, fleet);
        input.signals.fill(false);
        if fleet.remaining == 0 && !self.cleared {
            self.cleared = true;
            fleet.events.0.push(Record::Cleared);
        }
    }

    /// The ships that have entered and are not yet gone, in order of id. Some may be off screen.
    pub fn ships(&self) -> impl Iterator<Item = Ship<'_>> {
        let statuses = self.fleet.statuses.iter().enumerate();
        statuses.filter(|(_, status)| status.is_present()).map(|(index, _)| Ship::new(self, index))
    }

    /// One of [`ships`](Self::ships). `None` if it has yet to enter or is gone.
    #[must_use]
    pub fn ship(&self, id: ShipId) -> Option<Ship<'_>> {
        self.fleet.statuses.get(id.index())?.is_present().then(|| Ship::new(self, id.index()))
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        self.fleet.events.0.iter().map(|record| record.to_event(self))
    }

    /// How many ticks have passed.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether [`Event::Cleared`] has happened.
    #[must_use]
    pub fn is_cleared(&self) -> bool {
        self.cleared
    }

    /// The stage that it plays.
    #[must_use]
    pub fn stage(&self) -> &Stage {
        &self.stage
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("ticks", &self.ticks)
            .field("remaining", &self.fleet.remaining)
            .finish_non_exhaustive()
    }
}
