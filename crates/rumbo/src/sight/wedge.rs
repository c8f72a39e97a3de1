//! Sectors cut into wedges about the four axes, within which a direction is just a slope.
//!
//! Turning to face an axis only swaps and negates, so it is exact.

use core::ops::Neg;

use crate::math::vector::widen;
use crate::{Angle, Sector, Turn};

/// Quarter turns from +x, from 0 to 3.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Facing(u32);

impl Facing {
    /// A vector of the world, as how far it goes ahead and to the increasing side.
    #[inline(always)]
    pub(super) fn view<T: Neg<Output = T>>(self, [x, y]: [T; 2]) -> [T; 2] {
        match self.0 {
            0 => [x, y],
            1 => [y, -x],
            2 => [-x, -y],
            _ => [-y, x],
        }
    }

    /// The reverse of [`view`](Self::view).
    pub(super) fn world(self, vector: [f64; 2]) -> [f64; 2] {
        Self((4 - self.0) % 4).view(vector)
    }
}

/// The directions from slope `start` to slope `end`, both within -1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Wedge {
    pub(super) facing: Facing,
    pub(super) start: f64,
    pub(super) end: f64,
}

impl Wedge {
    /// The wedges that make up a sector, in increasing order.
    pub(super) fn of(sector: Sector) -> impl Iterator<Item = Self> {
        const QUARTER: i64 = Turn::QUARTER.to_bits();
        let mut rest = sector.start().map(|start| (start, sector.width()));
        core::iter::from_fn(move || {
            let (start, width) = rest?;
            let from_diagonal = (start + Turn::from_bits(QUARTER / 2)).to_bits();
            let facing = Facing(from_diagonal >> 30);
            let taken = width.min(Turn::from_bits(QUARTER - i64::from(from_diagonal) % QUARTER));
            rest = (taken < width).then(|| (start + taken, width - taken));
            let slope = |angle: Angle| {
                let [ahead, aside] = facing.view(widen(angle.to_vector()));
                (aside / ahead).clamp(-1.0, 1.0)
            };
            Some(Self { facing, start: slope(start), end: slope(start + taken).max(slope(start)) })
        })
    }

    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        let (start, end) = (self.start.max(other.start), self.end.min(other.end));
        (self.facing == other.facing && start <= end).then_some(Self { start, end, ..self })
    }
}
