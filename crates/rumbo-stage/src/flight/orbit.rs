//! Circles and spirals round a formation's centre.

use rumbo::{Angle, Turn};
use serde::{Deserialize, Serialize};

use super::curve::{direction, radians, scaled};

/// A place round a formation's centre. The radius grows and shrinks as the formation breathes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Polar {
    pub(crate) angle: Angle,
    pub(crate) radius: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Orbit {
    from: Polar,
    sweep: Turn,
    last_radius: f64,
    /// From straight out. Without it the ship faces the way that it goes.
    facing: Option<Turn>,
    /// From 0 to 1.
    done: f64,
}

impl Orbit {
    pub(super) fn new(from: Polar, sweep: Turn, radius: Option<f64>, facing: Option<Turn>) -> Self {
        Self { from, sweep, last_radius: radius.unwrap_or(from.radius), facing, done: 0.0 }
    }

    /// Goes on by `distance`. If the orbit ends first, gives what is left over.
    pub(super) fn advance(&mut self, distance: f64) -> Option<f64> {
        let mut length = self.length_at(self.done);
        if !self.is_circle() {
            // A spiral's pace changes along the way, so take it at the middle of this stretch.
            length = self.length_at((self.done + (self.done + distance / length).min(1.0)) / 2.0);
        }
        let left = (1.0 - self.done) * length;
        if distance < left {
            self.done += distance / length;
            return None;
        }
        self.done = 1.0;
        Some(distance - left)
    }

    /// On a circle, passes over up to `most` whole ticks that end short of the goal. Gives how
    /// many, and the turn that each makes.
    pub(super) fn skip(&mut self, speed: f64, most: u16) -> Option<(u16, Turn)> {
        let share = self.is_circle().then(|| speed / self.length_at(0.0))?;
        let ticks = whole_ticks_within((1.0 - self.done) / share, most)?;
        self.done += f64::from(ticks) * share;
        Some((ticks, scaled(self.sweep, share)))
    }

    pub(super) fn place(&self) -> Polar {
        let radius = if self.done < 1.0 { self.radius_at(self.done) } else { self.last_radius };
        Polar { angle: self.from.angle + scaled(self.sweep, self.done), radius }
    }

    /// `None` if the orbit has no length.
    pub(super) fn heading(&self, place: Polar) -> Option<Angle> {
        let from_outward = match self.facing {
            Some(turn) => turn,
            None if !self.is_circle() => Angle::ZERO.turn_to(direction(self.velocity(self.done))?),
            None if self.sweep == Turn::ZERO => return None,
            None if self.sweep > Turn::ZERO => Turn::QUARTER,
            None => -Turn::QUARTER,
        };
        Some(place.angle + from_outward)
    }

    fn is_circle(&self) -> bool {
        self.last_radius == self.from.radius
    }

    fn radius_at(&self, done: f64) -> f64 {
        self.from.radius + (self.last_radius - self.from.radius) * done
    }

    /// The radial and tangential derivatives of the position, with respect to `done`.
    fn velocity(&self, done: f64) -> [f64; 2] {
        [self.last_radius - self.from.radius, self.radius_at(done) * radians(self.sweep)]
    }

    /// The derivative of arc length with respect to `done`. On a circle that is the whole length.
    fn length_at(&self, done: f64) -> f64 {
        let [outward, round] = self.velocity(done);
        if self.is_circle() { round.abs() } else { (outward * outward + round * round).sqrt() }
    }
}

/// How many whole ticks, up to `most`, end before `ticks` have passed. `None` for none.
pub(super) fn whole_ticks_within(ticks: f64, most: u16) -> Option<u16> {
    let whole = (ticks as u16).min(most);
    let whole = if f64::from(whole) < ticks { whole } else { whole.saturating_sub(1) };
    (whole > 0).then_some(whole)
}
