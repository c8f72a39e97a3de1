use core::fmt;

use super::id::WallId;
use super::limits::{MAX_COORDINATE, MAX_TILES, MAX_WALLS};
use crate::math::projection::Ends;

/// Why a wall or a solid was refused, and which wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WallError {
    wall: WallId,
    kind: WallErrorKind,
}

/// The cause of a [`WallError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WallErrorKind {
    /// A coordinate is NaN or infinite.
    NotFinite,
    /// A coordinate lies beyond [`Walls::MAX_COORDINATE`](crate::Walls::MAX_COORDINATE).
    TooFar,
    /// The set already holds [`Walls::MAX_WALLS`](crate::Walls::MAX_WALLS).
    TooMany,
    /// The set has no wall with that id.
    Missing,
    /// The set has no solid with that id.
    MissingSolid,
    /// The solid has no tile at that place.
    MissingTile,
    /// A solid would have no walls.
    Empty,
    /// A solid's walls do not close: this one has a loose end.
    Open,
    /// A wall cannot be part of the solid, for a reason that
    /// [`Walls::make_solid`](crate::Walls::make_solid) lists.
    Unfit,
    /// A grid is outside the limits of [`TileGrid::new`](crate::TileGrid::new).
    BadGrid,
}

impl WallError {
    pub(super) fn new(wall: WallId, kind: WallErrorKind) -> Self {
        Self { wall, kind }
    }

    pub(super) fn of_no_wall(kind: WallErrorKind) -> Self {
        Self::new(WallId::new(usize::MAX), kind)
    }

    pub(super) fn too_many() -> Self {
        Self::new(WallId::new(MAX_WALLS), WallErrorKind::TooMany)
    }

    /// The id that the wall has, or would have had. If no wall is at fault, its index is `usize::MAX`.
    #[must_use]
    pub fn wall(&self) -> WallId {
        self.wall
    }

    /// What was wrong with it.
    #[must_use]
    pub fn kind(&self) -> WallErrorKind {
        self.kind
    }
}

impl fmt::Display for WallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wall = self.wall;
        match self.kind {
            WallErrorKind::NotFinite => {
                write!(f, "wall {wall} has a coordinate that is not finite")
            }
            WallErrorKind::TooFar => {
                write!(f, "wall {wall} has a coordinate beyond ±{MAX_COORDINATE:e}")
            }
            WallErrorKind::TooMany => {
                write!(f, "wall {wall} is past the limit of {MAX_WALLS} walls")
            }
            WallErrorKind::Missing => write!(f, "wall {wall} does not exist"),
            WallErrorKind::MissingSolid => write!(f, "the solid does not exist"),
            WallErrorKind::MissingTile => write!(f, "the solid has no tile there"),
            WallErrorKind::Empty => write!(f, "a solid needs walls"),
            WallErrorKind::Open => {
                write!(f, "wall {wall} has a loose end, so the solid is not closed")
            }
            WallErrorKind::Unfit => write!(
                f,
                "wall {wall} is one-way, is in a solid already, is named twice, \
                 or has other layers or another switch than the solid's other walls"
            ),
            WallErrorKind::BadGrid => write!(
                f,
                "a grid needs cells above zero in size, corners within ±{MAX_COORDINATE:e}, \
                 and at most {MAX_TILES} tiles, {MAX_WALLS} to a side"
            ),
        }
    }
}

impl core::error::Error for WallError {}

/// The ends of the wall that would get this index, if they are within the limits.
#[inline]
pub(super) fn checked(index: usize, ends: [impl Into<[f32; 2]>; 2]) -> Result<Ends, WallError> {
    let ends = ends.map(Into::into);
    let fault = if index >= MAX_WALLS { Some(WallErrorKind::TooMany) } else { fault_in(ends) };
    fault.map_or(Ok(ends), |kind| Err(WallError::new(WallId::new(index), kind)))
}

#[inline]
pub(super) fn fault_in(ends: Ends) -> Option<WallErrorKind> {
    let values = ends.as_flattened();
    if values.iter().all(|value| value.abs() <= MAX_COORDINATE) {
        None
    } else if values.iter().all(|value| value.is_finite()) {
        Some(WallErrorKind::TooFar)
    } else {
        Some(WallErrorKind::NotFinite)
    }
}
