use rumbo::{Angle, Turn};

/// The way that a stage's enemy advances, toward the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Direction {
    /// From the top.
    #[default]
    Down,
    /// From the bottom.
    Up,
    /// From the right, as in most side-scrollers.
    Left,
    /// From the left.
    Right,
}

impl Direction {
    /// As a heading: down is 90°.
    #[must_use]
    pub const fn heading(self) -> Angle {
        Angle::from_degrees(match self {
            Self::Right => 0.0,
            Self::Down => 90.0,
            Self::Left => 180.0,
            Self::Up => 270.0,
        })
    }

    /// The index of the axis that it runs along.
    pub(crate) fn along(self) -> usize {
        usize::from(matches!(self, Self::Down | Self::Up))
    }

    pub(crate) fn across(self) -> usize {
        1 - self.along()
    }

    /// 1 if it runs toward higher coordinates, or else -1.
    pub(crate) fn sign(self) -> f64 {
        if matches!(self, Self::Down | Self::Right) { 1.0 } else { -1.0 }
    }

    /// `[x, y]` from the parts across it and along it.
    pub(crate) fn point(self, across: f64, along: f64) -> [f64; 2] {
        if self.along() == 1 { [across, along] } else { [along, across] }
    }

    /// In a mirror that lies along it.
    pub(crate) fn reflect(self, angle: Angle) -> Angle {
        if self.along() == 1 { -angle + Turn::HALF } else { -angle }
    }
}
