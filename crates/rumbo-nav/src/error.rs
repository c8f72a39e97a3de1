use core::fmt;

use rumbo::Walls;

use crate::vector::Point;

/// Why there is no route, or why a number was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NavError {
    kind: NavErrorKind,
    subject: &'static str,
}

/// The cause of a [`NavError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum NavErrorKind {
    /// A number is not finite, is beyond [`Walls::MAX_COORDINATE`], or is too small for its job.
    BadNumber,
    /// The start overlaps walls, and no place near it has room for the disc.
    StartBlocked,
    /// The disc would overlap a wall at every goal.
    GoalBlocked,
    /// Walls, or gaps too narrow for the disc, part the start from every goal.
    Unreachable,
    /// A flow field would have more than [`MAX_CELLS`](crate::FlowField::MAX_CELLS), or a thousand
    /// corners in one cell.
    TooLarge,
}

impl NavError {
    pub(crate) fn new(kind: NavErrorKind) -> Self {
        Self { kind, subject: "" }
    }

    pub(crate) fn too_large(subject: &'static str) -> Self {
        Self { kind: NavErrorKind::TooLarge, subject }
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> NavErrorKind {
        self.kind
    }
}

/// `subject` is the whole complaint, should the number not be in order.
#[inline]
pub(crate) fn require(is_in_order: bool, subject: &'static str) -> Result<(), NavError> {
    if is_in_order { Ok(()) } else { Err(NavError { kind: NavErrorKind::BadNumber, subject }) }
}

#[inline]
pub(crate) fn is_place([x, y]: Point) -> bool {
    (x.abs() <= Walls::MAX_COORDINATE) & (y.abs() <= Walls::MAX_COORDINATE)
}

#[inline]
pub(crate) fn is_size(size: f32) -> bool {
    (0.0..=Walls::MAX_COORDINATE).contains(&size)
}

pub(crate) fn check_radius(radius: f32) -> Result<(), NavError> {
    require(is_size(radius), "the radius must be from 0 to 1e9")
}

pub(crate) fn check_goals(goals: &[Point]) -> Result<(), NavError> {
    require(goals.iter().copied().all(is_place), "a goal must be within ±1e9")
}

pub(crate) fn check_time_step(dt: f32) -> Result<(), NavError> {
    require(is_size(dt), "the time step must be from 0 to 1e9")
}

impl fmt::Display for NavError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            NavErrorKind::BadNumber | NavErrorKind::TooLarge => self.subject,
            NavErrorKind::StartBlocked => "there is no room for the disc near the start",
            NavErrorKind::GoalBlocked => "there is no room for the disc at the goal",
            NavErrorKind::Unreachable => "no way to the goal is wide enough for the disc",
        })
    }
}

impl core::error::Error for NavError {}
