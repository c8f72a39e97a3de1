//! The formulas for a point and a segment, shared by `segment` and `Walls`.
//!
//! They run in `f64`, where differences of `f32` coordinates of similar size, and their products,
//! are exact. In `f32`, a diagonal two million units long misplaces a point by 0.03.

use core::hint::select_unpredictable;

use super::isa::Isa;
use super::lanes::Real;
use super::simd::{dispatch, f32x4, f64x2, prelude::*};
use super::vector::{cross, dot, sub, widen};

/// A segment's two ends.
pub(crate) type Ends = [[f32; 2]; 2];

/// Sorts the ends, so that both orders round alike, and tells whether they were swapped.
#[inline]
pub(crate) fn in_fixed_order([a, b]: Ends) -> (Ends, bool) {
    let swapped = (b[0] < a[0]) | ((b[0] == a[0]) & (b[1] < a[1]));
    let ends = [a, b];
    ([ends[usize::from(swapped)], ends[usize::from(!swapped)]], swapped)
}

#[inline(always)]
pub(crate) fn distance_squared<F: Real>(p: [F; 2], first: [F; 2], last: [F; 2]) -> F {
    measure(p, first, last).0
}

/// The squared distance, and the same point as `closest_point` gives, before it is rounded.
#[inline(always)]
pub(crate) fn measure<F: Real>(p: [F; 2], first: [F; 2], last: [F; 2]) -> (F, [F; 2]) {
    let (span, from_first) = (sub(last, first), sub(p, first));
    let (progress, length_squared) = (dot(from_first, span), dot(span, span));
    let area = cross(span, from_first);
    let to_line = area * area / length_squared;
    let (x, y) = (p[0] + span[1] * area / length_squared, p[1] - span[0] * area / length_squared);
    let x = x.greater(first[0]).lesser(last[0]);
    let y = y.greater(first[1].lesser(last[1])).lesser(first[1].greater(last[1]));

    let past_first = area.constant(0.0).below(progress);
    let between = past_first & progress.below(length_squared);
    let end = [F::pick(past_first, last[0], first[0]), F::pick(past_first, last[1], first[1])];
    let from_end = sub(p, end);
    let point = [F::pick(between, x, end[0]), F::pick(between, y, end[1])];
    (F::pick(between, to_line, dot(from_end, from_end)), point)
}

/// The point nearest to `p` of a segment whose ends are in fixed order.
// Inlined into a game's debug build, it would be compiled unoptimised and take microseconds.
#[cfg_attr(not(debug_assertions), inline)]
pub(crate) fn closest_point(p: [f32; 2], ends: Ends) -> [f32; 2] {
    // The instructions that the build is sure of hold an `[x, y]`, and need no choice at run time.
    dispatch!(const { Isa::baseline() }, simd => closest_point_in_lanes(simd, p, ends))
}

#[inline(always)]
fn closest_point_in_lanes<S: Simd>(
    simd: S,
    [x, y]: [f32; 2],
    [[x0, y0], [x1, y1]]: Ends,
) -> [f32; 2] {
    let (first, last) = f32x4::load_array(simd, [x0, y0, x1, y1]).widen();
    let (p, _) = f32x4::load_array(simd, [x, y, x, y]).widen();
    let (span, from_first) = (last - first, p - first);
    let (squares, forward, sideways) = (span * span, from_first * span, from_first * swap(span));
    let (length_squared, progress) = (squares + swap(squares), forward + swap(forward));
    // Stepping from the query leaves a point that is on the segment where it is. Clamping keeps
    // the result exactly on a horizontal or vertical one.
    let foot = p - swap(span) * (sideways - swap(sideways)) / length_squared;
    let foot = foot.max(first.min(last)).min(first.max(last));
    let chosen =
        progress.simd_gt(0.0).select(progress.simd_lt(length_squared).select(foot, last), first);
    // Machines differ on whether -0 is less than 0. Adding zero leaves only 0.
    let chosen: f32x4<S> = chosen.narrow(chosen) + 0.0;
    [chosen[0], chosen[1]]
}

#[inline(always)]
fn swap<S: Simd>(pair: f64x2<S>) -> f64x2<S> {
    pair.slide::<1>(pair)
}

/// Where a point falls on a segment whose ends are in fixed order.
///
/// Which part it falls on is a coin toss, so nothing here branches on that.
pub(crate) struct Projection {
    p: [f32; 2],
    ends: Ends,
    /// From the segment's line to the query.
    height: [f64; 2],
    progress: f64,
    length_squared: f64,
}

impl Projection {
    #[inline(always)]
    pub(crate) fn new(p: [f32; 2], ends: Ends) -> Self {
        let first = widen(ends[0]);
        let (span, from_first) = (sub(widen(ends[1]), first), sub(widen(p), first));
        let (length_squared, area) = (dot(span, span), cross(span, from_first));
        let height = [-span[1] * area / length_squared, span[0] * area / length_squared];
        Self { p, ends, height, progress: dot(from_first, span), length_squared }
    }

    /// From the closest point to the query. Finer than their difference after rounding.
    #[inline]
    pub(crate) fn offset(&self) -> [f64; 2] {
        let [from_first, from_last] = self.ends.map(|end| sub(widen(self.p), widen(end)));
        self.by_part([from_first, self.height, from_last])
    }

    /// 0 at the first end, 1 at the last.
    #[inline]
    pub(crate) fn along(&self) -> f64 {
        self.by_part([0.0, self.progress / self.length_squared, 1.0])
    }

    #[inline(always)]
    fn by_part<T>(&self, [at_first, between, at_last]: [T; 3]) -> T {
        let past_first =
            select_unpredictable(self.progress < self.length_squared, between, at_last);
        select_unpredictable(0.0 < self.progress, past_first, at_first)
    }
}
