//! A packet's rays, and conservative bounds in `f32` on where they meet boxes and walls.
#![expect(clippy::disallowed_methods, reason = "a bound holds whether or not it is fused")]

use super::Columns;
use crate::bvh::{Block, Branch, PACKET};
use crate::math::simd::{f32x8, f32x16, mask32x16, prelude::*};

/// As a share of the lengths in a sum, at least twice what its roundings can come to.
pub(super) const SLACK: f32 = 1.0 / (1 << 19) as f32;
/// Stands in for zero where that would make NaN. No sum overflows for lengths below its inverse.
pub(super) const TINY: f32 = 1e-12;
const LANES: usize = 16;

type Column<T = f32> = [T; PACKET];

pub(super) struct Rays {
    from: [Column; 2],
    /// A unit vector.
    direction: [Column; 2],
    /// One over that, and finite.
    rate: [Column; 2],
    is_backward: [Column<bool>; 2],
    /// A little past the ray's end, or its range.
    pub(super) end: Column,
    /// The exact formula's own rounding can move a wall by this much.
    noise: Column,
    /// A bit for each ray whose sums are safe.
    pub(super) sound: u64,
}

impl Rays {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, [from, to]: &Columns, range: f32) -> Self {
        let (mut direction, mut rate) = ([[0.0; PACKET]; 2], [[0.0; PACKET]; 2]);
        let (mut end, mut noise, mut sound) = ([0.0; PACKET], [0.0; PACKET], 0);
        for part in 0..PACKET / LANES {
            let [x, y] = [load(simd, &from[0], part), load(simd, &from[1], part)];
            let span = [load(simd, &to[0], part) - x, load(simd, &to[1], part) - y];
            let length = (span[0] * span[0] + span[1] * span[1]).sqrt();
            for axis in 0..2 {
                let ahead = span[axis] / length;
                let sign = f32x16::splat(simd, 1.0).copysign(ahead);
                store(&mut direction[axis], part, ahead);
                store(&mut rate[axis], part, sign / ahead.abs().max(TINY * TINY));
            }
            store(&mut end, part, length.min(range) * (1.0 + 2.0 * SLACK) + TINY);
            store(&mut noise, part, length / (1 << 29) as f32 + TINY);
            let is_sound = length.simd_gt(TINY) & (length + x.abs() + y.abs()).simd_lt(0.5 / TINY);
            sound |= is_sound.to_bitmask() << (LANES * part);
        }
        let mut is_backward = [[false; PACKET]; 2];
        for (is_backward, rate) in
            is_backward.as_flattened_mut().iter_mut().zip(rate.as_flattened())
        {
            *is_backward = *rate < 0.0;
        }
        Self { from: *from, direction, rate, is_backward, end, noise, sound }
    }

    /// The children that a ray is not in during a stretch. A leaf counts only where it is entered.
    #[inline(always)]
    pub(super) fn skips<S: Simd>(
        &self,
        ray: usize,
        branch: Branch<'_, S>,
        [after, until]: [f32; 2],
        are_leaves: bool,
    ) -> mask32x16<S> {
        let [enter_x, leave_x] = self.slab(ray, branch, 0);
        let [enter_y, leave_y] = self.slab(ray, branch, 1);
        let (enter, leave) = (enter_x.max(enter_y).max(0.0) * (1.0 - SLACK), leave_x.min(leave_y));
        enter.simd_gt(leave.min(until).min(self.end[ray]))
            | (if are_leaves { enter } else { leave }).simd_le(after)
    }

    #[inline(always)]
    fn slab<S: Simd>(&self, ray: usize, branch: Branch<'_, S>, axis: usize) -> [f32x16<S>; 2] {
        let (from, rate) = (self.from[axis][ray], self.rate[axis][ray]);
        let is_backward = self.is_backward[axis][ray];
        let (first, last) = (branch.edges(is_backward, axis), branch.edges(!is_backward, axis));
        // The padding keeps a ray that runs along an edge.
        [(first - from) * rate, (last - from).mul_add(rate, rate.abs() * TINY)]
    }

    /// For each wall on `layers`, at most the distance at which the ray touches it.
    #[inline(always)]
    pub(super) fn least_distances<S: Simd>(
        &self,
        simd: S,
        ray: usize,
        walls: &Block,
        layers: u32,
    ) -> f32x8<S> {
        let [[x0, y0], [x1, y1]] = walls.load_diagonals(simd);
        let (ahead_x, ahead_y) = (self.direction[0][ray], self.direction[1][ray]);
        let (dx, dy) = (x0 - self.from[0][ray], y0 - self.from[1][ray]);
        let (run, rise) = (x1 - x0, y1 - y0);
        let size = run + rise.abs();
        let margin = (dx.abs() + dy.abs() + size).mul_add(SLACK, self.noise[ray]);
        // How far off the wall's line is, and how fast it nears. Both are scaled by its length.
        let (height, slope) = (dx.mul_sub(rise, dy * run), rise.mul_sub(ahead_x, run * ahead_y));
        let first_side = dy.mul_sub(ahead_x, dx * ahead_y);
        let last_side = first_side + slope;
        let misses = first_side.min(last_side).simd_gt(margin)
            | first_side.max(last_side).simd_lt(-margin)
            | (height * slope).simd_lt(-(margin * size * size))
            | walls.is_on_none_of(simd, layers);
        let least = (height.abs() - margin * size) / size.mul_add(SLACK, slope.abs() + TINY);
        misses.select(f32x8::splat(simd, f32::INFINITY), least)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Column, part: usize) -> f32x16<S> {
    f32x16::load_array(simd, column.as_chunks().0[part])
}

#[inline(always)]
fn store<S: Simd>(column: &mut Column, part: usize, values: f32x16<S>) {
    column.as_chunks_mut().0[part] = values.to_array();
}
