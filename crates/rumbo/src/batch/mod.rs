//! The same maths over slices, on the widest SIMD that the machine has.
//!
//! Each function gives exactly the bits of the scalar calls that it names, and allocates nothing.
//! No number makes it panic; slices of different lengths do.
//!
//! ```
//! use rumbo::{Angle, Turn, batch};
//!
//! let mut angles = [Angle::from_degrees(350.0), Angle::from_degrees(180.0)];
//! let targets = [Angle::ZERO, Angle::ZERO];
//! let (mut xs, mut ys) = ([0.0; 2], [0.0; 2]);
//! let limit = Turn::from_degrees(90.0);
//! batch::ring_chase(&mut angles, &targets, limit, [100.0, 100.0], 50.0, &mut xs, &mut ys);
//!
//! assert_eq!(angles[0], targets[0]); // arrived: time to pick another
//! assert_eq!((xs, ys), ([150.0, 100.0], [100.0, 50.0]));
//! ```

mod strip;

use crate::math::lanes::Int;
use crate::math::trig;
use crate::{Angle, Turn};
use strip::{common_length, for_each_strip};

/// [`Angle::sin_cos`] of each angle.
///
/// # Panics
///
/// If the slices differ in length.
#[track_caller]
pub fn sin_cos(angles: &[Angle], sines: &mut [f32], cosines: &mut [f32]) {
    let length = common_length([angles.len(), sines.len(), cosines.len()]);
    for_each_strip!(length, |strip| {
        let (sin, cos) = trig::sin_cos(strip.load_angles(angles));
        strip.store(sin, sines);
        strip.store(cos, cosines);
    });
}

/// [`Angle::from_vector`] of each `(x, y)`, or zero where it has no direction.
///
/// # Panics
///
/// If the slices differ in length.
#[doc(alias = "atan2")]
#[track_caller]
pub fn angles(xs: &[f32], ys: &[f32], angles: &mut [Angle]) {
    let length = common_length([xs.len(), ys.len(), angles.len()]);
    for_each_strip!(length, |strip| {
        let (angle, exists) = trig::direction(strip.load(xs), strip.load(ys));
        strip.store_angles(Int::pick(exists, angle, angle.constant(0)), angles);
    });
}

/// Moves ships round a ring: each chases its own target angle, and its position is written out.
///
/// A ship has arrived when its angle equals its target. For each ship this is:
///
/// ```
/// # use rumbo::{Angle, Turn};
/// # let (mut angle, target, limit, centre, radius) = (Angle::ZERO, Angle::ZERO, Turn::ZERO, [0.0; 2], 1.0);
/// angle = angle.turn_toward(target, limit);
/// let [x, y] = angle.advance(centre, radius);
/// ```
///
/// # Panics
///
/// If the slices differ in length.
#[track_caller]
pub fn ring_chase(
    angles: &mut [Angle],
    targets: &[Angle],
    limit: Turn,
    centre: impl Into<[f32; 2]>,
    radius: f32,
    xs: &mut [f32],
    ys: &mut [f32],
) {
    // Not generic, so that it compiles once, with this crate's optimisation settings.
    #[track_caller]
    fn run(
        angles: &mut [Angle],
        targets: &[Angle],
        limit: u32,
        ring: [f32; 3],
        [xs, ys]: [&mut [f32]; 2],
    ) {
        let length = common_length([angles.len(), targets.len(), xs.len(), ys.len()]);
        for_each_strip!(length, |strip| {
            let angle =
                trig::turn_toward(strip.load_angles(angles), strip.load_angles(targets), limit);
            let centre = [strip.splat(ring[0]), strip.splat(ring[1])];
            let [x, y] = trig::advance(angle, centre, strip.splat(ring[2]));
            strip.store_angles(angle, angles);
            strip.store(x, xs);
            strip.store(y, ys);
        });
    }
    let [x, y] = centre.into();
    run(angles, targets, limit.as_limit(), [x, y, radius], [xs, ys]);
}

/// Steers missiles so that they arrive: each [pursues](Angle::pursue) `target`, then advances.
///
/// For each missile this is:
///
/// ```
/// # use rumbo::{Angle, Turn};
/// # let (mut heading, target, limit, distance) = (Angle::ZERO, [1.0; 2], Turn::ZERO, 1.0);
/// # let [mut x, mut y] = [0.0; 2];
/// heading = heading.pursue([x, y], target, limit, distance);
/// [x, y] = heading.advance([x, y], distance);
/// ```
///
/// # Panics
///
/// If the slices differ in length.
#[track_caller]
pub fn pursuit(
    headings: &mut [Angle],
    target: impl Into<[f32; 2]>,
    limit: Turn,
    distance: f32,
    xs: &mut [f32],
    ys: &mut [f32],
) {
    steer(headings, target.into(), limit.as_limit(), distance, [xs, ys], true);
}

/// Steers missiles: each turns toward the point `target`, then advances by `distance`.
///
/// One whose target is inside its turning circle orbits it for ever, where in a [`pursuit`] it arrives.
///
/// For each missile this is:
///
/// ```
/// # use rumbo::{Angle, Turn};
/// # let (mut heading, target, limit, distance) = (Angle::ZERO, [1.0; 2], Turn::ZERO, 1.0);
/// # let [mut x, mut y] = [0.0; 2];
/// if let Some(wanted) = Angle::between([x, y], target) {
///     heading = heading.turn_toward(wanted, limit);
/// }
/// [x, y] = heading.advance([x, y], distance);
/// ```
///
/// # Panics
///
/// If the slices differ in length.
#[track_caller]
pub fn homing(
    headings: &mut [Angle],
    target: impl Into<[f32; 2]>,
    limit: Turn,
    distance: f32,
    xs: &mut [f32],
    ys: &mut [f32],
) {
    steer(headings, target.into(), limit.as_limit(), distance, [xs, ys], false);
}

#[track_caller]
fn steer(
    headings: &mut [Angle],
    target: [f32; 2],
    limit: u32,
    distance: f32,
    [xs, ys]: [&mut [f32]; 2],
    avoids_orbits: bool,
) {
    let length = common_length([headings.len(), xs.len(), ys.len()]);
    for_each_strip!(length, |strip| {
        let (heading, position) = (strip.load_angles(headings), [strip.load(xs), strip.load(ys)]);
        let (target, distance) =
            ([strip.splat(target[0]), strip.splat(target[1])], strip.splat(distance));
        let heading = if avoids_orbits {
            trig::pursue(heading, position, target, limit, distance)
        } else {
            let (wanted, exists) = trig::between(position, target);
            trig::turn_toward(heading, Int::pick(exists, wanted, heading), limit)
        };
        let [x, y] = trig::advance(heading, position, distance);
        strip.store_angles(heading, headings);
        strip.store(x, xs);
        strip.store(y, ys);
    });
}
