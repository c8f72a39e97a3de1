//! The formulas for a point and a segment, shared by `segment` and `Walls`.
//!
//! They run in `f64`, where differences of `f32` coordinates of similar size, and their products,
//! are exact. In `f32`, a diagonal two million units long misplaces a point by 0.03.

use core::hint::select_unpredictable;

use crate::lanes::Real;
use crate::vector::{cross, dot, sub, widen};

/// A segment's two ends.
pub(crate) type Ends = [[f32; 2]; 2];

/// Sorts the ends, so that both orders round alike, and tells whether they were swapped.
#[inline]
pub(crate) fn in_fixed_order([a, b]: Ends) -> (Ends, bool) {
    if b < a { ([b, a], true) } else { ([a, b], false) }
}

#[inline(always)]
pub(crate) fn distance_squared<F: Real>(p: [F; 2], first: [F; 2], last: [F; 2]) -> F {
    let (span, from_first) = (sub(last, first), sub(p, first));
    let (progress, length_squared) = (dot(from_first, span), dot(span, span));
    let area = cross(span, from_first);
    let to_line = area * area / length_squared;

    let past_first = area.constant(0.0).below(progress);
    let end = [F::pick(past_first, last[0], first[0]), F::pick(past_first, last[1], first[1])];
    let from_end = sub(p, end);
    F::pick(past_first & progress.below(length_squared), to_line, dot(from_end, from_end))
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

    #[inline(always)]
    pub(crate) fn point(&self) -> [f32; 2] {
        // Stepping from the query leaves a point that is on the segment where it is. Clamping keeps
        // the result exactly on a level or upright one.
        let [x, y] = sub(widen(self.p), self.height);
        let [[left, y0], [right, y1]] = self.ends;
        let (top, bottom) = if y0 < y1 { (y0, y1) } else { (y1, y0) };
        let foot = [clamped(x as f32, left, right), clamped(y as f32, top, bottom)];
        // As one integer, a point is chosen by a conditional move.
        let pack = |[x, y]: [f32; 2]| u64::from(x.to_bits()) | u64::from(y.to_bits()) << 32;
        let chosen = self.by_part([pack(self.ends[0]), pack(foot), pack(self.ends[1])]);
        [f32::from_bits(chosen as u32), f32::from_bits((chosen >> 32) as u32)]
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

/// Unlike `f32::clamp`, this cannot panic, and unlike `max` it treats -0 alike on every machine.
#[inline(always)]
fn clamped(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}
