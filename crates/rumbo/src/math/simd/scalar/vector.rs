//! The vectors, and what they do lane by lane.

use core::array;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Index, Mul, Neg, Shl, Shr, Sub};

use super::mask::{Blend, Mask};
use super::{Simd, SimdInto};
use crate::math::vector::sqrt;

/// The lanes of `$body`, in which each name stands for that lane of its vector.
macro_rules! each {
    ([$($lane:literal)*], $simd:expr, |$a:ident = $first:ident| $body:expr) => {
        Self { lanes: [$({ let $a = $first.lanes[$lane]; $body }),*], simd: $simd }
    };
    ([$($lane:literal)*], $simd:expr, |$a:ident = $first:ident, $b:ident = $second:ident| $body:expr) => {
        Self {
            lanes: [$({ let ($a, $b) = ($first.lanes[$lane], $second.lanes[$lane]); $body }),*],
            simd: $simd,
        }
    };
}

/// Operators whose right side is a vector or one number.
macro_rules! operators {
    ($name:ident $number:ident $lanes:tt; $($operator:ident $method:ident |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl<S: Simd> $operator for $name<S> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                each!($lanes, self.simd, |$a = self, $b = other| $body)
            }
        }

        impl<S: Simd> $operator<$number> for $name<S> {
            type Output = Self;
            fn $method(self, $b: $number) -> Self {
                each!($lanes, self.simd, |$a = self| $body)
            }
        }
    )*};
}

macro_rules! comparisons {
    ($count:literal $lanes:tt; $($method:ident $sign:tt)*) => {
        $(comparisons!($count $lanes $method $sign);)*
    };
    ($count:literal [$($lane:literal)*] $method:ident $sign:tt) => {
        pub(crate) fn $method(self, other: impl SimdInto<Self, S>) -> Mask<S, $count> {
            let other = other.simd_into(self.simd);
            let bits = $(((self.lanes[$lane] $sign other.lanes[$lane]) as u64) << $lane)|*;
            Mask { bits, simd: self.simd }
        }
    };
}

macro_rules! vector {
    ($name:ident $number:ident $count:literal [$($lane:literal)*]) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S> {
            pub(super) lanes: [$number; $count],
            pub(crate) simd: S,
        }

        impl<S: Simd> $name<S> {
            pub(crate) fn splat(simd: S, value: $number) -> Self {
                Self { lanes: [$({ let _ = $lane; value }),*], simd }
            }

            pub(crate) fn load_array(simd: S, lanes: [$number; $count]) -> Self {
                Self { lanes, simd }
            }

            pub(crate) fn from_slice(simd: S, lanes: &[$number]) -> Self {
                Self { lanes: [$(lanes[$lane]),*], simd }
            }

            pub(crate) fn to_array(self) -> [$number; $count] {
                self.lanes
            }

            pub(crate) fn as_slice(&self) -> &[$number] {
                &self.lanes
            }

            pub(crate) fn store_slice(self, to: &mut [$number]) {
                to.copy_from_slice(&self.lanes);
            }

            comparisons!($count [$($lane)*]; simd_eq == simd_ne != simd_lt < simd_le <= simd_gt > simd_ge >=);

            pub(crate) fn min(self, other: impl SimdInto<Self, S>) -> Self {
                let other = other.simd_into(self.simd);
                each!([$($lane)*], self.simd, |a = self, b = other| if a < b { a } else { b })
            }

            pub(crate) fn max(self, other: impl SimdInto<Self, S>) -> Self {
                let other = other.simd_into(self.simd);
                each!([$($lane)*], self.simd, |a = self, b = other| if a > b { a } else { b })
            }

            pub(crate) fn reduce_min(self) -> $number {
                let mut least = self.lanes[0];
                $(if self.lanes[$lane] < least { least = self.lanes[$lane] })*
                least
            }

            pub(crate) fn reduce_max(self) -> $number {
                let mut most = self.lanes[0];
                $(if self.lanes[$lane] > most { most = self.lanes[$lane] })*
                most
            }

            /// The chosen lanes, and then zeros.
            pub(crate) fn compress(self, chosen: Mask<S, $count>) -> Self {
                let (mut packed, mut bits, mut len) = (Self::splat(self.simd, 0 as $number), chosen.bits, 0);
                while bits != 0 {
                    packed.lanes[len] = self.lanes[bits.trailing_zeros() as usize];
                    (bits, len) = (bits & (bits - 1), len + 1);
                }
                packed
            }

            /// The lanes from `BY` on, and then those of `next`.
            #[allow(clippy::manual_div_ceil, reason = "only the last lane looks like one")]
            pub(crate) fn slide<const BY: usize>(self, next: Self) -> Self {
                let both = [self.lanes, next.lanes];
                Self { lanes: [$(both[($lane + BY) / $count][($lane + BY) % $count]),*], simd: self.simd }
            }

            pub(crate) fn interleave(self, other: Self) -> (Self, Self) {
                let both = [self.lanes, other.lanes];
                let from = |first| array::from_fn(|lane| both[lane % 2][first + lane / 2]);
                (Self::load_array(self.simd, from(0)), Self::load_array(self.simd, from($count / 2)))
            }
        }

        impl<S: Simd> Blend<$count> for $name<S> {
            fn blend(bits: u64, yes: Self, no: Self) -> Self {
                let lanes = [$(if bits & const { 1 << $lane } != 0 { yes.lanes[$lane] } else { no.lanes[$lane] }),*];
                Self { lanes, simd: yes.simd }
            }
        }

        impl<S: Simd> Index<usize> for $name<S> {
            type Output = $number;
            fn index(&self, lane: usize) -> &$number {
                &self.lanes[lane]
            }
        }

        impl<S: Simd> SimdInto<Self, S> for $name<S> {
            #[inline(always)]
            fn simd_into(self, _: S) -> Self {
                self
            }
        }

        impl<S: Simd> SimdInto<$name<S>, S> for $number {
            #[inline(always)]
            fn simd_into(self, simd: S) -> $name<S> {
                $name::splat(simd, self)
            }
        }

        impl<S: Simd> SimdInto<$name<S>, S> for [$number; $count] {
            fn simd_into(self, simd: S) -> $name<S> {
                $name { lanes: self, simd }
            }
        }
    };
}

