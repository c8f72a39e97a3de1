//! Arithmetic on `[x, y]`, for any number of lanes.

use super::lanes::Real;

#[inline(always)]
pub(crate) fn sub<F: Real>(a: [F; 2], b: [F; 2]) -> [F; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

/// `from`, moved by `amount` times `step`.
#[inline(always)]
pub(crate) fn offset(from: [f64; 2], step: [f64; 2], amount: f64) -> [f64; 2] {
    [from[0] + step[0] * amount, from[1] + step[1] * amount]
}

#[inline(always)]
pub(crate) fn scale([x, y]: [f64; 2], factor: f64) -> [f64; 2] {
    [x * factor, y * factor]
}

/// A quarter turn on, from +x toward +y.
#[inline(always)]
pub(crate) fn perpendicular([x, y]: [f64; 2]) -> [f64; 2] {
    [-y, x]
}

#[inline(always)]
pub(crate) fn dot<F: Real>(a: [F; 2], b: [F; 2]) -> F {
    a[0] * b[0] + a[1] * b[1]
}

/// Positive when `b` points to the increasing-angle side of `a`.
#[inline(always)]
pub(crate) fn cross<F: Real>(a: [F; 2], b: [F; 2]) -> F {
    a[0] * b[1] - a[1] * b[0]
}

#[inline(always)]
pub(crate) fn widen([x, y]: [f32; 2]) -> [f64; 2] {
    [x.into(), y.into()]
}

/// Adding zero turns -0 into 0, which prints better.
#[inline(always)]
pub(crate) fn narrow([x, y]: [f64; 2]) -> [f32; 2] {
    [x as f32 + 0.0, y as f32 + 0.0]
}

#[inline]
pub(crate) fn is_finite([x, y]: [f32; 2]) -> bool {
    x.is_finite() && y.is_finite()
}

#[inline]
pub(crate) fn length(vector: [f64; 2]) -> f64 {
    sqrt(dot(vector, vector))
}

/// The vector at length one. `None` if it is zero.
#[inline]
pub(crate) fn unit(vector: [f64; 2]) -> Option<[f64; 2]> {
    let length = length(vector);
    (length > 0.0).then(|| [vector[0] / length, vector[1] / length])
}

/// Correctly rounded by either route. std's compiles to one instruction.
#[inline(always)]
pub(crate) fn sqrt(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}
