use std::fmt;

/// Names a ship for the whole of a run, and is the same in every run of its stage.
///
/// Ids count from 0 through the formations in reading order, then through the fly-bys, and
/// then through the parts.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(transparent)]
pub struct ShipId(u32);

impl ShipId {
    /// The id with that index. One that no ship has is harmless.
    #[must_use]
    pub const fn new(index: usize) -> Self {
        Self(if index > u32::MAX as usize { u32::MAX } else { index as u32 })
    }

    /// A number below [`Stage::ship_count`](crate::Stage::ship_count), for the game's own arrays.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for ShipId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
