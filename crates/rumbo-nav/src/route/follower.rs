use alloc::vec::Vec;

use rumbo::{Angle, Query, Turn};

use super::{Router, Trip};
use crate::error::{
    NavError, NavErrorKind, check_goals, check_time_step, is_place, is_size, require,
};
use crate::vector::{DVec2, Point};

/// It plans again after this many steps, in case a shorter way has opened or a far one has shut.
const STEPS_A_PLAN: u32 = 30;
/// It plans again at once if the goal has moved by this share of its distance.
const GOAL_DRIFT: f64 = 1.0 / 8.0;

/// Walks a disc to a goal that may move, at a limited speed and turn rate.
///
/// It plans its own routes: at once if the leg that it is on is blocked or the goal has moved far, and
/// otherwise every 30 steps. If the goal cannot be reached, it goes as near as it can and waits.
///
/// ```
/// # use rumbo::{Turn, Walls};
/// # use rumbo_nav::{Follower, Router};
/// let (walls, mut router) = (Walls::new([[[50.0, -30.0], [50.0, 90.0]]])?, Router::default());
/// let mut guard = Follower::new(8.0, 120.0).turn_rate(Turn::from_degrees(360.0));
/// let mut position = [0.0, 0.0];
/// while !guard.has_arrived() {
///     position = guard.step(&mut router, &walls, position, [100.0, 0.0], 1.0 / 60.0)?;
/// }
/// assert_eq!(position, [100.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "NavMeshAgent", alias = "NavigationAgent2D", alias = "chase")]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follower {
    radius: f32,
    speed: f32,
    turn_rate: Option<Turn>,
    heading: Option<Angle>,
    /// What is left of the route, last first.
    ahead: Vec<Point>,
    /// The goal that the route was planned for, and how many steps ago.
    plan: Option<(Point, u32)>,
    shortfall: Option<NavErrorKind>,
}

impl Follower {
    /// One that turns at once. `speed` is in units a second.
    #[must_use]
    pub fn new(radius: f32, speed: f32) -> Self {
        Self {
            radius,
            speed,
            turn_rate: None,
            heading: None,
            ahead: Vec::new(),
            plan: None,
            shortfall: None,
        }
    }

    /// Limits how far it turns in a second. It slows down for what it could not otherwise turn to.
    #[must_use]
    pub fn turn_rate(self, rate: Turn) -> Self {
        Self { turn_rate: Some(rate.abs()), ..self }
    }

    /// Changes its top speed.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    /// Turns it at once. Without this, it begins by facing along its route.
    pub fn set_heading(&mut self, heading: Angle) {
        self.heading = Some(heading);
    }

    /// The way that it faces and moves. Zero until it has moved or been turned.
    #[must_use]
    pub fn heading(&self) -> Angle {
        self.heading.unwrap_or(Angle::ZERO)
    }

    /// Whether the last step left it at the goal.
    #[must_use]
    pub fn has_arrived(&self) -> bool {
        self.plan.is_some() && self.ahead.is_empty() && self.shortfall.is_none()
    }

    /// Why its route ends short of the goal, if it does.
    #[must_use]
    pub fn shortfall(&self) -> Option<NavErrorKind> {
        self.shortfall
    }

    /// The corners that it has still to pass, and the end.
    pub fn ahead(&self) -> impl ExactSizeIterator<Item = [f32; 2]> + Clone {
        self.ahead.iter().rev().copied()
    }

