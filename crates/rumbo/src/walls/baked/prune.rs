//! Candidate pruning: drops the walls that cannot be nearest to any point `p` of a cell.
//!
//! A wall W is dropped if some champion C is nearer all over the cell. Either test proves that:
//!
//! - Point test, for small or far walls. With `c` a point of C: `d(p, W)² > |p - c|²`.
//! - Line test, for long walls. With L a line between the cell and W: `d(p, L) > d(p, C)`.
//!
//! In both, the left side minus the right is concave in `p`, so it is positive all over the cell if
//! it is at the four corners. The right sides get some slack, which rounding cannot undo.

use alloc::vec::Vec;

use crate::math::simd::{f64x4, prelude::*};
use crate::math::vector::{dot, offset, sqrt, sub, unit, widen};
use crate::math::{Aabb, projection};
use crate::walls::wall::Wall;

/// As a share of a distance: at least 8 ULPs of an `f32`.
const RELATIVE_SLACK: f64 = 1.0 / (1 << 20) as f64;

/// A wall, relative to the cell's centre.
#[derive(Clone, Copy)]
struct Measured {
    ends: [[f64; 2]; 2],
    to_corners_squared: [f64; 4],
}

pub(super) struct Pruner {
    /// A distance that rounding in `f64` cannot exceed.
    noise: f64,
    measured: Vec<Measured>,
}

impl Pruner {
    pub(super) fn new(walls: &[Wall]) -> Self {
        // `f64` misplaces a wall of length L by under 2^-49 L. The rest covers squares that underflow.
        let sizes = walls.iter().map(|wall| Aabb::around(wall.ends).half_perimeter());
        let noise = f64::from(sizes.fold(0.0, f32::max)) / (1u64 << 44) as f64;
        Self { noise: noise + sqrt(f32::MIN_POSITIVE.into()), measured: Vec::new() }
    }

    /// Those of `walls` that may be nearest somewhere in `cell`, in the same order.
    #[inline(always)]
    pub(super) fn candidates<S: Simd>(
        &mut self,
        simd: S,
        cell: Aabb<f64>,
        walls: &[Wall],
    ) -> Vec<Wall> {
        let half_size = cell.size().map(|size| size / 2.0);
        let centre = offset(cell.min, half_size, 1.0);
        let corners = [
            f64x4::load_array(simd, [-1.0, 1.0, -1.0, 1.0]) * half_size[0],
            f64x4::load_array(simd, [-1.0, -1.0, 1.0, 1.0]) * half_size[1],
        ];
        // Five champions: the nearest wall to each corner, and the one with the least worst corner.
        let (mut least, mut nearest) = (f64x4::splat(simd, f64::INFINITY), f64x4::splat(simd, 0.0));
        let mut central = (f64::INFINITY, 0);
        self.measured.clear();
        for (index, wall) in walls.iter().enumerate() {
            let ends = wall.ends.map(|end| sub(widen(end), centre));
            let squares =
                projection::distance_squared(corners, splat(simd, ends[0]), splat(simd, ends[1]));
            nearest = squares.simd_lt(least).select(f64x4::splat(simd, index as f64), nearest);
            least = least.min(squares);
            let farthest = squares.reduce_max();
            if farthest < central.0 {
                central = (farthest, index);
            }
            self.measured.push(Measured { ends, to_corners_squared: squares.to_array() });
        }
        let mut champions = [[f64x4::splat(simd, 0.0); 2]; 5];
        let [a, b, c, d] = nearest.to_array().map(|index| index as usize);
        for (champion, index) in champions.iter_mut().zip([central.1, a, b, c, d]) {
            let measured = &self.measured[index];
            let to_point = sub(corners, splat(simd, closest_to_centre(measured.ends)));
            let to_wall = f64x4::load_array(simd, measured.to_corners_squared).sqrt();
            *champion = [self.with_slack(dot(to_point, to_point).sqrt()), self.with_slack(to_wall)];
        }

        let mut kept = Vec::with_capacity(walls.len());
        for (wall, measured) in walls.iter().zip(&self.measured) {
            let squares = f64x4::load_array(simd, measured.to_corners_squared);
            // L is square to the way from the cell's centre to the wall, and touches the wall.
            let toward = unit(closest_to_centre(measured.ends)).unwrap_or_default();
            let line = dot(toward, measured.ends[0]).min(dot(toward, measured.ends[1]));
            let to_line = f64x4::splat(simd, line) - dot(splat(simd, toward), corners);
            let mut is_beaten = false;
            for &[to_point, to_champion] in &champions {
                is_beaten |= squares.simd_gt(to_point * to_point).all_true()
                    | to_line.simd_gt(to_champion).all_true();
            }
            if !is_beaten {
                kept.push(*wall);
            }
        }
        kept
    }

    /// Distances from the corners, each lengthened by the same safe margin.
    #[inline(always)]
    fn with_slack<S: Simd>(&self, distances: f64x4<S>) -> f64x4<S> {
        let farthest = distances.reduce_max();
        let slack = farthest * RELATIVE_SLACK + self.noise;
        // Adding to the squares keeps the point test concave, and gives every point the slack.
        (distances * distances + slack * (2.0 * farthest + slack)).sqrt()
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [x, y]: [f64; 2]) -> [f64x4<S>; 2] {
    [f64x4::splat(simd, x), f64x4::splat(simd, y)]
}

#[inline(always)]
fn closest_to_centre([a, b]: [[f64; 2]; 2]) -> [f64; 2] {
    let span = sub(b, a);
    let along = -dot(a, span) / (dot(span, span) + f64::MIN_POSITIVE);
    offset(a, span, along.clamp(0.0, 1.0))
}
