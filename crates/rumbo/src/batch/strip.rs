//! Walks slices sixteen items at a time, for `batch`.

use crate::Angle;
use crate::math::simd::{f32x16, i32x16, prelude::*};

/// One register with AVX-512. Narrower machines split it, and overlap the parts.
pub(super) const WIDTH: usize = 16;

/// The same stretch of several slices. A short one is padded with zeros.
#[derive(Clone, Copy)]
pub(super) struct Strip<S> {
    pub(super) simd: S,
    pub(super) start: usize,
    pub(super) length: usize,
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    pub(super) fn splat(self, value: f32) -> f32x16<S> {
        f32x16::splat(self.simd, value)
    }

    #[inline(always)]
    pub(super) fn load(self, from: &[f32]) -> f32x16<S> {
        self.read(from).simd_into(self.simd)
    }

    #[inline(always)]
    pub(super) fn load_angles(self, from: &[Angle]) -> i32x16<S> {
        let mut bits = [0; WIDTH];
        for (bits, angle) in bits.iter_mut().zip(self.read(from)) {
            *bits = angle.to_bits() as i32;
        }
        bits.simd_into(self.simd)
    }

    #[inline(always)]
    pub(super) fn store(self, values: f32x16<S>, to: &mut [f32]) {
        to[self.start..][..self.length].copy_from_slice(&values.as_slice()[..self.length]);
    }

    #[inline(always)]
    pub(super) fn store_angles(self, values: i32x16<S>, to: &mut [Angle]) {
        for (angle, bits) in to[self.start..][..self.length].iter_mut().zip(values.to_array()) {
            *angle = Angle::from_bits(bits as u32);
        }
    }

    #[inline(always)]
    fn read<T: Copy + Default>(self, from: &[T]) -> [T; WIDTH] {
        let mut padded = [T::default(); WIDTH];
        padded[..self.length].copy_from_slice(&from[self.start..][..self.length]);
        padded
    }
}

/// Runs the body on each strip. It is compiled apart for whole strips, which need no padding.
macro_rules! for_each_strip {
    ($length:expr, |$strip:ident| $body:block) => {{
        use $crate::batch::strip::{Strip, WIDTH};
        let (whole, rest) = ($length / WIDTH, $length % WIDTH);
        $crate::math::simd::dispatch!($crate::math::isa::best(), simd => {
            for index in 0..whole {
                let $strip = Strip { simd, start: index * WIDTH, length: WIDTH };
                $body
            }
            if rest > 0 {
                let $strip = Strip { simd, start: whole * WIDTH, length: rest };
                $body
            }
        })
    }};
}
pub(super) use for_each_strip;

#[inline]
#[track_caller]
pub(super) fn common_length<const N: usize>(lengths: [usize; N]) -> usize {
    assert!(lengths == [lengths[0]; N], "the slices differ in length: {lengths:?}");
    lengths[0]
}
