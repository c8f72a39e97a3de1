//! The kernel that `nearest` and `baked` share: the distance from a point to four walls at once.

use super::wall::Wall;
use crate::math::simd::{f32x4, f64x4, i32x4, prelude::*};
use crate::math::{projection, rank};

/// A wall, and how it lies from a query point.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Found {
    pub(super) wall: Wall,
    pub(super) distance_squared: f32,
    pub(super) point: [f32; 2],
}

impl Found {
    /// Where this is inlined and the point goes unused, it costs nothing.
    #[inline(always)]
    pub(super) fn new(query: [f32; 2], wall: Wall, rank: i32) -> Self {
        Self::at(projection::closest_point(query, wall.ends), wall, rank)
    }

    #[inline(always)]
    pub(super) fn at(point: [f32; 2], wall: Wall, rank: i32) -> Self {
        Self { wall, distance_squared: f32::from_bits(rank as u32), point }
    }
}

/// The two ends of four walls, by column.
pub(super) type Segments4<S> = [[f32x4<S>; 2]; 2];

/// How four walls lie from a point. What goes unused is never worked out.
pub(super) struct Distances4<S: Simd> {
    /// The squared distances.
    pub(super) ranks: i32x4<S>,
    pub(super) points: [f32x4<S>; 2],
}

/// The nearest of some walls. As two integers, it is returned in registers and chosen with no branch.
#[derive(Clone, Copy)]
pub(super) struct Winner {
    /// Its rank above its tag, so that one comparison also settles a tie.
    order: u64,
    point: u64,
}

impl<S: Simd> Distances4<S> {
    #[inline(always)]
    pub(super) fn measure(simd: S, [x, y]: [f32; 2], [first, last]: Segments4<S>) -> Self {
        let (distances, [x, y]) = projection::measure(
            [f64x4::splat(simd, x.into()), f64x4::splat(simd, y.into())],
            [widen(first[0]), widen(first[1])],
            [widen(last[0]), widen(last[1])],
        );
        Self { ranks: narrow(distances).bitcast(), points: [narrow(x) + 0.0, narrow(y) + 0.0] }
    }

    /// The first lane wins a tie. `tag` turns it into a number by which the caller knows it.
    #[inline(always)]
    pub(super) fn winner(&self, tag: impl FnOnce(u32) -> u32) -> Winner {
        let best = rank::least_of_four(self.ranks);
        let lane = self.ranks.simd_eq(best).to_bitmask().trailing_zeros() as usize % 4;
        Winner::new(best[0], tag(lane as u32), [self.points[0][lane], self.points[1][lane]])
    }
}

impl Winner {
    pub(super) const NONE: Self = Self { order: u64::MAX, point: 0 };

    #[inline(always)]
    pub(super) fn new(rank: i32, tag: u32, [x, y]: [f32; 2]) -> Self {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        Self { order: pair(rank as u32, tag), point: pair(y.to_bits(), x.to_bits()) }
    }

    #[inline(always)]
    pub(super) fn is_none(self) -> bool {
        self.order == u64::MAX
    }

    #[inline(always)]
    pub(super) fn or_nearer(self, other: Self) -> Self {
        let point =
            core::hint::select_unpredictable(other.order < self.order, other.point, self.point);
        Self { order: self.order.min(other.order), point }
    }

    #[inline(always)]
    pub(super) fn rank(self) -> i32 {
        (self.order >> 32) as i32
    }

    #[inline(always)]
    pub(super) fn tag(self) -> u32 {
        self.order as u32
    }

    #[inline(always)]
    pub(super) fn point(self) -> [f32; 2] {
        [f32::from_bits(self.point as u32), f32::from_bits((self.point >> 32) as u32)]
    }
}

#[inline(always)]
pub(super) fn widen<S: Simd>(values: f32x4<S>) -> f64x4<S> {
    values.combine(values).widen().0
}

#[inline(always)]
pub(super) fn narrow<S: Simd>(values: f64x4<S>) -> f32x4<S> {
    let (low, high) = values.split();
    low.narrow(high)
}
