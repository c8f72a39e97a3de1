//! Angles, turns and servos.

use rumbo::{Angle, Servo, Turn, Way};

use crate::boundary::handle;
use crate::status::*;
use crate::values::*;

/// The direction at any number of degrees. NaN and infinity give zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_from_degrees(degrees: f32) -> RumboAngle {
    Angle::from_degrees(degrees).to_bits()
}

/// The direction at any number of radians. NaN and infinity give zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_from_radians(radians: f32) -> RumboAngle {
    Angle::from_radians(radians).to_bits()
}

/// One of `slots` evenly spaced directions, the first at zero. The slot wraps.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_from_slot(slot: u32, slots: u32) -> RumboAngle {
    Angle::from_slot(slot as usize, slots as usize).to_bits()
}

/// The direction from one point to another. RUMBO_NONE if they are equal or not finite.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_between(
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    angle: Option<&mut RumboAngle>,
) -> RumboStatus {
    call!(|angle| *angle = found(Angle::between([from_x, from_y], [to_x, to_y]))?.to_bits())
}

/// Degrees in [0, 360).
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_to_degrees(angle: RumboAngle) -> f32 {
    Angle::from_bits(angle).to_degrees()
}

/// Radians in [0, 2 pi).
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_to_radians(angle: RumboAngle) -> f32 {
    Angle::from_bits(angle).to_radians()
}

/// Degrees in (-180, 180].
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_to_signed_degrees(angle: RumboAngle) -> f32 {
    Angle::from_bits(angle).to_signed_degrees()
}

/// Radians in (-pi, pi].
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_to_signed_radians(angle: RumboAngle) -> f32 {
    Angle::from_bits(angle).to_signed_radians()
}

/// The nearest of `slots` evenly spaced directions, such as the frames of a sprite.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_to_slot(angle: RumboAngle, slots: u32) -> u32 {
    Angle::from_bits(angle).to_slot(slots as usize) as u32
}

/// The unit vector: the cosine and the sine.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_to_vector(
    angle: RumboAngle,
    vector: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|vector| *vector = Angle::from_bits(angle).to_vector().into())
}

/// The point that lies `distance` from (x, y) in this direction.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_advance(
    angle: RumboAngle,
    x: f32,
    y: f32,
    distance: f32,
    end: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|end| *end = Angle::from_bits(angle).advance([x, y], distance).into())
}

/// The shortest turn to `target`. An exact half turn is positive.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_turn_to(angle: RumboAngle, target: RumboAngle) -> RumboTurn {
    Angle::from_bits(angle).turn_to(Angle::from_bits(target)).to_bits()
}

/// Turns toward `target` the short way, by at most `limit`, and lands exactly on it.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_turn_toward(
    angle: RumboAngle,
    target: RumboAngle,
    limit: RumboTurn,
) -> RumboAngle {
    Angle::from_bits(angle).turn_toward(Angle::from_bits(target), Turn::from_bits(limit)).to_bits()
}

/// The same, but a set way round, even if that is the long one.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_turn_one_way(
    angle: RumboAngle,
    target: RumboAngle,
    limit: RumboTurn,
    increasing: RumboBool,
) -> RumboAngle {
    let way = if increasing == 0 { Way::Decreasing } else { Way::Increasing };
    let angle = Angle::from_bits(angle).going(way);
    angle.turn_toward(Angle::from_bits(target), Turn::from_bits(limit)).to_bits()
}

/// The direction a fraction of the short way to `target`.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_lerp(
    angle: RumboAngle,
    target: RumboAngle,
    fraction: f32,
) -> RumboAngle {
    Angle::from_bits(angle).lerp(Angle::from_bits(target), fraction).to_bits()
}

