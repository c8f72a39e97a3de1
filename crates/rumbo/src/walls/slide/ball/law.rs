//! What a wall makes of a velocity that presses on it.

use crate::math::vector::{dot, length, offset, perpendicular, scale};

/// In radians: more than `f64` can misplace a normal by.
const WOBBLE: f64 = 1e-7;

/// Which way is up, and how steep a floor may be.
#[derive(Clone, Copy)]
pub(super) struct Floors {
    pub(super) up: [f64; 2],
    /// The cosine of the steepest.
    pub(super) least_rise: f64,
}

impl Floors {
    pub(super) fn admit(&self, normal: [f64; 2]) -> bool {
        dot(normal, self.up) >= self.least_rise - WOBBLE
    }
}

/// A velocity, as the mover wishes it.
#[derive(Clone, Copy)]
pub(super) struct Law {
    pub(super) wish: [f64; 2],
    pub(super) speed: f64,
    pub(super) floors: Option<Floors>,
}

/// How it goes along a wall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    /// The horizontal part of the wish is its speed, and it keeps to the floor.
    Walk,
    Slide,
}

impl Law {
    pub(super) fn new(wish: [f64; 2], floors: Option<Floors>) -> Self {
        Self { wish, speed: length(wish), floors }
    }

    pub(super) fn presses_on(&self, normal: [f64; 2]) -> bool {
        dot(self.wish, normal) < -WOBBLE * self.speed
    }

    /// The part of the wish that is upward.
    pub(super) fn climb(&self) -> f64 {
        self.floors.map_or(0.0, |floors| dot(self.wish, floors.up))
    }

    /// Whether a wall is a floor that it is neither jumping off nor walking off.
    pub(super) fn walks_on(&self, normal: [f64; 2]) -> bool {
        self.floors.is_some_and(|floors| {
            let across = perpendicular(floors.up);
            let is_downhill = dot(self.wish, across) * dot(normal, across) > 0.0;
            let is_at_brink = dot(normal, floors.up) < floors.least_rise + WOBBLE;
            floors.admit(normal)
                && !(is_downhill && is_at_brink)
                && (self.climb() <= WOBBLE * self.speed || self.presses_on(normal))
        })
    }

    /// Whether it leaves a floor as soon as the floor curves away.
    pub(super) fn is_jumping(&self) -> bool {
        self.climb() > WOBBLE * self.speed
    }

    /// The speed along a wall, positive a quarter turn on from its normal.
    pub(super) fn pace(&self, normal: [f64; 2], gait: Gait) -> f64 {
        let tangent = perpendicular(normal);
        let projected = dot(self.wish, tangent);
        match self.floors {
            Some(floors) if gait == Gait::Walk => dot(self.wish, perpendicular(floors.up)),
            // Pushing against a steep slope neither climbs it nor slows the fall.
            Some(floors) if dot(normal, floors.up) > 0.0 => {
                let (slope, climb) = (dot(tangent, floors.up), self.climb());
                let most = if climb > 0.0 { climb / slope.abs() } else { climb * slope.abs() };
                (projected * slope.signum()).min(most) * slope.signum()
            }
            _ => projected,
        }
    }

    /// The velocity to carry into the next step.
    ///
    /// On a slope it is not along the slope, for that would throw a walker off the crest, and
    /// would lose some of a fall each time that a game sets the horizontal speed.
    pub(super) fn left(&self, normal: [f64; 2], gait: Gait) -> [f64; 2] {
        let along = scale(perpendicular(normal), self.pace(normal, gait));
        let Some(Floors { up, .. }) = self.floors.filter(|it| dot(normal, it.up) > 0.0) else {
            return along;
        };
        let (across, climb) = (perpendicular(up), self.climb());
        let (wished, outward) = (dot(self.wish, across), dot(normal, across));
        let (sideways, climb) = match gait {
            Gait::Walk => (wished, climb.max(0.0)),
            Gait::Slide if wished * outward >= 0.0 => (wished, climb),
            Gait::Slide if climb > 0.0 => (dot(along, across), climb),
            Gait::Slide => (0.0, climb),
        };
        offset(scale(across, sideways), up, climb)
    }
}
