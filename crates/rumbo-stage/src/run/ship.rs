//! Ships as the game sees them.

use std::fmt;

use rumbo::Angle;

use super::Run;
use super::fleet::{Arrival, Poses, Status};
use crate::ShipId;

/// Whether a ship is on its slot. It prints as `flying` or `resting`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// Away from its slot, even if it is holding still.
    Flying,
    /// On its slot, and moving with it. A part's slot is on its carrier.
    Resting,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flying => "flying",
            Self::Resting => "resting",
        })
    }
}

/// A look at one ship of a [`Run`]. Keep its [`id`](Self::id) to find it again.
#[derive(Clone, Copy)]
pub struct Ship<'a> {
    run: &'a Run,
    index: usize,
}

impl<'a> Ship<'a> {
    pub(super) fn new(run: &'a Run, index: usize) -> Self {
        Self { run, index }
    }

    /// Which ship it is.
    #[inline]
    #[must_use]
    pub fn id(self) -> ShipId {
        ShipId::new(self.index)
    }

    /// Its name in the file's `kinds`, or else its slot's letter.
    #[inline]
    #[must_use]
    pub fn kind(self) -> &'a str {
        &self.run.stage.0.kinds[self.kind_index()]
    }

    /// The place of its kind in [`Stage::kinds`](crate::Stage::kinds).
    #[inline]
    #[must_use]
    pub fn kind_index(self) -> usize {
        self.run.stage.0.ships[self.index].kind as usize
    }

    /// Whether it is on its slot.
    #[inline]
    #[must_use]
    pub fn state(self) -> State {
        match self.run.fleet.statuses[self.index] {
            Status::Idle | Status::Busy => State::Resting,
            _ => State::Flying,
        }
    }

    /// Where it is, in the file's units.
    #[inline]
    #[must_use]
    pub fn position(self) -> [f32; 2] {
        self.run.fleet.now.get(self.index).0
    }

    /// Where it points: 0 is right and 90° is down.
    #[inline]
    #[must_use]
    pub fn heading(self) -> Angle {
        self.run.fleet.now.get(self.index).1
    }

    /// Where it was a tick ago. If it has just entered or jumped, that is where it is now.
    #[inline]
    #[must_use]
    pub fn previous_position(self) -> [f32; 2] {
        self.previous().get(self.index).0
    }

    /// Where it pointed a tick ago. If it has just entered or jumped, that is as it points now.
    #[inline]
    #[must_use]
    pub fn previous_heading(self) -> Angle {
        self.previous().get(self.index).1
    }

    /// Where to draw it, a [`fraction`](crate::Clock::fraction) of the way through the last tick.
    ///
    /// 0 is its previous position and 1 is its position. Other values carry on past them.
    #[doc(alias = "interpolate", alias = "lerp")]
    #[inline]
    #[must_use]
    pub fn position_at(self, fraction: f32) -> [f32; 2] {
        let (from, to) = (self.previous_position(), self.position());
        // Measured from the nearer end, so that both ends are exact.
        let (end, share) = if fraction < 0.5 { (from, fraction) } else { (to, fraction - 1.0) };
        [0, 1].map(|axis| end[axis] + (to[axis] - from[axis]) * share)
    }

    /// The heading that goes with [`position_at`](Self::position_at), the short way round.
    #[inline]
    #[must_use]
    pub fn heading_at(self, fraction: f32) -> Angle {
        self.previous_heading().lerp(self.heading(), fraction)
    }

    /// Whether it went somewhere else in the last tick without flying there, as in a wrap.
    ///
    /// A trail should break here. Entering the stage is not a jump.
    #[inline]
    #[must_use]
    pub fn jumped(self) -> bool {
        self.run.fleet.arrivals[self.index] == Arrival::Jumped
    }

    /// The [signal](Run::signal) that it is holding still for, if it is.
    #[must_use]
    pub fn waiting_for(self) -> Option<&'a str> {
        let word = self.run.fleet.flights[self.index].awaited_signal()?;
        Some(&self.run.stage.0.words[word as usize])
    }

    /// The ships that set off with it as escorts, until they or it land, leave or die.
    #[must_use]
    pub fn escorts(self) -> &'a [ShipId] {
        self.run.fleet.squads.of(self.index).escorts()
    }

    /// The ship that it is one of the [`escorts`](Self::escorts) of.
    #[must_use]
    pub fn leader(self) -> Option<ShipId> {
        self.run.fleet.squads.of(self.index).leader
    }

    /// The ship that it is one of the `parts` of.
    #[must_use]
    pub fn carrier(self) -> Option<ShipId> {
        let plan = &self.run.stage.0;
        Some(ShipId::new(plan.parts[self.index.checked_sub(plan.first_part())?].carrier))
    }

    #[inline]
    fn previous(self) -> &'a Poses {
        let fleet = &self.run.fleet;
        if fleet.arrivals[self.index] == Arrival::Smooth { &fleet.before } else { &fleet.now }
    }
}

impl fmt::Debug for Ship<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ship")
            .field("id", &self.index)
            .field("kind", &self.kind())
            .field("state", &self.state())
            .field("position", &self.position())
            .field("heading", &self.heading())
            .finish_non_exhaustive()
    }
}
