//! As much of `fearless_simd` as this crate uses, written to be quick with no optimiser.
//!
//! There a loop, a closure or a generic operator costs more than the sum that it does. So macros
//! write out every lane, and each operation is one call that makes no other.

mod conversions;
mod mask;
mod vector;

pub(crate) use mask::{mask32x8, mask32x16, mask64x4};
pub(crate) use vector::*;

pub(crate) mod prelude {
    pub(crate) use super::{Simd, SimdInto};
}

pub(crate) trait Simd: Copy + Send + Sync + 'static {
    #[inline(always)]
    fn vectorize<R>(self, run: impl FnOnce() -> R) -> R {
        run()
    }
}

/// A vector from an array, or from a number for every lane.
pub(crate) trait SimdInto<V, S> {
    fn simd_into(self, simd: S) -> V;
}

/// The only instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scalar;
pub(crate) use Scalar as Level;

impl Simd for Scalar {}

impl Scalar {
    pub(crate) const fn baseline() -> Self {
        Self
    }

    pub(crate) fn try_detect() -> Option<Self> {
        None
    }
}

macro_rules! dispatch {
    ($isa:expr, $simd:pat => $body:expr) => {{
        let $simd = $isa;
        $crate::math::simd::prelude::Simd::vectorize($crate::math::simd::Isa::baseline(), || $body)
    }};
}
pub(crate) use dispatch;
