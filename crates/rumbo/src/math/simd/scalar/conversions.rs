//! From one type of vector to another.

use super::Simd;
use super::mask::Mask;
use super::vector::*;

/// A vector with the same bits as a `V`.
pub(crate) trait Recast<V> {
    fn recast(from: V) -> Self;
}

macro_rules! bitcast {
    ($($name:ident)*) => {$(
        impl<S: Simd> $name<S> {
            #[inline(always)]
            pub(crate) fn bitcast<V: Recast<Self>>(self) -> V {
                V::recast(self)
            }
        }
    )*};
}
bitcast!(f32x4 f32x8 f32x16 f64x2 i32x4 i32x8 i32x16 u32x4 u32x8 u32x16);

macro_rules! recast {
    ($from:ident $to:ident [$($lane:literal)*] |$a:ident| $body:expr) => {
        impl<S: Simd> Recast<$from<S>> for $to<S> {
            fn recast(from: $from<S>) -> Self {
                Self { lanes: [$({ let $a = from.lanes[$lane]; $body }),*], simd: from.simd }
            }
        }
    };
}

/// Between vectors that have as many lanes of 32 bits.
macro_rules! of_one_width {
    ($floats:ident $ints:ident $bits:ident $count:literal [$($lane:literal)*]) => {
        recast!($floats $ints [$($lane)*] |a| a.to_bits() as i32);
        recast!($ints $floats [$($lane)*] |a| f32::from_bits(a as u32));
        recast!($bits $ints [$($lane)*] |a| a as i32);
        recast!($ints $bits [$($lane)*] |a| a as u32);

        impl<S: Simd> $floats<S> {
            pub(crate) fn to_int(self) -> $ints<S> {
                $ints { lanes: [$(self.lanes[$lane] as i32),*], simd: self.simd }
            }
        }

        impl<S: Simd> $ints<S> {
            pub(crate) fn to_float(self) -> $floats<S> {
                $floats { lanes: [$(self.lanes[$lane] as f32),*], simd: self.simd }
            }
        }

        impl<S: Simd> Mask<S, $count> {
            pub(crate) fn to_vector(self) -> $ints<S> {
                let lanes = [$(if self.bits & const { 1 << $lane } != 0 { -1 } else { 0 }),*];
                $ints { lanes, simd: self.simd }
            }
        }
    };
}
of_one_width!(f32x4 i32x4 u32x4 4 [0 1 2 3]);
of_one_width!(f32x8 i32x8 u32x8 8 [0 1 2 3 4 5 6 7]);
of_one_width!(f32x16 i32x16 u32x16 16 [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]);

impl<S: Simd> Recast<f32x4<S>> for f64x2<S> {
    fn recast(f32x4 { lanes: [a, b, c, d], simd }: f32x4<S>) -> Self {
        let pair = |low: f32, high: f32| u64::from(high.to_bits()) << 32 | u64::from(low.to_bits());
        Self { lanes: [f64::from_bits(pair(a, b)), f64::from_bits(pair(c, d))], simd }
    }
}

impl<S: Simd> Recast<f64x2<S>> for f32x4<S> {
    fn recast(f64x2 { lanes: [a, b], simd }: f64x2<S>) -> Self {
        let (a, b, half) = (a.to_bits(), b.to_bits(), |bits: u64| f32::from_bits(bits as u32));
        Self { lanes: [half(a), half(a >> 32), half(b), half(b >> 32)], simd }
    }
}

/// Between a vector and two that have half as many lanes.
macro_rules! halves {
    ($($whole:ident $number:ident $split:ident $half:ident $part:ident $join:ident [$($low:literal)*] [$($high:literal)*])*) => {$(
        impl<S: Simd> $whole<S> {
            pub(crate) fn $split(self) -> ($half<S>, $half<S>) {
                let Self { lanes, simd } = self;
                ($half { lanes: [$(lanes[$low] as $part),*], simd }, $half { lanes: [$(lanes[$high] as $part),*], simd })
            }
        }

        impl<S: Simd> $half<S> {
            pub(crate) fn $join(self, high: Self) -> $whole<S> {
                let lanes = [$(self.lanes[$low] as $number,)* $(high.lanes[$low] as $number,)*];
                $whole { lanes, simd: self.simd }
            }
        }
    )*};
}

halves! {
    f32x8 f32 split f32x4 f32 combine [0 1 2 3] [4 5 6 7]
    i32x8 i32 split i32x4 i32 combine [0 1 2 3] [4 5 6 7]
    f64x4 f64 split f64x2 f64 combine [0 1] [2 3]
    f64x8 f64 split f64x4 f64 combine [0 1 2 3] [4 5 6 7]
    f32x16 f32 split f32x8 f32 combine [0 1 2 3 4 5 6 7] [8 9 10 11 12 13 14 15]
    f32x4 f32 widen f64x2 f64 narrow [0 1] [2 3]
    f32x8 f32 widen f64x4 f64 narrow [0 1 2 3] [4 5 6 7]
    f32x16 f32 widen f64x8 f64 narrow [0 1 2 3 4 5 6 7] [8 9 10 11 12 13 14 15]
}
