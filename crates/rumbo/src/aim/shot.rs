use crate::Angle;

/// A shot that hits, if it is fired now and the target keeps to its course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(super) time: f32,
    pub(super) angle: Angle,
    pub(super) point: [f32; 2],
    pub(super) distance: f32,
}

impl Shot {
    /// How long it flies.
    #[must_use]
    pub fn time(&self) -> f32 {
        self.time
    }

    /// Where the barrel must point. From a moving gun, that is not straight at the point.
    #[must_use]
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// Where it meets the target.
    #[must_use]
    pub fn point(&self) -> [f32; 2] {
        self.point
    }

    /// How far from the gun they meet, barrel included. This is what the range limits.
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.distance
    }
}
