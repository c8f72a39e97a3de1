//! Ranks: the order in which a search takes things, in SIMD lanes.
//!
//! A rank is the bits of a float that is not negative, such as a squared distance, read as an
//! `i32`. Ranks sort as the floats do and compare faster, and adding one steps by one ULP.

use super::lanes::{Int, Single};
use super::simd::{i32x4, i32x8, mask32x8, prelude::*};

/// The rank of something that is ruled out.
pub(crate) const NEVER: i32 = i32::MAX;

/// The rank of a float that may be negative. -0 comes just before 0.
#[inline(always)]
pub(crate) fn signed<F: Single>(value: F) -> F::Int {
    let bits = value.bits();
    bits ^ (bits.sign_mask() & bits.constant(i32::MAX))
}

#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> i32x8<S> {
    i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}

/// The least lane, in every lane.
#[inline(always)]
pub(crate) fn least<S: Simd>(lanes: i32x8<S>) -> i32x8<S> {
    let (low, high) = lanes.split();
    let least = least_of_four(low.min(high));
    least.combine(least)
}

#[inline(always)]
pub(crate) fn least_of_four<S: Simd>(lanes: i32x4<S>) -> i32x4<S> {
    let lanes = lanes.min(lanes.slide::<2>(lanes));
    lanes.min(lanes.slide::<1>(lanes))
}

/// `NEVER` where `hidden`. Elsewhere it clears the sign, which turns -0 into 0.
#[inline(always)]
pub(crate) fn hide<S: Simd>(hidden: mask32x8<S>, ranks: i32x8<S>) -> i32x8<S> {
    (ranks | hidden.to_vector()) & NEVER
}
