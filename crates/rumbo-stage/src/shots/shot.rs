//! Shots as the game sees them.

use std::fmt;

use rumbo::Angle;

use super::columns::{Columns, ShotId};
use super::guns::NONE;
use super::program::Program;
use crate::ShipId;

/// A look at one of the [`Shots`](crate::Shots). Keep its [`id`](Self::id) to remove it.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub(super) program: &'a Program,
    pub(super) columns: &'a Columns,
    pub(super) index: usize,
}

impl<'a> Shot<'a> {
    /// Which shot it is.
    #[inline]
    #[must_use]
    pub fn id(self) -> ShotId {
        self.columns.ids[self.index]
    }

    /// The name in its `shot` step.
    #[inline]
    #[must_use]
    pub fn kind(self) -> &'a str {
        &self.program.kinds[self.kind_index()]
    }

    /// The place of its kind in [`Patterns::kinds`](crate::Patterns::kinds).
    #[inline]
    #[must_use]
    pub fn kind_index(self) -> usize {
        self.columns.kinds[self.index].into()
    }

    /// The ship that fired it, or fired the shot that fired it. `None` for the game's own guns.
    #[inline]
    #[must_use]
    pub fn ship(self) -> Option<ShipId> {
        let ship = self.columns.details[self.index].ship;
        (ship != NONE).then(|| ShipId::new(ship as usize))
    }

    /// Where it is, in the file's units.
    #[inline]
    #[must_use]
    pub fn position(self) -> [f32; 2] {
        self.columns.position(self.index)
    }

    /// Where to draw it, a [`fraction`](crate::Clock::fraction) of the way through the last tick.
    ///
    /// A shot does not move in the tick that fires it.
    #[doc(alias = "interpolate", alias = "lerp")]
    #[inline]
    #[must_use]
    pub fn position_at(self, fraction: f32) -> [f32; 2] {
        let ([x, y], [dx, dy]) = (self.position(), self.last_move());
        [x + dx * (fraction - 1.0), y + dy * (fraction - 1.0)]
    }

    /// How far it went in the last tick, drift included.
    #[inline]
    #[must_use]
    pub fn last_move(self) -> [f32; 2] {
        [self.columns.dxs[self.index], self.columns.dys[self.index]]
    }

    /// Where it points: 0 is right and 90° is down.
    #[inline]
    #[must_use]
    pub fn heading(self) -> Angle {
        self.columns.headings[self.index]
    }

    /// Along its heading, in units a second. It may be negative.
    #[inline]
    #[must_use]
    pub fn speed(self) -> f32 {
        self.columns.details[self.index].speed
    }

    /// Its size, for hits and walls.
    #[inline]
    #[must_use]
    pub fn radius(self) -> f32 {
        self.columns.details[self.index].radius
    }
}

impl fmt::Debug for Shot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shot")
            .field("id", &self.id().index())
            .field("kind", &self.kind())
            .field("position", &self.position())
            .field("heading", &self.heading())
            .finish_non_exhaustive()
    }
}
