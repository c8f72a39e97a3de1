//! From a point to one segment.
//!
//! Swapping the ends never changes a result, a segment of zero length is a point, and input that is
//! not finite gives NaN. The work is done in `f64` and rounded once, so long segments far from the
//! origin lose no accuracy.
//!
//! ```
//! use rumbo::segment;
//!
//! let (a, b) = ([-1e6, 0.0], [1e6, 0.0]);
//! assert_eq!(segment::closest_point([0.3, 2.0], a, b), [0.3, 0.0]);
//! assert_eq!(segment::distance_squared([0.3, 2.0], a, b), 4.0);
//! ```

use super::projection;
use super::vector::{is_finite, widen};

/// The square of the distance from `p` to the segment from `a` to `b`.
///
/// It is exactly zero at either end, and infinite from about 1.8e19 away.
#[inline]
#[must_use]
pub fn distance_squared(
    p: impl Into<[f32; 2]>,
    a: impl Into<[f32; 2]>,
    b: impl Into<[f32; 2]>,
) -> f32 {
    let (p, ends) = (p.into(), [a.into(), b.into()]);
    if !all_finite(p, ends) {
        return f32::NAN;
    }
    let ([first, last], _) = projection::in_fixed_order(ends);
    projection::distance_squared(widen(p), widen(first), widen(last)) as f32
}

/// The point of the segment from `a` to `b` that is closest to `p`.
///
/// At or past an end, it is exactly that end.
#[doc(alias = "get_closest_point_to_segment", alias = "project")]
#[inline]
#[must_use]
pub fn closest_point<P: Into<[f32; 2]> + From<[f32; 2]>>(
    p: P,
    a: impl Into<[f32; 2]>,
    b: impl Into<[f32; 2]>,
) -> P {
    let (p, ends) = (p.into(), [a.into(), b.into()]);
    if !all_finite(p, ends) {
        return [f32::NAN; 2].into();
    }
    projection::closest_point(p, projection::in_fixed_order(ends).0).into()
}

#[inline]
fn all_finite(p: [f32; 2], [a, b]: [[f32; 2]; 2]) -> bool {
    is_finite(p) && is_finite(a) && is_finite(b)
}
