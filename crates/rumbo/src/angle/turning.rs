//! Ways to get from one direction to another that need no state.

use crate::math::trig;
use crate::{Angle, Turn};

impl Angle {
    /// Turns toward `target` the short way, by at most `limit`.
    ///
    /// Lands exactly on `target`, so `==` tells when it has arrived. A negative limit is zero.
    ///
    /// ```
    /// # use rumbo::{Angle, Turn};
    /// let heading = Angle::from_degrees(350.0);
    /// let target = Angle::from_degrees(10.0);
    /// assert_eq!(heading.turn_toward(target, Turn::from_degrees(45.0)), target);
    /// ```
    #[doc(alias = "rotate_toward", alias = "MoveTowardsAngle")]
    #[inline]
    #[must_use]
    pub fn turn_toward(self, target: Self, limit: Turn) -> Self {
        let (angle, target) = (self.to_bits() as i32, target.to_bits() as i32);
        Self::from_bits(trig::turn_toward(angle, target, limit.as_limit()) as u32)
    }

    /// Steers a missile at `from` toward the point `target`, so that it arrives and never orbits.
    ///
    /// `limit` and `distance` are how far it turns and flies in each step. It turns as
    /// [`turn_toward`](Self::turn_toward) does, but flies straight on while the target is inside its
    /// turning circle. Advance it after each turn, and it comes within `distance` of a still target.
    ///
    /// ```
    /// # use rumbo::{Angle, Radius, Turn};
    /// let (mut missile, mut heading, target) = ([0.0, 0.0], Angle::ZERO, [0.0, 60.0]);
    /// while !Radius::new(5.0).reaches(missile, target) {
    ///     heading = heading.pursue(missile, target, Turn::from_degrees(3.0), 5.0);
    ///     missile = heading.advance(missile, 5.0);
    /// }
    /// ```
    #[doc(alias = "homing", alias = "seek")]
    #[inline]
    #[must_use]
    pub fn pursue(
        self,
        from: impl Into<[f32; 2]>,
        target: impl Into<[f32; 2]>,
        limit: Turn,
        distance: f32,
    ) -> Self {
        let heading = self.to_bits() as i32;
        Self::from_bits(trig::pursue(
            heading,
            from.into(),
            target.into(),
            limit.as_limit(),
            distance,
        ) as u32)
    }

    /// The direction a fraction `t` of the short way to `target`.
    ///
    /// 0 and 1 give the ends exactly, other values carry on past them, and NaN counts as 0.
    #[doc(alias = "lerp_angle", alias = "LerpAngle")]
    #[inline]
    #[must_use]
    pub fn lerp(self, target: Self, t: f32) -> Self {
        self + self.turn_to(target) * t
    }

    /// Eases toward `target` the short way, the same at any frame rate.
    ///
    /// The gap shrinks by a factor of e every `1 / decay` seconds: a `decay` of 5 is lazy, and 25
    /// is snappy. In the end it lands exactly. Nothing moves unless `decay` and `dt` are positive.
    ///
    /// ```
    /// # use rumbo::Angle;
    /// let mut heading = Angle::ZERO;
    /// for _ in 0..30 {
    ///     heading = heading.smooth_toward(Angle::from_degrees(90.0), 10.0, 1.0 / 60.0);
    /// }
    /// assert_eq!(format!("{heading:.1}"), "89.4°");
    /// ```
    #[doc(alias = "smooth_nudge", alias = "damp")]
    #[must_use]
    pub fn smooth_toward(self, target: Self, decay: f32, dt: f32) -> Self {
        if !(decay > 0.0 && dt > 0.0) {
            return self;
        }
        let closed = 1.0 - libm::exp(-f64::from(decay) * f64::from(dt));
        let limit = Turn::rounded(self.turn_to(target).abs().steps() * closed);
        // At least one step, or rounding would leave it just short for ever.
        self.turn_toward(target, limit.max(Turn::from_bits(1)))
    }

    /// Forces the way round for the call that follows, even if it is the long one.
    ///
    /// ```
    /// # use rumbo::{Angle, Way};
    /// let halfway = Angle::ZERO.going(Way::Increasing).lerp(Angle::from_degrees(270.0), 0.5);
    /// assert_eq!(halfway.to_degrees(), 135.0);
    /// ```
    #[inline]
    #[must_use]
    pub const fn going(self, way: Way) -> OneWay {
        OneWay { from: self, way }
    }
}

/// A way round the circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Way {
    /// From +x toward +y: clockwise on a y-down screen.
    Increasing,
    /// From +y toward +x: anticlockwise on a y-down screen.
    Decreasing,
}

/// A direction that may turn one way only, from [`Angle::going`].
#[derive(Clone, Copy, Debug)]
pub struct OneWay {
    from: Angle,
    way: Way,
}

impl OneWay {
    /// The turn to `target` this way round: less than a full circle, and zero if already there.
    #[inline]
    #[must_use]
    pub const fn turn_to(self, target: Angle) -> Turn {
        let (from, to) = (self.from.to_bits(), target.to_bits());
        Turn::from_bits(match self.way {
            Way::Increasing => to.wrapping_sub(from) as i64,
            Way::Decreasing => -(from.wrapping_sub(to) as i64),
        })
    }

    /// Turns toward `target` by at most `limit`, and lands exactly. A negative limit is zero.
    #[inline]
    #[must_use]
    pub fn turn_toward(self, target: Angle, limit: Turn) -> Angle {
        let limit = limit.max(Turn::ZERO);
        self.from + self.turn_to(target).clamp(-limit, limit)
    }

    /// The direction a fraction `t` of the way to `target`, as in [`Angle::lerp`].
    #[inline]
    #[must_use]
    pub fn lerp(self, target: Angle, t: f32) -> Angle {
        self.from + self.turn_to(target) * t
    }
}
