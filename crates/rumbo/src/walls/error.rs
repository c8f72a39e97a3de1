use core::fmt;

use super::id::WallId;
use super::limits::{MAX_COORDINATE, MAX_WALLS};
use crate::math::projection::Ends;

/// Why a wall was refused, and which one.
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
}

impl WallError {
    pub(super) fn new(wall: WallId, kind: WallErrorKind) -> Self {
        Self { wall, kind }
    }

    /// The id that the wall has, or would have had.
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
        write!(f, "wall {} ", self.wall)?;
        match self.kind {
            WallErrorKind::NotFinite => write!(f, "has a coordinate that is not finite"),
            WallErrorKind::TooFar => {
                write!(f, "has a coordinate beyond ±{MAX_COORDINATE:e}")
            }
            WallErrorKind::TooMany => write!(f, "is past the limit of {MAX_WALLS} walls"),
            WallErrorKind::Missing => write!(f, "does not exist"),
        }
    }
}

impl core::error::Error for WallError {}

/// The ends of the wall that would get this index, if they are within the limits.
#[inline]
pub(super) fn checked(index: usize, ends: [impl Into<[f32; 2]>; 2]) -> Result<Ends, WallError> {
    let ends = ends.map(Into::into);
    let values = ends.as_flattened();
    let kind = if index >= MAX_WALLS {
        WallErrorKind::TooMany
    } else if values.iter().all(|value| value.abs() <= MAX_COORDINATE) {
        return Ok(ends);
    } else if values.iter().all(|value| value.is_finite()) {
        WallErrorKind::TooFar
    } else {
        WallErrorKind::NotFinite
    };
    Err(WallError::new(WallId::new(index), kind))
}
