use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::math::units;

/// An amount of turning: positive from +x toward +y.
///
/// Unlike an [`Angle`](crate::Angle) it does not wrap, so 540° stays 540°. It also serves as a
/// rate: multiply a turn per second by the seconds that passed.
///
/// It counts whole steps of 2⁻³² of a circle. Arithmetic rounds to the nearest step and saturates
/// at about two billion circles. Wherever a float would be NaN, the turn is zero.
///
/// ```
/// # use rumbo::Turn;
/// let per_second = Turn::from_degrees(1080.0);
/// assert_eq!((per_second * 0.5).to_degrees(), 540.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Turn(i64);

impl Turn {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// 90°.
    pub const QUARTER: Self = Self(1 << 30);
    /// 180°.
    pub const HALF: Self = Self(1 << 31);
    /// 360°.
    pub const FULL: Self = Self(1 << 32);

    /// A turn of that many degrees. Infinity saturates and NaN is zero.
    #[inline]
    #[must_use]
    pub const fn from_degrees(degrees: f32) -> Self {
        Self::rounded(units::degrees_to_steps(degrees as f64))
    }

    /// A turn of that many radians. Infinity saturates and NaN is zero.
    #[inline]
    #[must_use]
    pub const fn from_radians(radians: f32) -> Self {
        Self::rounded(units::radians_to_steps(radians as f64))
    }

    /// A turn of that many steps, 2³² to the circle.
    #[inline]
    #[must_use]
    pub const fn from_bits(steps: i64) -> Self {
        Self(steps)
    }

    /// The turn in degrees. Less than half a circle never rounds to ±180.
    #[inline]
    #[must_use]
    pub const fn to_degrees(self) -> f32 {
        self.kept_short(units::steps_to_degrees(self.0), 180.0)
    }

    /// The turn in radians. Less than half a circle never rounds to ±π.
    #[inline]
    #[must_use]
    pub const fn to_radians(self) -> f32 {
        self.kept_short(units::steps_to_radians(self.0), core::f32::consts::PI)
    }

    /// The exact number of steps, 2³² to the circle.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// The size of the turn, whichever way it goes.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    #[inline]
    pub(crate) const fn rounded(steps: f64) -> Self {
        Self(units::round(steps))
    }

    #[inline]
    pub(crate) const fn steps(self) -> f64 {
        self.0 as f64
    }

    /// As a limit on a shortest turn: from none to half a circle.
    #[inline]
    pub(crate) fn as_limit(self) -> u32 {
        self.clamp(Self::ZERO, Self::HALF).0 as u32
    }

    /// Keeps shortest turns inside (-half, half] after rounding too.
    #[inline]
    const fn kept_short(self, value: f32, half: f32) -> f32 {
        if value.abs() == half && self.abs().0 < Self::HALF.0 {
            half.next_down().copysign(value)
        } else {
            value
        }
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Turn({self}, {} steps)", self.0)
    }
}

/// Prints degrees, such as `-22.5°`, at the precision asked for.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_degrees().fmt(f)?;
        f.write_str("°")
    }
}

impl Neg for Turn {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

operator!(Add::add, AddAssign::add_assign, |a: Turn, b: Turn| Turn(a.0.saturating_add(b.0)));
operator!(Sub::sub, SubAssign::sub_assign, |a: Turn, b: Turn| Turn(a.0.saturating_sub(b.0)));
operator!(Mul::mul, MulAssign::mul_assign, |a: Turn, b: f32| Turn::rounded(
    a.steps() * f64::from(b)
));
operator!(Div::div, DivAssign::div_assign, |a: Turn, b: f32| Turn::rounded(
    a.steps() / f64::from(b)
));

impl Mul<Turn> for f32 {
    type Output = Turn;
    #[inline]
    fn mul(self, turn: Turn) -> Turn {
        turn * self
    }
}

impl Sum for Turn {
    fn sum<I: Iterator<Item = Self>>(turns: I) -> Self {
        turns.fold(Self::ZERO, Add::add)
    }
}