macro_rules! floats {
    ($($name:ident $number:ident $count:literal $lanes:tt)*) => {$(
        vector!($name $number $count $lanes);
        operators! { $name $number $lanes;
            Add add |a, b| a + b;
            Sub sub |a, b| a - b;
            Mul mul |a, b| a * b;
            Div div |a, b| a / b;
        }

        impl<S: Simd> Neg for $name<S> {
            type Output = Self;
            fn neg(self) -> Self {
                each!($lanes, self.simd, |a = self| -a)
            }
        }

        impl<S: Simd> $name<S> {
            pub(crate) fn abs(self) -> Self {
                each!($lanes, self.simd, |a = self| a.abs())
            }

            /// The root of an `f32` is the same if it is rounded to `f64` first.
            pub(crate) fn sqrt(self) -> Self {
                each!($lanes, self.simd, |a = self| sqrt(a as f64) as $number)
            }
        }
    )*};
}

macro_rules! integers {
    ($($name:ident $number:ident $count:literal $lanes:tt)*) => {$(
        vector!($name $number $count $lanes);
        operators! { $name $number $lanes;
            Add add |a, b| a.wrapping_add(b);
            Sub sub |a, b| a.wrapping_sub(b);
            BitAnd bitand |a, b| a & b;
            BitOr bitor |a, b| a | b;
            BitXor bitxor |a, b| a ^ b;
        }

        impl<S: Simd> Shl<u32> for $name<S> {
            type Output = Self;
            fn shl(self, by: u32) -> Self {
                each!($lanes, self.simd, |a = self| a << by)
            }
        }

        impl<S: Simd> Shr<u32> for $name<S> {
            type Output = Self;
            fn shr(self, by: u32) -> Self {
                each!($lanes, self.simd, |a = self| a >> by)
            }
        }
    )*};
}

floats! {
    f32x4 f32 4 [0 1 2 3]
    f32x8 f32 8 [0 1 2 3 4 5 6 7]
    f32x16 f32 16 [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]
    f64x2 f64 2 [0 1]
    f64x4 f64 4 [0 1 2 3]
    f64x8 f64 8 [0 1 2 3 4 5 6 7]
}

integers! {
    i32x4 i32 4 [0 1 2 3]
    i32x8 i32 8 [0 1 2 3 4 5 6 7]
    i32x16 i32 16 [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]
    u32x4 u32 4 [0 1 2 3]
    u32x8 u32 8 [0 1 2 3 4 5 6 7]
    u32x16 u32 16 [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]
}
