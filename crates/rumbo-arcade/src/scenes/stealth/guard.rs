//! A guard that walks its beat until it sees the thief.

use rumbo::{Angle, Radius, Sector, Turn, ViewCone, Walls};
use rumbo_nav::{Follower, Router};

use crate::shell::scene::Point;

/// The layer of walls that can be seen through.
pub(super) const GLASS: u32 = 1 << 1;
/// Of a guard, and of the thief.
pub(super) const RADIUS: f32 = 13.0;
const GUARD_SPEED: f32 = 50.0;
const CHASE_SPEED: f32 = 120.0;

pub(super) struct Guard {
    beat: &'static [Point],
    /// The point of its beat that it is making for.
    stop: usize,
    pub(super) position: Point,
    follower: Follower,
    pub(super) gaze: Angle,
    pub(super) alert: bool,
    /// Where it last saw the thief, until it has been to look.
    pub(super) trail: Option<Point>,
}

impl Guard {
    pub(super) fn new(beat: &'static [Point]) -> Self {
        let follower = Follower::new(RADIUS, GUARD_SPEED).turn_rate(Turn::FULL);
        let gaze = Angle::between(beat[0], beat[1]).unwrap_or_default();
        Self { beat, stop: 1, position: beat[0], follower, gaze, alert: false, trail: None }
    }

    pub(super) fn view(&self) -> ViewCone {
        ViewCone::new(self.position, Sector::around(self.gaze, Turn::from_degrees(38.0)), 270.0)
    }

    pub(super) fn watch(&mut self, router: &mut Router, walls: &Walls, thief: Point, dt: f32) {
        self.alert = self.view().sees_circle(walls.query().layers(!GLASS), thief, RADIUS);
        self.trail = Some(thief).filter(|_| self.alert).or(self.trail);
        self.follower.set_speed(if self.trail.is_some() { CHASE_SPEED } else { GUARD_SPEED });
        let goal = self.trail.unwrap_or(self.beat[self.stop]);
        let step = self.follower.step(router, walls, self.position, goal, dt);
        self.position = step.unwrap_or(self.position);
        // It is at the goal, or as near as it can get.
        if self.follower.ahead().len() == 0 && self.trail.take().is_none() {
            self.stop = (self.stop + 1) % self.beat.len();
        }
        let wanted = Angle::between(self.position, thief).filter(|_| self.alert);
        self.gaze = self.gaze.smooth_toward(wanted.unwrap_or(self.follower.heading()), 5.0, dt);
    }

    pub(super) fn has_caught(&self, walls: &Walls, thief: Point) -> bool {
        self.alert
            && Radius::new(2.0 * RADIUS).reaches(self.position, thief)
            && walls.is_clear(self.position, thief)
    }
}
