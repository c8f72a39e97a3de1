//! The formulas on raw angles (2^32 to the circle), for any number of lanes.
//!
//! Their bits are a promise: replays depend on every coefficient and on the order of every
//! operation. The coefficients are minimax fits, pinned at 45° and then nudged by a few
//! ULPs to give the least error once rounded.

use super::lanes::{Int, Real, Single};
use super::vector::{cross, dot, sub};

const EIGHTH: i32 = 1 << 29;
const QUARTER: i32 = 1 << 30;
const HALF: i32 = i32::MIN;
const SIGN: i32 = i32::MIN;
const INFINITY_BITS: i32 = f32::INFINITY.to_bits() as i32;

/// sin(x · 45°) / x, in powers of x².
#[expect(clippy::approx_constant, reason = "the fit is one ULP below π/4")]
const SINE: [f32; 4] = [0.7853981, -0.080745324, 0.0024898662, -3.588732e-5];
/// cos(x · 45°), in powers of x².
const COSINE: [f32; 4] = [1.0, -0.3084244, 0.015850171, -0.00031900406];
/// atan(t) / t as a raw angle, in powers of t².
const ARCTANGENT: [f32; 8] = [
    6.835648e8,
    -2.2783032e8,
    1.3633517e8,
    -9.5007336e7,
    6.5728976e7,
    -3.795921e7,
    1.4756158e7,
    -2.717324e6,
];

#[inline(always)]
fn linear<F: Real>(z: F, c0: f32, c1: f32) -> F {
    z.constant(c1) * z + z.constant(c0)
}

#[inline(always)]
fn cubic<F: Real>(z: F, [c0, c1, c2, c3]: [f32; 4]) -> F {
    (linear(z, c2, c3) * z + z.constant(c1)) * z + z.constant(c0)
}

#[inline(always)]
pub(crate) fn sin_cos<I: Int>(angle: I) -> (I::Single, I::Single) {
    // Dropping the top two bits leaves the signed offset from the nearest axis.
    let offset = angle.shifted_left(2).rounded();
    let x = offset * offset.constant(1.0 / (1u32 << 31) as f32);
    let z = x * x;
    let (across, along) = (x * cubic(z, SINE), cubic(z, COSINE));

    let axis = angle.plus(angle.constant(EIGHTH));
    let odd_axis = axis.shifted_left(1);
    let sign = angle.constant(SIGN);
    let along = (along.bits() ^ (axis & sign)).as_float_bits();
    // Adding zero turns the -0 of two axes into 0.
    let across = (across.bits() ^ ((axis ^ odd_axis) & sign)).as_float_bits() + x.constant(0.0);
    let vertical = odd_axis.below(angle.constant(0));
    (Real::pick(vertical, along, across), Real::pick(vertical, across, along))
}

/// The magnitudes of floats order as their bits do, with NaN above infinity on every machine.
#[inline(always)]
fn magnitude<F: Single>(value: F) -> F::Int {
    value.bits() & value.bits().constant(!SIGN)
}

/// The direction of `(x, y)`, and the lanes where there is one.
#[inline(always)]
pub(crate) fn direction<F: Single>(x: F, y: F) -> (F::Int, F::Mask) {
    let (width, height) = (magnitude(x), magnitude(y));
    let (short, long) = (width.least(height), width.greatest(height));
    let exists = long.constant(0).below(long) & long.below(long.constant(INFINITY_BITS));

    let t = short.as_float_bits() / long.as_float_bits();
    let z = t * t;
    let z2 = z * z;
    let [c0, c1, c2, c3, c4, c5, c6, c7] = ARCTANGENT;
    // Pairs keep the chain of dependent operations short.
    let low = linear(z, c1, c2) + z2 * linear(z, c3, c4);
    let high = linear(z, c5, c6) + z2 * z.constant(c7);
    let octant = (t * (z.constant(c0) + z * (low + (z2 * z2) * high))).truncated();

    // Unfolding in integers makes every reflection exact.
    let quadrant = Int::pick(width.below(height), octant.constant(QUARTER).minus(octant), octant);
    let mirrored = (x.bits() ^ y.bits()).sign_mask();
    let angle = (quadrant ^ mirrored).minus(mirrored) ^ (x.bits() & octant.constant(HALF));
    (angle, exists)
}

/// The direction from one point to another, and the lanes where there is one.
#[inline(always)]
pub(crate) fn between<F: Single>(from: [F; 2], to: [F; 2]) -> (F::Int, F::Mask) {
    let (angle, exists) = direction(to[0] - from[0], to[1] - from[1]);
    if F::all(exists) {
        return (angle, exists);
    }
    // The gap between two finite points can overflow. Half of it cannot.
    let half = from[0].constant(0.5);
    let (far_angle, far_exists) =
        direction(to[0] * half - from[0] * half, to[1] * half - from[1] * half);
    (Int::pick(exists, angle, far_angle), exists | far_exists)
}

/// Turns the short way by at most `limit`, which runs from none to half a circle.
#[inline(always)]
pub(crate) fn turn_toward<I: Int>(angle: I, target: I, limit: u32) -> I {
    // Measured backward, so that the half turn, `i32::MIN`, comes out positive.
    let backward = angle.minus(target);
    let floor = angle.constant((limit as i32).wrapping_neg());
    let ceiling = angle.constant(limit.min(i32::MAX as u32) as i32);
    angle.minus(backward.greatest(floor).least(ceiling))
}

/// Turns toward the point `target`, unless that is inside the circle that turning would fly round.
#[inline(always)]
pub(crate) fn pursue<F: Single>(
    heading: F::Int,
    from: [F; 2],
    target: [F; 2],
    limit: u32,
    step: F,
) -> F::Int {
    let (wanted, exists) = between(from, target);
    let wanted = Int::pick(exists, wanted, heading);
    let turned = turn_toward(heading, wanted, limit);
    let (short, zero) = (wanted.minus(turned), heading.constant(0));

    // The steps are chords of a circle whose radius is `step / (2 sin(limit / 2))`.
    let (half_sin, half_cos) = sin_cos((limit / 2) as i32);
    let (half_sin, half_cos) = (step.constant(half_sin), step.constant(half_cos));
    let ((sin, cos), way) = (sin_cos(heading), sub(target, from));
    let aside = magnitude(cross([cos, sin], way)).as_float_bits();
    let inward = aside * half_cos - dot([cos, sin], way) * half_sin;
    // A quarter of a step inside is near enough. With no margin, rounding could call off the turn.
    let is_inside = (dot(way, way) * half_sin).below(step * (inward - step * step.constant(0.25)));
    Int::pick(is_inside & (short.below(zero) | zero.below(short)), heading, turned)
}

#[inline(always)]
pub(crate) fn advance<F: Single>(angle: F::Int, from: [F; 2], distance: F) -> [F; 2] {
    let (sin, cos) = sin_cos(angle);
    [from[0] + cos * distance, from[1] + sin * distance]
}
