use core::fmt;

/// Why there is no shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AimError {
    kind: AimErrorKind,
}

/// The cause of an [`AimError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AimErrorKind {
    /// No shot can catch the target.
    TooFast,
    /// The shot would have to go beyond the gun's range.
    OutOfRange,
    /// The gun cannot point that way.
    OutOfArc,
    /// The target reaches the end of its path first.
    PathEnds,
    /// A number is not finite, or a speed or length is negative.
    BadNumber,
    /// The turret can point that way, but is [holding its fire](super::Turret::holding_fire) there.
    NoFireZone,
}

impl AimError {
    /// What stood in the way.
    #[must_use]
    pub fn kind(&self) -> AimErrorKind {
        self.kind
    }

    pub(super) const fn new(kind: AimErrorKind) -> Self {
        Self { kind }
    }
}

impl fmt::Display for AimError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            AimErrorKind::TooFast => "the target is too fast",
            AimErrorKind::OutOfRange => "the target is out of range",
            AimErrorKind::OutOfArc => "the target is out of the gun's arc",
            AimErrorKind::PathEnds => "the target's path ends first",
            AimErrorKind::BadNumber => "a number is not finite, or a speed or length is negative",
            AimErrorKind::NoFireZone => "the target is in a no-fire zone",
        })
    }
}

impl core::error::Error for AimError {}
