//! Angles by the array. `Angle` is a transparent `u32`, so the caller's arrays are used in place.

use rumbo::{Angle, Turn, batch};

use crate::boundary::guard;
use crate::status::*;
use crate::values::*;

/// The sine and cosine of each angle. In the batch functions, every array has `length` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_batch_sin_cos(
    angles: *const RumboAngle,
    length: u32,
    sines: *mut f32,
    cosines: *mut f32,
) -> RumboStatus {
    let angles = angles.cast::<Angle>();
    guard(|| {
        batch::sin_cos(
            array!(angles, length),
            array_mut!(sines, length),
            array_mut!(cosines, length),
        );
        Ok(())
    })
}

/// The direction of each vector, or zero where it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_batch_angles(
    xs: *const f32,
    ys: *const f32,
    length: u32,
    angles: *mut RumboAngle,
) -> RumboStatus {
    guard(|| {
        batch::angles(array!(xs, length), array!(ys, length), array_mut!(angles, length));
        Ok(())
    })
}

/// Steers each missile as rumbo_angle_pursue does, and then advances it, in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_batch_pursuit(
    headings: *mut RumboAngle,
    xs: *mut f32,
    ys: *mut f32,
    length: u32,
    target_x: f32,
    target_y: f32,
    limit: RumboTurn,
    distance: f32,
) -> RumboStatus {
    guard(|| {
        let (xs, ys, limit) =
            (array_mut!(xs, length), array_mut!(ys, length), Turn::from_bits(limit));
        batch::pursuit(array_mut!(headings, length), [target_x, target_y], limit, distance, xs, ys);
        Ok(())
    })
}

/// Turns each ship's angle toward its own target, in place, and writes its position on a ring.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_batch_ring_chase(
    angles: *mut RumboAngle,
    targets: *const RumboAngle,
    length: u32,
    limit: RumboTurn,
    centre_x: f32,
    centre_y: f32,
    radius: f32,
    xs: *mut f32,
    ys: *mut f32,
) -> RumboStatus {
    let (targets, limit) = (targets.cast::<Angle>(), Turn::from_bits(limit));
    guard(|| {
        let (angles, targets) = (array_mut!(angles, length), array!(targets, length));
        let (xs, ys) = (array_mut!(xs, length), array_mut!(ys, length));
        batch::ring_chase(angles, targets, limit, [centre_x, centre_y], radius, xs, ys);
        Ok(())
    })
}
