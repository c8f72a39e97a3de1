//! Shot patterns, and the shots that they fire. Nothing here knows of paths or waves.

mod chunked;
mod columns;
mod contact;
mod firing;
mod fits;
mod guns;
mod interpreter;
mod kernels;
mod patterns;
pub(crate) mod program;
mod shot;
mod state;
mod steering;
mod walls;

use std::fmt;

use rumbo::{Angle, Query};

pub use columns::ShotId;
use columns::Wall;
pub use guns::GunId;
pub use patterns::Patterns;
pub use shot::Shot;
pub use state::Cap;
pub(crate) use state::State;

reusable! {
    /// The shots in flight, and the guns that fire them.
    ///
    /// A [`Run`](crate::Run) has one, and ticks it. With no stage, make your own. To roll back,
    /// keep a clone and restore it with [`clone_from`](Clone::clone_from).
    ///
    /// ```
    /// # use rumbo_stage::{Patterns, Shots};
    /// let patterns = Patterns::parse(r#"
    ///     rumbo = 2
    ///     size = [200, 200]
    ///     pattern.burst.steps = [{ shot = "orb", ring = 12, speed = 90 }]
    /// "#)?;
    /// let (mut shots, player) = (Shots::new(&patterns, 7), [100.0, 180.0]);
    /// shots.set_player(player);
    /// shots.fire("burst", [100.0, 100.0], rumbo::Angle::ZERO);
    /// while shots.hit(player, player, 3.0).is_none() {
    ///     shots.tick();
    /// }
    /// assert_eq!(shots.xs().len(), 12);
    /// # Ok::<(), rumbo_stage::StageError>(())
    /// ```
    #[doc(alias = "bullets", alias = "danmaku")]
    pub struct Shots {
        patterns: Patterns,
        pub(crate) state: State,
    }
}

impl Shots {
    /// No shots and no guns. The seed decides every random draw.
    #[must_use]
    pub fn new(patterns: &Patterns, seed: u64) -> Self {
        Self { patterns: patterns.clone(), state: State::new(&patterns.0, seed) }
    }

    /// The patterns that it can fire.
    #[must_use]
    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Says where the player is, until told otherwise. A point that is not finite is no player.
    ///
    /// `lead` takes the player's velocity from how far this moves in a tick.
    pub fn set_player(&mut self, position: impl Into<[f32; 2]>) {
        self.state.player = Some(position.into()).filter(firing::is_finite);
    }

    /// Says that there is no player, as at the start. Guns aim straight ahead.
    pub fn remove_player(&mut self) {
        self.state.player = None;
    }

    /// Sets the difficulty that formulas read, from 0 to 1. It starts at 0.5.
    ///
    /// Other numbers are clamped, and NaN is 0.
    pub fn set_rank(&mut self, rank: impl Into<f64>) {
        let rank = rank.into();
        self.state.rank = if rank > 0.0 { rank.min(1.0) } else { 0.0 };
    }

    /// The difficulty that formulas read.
    #[must_use]
    pub fn rank(&self) -> f64 {
        self.state.rank
    }

    /// Sets the corners of the box that shots are culled beyond, as for a camera that scrolls.
    ///
    /// It starts as the file's screen, with a margin.
    pub fn set_bounds(&mut self, low: impl Into<[f32; 2]>, high: impl Into<[f32; 2]>) {
        self.state.bounds = [low.into(), high.into()];
    }

    /// Lets one tick pass: changes of course apply, steps run, and then shots are culled and move.
    pub fn tick(&mut self) {
        self.step(None);
    }

    /// As [`tick`](Self::tick), but shots stop or bounce at these walls.
    pub fn tick_among<'a>(&mut self, walls: impl Into<Query<'a>>) {
        self.step(Some(walls.into()));
    }

    pub(crate) fn step(&mut self, walls: Option<Query<'_>>) {
        let (program, state) = (&*self.patterns.0, &mut self.state);
        state.ticks += 1;
        state.caps = [false; 2];
        state.caps[Cap::Work as usize] = std::mem::take(&mut state.has_refused);
        if state.columns.len() + state.guns.count() > 0 {
            let tick_seconds = 1.0 / program.tick_rate as f32;
            state.columns.launch_fresh(tick_seconds);
            if std::mem::take(&mut state.has_met_wall) {
                state.leave_walls(tick_seconds);
            }
            state.steer(tick_seconds);
            interpreter::run_due(program, state);
            walls.into_iter().for_each(|walls| state.meet_walls(walls));
            state.columns.advance(state.bounds);
            state.columns.remove_marked(&mut state.guns);
        }
        state.last_player = state.player;
    }

    /// The limits that the last tick ran into.
    pub fn caps(&self) -> impl Iterator<Item = Cap> + use<> {
        let caps = self.state.caps;
        [Cap::Shots, Cap::Work].into_iter().filter(move |&cap| caps[cap as usize])
    }

    /// Whether no shot is in flight and no gun is firing.
    #[must_use]
    pub fn is_idle(&self) -> bool {
        self.is_empty() && self.state.guns.count() == 0
    }

    /// How many shots are in flight. Each slice is this long.
    #[must_use]
    pub fn len(&self) -> usize {
        self.state.columns.len()
    }

    /// Whether no shot is in flight.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every shot, in the order of the slices.
    ///
    /// That order changes as shots go. It is the same on every machine, but a later release may
    /// choose another.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Shot<'_>> {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The shots that the last tick fired, in order of id. They are still at their muzzles.
    pub fn fired(&self) -> impl ExactSizeIterator<Item = Shot<'_>> {
        (self.state.columns.first_fresh..self.len()).map(|index| self.at(index))
    }

    /// The shots that a wall stopped in the last tick. They touch it, and go in the next tick.
    pub fn stopped(&self) -> impl Iterator<Item = Shot<'_>> {
        let shots = self.iter().take(if self.state.has_met_wall { self.len() } else { 0 });
        shots.filter(|shot| shot.columns.details[shot.index].wall == Wall::Stopped)
    }

    /// Each shot's x.
    #[must_use]
    pub fn xs(&self) -> &[f32] {
        &self.state.columns.xs
    }

    /// Each shot's y.
    #[must_use]
    pub fn ys(&self) -> &[f32] {
        &self.state.columns.ys
    }

    /// How far each shot moved along x in the last tick, to interpolate with.
    #[must_use]
    pub fn dxs(&self) -> &[f32] {
        &self.state.columns.dxs
    }

    /// How far each shot moved along y in the last tick.
    #[must_use]
    pub fn dys(&self) -> &[f32] {
        &self.state.columns.dys
    }

    /// Where each shot points.
    #[must_use]
    pub fn headings(&self) -> &[Angle] {
        &self.state.columns.headings
    }

    /// The place of each shot's kind in [`Patterns::kinds`].
    #[must_use]
    pub fn kind_indices(&self) -> &[u16] {
        &self.state.columns.kinds
    }

    /// Each shot's id.
    #[must_use]
    pub fn ids(&self) -> &[ShotId] {
        &self.state.columns.ids
    }

    #[inline]
    fn at(&self, index: usize) -> Shot<'_> {
        Shot { program: &self.patterns.0, columns: &self.state.columns, index }
    }
}

impl fmt::Debug for Shots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shots")
            .field("shots", &self.len())
            .field("guns", &self.state.guns.count())
            .finish_non_exhaustive()
    }
}