    /// Where it is `dt` seconds after `position`. It lands on the goal, and never passes it.
    ///
    /// It moves with `slide`, so it never enters a wall. It may be pushed or placed between steps.
    ///
    /// # Errors
    ///
    /// If a number is out of range, or there is no room for the disc near `position`.
    pub fn step<'a, P: Into<[f32; 2]> + From<[f32; 2]>>(
        &mut self,
        router: &mut Router,
        walls: impl Into<Query<'a>>,
        position: P,
        goal: impl Into<[f32; 2]>,
        dt: f32,
    ) -> Result<P, NavError> {
        let (walls, position, goal) = (walls.into(), position.into(), goal.into());
        check_time_step(dt)?;
        check_goals(&[goal])?;
        require(is_size(self.speed), "the speed must be from 0 to 1e9")?;
        require(is_place(position), "the position must be within ±1e9")?;
        if !self.keeps_to_plan(walls, position, goal) {
            let route = router.plan(walls, &Trip::new(position, goal, self.radius).or_nearest())?;
            self.ahead.clear();
            self.ahead.extend(route.points()[1..].iter().rev());
            (self.plan, self.shortfall) = (Some((goal, 0)), route.shortfall());
        }
        Ok(self.walk(walls, position, dt).into())
    }

    fn keeps_to_plan(&mut self, walls: Query<'_>, position: Point, goal: Point) -> bool {
        let Some((planned, age)) = &mut self.plan else { return false };
        *age = age.saturating_add(1);
        let [drift, distance] =
            [*planned, position].map(|from| (DVec2::from(goal) - from.into()).length());
        let is_fresh = *age < STEPS_A_PLAN && drift <= distance * GOAL_DRIFT;
        match self.ahead.last() {
            Some(&next) => is_fresh && self.can_go(walls, position, next),
            None => is_fresh && (self.shortfall.is_some() || self.is_at(position, goal)),
        }
    }

    /// What `slide` and a route may each be out by.
    fn rounding(&self, points: [Point; 2]) -> f32 {
        let largest = points.as_flattened().iter().fold(0.0, |most, it| it.abs().max(most));
        (largest + self.radius) / (1 << 21) as f32
    }

    fn is_at(&self, position: Point, place: Point) -> bool {
        (DVec2::from(place) - position.into()).length() <= (2.0 * self.rounding([place; 2])).into()
    }

    fn can_go(&self, walls: Query<'_>, from: Point, to: Point) -> bool {
        let radius = (self.radius - self.rounding([from, to])).max(0.0);
        walls.range(f32::INFINITY).sweep(from, to, radius).is_none()
    }

    fn walk(&mut self, walls: Query<'_>, mut position: Point, dt: f32) -> Point {
        let mut reach = f64::from(self.speed) * f64::from(dt);
        let mut turn_left = self.turn_rate.map_or(Turn::FULL, |rate| rate * dt);
        while let Some(&next) = self.ahead.last() {
            let (from, span) = (DVec2::from(position), DVec2::from(next) - position.into());
            let distance = span.length();
            if !self.is_at(position, next) {
                let (before, wanted) = (self.heading.unwrap_or(span.angle()), span.angle());
                let heading = *self.heading.insert(before.turn_toward(wanted, turn_left));
                if self.turn_rate.is_some() {
                    turn_left -= before.turn_to(heading).abs();
                }
                if heading != wanted {
                    return self.swerve(walls, position, span, reach, dt);
                } else if reach < distance {
                    return walls.slide(
                        position,
                        (from + span * (reach / distance)).point(),
                        self.radius,
                    );
                }
            }
            (position, reach) =
                (walls.slide(position, next, self.radius), (reach - distance).max(0.0));
            if !self.is_at(position, next) {
                break;
            }
            self.ahead.pop();
        }
        position
    }

    /// Moves while it is still turning toward the end of `span`.
    fn swerve(&mut self, walls: Query<'_>, from: Point, span: DVec2, reach: f64, dt: f32) -> Point {
        let forward = DVec2::from(self.heading());
        let (along, aside) = (forward.dot(span).max(0.0), forward.cross(span).abs());
        // Slowly enough to turn on half the circle through that point, so that it cannot orbit.
        let turn = self.turn_rate.map_or(0.0, |rate| (rate * dt).to_radians());
        let tightest = f64::from(turn) * span.length_squared() / (4.0 * aside);
        let step = (reach * along / span.length()).min(tightest).min(along);
        let position = walls.slide(from, (DVec2::from(from) + forward * step).point(), self.radius);
        // Swinging wide may have brought later corners into view.
        while let [.., after, _] = self.ahead[..]
            && self.can_go(walls, position, after)
        {
            self.ahead.pop();
        }
        position
    }
}
