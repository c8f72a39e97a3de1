use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use crate::{Angle, Turn, Way};

/// An unbroken stretch of directions, with both its edges: none, one, some or all of them.
///
/// Add or subtract a [`Turn`] to swing it round. `-sector` is its mirror image in the x axis.
///
/// ```
/// # use rumbo::{Angle, Sector, Turn};
/// let ahead = Sector::around(Angle::ZERO, Turn::from_degrees(30.0));
/// assert!(ahead.contains(Angle::from_degrees(350.0)));
/// let shots: Vec<f32> = ahead.spread(3).map(Angle::to_degrees).collect();
/// assert_eq!(shots, [330.0, 0.0, 30.0]);
/// ```
#[doc(alias = "arc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sector {
    start: Angle,
    /// Negative if it is empty.
    width: Turn,
}

impl Sector {
    /// No direction.
    pub const EMPTY: Self = Self { start: Angle::ZERO, width: Turn::from_bits(-1) };
    /// Every direction, centred on zero.
    pub const FULL: Self = Self::around(Angle::ZERO, Turn::HALF);

    /// The directions at most `either_side` from `centre`: 45° makes a sector 90° wide.
    ///
    /// Zero gives the one direction, less gives none, and 180° or more gives all.
    #[must_use]
    pub const fn around(centre: Angle, either_side: Turn) -> Self {
        let half = match either_side.to_bits() {
            ..0 => return Self::EMPTY,
            half if half < Turn::HALF.to_bits() => half,
            _ => Turn::HALF.to_bits(),
        };
        Self {
            start: Angle::from_bits(centre.to_bits().wrapping_sub(half as u32)),
            width: Turn::from_bits(2 * half),
        }
    }

    /// The directions from `start` to `end`, the increasing way. Equal ones give that one direction,
    /// and 0° equals 360°: for all of them, use [`FULL`](Self::FULL).
    #[must_use]
    pub const fn increasing(start: Angle, end: Angle) -> Self {
        Self { start, width: start.going(Way::Increasing).turn_to(end) }
    }

    /// The edge from which angles increase into the sector. `None` if it is empty.
    #[must_use]
    pub fn start(self) -> Option<Angle> {
        (!self.is_empty()).then_some(self.start)
    }

    /// The turn from edge to edge, from zero to a full circle. Zero if it is empty.
    #[must_use]
    pub fn width(self) -> Turn {
        self.width.clamp(Turn::ZERO, Turn::FULL)
    }

    /// Whether it holds no direction.
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.width < Turn::ZERO
    }

    /// Whether it holds every direction, wherever it is centred.
    #[must_use]
    pub fn is_full(self) -> bool {
        self.width >= Turn::FULL
    }

    /// Whether it holds that direction.
    #[inline]
    #[must_use]
    pub fn contains(self, angle: Angle) -> bool {
        self.offset_of(angle) <= self.width
    }

    /// The direction in the sector that is nearest to `angle`. `None` if it is empty.
    ///
    /// From straight behind, that is the edge at the increasing end.
    #[must_use]
    pub fn clamp(self, angle: Angle) -> Option<Angle> {
        let (start, offset) = (self.start()?, self.offset_of(angle));
        let nearer_the_end = offset - self.width <= Turn::FULL - offset;
        Some(if nearer_the_end { start + offset.min(self.width) } else { start })
    }

    /// `count` evenly spaced directions from edge to edge, such as the shots of a fan.
    ///
    /// A single one is in the middle. A full sector has no edges, so they go all round from its
    /// centre and none comes twice. An empty sector gives none.
    pub fn spread(self, count: usize) -> impl ExactSizeIterator<Item = Angle> + Clone {
        let width = self.width().to_bits() as u128;
        let share = move |index: usize, of: usize| {
            Turn::from_bits(((width * index as u128 + of as u128 / 2) / of as u128) as i64)
        };
        (0..if self.is_empty() { 0 } else { count }).map(move |index| match count {
            _ if self.is_full() => self.start + Turn::HALF + share(index, count),
            1 => self.start + share(1, 2),
            _ => self.start + share(index, count - 1),
        })
    }

    /// From the start to `angle`, the increasing way.
    pub(crate) fn offset_of(self, angle: Angle) -> Turn {
        self.start.going(Way::Increasing).turn_to(angle)
    }
}

operator!(Add::add, AddAssign::add_assign, |sector: Sector, turn: Turn| match sector.start() {
    Some(start) => Sector { start: start + turn, ..sector },
    None => sector,
});
operator!(Sub::sub, SubAssign::sub_assign, |sector: Sector, turn: Turn| sector + -turn);

impl Neg for Sector {
    type Output = Self;
    fn neg(self) -> Self {
        self.start().map_or(self, |start| Self { start: -(start + self.width), ..self })
    }
}
