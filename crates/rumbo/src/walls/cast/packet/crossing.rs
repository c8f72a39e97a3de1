//! `Ray::touch` in SIMD lanes, bit for bit, for rays that plainly cross the middle of their wall.

use super::{Columns, Hit};
use crate::bvh::PACKET;
use crate::math::simd::{f32x4, f64x4, mask64x4, prelude::*};
use crate::math::vector::{dot, sub};
use crate::walls::cast::ray::SLIVER;
use crate::walls::id::WallId;
use crate::walls::measure::{narrow, widen};

/// An area of this share of its terms is good to 26 bits. So its sign is exact, and the distance
/// cannot come before the wall's own box, where a single cast would correct it.
const PLAIN: f64 = 1.0 / (1 << 25) as f64;

pub(super) struct Crossings {
    distance: [f32; PACKET],
    point: [[f64; PACKET]; 2],
    outward: [[f64; PACKET]; 2],
    plain: u64,
}

impl Crossings {
    /// Of each ray, given by column, with the wall in its place.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, rays: &Columns, walls: &Columns) -> Self {
        let two = [[0.0; PACKET]; 2];
        let mut all = Self { distance: [0.0; PACKET], point: two, outward: two, plain: 0 };
        for quad in 0..PACKET / 4 {
            let [from, to] = [corner(simd, &rays[0], quad), corner(simd, &rays[1], quad)];
            let [a, b] = [corner(simd, &walls[0], quad), corner(simd, &walls[1], quad)];
            let (from_side, from_is_plain) = orientation(a, b, from);
            let (to_side, to_is_plain) = orientation(a, b, to);
            let (a_side, a_is_plain) = orientation(from, to, a);
            let (b_side, b_is_plain) = orientation(from, to, b);
            let crosses = (from_side * to_side).simd_lt(0.0) & (a_side * b_side).simd_lt(0.0);
            let (way, span, along) = (sub(to, from), sub(b, a), a_side / (a_side - b_side));
            let (length_squared, closing) = (dot(way, way), (from_side - to_side).abs());
            let is_plain = (from_is_plain & to_is_plain & a_is_plain & b_is_plain)
                & length_squared.simd_lt(closing * (SLIVER / 2.0));
            all.plain |= (crosses & is_plain).to_bitmask() << (4 * quad);

            let distance = length_squared.sqrt() * (from_side.abs() / closing);
            all.distance.as_chunks_mut().0[quad] = narrow(distance).to_array();
            let side = f64x4::splat(simd, 1.0).copysign(from_side);
            for (axis, outward) in [-span[1], span[0]].into_iter().enumerate() {
                all.point[axis].as_chunks_mut().0[quad] = (a[axis] + span[axis] * along).to_array();
                all.outward[axis].as_chunks_mut().0[quad] = (outward * side).to_array();
            }
        }
        all
    }

    /// The hit, and whether it means anything.
    #[inline(always)]
    pub(super) fn get(&self, ray: usize, wall: WallId) -> (Hit, bool) {
        let point = [self.point[0][ray], self.point[1][ray]];
        let outward = [self.outward[0][ray], self.outward[1][ray]];
        let hit = Hit { wall, distance: self.distance[ray], point, centre: point, outward };
        (hit, self.plain >> ray & 1 == 1)
    }
}

#[inline(always)]
fn orientation<S: Simd>(
    a: [f64x4<S>; 2],
    b: [f64x4<S>; 2],
    c: [f64x4<S>; 2],
) -> (f64x4<S>, mask64x4<S>) {
    let (a, b) = (sub(a, c), sub(b, c));
    let (plus, minus) = (a[0] * b[1], a[1] * b[0]);
    (plus - minus, (plus - minus).abs().simd_gt((plus + minus).abs() * PLAIN))
}

#[inline(always)]
fn corner<S: Simd>(simd: S, [x, y]: &[[f32; PACKET]; 2], quad: usize) -> [f64x4<S>; 2] {
    let (x, y) = (x.as_chunks().0[quad], y.as_chunks().0[quad]);
    [widen(f32x4::load_array(simd, x)), widen(f32x4::load_array(simd, y))]
}
