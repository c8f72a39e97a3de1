use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use super::Simd;

/// A bit for each of `N` lanes.
#[derive(Clone, Copy)]
pub(crate) struct Mask<S, const N: usize> {
    pub(super) bits: u64,
    pub(crate) simd: S,
}

pub(crate) type mask32x8<S> = Mask<S, 8>;
pub(crate) type mask32x16<S> = Mask<S, 16>;
pub(crate) type mask64x4<S> = Mask<S, 4>;

/// A vector of `N` lanes.
pub(crate) trait Blend<const N: usize> {
    fn blend(bits: u64, yes: Self, no: Self) -> Self;
}

impl<S: Simd, const N: usize> Mask<S, N> {
    const ALL: u64 = (1 << N) - 1;

    pub(crate) fn splat(simd: S, value: bool) -> Self {
        Self { bits: if value { Self::ALL } else { 0 }, simd }
    }

    pub(crate) fn to_bitmask(self) -> u64 {
        self.bits
    }

    pub(crate) fn all_true(self) -> bool {
        self.bits == Self::ALL
    }

    pub(crate) fn any_true(self) -> bool {
        self.bits != 0
    }

    pub(crate) fn test(self, lane: usize) -> bool {
        self.bits >> lane & 1 == 1
    }

    pub(crate) fn set(&mut self, lane: usize, value: bool) {
        self.bits = self.bits & !(1 << lane) | u64::from(value) << lane;
    }

    #[inline(always)]
    pub(crate) fn select<V: Blend<N>>(self, yes: V, no: V) -> V {
        V::blend(self.bits, yes, no)
    }
}

macro_rules! operator {
    ($name:ident $method:ident $assign_name:ident $assign:ident $sign:tt) => {
        impl<S: Simd, const N: usize> $name for Mask<S, N> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self { bits: self.bits $sign other.bits, simd: self.simd }
            }
        }

        impl<S: Simd, const N: usize> $assign_name for Mask<S, N> {
            fn $assign(&mut self, other: Self) {
                *self = *self $sign other;
            }
        }
    };
}
operator!(BitAnd bitand BitAndAssign bitand_assign &);
operator!(BitOr bitor BitOrAssign bitor_assign |);

impl<S: Simd, const N: usize> Not for Mask<S, N> {
    type Output = Self;
    fn not(self) -> Self {
        Self { bits: self.bits ^ Self::ALL, simd: self.simd }
    }
}
