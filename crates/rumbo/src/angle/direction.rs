use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use crate::Turn;
use crate::math::{trig, units};

/// A direction: zero is +x, and 90° is +y.
///
/// It is one of 2³² steps round the circle, so it is always in range, and turning lands on it
/// exactly. An amount of turning is a [`Turn`]: add one to an angle and the result wraps. `-angle`
/// is the mirror image in the x axis, which converts between y-up and y-down.
///
/// ```
/// # use rumbo::{Angle, Turn};
/// let heading = Angle::from_degrees(315.0) + Turn::from_degrees(135.0);
/// assert_eq!(heading.to_degrees(), 90.0);
/// assert_eq!(heading.advance([10.0, 10.0], 5.0), [10.0, 15.0]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Angle(u32);

impl Angle {
    /// Along +x.
    pub const ZERO: Self = Self(0);

    /// The direction at any number of degrees. NaN and infinity give zero.
    #[inline]
    #[must_use]
    pub const fn from_degrees(degrees: f32) -> Self {
        Self(units::round(units::degrees_to_steps(units::reduce_degrees(degrees))) as u32)
    }

    /// The direction at any number of radians. NaN and infinity give zero.
    ///
    /// `f32`'s π is slightly more than half a circle, so use degrees for exact axes.
    #[inline]
    #[must_use]
    pub const fn from_radians(radians: f32) -> Self {
        Self(units::round(units::radians_to_steps(units::reduce_radians(radians))) as u32)
    }

    /// The direction at that step, 2³² to the circle. A random `u32` gives a random direction.
    #[inline]
    #[must_use]
    pub const fn from_bits(steps: u32) -> Self {
        Self(steps)
    }

    /// The direction of a vector, within 3e-7 radians. `None` if it is zero or not finite.
    #[doc(alias = "atan2", alias = "to_angle")]
    #[inline]
    #[must_use]
    pub fn from_vector(vector: impl Into<[f32; 2]>) -> Option<Self> {
        let [x, y] = vector.into();
        let (angle, exists) = trig::direction(x, y);
        exists.then_some(Self(angle as u32))
    }

    /// The direction from one point to another. `None` if they are equal or not finite.
    ///
    /// ```
    /// # use rumbo::Angle;
    /// assert_eq!(Angle::between([1.0, 1.0], [4.0, 4.0]), Some(Angle::from_degrees(45.0)));
    /// assert_eq!(Angle::between([1.0, 1.0], [1.0, 1.0]), None);
    /// ```
    #[doc(alias = "angle_to_point", alias = "look_at")]
    #[inline]
    #[must_use]
    pub fn between(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Self> {
        let (angle, exists) = trig::between(from.into(), to.into());
        exists.then_some(Self(angle as u32))
    }

    /// Slot `index` of `count` evenly spaced ones, the first at zero.
    ///
    /// The index wraps. With no slots the result is zero.
    #[inline]
    #[must_use]
    pub const fn from_slot(index: usize, count: usize) -> Self {
        if count == 0 {
            return Self::ZERO;
        }
        let (index, count) = (index as u128, count as u128);
        Self((((index << 32) + count / 2) / count) as u32)
    }

    /// Degrees in [0, 360).
    #[inline]
    #[must_use]
    pub const fn to_degrees(self) -> f32 {
        let degrees = units::steps_to_degrees(self.0 as i64);
        if degrees < 360.0 { degrees } else { 0.0 }
    }

    /// Radians in [0, 2π).
    #[inline]
    #[must_use]
    pub const fn to_radians(self) -> f32 {
        let radians = units::steps_to_radians(self.0 as i64);
        if radians < core::f32::consts::TAU { radians } else { 0.0 }
    }

    /// Degrees in (-180, 180].
    #[inline]
    #[must_use]
    pub const fn to_signed_degrees(self) -> f32 {
        Self::ZERO.turn_to(self).to_degrees()
    }

    /// Radians in (-π, π], as `atan2` gives them.
    #[inline]
    #[must_use]
    pub const fn to_signed_radians(self) -> f32 {
        Self::ZERO.turn_to(self).to_radians()
    }

    /// The exact step, 2³² to the circle.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The unit vector `[cos, sin]`.
    #[inline]
    #[must_use]
    pub fn to_vector(self) -> [f32; 2] {
        let (sin, cos) = self.sin_cos();
        [cos, sin]
    }

    /// The nearest of `count` evenly spaced slots, such as the frames of a sprite.
    ///
    /// Slot 0 is centred on zero. Exactly halfway goes to the next slot. With no slots it is 0.
    ///
    /// ```
    /// # use rumbo::Angle;
    /// let frames = ["east", "south", "west", "north"];
    /// assert_eq!(frames[Angle::from_degrees(100.0).to_slot(frames.len())], "south");
    /// assert_eq!(frames[Angle::from_degrees(350.0).to_slot(frames.len())], "east");
    /// ```
    #[inline]
    #[must_use]
    pub const fn to_slot(self, count: usize) -> usize {
        let index = ((self.0 as u128 * count as u128 + (1 << 31)) >> 32) as usize;
        if index < count { index } else { 0 }
    }

    /// The direction of the [nearest](Self::to_slot) of `count` slots. Unchanged with no slots.
    #[doc(alias = "snapped", alias = "quantize")]
    #[inline]
    #[must_use]
    pub const fn snap(self, count: usize) -> Self {
        if count == 0 { self } else { Self::from_slot(self.to_slot(count), count) }
    }

    /// Sine and cosine, each within 1.5e-7.
    ///
    /// They are exact on the axes, and mirror images of a direction give mirror images of them.
    #[inline]
    #[must_use]
    pub fn sin_cos(self) -> (f32, f32) {
        trig::sin_cos(self.0 as i32)
    }

    /// The point that lies `distance` from `from` in this direction.
    ///
    /// That is a place on a ring, or a step forward. What is not finite carries into the result.
    #[doc(alias = "polar")]
    #[inline]
    #[must_use]
    pub fn advance<P: Into<[f32; 2]> + From<[f32; 2]>>(self, from: P, distance: f32) -> P {
        trig::advance(self.0 as i32, from.into(), distance).into()
    }

    /// The shortest turn to `target`, in (-180°, 180°].
    #[doc(alias = "DeltaAngle", alias = "angle_difference", alias = "angle_to")]
    #[inline]
    #[must_use]
    pub const fn turn_to(self, target: Self) -> Turn {
        // Measured backward, so that the half turn, `i32::MIN`, comes out positive.
        Turn::from_bits(-(self.0.wrapping_sub(target.0) as i32 as i64))
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Angle({self}, step {})", self.0)
    }
}

/// Prints [degrees](Angle::to_degrees), such as `22.5°`, at the precision asked for, and never 360.
impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let degrees = self.to_degrees();
        let last_place = |places: usize| (0..places.min(9)).fold(1.0, |place, _| place / 10.0);
        let rounds_to_360 = |places| 360.0 - f64::from(degrees) <= last_place(places) / 2.0;
        if f.precision().is_some_and(rounds_to_360) { 0.0 } else { degrees }.fmt(f)?;
        f.write_str("°")
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

operator!(Add::add, AddAssign::add_assign, |a: Angle, b: Turn| Angle(
    a.0.wrapping_add(b.to_bits() as u32)
));
operator!(Sub::sub, SubAssign::sub_assign, |a: Angle, b: Turn| Angle(
    a.0.wrapping_sub(b.to_bits() as u32)
));
