//! Sectors, as values.

use rumbo::{Angle, Sector, Turn};

use crate::status::*;
use crate::values::*;

/// The directions from `start` to `end`, the increasing way, with both edges.
pub const RUMBO_SECTOR_PART: u32 = 0;
/// Every direction.
pub const RUMBO_SECTOR_FULL: u32 = 1;
/// No direction.
pub const RUMBO_SECTOR_EMPTY: u32 = 2;

/// An unbroken stretch of directions.
#[repr(C)]
pub struct RumboSector {
    pub start: RumboAngle,
    pub end: RumboAngle,
    /// RUMBO_SECTOR_PART, RUMBO_SECTOR_FULL or RUMBO_SECTOR_EMPTY.
    pub extent: u32,
}

impl RumboSector {
    pub(crate) fn checked(&self) -> Outcome<Sector> {
        let start = Angle::from_bits(self.start);
        match self.extent {
            RUMBO_SECTOR_PART => Ok(Sector::increasing(start, Angle::from_bits(self.end))),
            RUMBO_SECTOR_FULL => Ok(Sector::around(start + Turn::HALF, Turn::HALF)),
            RUMBO_SECTOR_EMPTY => Ok(Sector::EMPTY),
            other => Err(refuse(format_args!("a sector's extent cannot be {other}"))),
        }
    }
}

impl From<Sector> for RumboSector {
    fn from(sector: Sector) -> Self {
        let (start, extent) = match sector.start() {
            Some(start) if sector.is_full() => (start, RUMBO_SECTOR_FULL),
            Some(start) => (start, RUMBO_SECTOR_PART),
            None => (Angle::ZERO, RUMBO_SECTOR_EMPTY),
        };
        Self { start: start.to_bits(), end: (start + sector.width()).to_bits(), extent }
    }
}

/// The directions at most `either_side` from `centre`. Less than zero gives none, and a half turn all.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_sector_around(
    centre: RumboAngle,
    either_side: RumboTurn,
    sector: Option<&mut RumboSector>,
) -> RumboStatus {
    call!(|sector| *sector =
        Sector::around(Angle::from_bits(centre), Turn::from_bits(either_side)).into())
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_sector_contains(
    sector: Option<&RumboSector>,
    angle: RumboAngle,
    contains: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|sector, contains| *contains = sector.checked()?.contains(Angle::from_bits(angle)).into())
}

/// The direction in the sector that is nearest to `angle`. RUMBO_NONE if it is empty.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_sector_clamp(
    sector: Option<&RumboSector>,
    angle: RumboAngle,
    clamped: Option<&mut RumboAngle>,
) -> RumboStatus {
    call!(|sector, clamped| *clamped =
        found(sector.checked()?.clamp(Angle::from_bits(angle)))?.to_bits())
}

/// `wanted` evenly spaced directions from edge to edge, such as the shots of a fan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_sector_spread(
    sector: Option<&RumboSector>,
    wanted: u32,
    angles: *mut RumboAngle,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|sector, count| {
        buffer!(angles, capacity, count)
            .fill(sector.checked()?.spread(wanted as usize).map(Angle::to_bits))?
    })
}
