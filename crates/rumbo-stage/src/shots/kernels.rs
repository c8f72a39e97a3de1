//! The two loops that visit every shot, with SIMD. They only add and compare, so every instruction
//! set gives the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

const LANES: usize = 16;

pub(super) type Bounds = [[f32; 2]; 2];

/// Beyond an edge, and not heading back.
#[inline(always)]
fn is_leaving(position: [f32; 2], step: [f32; 2], [low, high]: Bounds) -> bool {
    (0..2)
        .any(|i| position[i] < low[i] && step[i] <= 0.0 || position[i] > high[i] && step[i] >= 0.0)
}

/// Adds each step to its position. First it marks the shots that are leaving, a bit each in
/// `marks`, so that a shot's last move can still be tested. Gives the longest step along an axis.
pub(super) fn advance(
    [xs, ys]: [&mut [f32]; 2],
    [dxs, dys]: [&[f32]; 2],
    bounds: Bounds,
    marks: &mut [u16],
) -> f32 {
    let ((xs, x_rest), (ys, y_rest)) = (xs.as_chunks_mut::<LANES>(), ys.as_chunks_mut::<LANES>());
    let ((dxs, dx_rest), (dys, dy_rest)) = (dxs.as_chunks::<LANES>(), dys.as_chunks::<LANES>());
    let (marks, last_marks) = marks.split_at_mut(xs.len());
    let mut longest =
        dispatch!(Level::new(), simd => advance_chunks(simd, [xs, ys], [dxs, dys], bounds, marks));
    let rest = x_rest.iter_mut().zip(y_rest).zip(dx_rest.iter().zip(dy_rest));
    for (lane, ((x, y), (&dx, &dy))) in rest.enumerate() {
        last_marks[0] |= u16::from(is_leaving([*x, *y], [dx, dy], bounds)) << lane;
        (*x, *y, longest) = (*x + dx, *y + dy, longest.max(dx.abs()).max(dy.abs()));
    }
    longest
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
    let mut lanes = [0.0; LANES];
    longest.store_slice(&mut lanes);
    lanes.into_iter().fold(0.0, f32::max)
}

/// The broad phase: visits, in order, each shot that is in the box.
pub(super) fn for_each_in([xs, ys]: [&[f32]; 2], bounds: Bounds, visit: &mut dyn FnMut(usize)) {
    let ((xs, x_rest), (ys, y_rest)) = (xs.as_chunks::<LANES>(), ys.as_chunks::<LANES>());
    dispatch!(Level::new(), simd => scan_chunks(simd, [xs, ys], bounds, visit));
    let [[left, top], [right, bottom]] = bounds;
    for (lane, (x, y)) in x_rest.iter().zip(y_rest).enumerate() {
        if (left..=right).contains(x) && (top..=bottom).contains(y) {
            visit(xs.len() * LANES + lane);
        }
    }
}

#[inline(always)]
fn scan_chunks<S: Simd>(
    simd: S,
    [xs, ys]: [&[[f32; LANES]]; 2],
    [[left, top], [right, bottom]]: Bounds,
    visit: &mut dyn FnMut(usize),
) {
    for (chunk, (xs, ys)) in xs.iter().zip(ys).enumerate() {
        let (x, y) = (f32x16::from_slice(simd, xs), f32x16::from_slice(simd, ys));
        let inside = x.simd_ge(left) & x.simd_le(right) & y.simd_ge(top) & y.simd_le(bottom);
        let mut lanes = inside.to_bitmask();
        while lanes != 0 {
            visit(chunk * LANES + lanes.trailing_zeros() as usize);
            lanes &= lanes - 1;
        }
    }
}
