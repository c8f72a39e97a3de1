//! Vectors with operators. Routes are worked in `f64`, and crowds in `f32`.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use rumbo::Angle;

/// A point as the API takes and gives it.
pub(crate) type Point = [f32; 2];

macro_rules! vector {
    ($name:ident, $real:ty, $sqrt:ident, $libm_sqrt:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct $name {
            pub(crate) x: $real,
            pub(crate) y: $real,
        }

        /// Correctly rounded by either route. std's compiles to one instruction.
        #[inline(always)]
        pub(crate) fn $sqrt(value: $real) -> $real {
            #[cfg(feature = "std")]
            return value.sqrt();
            #[cfg(not(feature = "std"))]
            return libm::$libm_sqrt(value);
        }

        impl $name {
            #[inline(always)]
            pub(crate) fn dot(self, other: Self) -> $real {
                self.x * other.x + self.y * other.y
            }

            /// Positive when `other` points to the increasing-angle side.
            #[inline(always)]
            pub(crate) fn cross(self, other: Self) -> $real {
                self.x * other.y - self.y * other.x
            }

            /// A quarter turn on.
            #[inline(always)]
            pub(crate) fn perp(self) -> Self {
                Self { x: -self.y, y: self.x }
            }

            #[inline(always)]
            pub(crate) fn length_squared(self) -> $real {
                self.dot(self)
            }

            #[inline(always)]
            pub(crate) fn length(self) -> $real {
                $sqrt(self.length_squared())
            }

            /// At length one. `None` if it has no length.
            #[inline(always)]
            pub(crate) fn unit(self) -> Option<Self> {
                let length = self.length();
                (length > 0.0).then(|| Self { x: self.x / length, y: self.y / length })
            }

            /// Adding zero turns -0 into 0, which prints better.
            #[inline(always)]
            #[allow(clippy::unnecessary_cast)]
            pub(crate) fn point(self) -> Point {
                [self.x as f32 + 0.0, self.y as f32 + 0.0]
            }
        }

        impl From<Point> for $name {
            #[inline(always)]
            fn from([x, y]: Point) -> Self {
                Self { x: x.into(), y: y.into() }
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { x: self.x + other.x, y: self.y + other.y }
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { x: self.x - other.x, y: self.y - other.y }
            }
        }

        impl Mul<$real> for $name {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: $real) -> Self {
                Self { x: self.x * factor, y: self.y * factor }
            }
        }

        impl Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { x: -self.x, y: -self.y }
            }
        }

        impl AddAssign for $name {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

vector!(DVec2, f64, sqrt, sqrt);
vector!(Vec2, f32, sqrtf, sqrtf);

impl DVec2 {
    pub(crate) const X: Self = Self { x: 1.0, y: 0.0 };

    #[inline(always)]
    pub(crate) fn on_axis(self, axis: usize) -> f64 {
        if axis == 0 { self.x } else { self.y }
    }

    #[inline]
    pub(crate) fn angle(self) -> Angle {
        Angle::from_vector(self.point()).unwrap_or(Angle::ZERO)
    }

    /// The larger coordinate, without its sign.
    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        self.x.abs().max(self.y.abs())
    }

    /// An order that depends on the point alone, for breaking ties.
    #[inline]
    pub(crate) fn key(self) -> [u64; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }
}

impl From<Angle> for DVec2 {
    #[inline]
    fn from(angle: Angle) -> Self {
        angle.to_vector().into()
    }
}

/// One instruction, where `f32::min` spends several on NaN. If either is NaN it gives `b`.
#[inline(always)]
pub(crate) fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// As [`least`].
#[inline(always)]
pub(crate) fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Vec2 {
    /// Shortened to `limit`, if it is longer.
    #[inline]
    pub(crate) fn at_most(self, limit: f32) -> Self {
        // A step is often at its limit, give or take a rounding, so a branch would be a coin toss.
        self * least(limit / self.length(), 1.0)
    }
}

/// An axis-aligned box, with its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [least(self.min[0], other.min[0]), least(self.min[1], other.min[1])],
            max: [most(self.max[0], other.max[0]), most(self.max[1], other.max[1])],
        }
    }

    /// Rounded outward.
    pub(crate) fn grown(self, by: f64) -> Self {
        Self {
            min: self.min.map(|low| ((f64::from(low) - by) as f32).next_down()),
            max: self.max.map(|high| ((f64::from(high) + by) as f32).next_up()),
        }
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (other.min[0] <= self.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[1] <= self.max[1])
    }
}
