use std::fmt;

use rumbo::Angle;

use super::fleet::Squad;
use super::{Run, Ship, State};
use crate::{ShipId, Stage};

/// What a ship was doing when it was [killed](Run::kill), for the score.
#[derive(Clone)]
pub struct Kill {
    stage: Stage,
    kind_index: usize,
    state: State,
    position: [f32; 2],
    heading: Angle,
    squad: Squad,
}

impl Kill {
    pub(super) fn of(run: &Run, ship: Ship<'_>) -> Self {
        Self {
            stage: run.stage.clone(),
            kind_index: ship.kind_index(),
            state: ship.state(),
            position: ship.position(),
            heading: ship.heading(),
            squad: *run.fleet.squads.of(ship.id().index()),
        }
    }

    /// Its [kind](Ship::kind).
    #[must_use]
    pub fn kind(&self) -> &str {
        &self.stage.0.kinds[self.kind_index]
    }

    /// The place of its kind in [`Stage::kinds`].
    #[must_use]
    pub fn kind_index(&self) -> usize {
        self.kind_index
    }

    /// Whether it was on its slot.
    #[must_use]
    pub fn state(&self) -> State {
        self.state
    }

    /// Where it was.
    #[must_use]
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// Where it pointed.
    #[must_use]
    pub fn heading(&self) -> Angle {
        self.heading
    }

    /// The ship that it was escorting.
    #[must_use]
    pub fn leader(&self) -> Option<ShipId> {
        self.squad.leader
    }

    /// The escorts that were still with it. They fly on.
    #[must_use]
    pub fn escorts(&self) -> &[ShipId] {
        self.squad.escorts()
    }

    /// How many of its escorts had been killed on this flight.
    #[must_use]
    pub fn escorts_killed(&self) -> usize {
        self.squad.shot.into()
    }
}

impl fmt::Debug for Kill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kill")
            .field("kind", &self.kind())
            .field("state", &self.state)
            .field("escorts", &self.escorts())
            .finish_non_exhaustive()
    }
}
