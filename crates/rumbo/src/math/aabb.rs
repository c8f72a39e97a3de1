use super::lanes::Real;
use super::simd::{f32x8, prelude::*};
use super::vector::sub;

/// An axis-aligned bounding box, or one in each SIMD lane. Its coordinates are never NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb<F = f32> {
    pub(crate) min: [F; 2],
    pub(crate) max: [F; 2],
}

impl<F: Real> Aabb<F> {
    #[inline(always)]
    pub(crate) fn size(self) -> [F; 2] {
        sub(self.max, self.min)
    }

    /// What surface area is in 3D: the chance that a query meets the box, and so its cost.
    #[inline(always)]
    pub(crate) fn half_perimeter(self) -> F {
        let [width, height] = self.size();
        width + height
    }
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };
    /// Each as an axis, and whether it is the high side.
    pub(crate) const SIDES: [(usize, bool); 4] = [(0, false), (0, true), (1, false), (1, true)];

    #[inline(always)]
    pub(crate) fn point(point: [f32; 2]) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub(crate) fn around([a, b]: [[f32; 2]; 2]) -> Self {
        Self::point(a).union(Self::point(b))
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        // `f32::min` spends instructions on NaN.
        let least = |a: f32, b: f32| if a < b { a } else { b };
        let greatest = |a: f32, b: f32| if a > b { a } else { b };
        Self {
            min: [least(self.min[0], other.min[0]), least(self.min[1], other.min[1])],
            max: [greatest(self.max[0], other.max[0]), greatest(self.max[1], other.max[1])],
        }
    }

    /// Its minimum is past its maximum if they do not touch.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    /// Grown so that any point outside it is far enough away for distances to round in proportion.
    #[inline]
    pub(crate) fn padded(self) -> Self {
        self.grown(self.half_perimeter().max(0.0) / (1 << 29) as f32)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Touching counts.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|low| low - margin), max: self.max.map(|high| high + margin) }
    }
}

impl<S: Simd> Aabb<f32x8<S>> {
    /// From `point` to each box. Zero inside it.
    #[inline(always)]
    pub(crate) fn distance_squared(self, [x, y]: [f32; 2]) -> f32x8<S> {
        let dx = self.min[0].max(x).min(self.max[0]) - x;
        let dy = self.min[1].max(y).min(self.max[1]) - y;
        dx * dx + dy * dy
    }
}

/// A box as `[min x, min y, -max x, -max y]`, so that a union is one instruction.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct PackedAabb([f32; 4]);

impl PackedAabb {
    pub(crate) const EMPTY: Self = Self([f32::INFINITY; 4]);

    #[inline(always)]
    pub(crate) fn point([x, y]: [f32; 2]) -> Self {
        Self([x, y, -x, -y])
    }

    #[inline(always)]
    pub(crate) fn around([a, b]: [[f32; 2]; 2]) -> Self {
        Self::point(a).union(Self::point(b))
    }

    #[inline(always)]
    pub(crate) fn union(self, Self(other): Self) -> Self {
        Self(core::array::from_fn(|i| if self.0[i] < other[i] { self.0[i] } else { other[i] }))
    }

    #[inline(always)]
    pub(crate) fn unpack(self) -> Aabb {
        let [left, top, right, bottom] = self.0;
        Aabb { min: [left, top], max: [-right, -bottom] }
    }
}