/// Eases toward `target`, the same at any frame rate. A `decay` of 5 is lazy, and 25 is snappy.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_smooth_toward(
    angle: RumboAngle,
    target: RumboAngle,
    decay: f32,
    dt: f32,
) -> RumboAngle {
    Angle::from_bits(angle).smooth_toward(Angle::from_bits(target), decay, dt).to_bits()
}

/// Steers a missile at (x, y) so that it arrives and never orbits. `limit` and `distance` are how far
/// it turns and flies in each step.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_angle_pursue(
    angle: RumboAngle,
    x: f32,
    y: f32,
    target_x: f32,
    target_y: f32,
    limit: RumboTurn,
    distance: f32,
) -> RumboAngle {
    let limit = Turn::from_bits(limit);
    Angle::from_bits(angle).pursue([x, y], [target_x, target_y], limit, distance).to_bits()
}

/// A turn of that many degrees. Infinity saturates and NaN is zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turn_from_degrees(degrees: f32) -> RumboTurn {
    Turn::from_degrees(degrees).to_bits()
}

/// A turn of that many radians. Infinity saturates and NaN is zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turn_from_radians(radians: f32) -> RumboTurn {
    Turn::from_radians(radians).to_bits()
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turn_to_degrees(turn: RumboTurn) -> f32 {
    Turn::from_bits(turn).to_degrees()
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turn_to_radians(turn: RumboTurn) -> f32 {
    Turn::from_bits(turn).to_radians()
}

/// A turn times a number, such as a rate times `dt`, rounded as it is in every other language.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turn_times(turn: RumboTurn, factor: f32) -> RumboTurn {
    (Turn::from_bits(turn) * factor).to_bits()
}

/// Turning with weight: speeds up, then brakes so as to stop exactly on the target.
#[derive(Clone)]
pub struct RumboServo(Servo);

/// A servo at rest. For no cap, `top_speed` is INT64_MAX.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_new(
    acceleration: RumboTurn,
    top_speed: RumboTurn,
    servo: Option<&mut *mut RumboServo>,
) -> RumboStatus {
    call!(|servo| {
        let uncapped = Servo::new(Turn::from_bits(acceleration));
        *servo = handle(RumboServo(uncapped.top_speed(Turn::from_bits(top_speed))));
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_clone(
    servo: Option<&RumboServo>,
    copy: Option<&mut *mut RumboServo>,
) -> RumboStatus {
    call!(|servo, copy| *copy = handle(servo.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_free(servo: Option<Box<RumboServo>>) {
    drop(servo);
}

/// Where `heading` points after `dt` seconds of turning toward a still target.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_turn_toward(
    servo: Option<&mut RumboServo>,
    heading: RumboAngle,
    target: RumboAngle,
    dt: f32,
    turned: Option<&mut RumboAngle>,
) -> RumboStatus {
    let [heading, target] = [heading, target].map(Angle::from_bits);
    call!(|servo, turned| *turned = servo.0.turn_toward(heading, target, dt).to_bits())
}

/// The same for a target that turns by `target_speed` each second, and has now got to `target`.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_track(
    servo: Option<&mut RumboServo>,
    heading: RumboAngle,
    target: RumboAngle,
    target_speed: RumboTurn,
    dt: f32,
    turned: Option<&mut RumboAngle>,
) -> RumboStatus {
    let ([heading, target], speed) =
        ([heading, target].map(Angle::from_bits), Turn::from_bits(target_speed));
    call!(|servo, turned| *turned = servo.0.track(heading, target, speed, dt).to_bits())
}

/// The present turn a second, with its sign.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_speed(
    servo: Option<&RumboServo>,
    speed: Option<&mut RumboTurn>,
) -> RumboStatus {
    call!(|servo, speed| *speed = servo.0.speed().to_bits())
}

/// Sets the turn a second, as a blow would.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_servo_set_speed(
    servo: Option<&mut RumboServo>,
    speed: RumboTurn,
) -> RumboStatus {
    call!(|servo| servo.0.set_speed(Turn::from_bits(speed)))
}
