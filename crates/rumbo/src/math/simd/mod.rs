//! SIMD vectors, from `fearless_simd`.
//!
//! Its layers vanish only when optimised. Otherwise they are hundreds of times slower, take a huge
//! stack, and are compiled for every instruction set. So an unoptimised build gets plain arrays
//! with the same names, and the same bits.

#[cfg(unoptimised)]
#[allow(dead_code, non_camel_case_types, reason = "each type has every method, and SIMD's name")]
mod scalar;

#[cfg(not(unoptimised))]
use fearless_simd as chosen;
#[cfg(unoptimised)]
use scalar as chosen;

pub(crate) use chosen::{
    Level as Isa, dispatch, f32x4, f32x8, f32x16, f64x2, f64x4, f64x8, i32x4, i32x8, i32x16,
    mask32x8, mask32x16, mask64x4, prelude, u32x4, u32x8, u32x16,
};
