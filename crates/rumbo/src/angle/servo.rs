use crate::math::units;
use crate::math::units::CIRCLE;
use crate::math::vector;
use crate::{Angle, Turn};

/// Turning with weight: speeds up, then brakes so as to stop exactly on the target.
///
/// It remembers how fast it is turning, so keep one for each thing that turns. The motion is solved
/// rather than stepped, which makes it the same at any frame rate.
///
/// ```
/// # use rumbo::{Angle, Servo, Turn};
/// let mut servo = Servo::new(Turn::from_degrees(180.0)).top_speed(Turn::from_degrees(120.0));
/// let (mut barrel, target) = (Angle::ZERO, Angle::from_degrees(90.0));
/// for _ in 0..90 {
///     barrel = servo.turn_toward(barrel, target, 1.0 / 60.0);
/// }
/// assert_eq!((barrel, servo.speed()), (target, Turn::ZERO));
/// ```
#[doc(alias = "SmoothDampAngle")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Servo {
    acceleration: Turn,
    top_speed: Turn,
    speed: Turn,
}

impl Servo {
    /// A servo at rest, whose speed changes by at most `acceleration` each second.
    ///
    /// With an acceleration of zero or less it can only coast.
    #[must_use]
    pub const fn new(acceleration: Turn) -> Self {
        Self { acceleration, top_speed: Turn::from_bits(i64::MAX), speed: Turn::ZERO }
    }

    /// Caps the speed at that turn per second. A negative cap is zero.
    #[must_use]
    pub const fn top_speed(self, top_speed: Turn) -> Self {
        Self { top_speed, ..self }
    }

    /// The present turn per second, with its sign.
    #[must_use]
    pub const fn speed(&self) -> Turn {
        self.speed
    }

    /// Sets the turn per second, as a blow would. Above the top speed, the servo brakes.
    pub const fn set_speed(&mut self, speed: Turn) {
        self.speed = speed;
    }

    /// Where `heading` points after `dt` seconds of turning toward `target`.
    ///
    /// It takes the short way from where it could stop, and overshoots only if it is already too
    /// fast to stop in time. It trails a target that keeps turning: for that, use
    /// [`track`](Self::track). Nothing changes unless `dt` is positive and finite.
    #[must_use = "this returns the new heading"]
    pub fn turn_toward(&mut self, heading: Angle, target: Angle, dt: f32) -> Angle {
        self.track(heading, target, Turn::ZERO, dt)
    }

    /// The same for a target that turns by `target_speed` each second, and has now got to `target`.
    ///
    /// It catches up and matches that speed, and then stays exactly on the target. It cannot catch
    /// one that is as fast as its top speed.
    ///
    /// ```
    /// # use rumbo::{Angle, Servo, Turn};
    /// let (mut servo, rate, dt) = (Servo::new(Turn::from_degrees(180.0)), Turn::from_degrees(60.0), 0.02);
    /// let (mut barrel, mut target) = (Angle::ZERO, Angle::from_degrees(90.0));
    /// for _ in 0..200 {
    ///     target += rate * dt;
    ///     barrel = servo.track(barrel, target, rate, dt);
    /// }
    /// assert_eq!((barrel, servo.speed()), (target, rate));
    /// ```
    #[must_use = "this returns the new heading"]
    pub fn track(&mut self, heading: Angle, target: Angle, target_speed: Turn, dt: f32) -> Angle {
        if !(dt > 0.0 && dt.is_finite()) {
            return heading;
        }
        // Seen from a frame that turns with the target, it stands still.
        let top_speed = self.top_speed.max(Turn::ZERO);
        let drift = target_speed.clamp(-top_speed, top_speed);
        self.speed -= drift;
        let heading = self.approach(heading + drift * dt, target, drift, dt);
        self.speed += drift;
        heading
    }

    /// Toward a still target, in a frame that turns by `drift` each second.
    fn approach(&mut self, heading: Angle, target: Angle, drift: Turn, dt: f32) -> Angle {
        let (speed, acceleration) = (self.speed.steps(), self.acceleration.steps());
        if acceleration <= 0.0 {
            return wrapped(heading, speed * f64::from(dt));
        }
        let to_stop = speed * speed.abs() / (2.0 * acceleration);
        let spare = wrapped(heading, to_stop).turn_to(target).steps();
        // Heading and speed are rounded every frame. A miss that small is no reason to turn back.
        let on_course = spare.abs() <= 1.0 + speed.abs() / acceleration && speed != 0.0;
        let sign = 1f64.copysign(if on_course { speed } else { spare });

        let mut motion = Motion { travelled: 0.0, speed: speed * sign, time_left: f64::from(dt) };
        let braking = on_course || {
            let top_speed = self.top_speed.steps().max(0.0) - drift.steps() * sign;
            motion.run_up((to_stop + spare) * sign, acceleration, top_speed)
        };
        if braking {
            motion.speed = (motion.speed - acceleration * motion.time_left).max(0.0);
        }
        self.speed = Turn::rounded(motion.speed * sign);
        if braking {
            // Measured back from the target, so that rounding cannot add up to an overshoot.
            wrapped(target, -sign * motion.speed * motion.speed / (2.0 * acceleration))
        } else {
            wrapped(heading, sign * motion.travelled)
        }
    }
}

fn wrapped(angle: Angle, steps: f64) -> Angle {
    angle + Turn::from_bits(units::round(steps % CIRCLE))
}

/// Travel during one frame, positive in the direction of the final approach.
struct Motion {
    travelled: f64,
    speed: f64,
    time_left: f64,
}

impl Motion {
    /// Reaches the best speed for `distance` and holds it. True if the time to brake has come.
    fn run_up(&mut self, distance: f64, acceleration: f64, top_speed: f64) -> bool {
        let uncapped = acceleration * distance + self.speed * self.speed / 2.0;
        let peak = vector::sqrt(uncapped.max(0.0)).min(top_speed);
        let change = peak - self.speed;
        if !self.spend(change.abs() / acceleration, acceleration.copysign(change)) {
            return false;
        }
        self.speed = peak;
        let cruise = distance - self.travelled - peak * peak / (2.0 * acceleration);
        self.spend(if cruise > 0.0 { cruise / peak } else { 0.0 }, 0.0)
    }

    /// Accelerates steadily. True if the whole `duration` fitted in the frame.
    fn spend(&mut self, duration: f64, acceleration: f64) -> bool {
        let time = duration.min(self.time_left);
        self.travelled += (self.speed + acceleration * time / 2.0) * time;
        self.speed += acceleration * time;
        self.time_left -= time;
        time == duration
    }
}
