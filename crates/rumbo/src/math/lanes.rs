//! One number or many behind the same operators, so that each formula is written once.
//!
//! Only operations that give the same bits at every width belong here.

use core::hint::select_unpredictable as select;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

use super::simd::{f32x8, f32x16, f64x4, i32x8, i32x16, mask32x8, mask32x16, mask64x4, prelude::*};
/// Lanes of `f32` or `f64`.
pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask>;

    /// `value` in every lane. `self` lends only its proof of the instruction set.
    fn constant(self, value: f32) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn pick(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Machines differ on NaN, and on the sign of a zero: discard those lanes, and add zero.
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
}

/// Lanes of `f32`, tied to as many lanes of wrapping `i32`.
pub(crate) trait Single: Real {
    type Int: Int<Single = Self>;

    fn all(mask: Self::Mask) -> bool;
    fn bits(self) -> Self::Int;
    /// Rounds toward zero. Lanes outside `i32` differ between machines: discard them.
    fn truncated(self) -> Self::Int;
}

/// Lanes of wrapping `i32`.
pub(crate) trait Int: Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    type Single: Single<Int = Self>;

    fn constant(self, value: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn greatest(self, other: Self) -> Self;
    fn shifted_left(self, by: u32) -> Self;
    /// All ones where negative, zero elsewhere.
    fn sign_mask(self) -> Self;
    fn below(self, other: Self) -> MaskOf<Self>;
    fn pick(mask: MaskOf<Self>, yes: Self, no: Self) -> Self;
    fn rounded(self) -> Self::Single;
    fn as_float_bits(self) -> Self::Single;
}

pub(crate) type MaskOf<I> = <<I as Int>::Single as Real>::Mask;

/// Forwards trait methods to one-line bodies. They must inline to inherit the instruction set.
macro_rules! inlined {
    ($(fn $name:ident $arguments:tt -> $result:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name $arguments -> $result { $body })*
    };
}

macro_rules! scalar_real {
    ($float:ty) => {
        impl Real for $float {
            type Mask = bool;
            inlined! {
                fn constant(self, value: f32) -> Self = value.into();
                fn below(self, other: Self) -> bool = self < other;
                fn pick(mask: bool, yes: Self, no: Self) -> Self = select(mask, yes, no);
                fn lesser(self, other: Self) -> Self = self.min(other);
                fn greater(self, other: Self) -> Self = self.max(other);
            }
        }
    };
}
scalar_real!(f32);
scalar_real!(f64);

impl Single for f32 {
    type Int = i32;
    inlined! {
        fn all(mask: bool) -> bool = mask;
        fn bits(self) -> i32 = self.to_bits() as i32;
        fn truncated(self) -> i32 = self as i32;
    }
}

impl Int for i32 {
    type Single = f32;
    inlined! {
        fn constant(self, value: i32) -> Self = value;
        fn plus(self, other: Self) -> Self = self.wrapping_add(other);
        fn minus(self, other: Self) -> Self = self.wrapping_sub(other);
        fn least(self, other: Self) -> Self = self.min(other);
        fn greatest(self, other: Self) -> Self = self.max(other);
        fn shifted_left(self, by: u32) -> Self = self << by;
        fn sign_mask(self) -> Self = self >> 31;
        fn below(self, other: Self) -> bool = self < other;
        fn pick(mask: bool, yes: Self, no: Self) -> Self = select(mask, yes, no);
        fn rounded(self) -> f32 = self as f32;
        fn as_float_bits(self) -> f32 = f32::from_bits(self as u32);
    }
}

macro_rules! vector_real {
    ($vector:ident, $float:ty, $mask:ident) => {
        impl<S: Simd> Real for $vector<S> {
            type Mask = $mask<S>;
            inlined! {
                fn constant(self, value: f32) -> Self = Self::splat(self.simd, <$float>::from(value));
                fn below(self, other: Self) -> Self::Mask = self.simd_lt(other);
                fn pick(mask: Self::Mask, yes: Self, no: Self) -> Self = mask.select(yes, no);
                fn lesser(self, other: Self) -> Self = self.min(other);
                fn greater(self, other: Self) -> Self = self.max(other);
            }
        }
    };
}
vector_real!(f64x4, f64, mask64x4);

macro_rules! vector_single {
    ($floats:ident, $ints:ident, $mask:ident) => {
        vector_real!($floats, f32, $mask);

        impl<S: Simd> Single for $floats<S> {
            type Int = $ints<S>;
            inlined! {
                fn all(mask: Self::Mask) -> bool = mask.all_true();
                fn bits(self) -> Self::Int = self.bitcast();
                fn truncated(self) -> Self::Int = self.to_int();
            }
        }

        impl<S: Simd> Int for $ints<S> {
            type Single = $floats<S>;
            inlined! {
                fn constant(self, value: i32) -> Self = Self::splat(self.simd, value);
                fn plus(self, other: Self) -> Self = self + other;
                fn minus(self, other: Self) -> Self = self - other;
                fn least(self, other: Self) -> Self = self.min(other);
                fn greatest(self, other: Self) -> Self = self.max(other);
                fn shifted_left(self, by: u32) -> Self = self << by;
                fn sign_mask(self) -> Self = self >> 31;
                fn below(self, other: Self) -> MaskOf<Self> = self.simd_lt(other);
                fn pick(mask: MaskOf<Self>, yes: Self, no: Self) -> Self = mask.select(yes, no);
                fn rounded(self) -> Self::Single = self.to_float();
                fn as_float_bits(self) -> Self::Single = self.bitcast();
            }
        }
    };
}
vector_single!(f32x8, i32x8, mask32x8);
vector_single!(f32x16, i32x16, mask32x16);
