use core::fmt;

use crate::walls::{WallId, Walls};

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
    /// A coordinate lies beyond [`Walls::MAX_COORDINATE`].
    TooFar,
    /// The set already holds [`Walls::MAX_WALLS`].
    TooMany,
    /// The set has no wall with that id.
    Missing,
}

impl WallError {
    pub(crate) fn new(wall: WallId, kind: WallErrorKind) -> Self {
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
                write!(f, "has a coordinate beyond ±{:e}", Walls::MAX_COORDINATE)
            }
            WallErrorKind::TooMany => write!(f, "is past the limit of {} walls", Walls::MAX_WALLS),
            WallErrorKind::Missing => write!(f, "does not exist"),
        }
    }
}

impl core::error::Error for WallError {}
