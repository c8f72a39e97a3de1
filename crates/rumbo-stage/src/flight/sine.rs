//! A sine wave about a straight course.

use std::f64::consts::TAU;

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

use super::curve::{Pose, advance, direction, scaled};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Sine {
    /// Its heading is the course.
    pub(super) from: Pose,
    /// Positive is first to the pilot's right.
    pub(super) reach: f64,
    /// These three are along the course.
    pub(super) wavelength: f64,
    pub(super) length: f64,
    pub(super) done: f64,
}

impl Sine {
    /// Its heading is along the wave.
    pub(super) fn pose(&self) -> Pose {
        let done = self.done.min(self.length);
        let phase = Angle::ZERO + scaled(Turn::FULL, (done / self.wavelength).fract());
        let ([cos, sin], course) = (phase.to_vector().map(f64::from), self.from.heading);
        let on_course = advance(self.from.position, course, done);
        let slope = direction([self.wavelength, self.reach * TAU * cos]).unwrap_or_default();
        Pose {
            position: advance(on_course, course + Turn::QUARTER, self.reach * sin),
            heading: course + Angle::ZERO.turn_to(slope),
        }
    }
}
