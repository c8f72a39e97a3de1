use core::fmt;

use super::circle::Circle;
use crate::math::vector::is_finite;

pub(super) const MAX_CIRCLES: usize = 50_000_000;

/// Why a circle was refused, and which one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CircleError {
    index: usize,
    kind: CircleErrorKind,
}

/// The cause of a [`CircleError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CircleErrorKind {
    /// The centre or the radius is NaN or infinite.
    NotFinite,
    /// The radius is below zero.
    NegativeRadius,
    /// There are more than [`Circles::MAX_CIRCLES`](crate::Circles::MAX_CIRCLES).
    TooMany,
}

impl CircleError {
    /// The circle's place in the input, from zero.
    #[must_use]
    pub fn index(&self) -> usize {
        self.index
    }

    /// What was wrong with it.
    #[must_use]
    pub fn kind(&self) -> CircleErrorKind {
        self.kind
    }
}

impl fmt::Display for CircleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "circle {} ", self.index)?;
        match self.kind {
            CircleErrorKind::NotFinite => write!(f, "has a centre or radius that is not finite"),
            CircleErrorKind::NegativeRadius => write!(f, "has a negative radius"),
            CircleErrorKind::TooMany => write!(f, "is past the limit of {MAX_CIRCLES} circles"),
        }
    }
}

impl core::error::Error for CircleError {}

#[inline]
pub(super) fn checked(index: usize, circle: Circle) -> Result<Circle, CircleError> {
    let kind = if !(is_finite(circle.centre) && circle.radius.is_finite()) {
        CircleErrorKind::NotFinite
    } else if circle.radius < 0.0 {
        CircleErrorKind::NegativeRadius
    } else if index >= MAX_CIRCLES {
        CircleErrorKind::TooMany
    } else {
        return Ok(circle);
    };
    Err(CircleError { index, kind })
}
