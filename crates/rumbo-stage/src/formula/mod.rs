//! Arithmetic in quotes, such as `"3 + 4 * rank"`. What its names mean is up to the user of it.

mod parse;

use rumbo::Angle;

pub(crate) use parse::{Mistake, parse};

#[derive(Clone)]
pub(crate) enum Formula<V> {
    Number(f64),
    Variable(V),
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unary {
    Negate,
    Abs,
    Floor,
    Sqrt,
    Sin,
    Cos,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl<V: Copy> Formula<V> {
    pub(crate) fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Variables are read from left to right, which fixes the order of random draws.
    #[inline]
    pub(crate) fn evaluate(&self, read: &mut impl FnMut(V) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            _ => self.calculate(read),
        }
    }

    fn calculate(&self, read: &mut impl FnMut(V) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => read(*variable),
            Self::Unary(operator, inner) => operator.apply(inner.evaluate(read)),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].evaluate(read), sides[1].evaluate(read))
            }
        }
    }

    /// Its value, if it has no variables.
    pub(crate) fn constant(&self) -> Option<f64> {
        let mut is_constant = true;
        let value = self.evaluate(&mut |_| {
            is_constant = false;
            0.0
        });
        is_constant.then_some(value)
    }

    /// How often it names a variable that passes `test`.
    pub(crate) fn count(&self, test: impl Fn(V) -> bool) -> usize {
        let mut count = 0;
        self.evaluate(&mut |variable| {
            count += usize::from(test(variable));
            0.0
        });
        count
    }

    /// With a formula in the place of each variable.
    pub(crate) fn substitute<W: Copy>(&self, with: &impl Fn(V) -> Formula<W>) -> Formula<W> {
        match self {
            Self::Number(number) => Formula::Number(*number),
            Self::Variable(variable) => with(*variable),
            Self::Unary(operator, inner) => {
                Formula::Unary(*operator, inner.substitute(with).into())
            }
            Self::Binary(operator, sides) => {
                Formula::binary(*operator, sides[0].substitute(with), sides[1].substitute(with))
            }
        }
    }
}

impl Unary {
    pub(crate) fn name(self) -> &'static str {
        ["-", "abs", "floor", "sqrt", "sin", "cos"][self as usize]
    }

    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Negate => -value,
            Self::Abs => value.abs(),
            Self::Floor => value.floor(),
            Self::Sqrt => value.sqrt(),
            Self::Sin | Self::Cos if !value.is_finite() => f64::NAN,
            Self::Sin => angle(value).sin_cos().0.into(),
            Self::Cos => angle(value).sin_cos().1.into(),
        }
    }
}

impl Binary {
    pub(crate) fn name(self) -> &'static str {
        ["+", "-", "*", "/", "%", "min", "max"][self as usize]
    }

    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left.rem_euclid(right),
            // `f64::min` may give either zero when they differ only in sign.
            Self::Min if right < left || left.is_nan() => right,
            Self::Max if right > left || left.is_nan() => right,
            Self::Min | Self::Max => left,
        }
    }
}

const STEPS_A_DEGREE: f64 = (1u64 << 32) as f64 / 360.0;

/// The nearest angle to a finite number of degrees, with no detour through `f32`.
#[inline]
pub(crate) fn angle(degrees: f64) -> Angle {
    /// Adding 1.5 × 2⁵² leaves a number, rounded to a whole one, in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let degrees = if degrees.abs() < 1e8 { degrees } else { degrees % 360.0 };
    Angle::from_bits((degrees * STEPS_A_DEGREE + ROUNDER).to_bits() as u32)
}

/// Exact, for the bits of an angle or of a turn.
#[inline]
pub(crate) fn degrees(steps: impl Into<i64>) -> f64 {
    steps.into() as f64 * (360.0 / (1u64 << 32) as f64)
}
