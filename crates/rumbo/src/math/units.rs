//! Conversions between degrees, radians and steps, of which a circle has 2^32.

use core::f64::consts::TAU;

pub(crate) const CIRCLE: f64 = (1u64 << 32) as f64;

/// To the nearest whole step, the same for both signs. Saturates, and takes NaN as zero.
#[inline]
pub(crate) const fn round(steps: f64) -> i64 {
    (steps + 0.5f64.next_down().copysign(steps)) as i64
}

#[inline]
pub(crate) const fn degrees_to_steps(degrees: f64) -> f64 {
    degrees * (CIRCLE / 360.0)
}

#[inline]
pub(crate) const fn radians_to_steps(radians: f64) -> f64 {
    radians * (CIRCLE / TAU)
}

#[inline]
pub(crate) const fn steps_to_degrees(steps: i64) -> f32 {
    (steps as f64 * (360.0 / CIRCLE)) as f32
}

#[inline]
pub(crate) const fn steps_to_radians(steps: i64) -> f32 {
    (steps as f64 * (TAU / CIRCLE)) as f32
}

/// The same direction in few enough circles for `f64` to hold every step. NaN if not finite.
#[inline]
pub(crate) const fn reduce_degrees(degrees: f32) -> f64 {
    // The remainder is exact but slow, and everyday angles do without it.
    if degrees.abs() <= 3600.0 { degrees as f64 } else { degrees as f64 % 360.0 }
}

/// The same direction within one circle either side of zero. NaN if not finite.
#[inline]
pub(crate) const fn reduce_radians(radians: f32) -> f64 {
    /// From here up an `f32` is a whole number.
    const WHOLE: f32 = (1 << 23) as f32;
    /// The first 192 bits of 1 / 2π.
    const PER_RADIAN: (u128, u128) =
        (0x28be60db9391054a_7f09d5f47d4d3770, 0x36d8a5664f10e410 << 64);

    if radians.abs() < WHOLE {
        let radians = radians as f64;
        return radians - (radians * (1.0 / TAU)) as i64 as f64 * TAU;
    }
    if !radians.is_finite() {
        return f64::NAN;
    }
    // Doubling shifts whole circles out at the top, and so does the wrapping product.
    let bits = radians.abs().to_bits();
    let (mantissa, doublings) = ((bits & 0x7f_ffff) | 0x80_0000, (bits >> 23) - 150);
    let window = PER_RADIAN.0 << doublings | PER_RADIAN.1.unbounded_shr(128 - doublings);
    let fraction = ((window >> 64) as u64).wrapping_mul(mantissa as u64);
    (fraction as f64 * (TAU / CIRCLE / CIRCLE)).copysign(radians as f64)
}
