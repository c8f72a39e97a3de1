/// The square of the distance between two points.
///
/// Squares order as distances do, so the nearest of several needs no square root. The result is
/// infinite from about 1.8e19 apart, and what is not finite carries into it.
#[inline]
#[must_use]
pub fn distance_squared(p: impl Into<[f32; 2]>, q: impl Into<[f32; 2]>) -> f32 {
    let offset = crate::math::vector::sub(p.into(), q.into());
    crate::math::vector::dot(offset, offset)
}

/// A range test that squares its radius once and takes no square root.
///
/// ```
/// # use rumbo::Radius;
/// const BLAST: Radius = Radius::new(5.0);
/// assert!(BLAST.reaches([0.0, 0.0], [3.0, 4.0]));
/// assert!(!BLAST.reaches([0.0, 0.0], [4.0, 4.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radius {
    squared: f32,
}

impl Radius {
    /// A radius of that length. A negative or NaN one reaches nothing.
    #[inline]
    #[must_use]
    pub const fn new(radius: f32) -> Self {
        Self { squared: if radius >= 0.0 { radius * radius } else { -1.0 } }
    }

    /// Whether [`distance_squared`] is at most the radius squared. False if a point has a NaN.
    #[doc(alias = "in_range", alias = "contains")]
    #[inline]
    #[must_use]
    pub fn reaches(self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        distance_squared(from, to) <= self.squared
    }
}

/// The largest squared distance whose root rounds to at most `range`.
///
/// With a plain `range * range`, a result's own `distance()` would often be too short to reach it.
#[inline]
pub(crate) fn largest_square(range: f32) -> f32 {
    if range.is_nan() || range < 0.0 {
        return -1.0;
    }
    let halfway = (f64::from(range) + f64::from(range.next_up())) / 2.0;
    let square = (halfway * halfway) as f32;
    if f64::from(square) < halfway * halfway { square } else { square.next_down() }
}
