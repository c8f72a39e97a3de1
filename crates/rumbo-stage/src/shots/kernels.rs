//! The two loops that visit every shot, with SIMD. They only add and compare, so every instruction
//! set gives the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::chunked::{Chunked, LANES};

pub(super) type Bounds = [[f32; 2]; 2];

/// Adds each step to its position, in as many chunks as there are `marks`.
///
/// First it marks the shots that are beyond an edge and not heading back, a bit each, so that a
/// shot's last move can still be tested. Gives the longest step along an axis.
#[inline]
pub(super) fn advance(
    [xs, ys]: [&mut Chunked; 2],
    [dxs, dys]: [&Chunked; 2],
    bounds: Bounds,
    marks: &mut [u16],
) -> f32 {
    dispatch!(Level::new(), simd => {
        advance_chunks(simd, [&mut xs.chunks, &mut ys.chunks], [&dxs.chunks, &dys.chunks], bounds, marks)
    })
}

#[inline(always)]
fn advance_chunks<S: Simd>(
    simd: S,
    [xs, ys]: [&mut [[f32; LANES]]; 2],
    [dxs, dys]: [&[[f32; LANES]]; 2],
    [[left, top], [right, bottom]]: Bounds,
    marks: &mut [u16],
) -> f32 {
    let mut longest = f32x16::splat(simd, 0.0);
    for (((xs, ys), (dxs, dys)), marks) in xs.iter_mut().zip(ys).zip(dxs.iter().zip(dys)).zip(marks)
    {
        let (x, y) = (f32x16::from_slice(simd, xs), f32x16::from_slice(simd, ys));
        let (dx, dy) = (f32x16::from_slice(simd, dxs), f32x16::from_slice(simd, dys));
        let leaving = x.simd_lt(left) & dx.simd_le(0.0)
            | x.simd_gt(right) & dx.simd_ge(0.0)
            | y.simd_lt(top) & dy.simd_le(0.0)
            | y.simd_gt(bottom) & dy.simd_ge(0.0);
        *marks |= leaving.to_bitmask() as u16;
        (x + dx).store_slice(xs);
        (y + dy).store_slice(ys);
        longest = longest.max(dx.abs().max(dy.abs()));
    }
    longest.reduce_max()
}

/// The broad phase: visits, in order, each shot that is in the box.
pub(super) fn for_each_in([xs, ys]: [&Chunked; 2], bounds: Bounds, visit: &mut dyn FnMut(usize)) {
    dispatch!(Level::new(), simd => scan_chunks(simd, [xs, ys], bounds, visit));
}

#[inline(always)]
fn scan_chunks<S: Simd>(
    simd: S,
    [xs, ys]: [&Chunked; 2],
    [[left, top], [right, bottom]]: Bounds,
    visit: &mut dyn FnMut(usize),
) {
    let count = xs.len();
    for (chunk, (xs, ys)) in xs.chunks.iter().zip(ys.chunks.iter()).enumerate() {
        let (x, y) = (f32x16::from_slice(simd, xs), f32x16::from_slice(simd, ys));
        let inside = x.simd_ge(left) & x.simd_le(right) & y.simd_ge(top) & y.simd_le(bottom);
        let mut lanes = inside.to_bitmask();
        while lanes != 0 {
            let index = chunk * LANES + lanes.trailing_zeros() as usize;
            if index < count {
                visit(index);
            }
            lanes &= lanes - 1;
        }
    }
}
