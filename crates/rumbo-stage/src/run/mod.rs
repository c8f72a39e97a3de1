//! A stage being played.

mod attacks;
mod checksum;
mod event;
mod fleet;
mod formations;
mod guns;
mod input;
mod kill;
mod movement;
mod parts;
mod rehearsal;
mod save;
mod ship;
mod waves;

use std::fmt;

use rumbo::Query;

use attacks::Attacks;
pub use event::Event;
use fleet::{Fleet, Record};
use formations::Formations;
use guns::Guns;
use input::Input;
pub use kill::Kill;
use movement::Movement;
use parts::Tracks;
pub(crate) use rehearsal::starved_attacks;
pub use save::SaveError;
pub use ship::{Ship, State};
use waves::WaveClock;

use crate::{ShipId, Shots, Stage};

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
        tracks: Tracks,
        guns: Guns,
        shots: Shots,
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
            tracks: Tracks::new(plan),
            guns: Guns::new(plan),
            shots: Shots::new(&plan.patterns, seed),
            cleared: false,
            stage,
        }
    }

    /// Says where the player is, until told otherwise. A point that is not finite is no player.
    pub fn set_player(&mut self, position: impl Into<[f32; 2]>) {
        let position = position.into();
        self.shots.set_player(position);
        let position = position.map(f64::from);
        self.input.player = position.iter().all(|part| part.is_finite()).then_some(position);
    }

    /// Says that there is no player, as at the start. Ships skip the steps that aim at one.
    pub fn remove_player(&mut self) {
        self.input.player = None;
        self.shots.remove_player();
    }

    /// Stops or restarts the timers of all attacks, as while the player respawns.
    ///
    /// Waves still enter, and ships that are in flight fly on.
    pub fn set_attacks_paused(&mut self, paused: bool) {
        self.input.attacks_paused = paused;
    }

    /// Sets the difficulty that formulas read, from 0 to 1. It starts at 0.5.
    ///
    /// Other numbers are clamped, and NaN is 0.
    pub fn set_rank(&mut self, rank: impl Into<f64>) {
        self.shots.set_rank(rank);
    }

    /// Gives a signal to every ship that is now waiting for it, in a `wait_for` or an `until`.
    ///
    /// It takes effect on the next tick, and is not kept for ships that wait later. Waves, attacks
    /// and motions do remember it. A name that the stage never uses does nothing.
    pub fn signal(&mut self, name: &str) {
        if let Some(word) = self.hear(name) {
            self.input.signals[word] = true;
        }
    }

    /// Gives a signal to one ship, which keeps it until a `wait_for` or an `until` uses it.
    ///
    /// Waves, attacks and motions hear it too. It does nothing if the ship is not there.
    pub fn signal_ship(&mut self, ship: ShipId, name: &str) {
        if self.ship(ship).is_some()
            && let Some(word) = self.hear(name)
            && let Some(mail) = self.fleet.mail.get_mut(ship.index())
        {
            *mail |= self.stage.0.mail_bits[word];
        }
    }

    fn hear(&mut self, name: &str) -> Option<usize> {
        let word = self.stage.0.words.iter().position(|word| word == name)?;
        self.fleet.milestones.heard[word] = true;
        Some(word)
    }

    /// Removes a ship at once. `None`, and no effect, if it has yet to enter or is already gone.
    ///
    /// Its guns stop, its shots fly on, and its parts leave on the next tick.
    pub fn kill(&mut self, ship: ShipId) -> Option<Kill> {
        let kill = Kill::of(self, self.ship(ship)?);
        self.fleet.kill(&self.stage.0, ship.index());
        Some(kill)
    }

    /// Lets one tick pass: formations move, waves enter, attacks launch, ships fly, and then shots.
    pub fn tick(&mut self) {
        self.step(None);
    }

    /// As [`tick`](Self::tick), but shots stop or bounce at these walls. Ships ignore them.
    pub fn tick_among<'a>(&mut self, walls: impl Into<Query<'a>>) {
        self.step(Some(walls.into()));
    }

    fn step(&mut self, walls: Option<Query<'_>>) {
        let Self { stage, input, formations, fleet, guns, shots, .. } = self;
        let plan = &*stage.0;
        fleet.begin_tick(self.ticks, shots.rank());
        self.ticks += 1;
        if plan.format > 1 {
            parts::remove_orphans(plan, fleet);
            guns.prune(fleet, shots);
        }

        formations.tick(plan, fleet);
        waves::tick(plan, &mut self.waves, fleet);
        if !input.attacks_paused {
            self.attacks.tick(plan, &formations.frames, fleet);
        }
        let mut movement = Movement { plan, input, guns, shots };
        movement.move_ships(&formations.frames, fleet);
        if plan.format > 1 {
            movement.move_parts(&mut self.tracks, fleet);
            guns.follow(fleet, shots);
            shots.step(walls);
            fleet.events.extend(shots.caps().map(Record::Capped));
        }
        input.signals.fill(false);
        if fleet.milestones.remaining == 0 && !self.cleared {
            self.cleared = true;
            fleet.events.push(Record::Cleared);
        }
    }

    /// The shots in flight, to draw and to test.
    #[must_use]
    pub fn shots(&self) -> &Shots {
        &self.shots
    }

    /// The shots in flight, to graze and to clear, or to fire the stage's patterns from elsewhere.
    ///
    /// The run ticks them.
    pub fn shots_mut(&mut self) -> &mut Shots {
        &mut self.shots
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
            .field("remaining", &self.fleet.milestones.remaining)
            .finish_non_exhaustive()
    }
}
