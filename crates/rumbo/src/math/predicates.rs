//! Exact geometric predicates: a floating-point filter, then adaptive arithmetic if it is unsure.

use super::vector::{sub, widen};

/// For each `[a, b, c]`, the sign of `cross(b - a, c - a)` exactly, and about its size.
#[inline(always)]
pub(crate) fn orientations<const N: usize>(triangles: [[[f32; 2]; 3]; N]) -> [f64; N] {
    // `robust` makes the same test, but branches on each sign, which no processor can predict.
    const ROUNDING: f64 = 2.0 * f64::EPSILON;
    let (mut areas, mut is_sure) = ([0.0; N], true);
    for (area, triangle) in areas.iter_mut().zip(triangles) {
        let [plus, minus] = terms(triangle);
        *area = plus - minus;
        is_sure &= area.abs() >= (plus + minus).abs() * ROUNDING;
    }
    if is_sure { areas } else { triangles.map(exact_orientation) }
}

/// `cross(b - a, c - a)` to at least 23 bits, however thin the triangle.
#[inline(always)]
pub(crate) fn doubled_area(triangle: [[f32; 2]; 3]) -> f64 {
    let [plus, minus] = terms(triangle);
    let is_sure = (plus - minus).abs() >= (plus + minus).abs() / (1 << 28) as f64;
    if is_sure { plus - minus } else { exact_area(triangle) }
}

#[inline(always)]
fn terms([a, b, c]: [[f32; 2]; 3]) -> [f64; 2] {
    let (a, b) = (sub(widen(a), widen(c)), sub(widen(b), widen(c)));
    [a[0] * b[1], a[1] * b[0]]
}

/// `robust` stops as soon as it has the sign. The shoelace formula's products are exact in `f64`,
/// so this keeps the rounding error of each sum, and adds those from the least up.
#[cold]
#[inline(never)]
fn exact_area(triangle: [[f32; 2]; 3]) -> f64 {
    let [a, b, c] = triangle.map(widen);
    let mut parts = [[a, b], [b, c], [c, a]].map(|[p, q]| [p[0] * q[1], -p[1] * q[0]]);
    let parts = parts.as_flattened_mut();
    for new in 1..parts.len() {
        for old in 0..new {
            let sum = parts[old] + parts[new];
            let taken = sum - parts[old];
            (parts[old], parts[new]) = ((parts[old] - (sum - taken)) + (parts[new] - taken), sum);
        }
    }
    parts.iter().sum()
}

#[cold]
#[inline(never)]
fn exact_orientation(triangle: [[f32; 2]; 3]) -> f64 {
    let [a, b, c] = triangle.map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

#[cfg(test)]
mod tests {
    use super::doubled_area;

    #[test]
    fn a_thin_triangle_has_its_true_area_from_any_corner() {
        for halvings in 0..125 {
            let scale = 1.0 / (1u128 << halvings) as f32;
            let mut triangle = [[-7.0 * scale, 13.0 * scale], [-12.0, -23.0], [12.0, 23.0]];
            for _ in 0..3 {
                let share = doubled_area(triangle) / (634.0 * f64::from(scale));
                assert!((share - 1.0).abs() < 1e-7, "{share} after {halvings}");
                triangle.rotate_left(1);
            }
        }
    }
}
