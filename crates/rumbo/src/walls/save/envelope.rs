//! What every save has: a version and a checksum.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::math::hash::mix;
use crate::walls::error::WallError;

const VERSION: u32 = 1;

/// It reads only as the version that this release writes.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(super) struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = Refusal;

    fn try_from(version: u32) -> Result<Self, Refusal> {
        if version == VERSION { Ok(Self) } else { Err(Refusal::Version(version)) }
    }
}

#[derive(Default)]
pub(super) struct Checksum(u64);

impl Checksum {
    /// Their number counts too, so that no word can pass from one list to the next.
    pub(super) fn add(&mut self, words: &[u32]) {
        let start = mix(self.0, words.len() as u64);
        self.0 = words.iter().fold(start, |hash, &word| mix(hash, word.into()));
    }

    /// Short enough for formats whose numbers are all floats.
    pub(super) fn finish(self) -> u32 {
        self.0 as u32
    }
}

/// Why a save was not loaded.
pub(super) enum Refusal {
    Version(u32),
    Damaged(&'static str),
    Wall(WallError),
}

impl Refusal {
    pub(super) fn unless(is_sound: bool, fault: &'static str) -> Result<(), Self> {
        if is_sound { Ok(()) } else { Err(Self::Damaged(fault)) }
    }

    pub(super) fn unless_equal(checksum: u32, saved: u32) -> Result<(), Self> {
        Self::unless(checksum == saved, "its checksum is wrong")
    }
}

impl From<WallError> for Refusal {
    fn from(error: WallError) -> Self {
        Self::Wall(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault: &dyn fmt::Display = match self {
            Self::Version(version) => {
                return write!(
                    f,
                    "the save is of version {version}, and this rumbo reads {VERSION}"
                );
            }
            Self::Damaged(fault) => fault,
            Self::Wall(error) => error,
        };
        write!(f, "the save is damaged: {fault}")
    }
}

pub(super) fn to_bits(points: [[f32; 2]; 2]) -> [u32; 4] {
    let [[a, b], [c, d]] = points;
    [a, b, c, d].map(f32::to_bits)
}

pub(super) fn from_bits(bits: [u32; 4]) -> [[f32; 2]; 2] {
    let [a, b, c, d] = bits.map(f32::from_bits);
    [[a, b], [c, d]]
}
