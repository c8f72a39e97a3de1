use super::vector::{cross, dot, narrow, sub, widen};

/// A turn about the origin, and then a shift.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    /// Where the turn takes `[1, 0]`.
    pub(crate) facing: [f32; 2],
    pub(crate) offset: [f32; 2],
}

impl Pose {
    pub(crate) const IDENTITY: Self = Self { facing: [1.0, 0.0], offset: [0.0; 2] };

    /// Rounded once.
    pub(crate) fn apply(self, point: [f32; 2]) -> [f32; 2] {
        let ([cos, sin], [x, y], offset) = (widen(self.facing), widen(point), widen(self.offset));
        narrow([x * cos - y * sin + offset[0], x * sin + y * cos + offset[1]])
    }

    pub(crate) fn undo(self, point: [f64; 2]) -> [f64; 2] {
        let (facing, point) = (widen(self.facing), sub(point, widen(self.offset)));
        [dot(facing, point), cross(facing, point)].map(|value| value / dot(facing, facing))
    }
}
