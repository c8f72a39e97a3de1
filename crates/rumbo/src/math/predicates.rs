//! Exact geometric predicates: a floating-point filter, then adaptive arithmetic if it is unsure.

use super::vector::{sub, widen};

/// For each `[a, b, c]`, the sign of `cross(b - a, c - a)` exactly, and about its size.
#[inline(always)]
pub(crate) fn orientations<const N: usize>(triangles: [[[f32; 2]; 3]; N]) -> [f64; N] {
    // `robust` makes the same test, but branches on each sign, which no processor can predict.
    const ROUNDING: f64 = 2.0 * f64::EPSILON;
    let (mut areas, mut is_sure) = ([0.0; N], true);
    for (area, [a, b, c]) in areas.iter_mut().zip(triangles) {
        let (a, b) = (sub(widen(a), widen(c)), sub(widen(b), widen(c)));
        let (plus, minus) = (a[0] * b[1], a[1] * b[0]);
        *area = plus - minus;
        is_sure &= area.abs() >= (plus + minus).abs() * ROUNDING;
    }
    if is_sure { areas } else { triangles.map(exact_orientation) }
}

#[cold]
#[inline(never)]
fn exact_orientation(triangle: [[f32; 2]; 3]) -> f64 {
    let [a, b, c] = triangle.map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}
