use crate::math::projection::Ends;

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: [f32; 2],
    pub(crate) max: [f32; 2],
}

impl Rect {
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    #[inline]
    pub(crate) fn around([a, b]: Ends) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    /// Coordinates are never NaN, so this skips the care that `f32::min` takes over it.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        let least = |a: f32, b: f32| if a < b { a } else { b };
        let greatest = |a: f32, b: f32| if a > b { a } else { b };
        Self {
            min: [least(self.min[0], other.min[0]), least(self.min[1], other.min[1])],
            max: [greatest(self.max[0], other.max[0]), greatest(self.max[1], other.max[1])],
        }
    }

    #[inline]
    pub(crate) fn size(self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    /// The measure of a box's cost. Area would be zero for every level or upright wall.
    #[inline]
    pub(crate) fn half_perimeter(self) -> f32 {
        let [width, height] = self.size();
        width + height
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn roomier(self) -> Self {
        self.grown(self.half_perimeter() / 8.0)
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|low| low - margin), max: self.max.map(|high| high + margin) }
    }
}
