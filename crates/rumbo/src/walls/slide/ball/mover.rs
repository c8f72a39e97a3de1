use super::body::Body;
use super::law::{Floors, Law};
use super::report::{Contact, Step};
use crate::math::projection::Ends;
use crate::math::vector::{dot, is_finite, length, narrow, offset, sub, unit, widen};
use crate::walls::cast::is_clear_of;
use crate::walls::id::WallId;
use crate::walls::query::Query;
use crate::walls::slide::gap::Gap;
use crate::{Angle, Turn};

/// A slope drawn at exactly the steepest angle is a floor, however its ends were rounded.
const GRACE: Turn = Turn::from_degrees(0.1);
const STEEPEST: Turn = Turn::from_degrees(89.0);

/// A circle that walks among walls: a kinematic character controller.
///
/// You give it a velocity, gravity included, and it tells you what is left of that and what it
/// touched. Moving walls push it, and a moving floor carries it. Among still walls, one long step
/// ends where many short ones do. Its centre never crosses a two-way wall that stands still, and
/// it rests `radius` from walls, give or take ten ULPs of its coordinates.
///
/// ```
/// # use rumbo::{Mover, Turn, Walls};
/// let hill = Walls::polyline([[0.0, 100.0], [100.0, 100.0], [200.0, 50.0]])?;
/// let mut hero = Mover::new([20.0, 0.0], 8.0).floors([0.0, -1.0], Turn::from_degrees(45.0));
/// let (mut fall, dt) = (0.0, 1.0 / 60.0);
/// for frame in 0..240 {
///     let run = if frame < 120 { 70.0 } else { 0.0 };
///     let step = hero.step(&hill, [run, fall + 900.0 * dt], dt);
///     fall = step.velocity()[1];
///     assert_eq!(step.floor().is_some(), hero.position()[0] > 51.0);
/// }
/// assert_eq!(hero.position().map(f32::round), [153.0, 64.0]); // standing on the slope
/// # Ok::<(), rumbo::WallError>(())
/// ```
#[doc(alias = "CharacterBody2D", alias = "KinematicCharacterController", alias = "move_and_slide")]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mover {
    position: [f32; 2],
    /// What rounding took from the position, so that slow motion far from the origin adds up.
    remainder: [f32; 2],
    radius: f32,
    /// Zero if it has no floors.
    up: [f32; 2],
    steepest: Turn,
    carrier: Option<Carrier>,
    /// Whether it ended the last step out of every one-way wall.
    is_clear: bool,
    is_dropping: bool,
    is_crushed: bool,
}

/// The floor as the last step left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Carrier {
    wall: WallId,
    generation: u32,
    ends: Ends,
}

impl Mover {
    /// A mover seen from above: it has no floors, and slides along every wall alike.
    #[must_use]
    pub fn new(position: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self {
            position: position.into(),
            remainder: [0.0; 2],
            radius,
            up: [0.0; 2],
            steepest: Turn::ZERO,
            carrier: None,
            is_clear: false,
            is_dropping: false,
            is_crushed: false,
        }
    }

    /// Gives it an `up`, of any length, and makes floors of walls that slope by at most `steepest`.
    ///
    /// On a floor it stands still, and the horizontal part of its velocity is its speed along the
    /// slope. It keeps to the floor over crests and down slopes, until it is given an upward
    /// velocity or the floor gets too steep. It cannot walk up anything steeper.
    ///
    /// `steepest` counts as 0° to 89°. An `up` that is zero or not finite means no floors.
    #[doc(alias = "floor_max_angle", alias = "snap_to_ground")]
    #[must_use]
    pub fn floors(self, up: impl Into<[f32; 2]>, steepest: Turn) -> Self {
        Self { up: up.into(), steepest, ..self }
    }

    /// Where its centre is.
    #[must_use]
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// Its radius.
    #[must_use]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Puts it somewhere else, through any wall, and off the floor that carried it.
    #[doc(alias = "teleport")]
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        *self = Self::new(position, self.radius).floors(self.up, self.steepest);
    }

    /// Lets it fall through the one-way walls that it is on. Those farther down still catch it.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Lets walls that have moved carry and push it, then moves it at `velocity` for `dt`.
    ///
    /// Pass `&walls`, or a query with only the layers that stop it. Move the walls first. If a
    /// number is not finite, or the radius or `dt` is negative, nothing happens.
    pub fn step<'a>(
        &mut self,
        walls: impl Into<Query<'a>>,
        velocity: impl Into<[f32; 2]>,
        dt: f32,
    ) -> Step {
        self.advance(walls.into(), velocity.into(), dt)
    }

    fn advance(&mut self, query: Query<'_>, velocity: [f32; 2], dt: f32) -> Step {
        let mut step = Step::default();
        let numbers = [self.position, self.remainder, velocity, [self.radius, dt]];
        if !(numbers.into_iter().all(is_finite) && self.radius >= 0.0 && dt >= 0.0) {
            return step;
        }
        let start = offset(widen(self.position), widen(self.remainder), 1.0);
        let (mut body, floors) = (Body::new(query, start, self.radius), self.slopes());
        let law = Law::new(widen(velocity), floors);
        let contact = |gap: &Gap, centre| {
            Contact::new(gap, centre, floors.is_some_and(|floors| floors.admit(gap.normal)))
        };
        body.floors = floors;

        let ride =
            self.carrier.and_then(|carrier| Some((carrier.wall, carrier.shift(&query, start)?)));
        if let Some((wall, shift)) = ride.filter(|&(_, shift)| shift != [0.0; 2]) {
            body.carrier = Some(wall);
            body.look_ahead(length(shift));
            body.glide(&Law::new(shift, None), 1.0, |gap, centre| step.add(contact(gap, centre)));
            (body.carrier, step.carried) = (None, narrow(sub(body.centre, start)));
        }
        body.dropped_from = self.is_dropping.then_some(body.centre);

        let (mut floor, is_free) = (None, self.dig_out(&mut body));
        if is_free {
            body.look_ahead(law.speed * f64::from(dt));
            if self.push_out(&mut body, law.wish) {
                body.touches().iter().for_each(|gap| step.add(contact(gap, body.centre)));
            }
            let ending = body.glide(&law, dt.into(), |gap, centre| step.add(contact(gap, centre)));
            (step.velocity, floor) = (narrow(ending.velocity), ending.floor);
        }
        step.floor = floor.map(|floor| Contact::new(&floor, body.centre, true));
        step.floor.into_iter().for_each(|floor| step.add(floor));
        step.is_crushed = !is_free || body.crushed_to.is_some();
        self.is_crushed = step.is_crushed;
        self.remember(&body, floor.map(|floor| floor.wall.id()), ride.map(|(wall, _)| wall));
        step
    }

    fn slopes(&self) -> Option<Floors> {
        let up = unit(widen(self.up)).filter(|_| is_finite(self.up))?;
        let steepest = Angle::ZERO + self.steepest.clamp(Turn::ZERO, STEEPEST) + GRACE;
        Some(Floors { up, least_rise: steepest.sin_cos().1.into() })
    }

    /// Gets a centre that is in a solid out of it, through no other wall. False if it cannot.
    fn dig_out(&self, body: &mut Body<'_>) -> bool {
        let (query, from) = (body.nearby.query, narrow(body.centre));
        let Some(solid) = query.solid_at(from) else { return true };
        // One that was being crushed must not come out of the far side of the floor.
        let radius = body.size.radius as f32;
        let reach = radius * if self.is_crushed { 1.25 } else { 4.0 };
        let free = query.range(reach).nearest_free(from, radius).filter(|&free| {
            is_clear_of(&query, from, free, &|wall| {
                query.front(wall).is_none()
                    && query.walls.solid_of(wall.id()) != Some(solid)
                    && Gap::new(body.centre, wall).distance > body.size.skin
            })
        });
        free.into_iter().for_each(|free| body.go_to(widen(free)));

        free.is_some()
    }

    /// Whether it had to be pushed. Where there is no room on top of a ledge that it is nearly
    /// through, it is not lifted onto it.
    fn push_out(&self, body: &mut Body<'_>, wish: [f64; 2]) -> bool {
        let from = body.centre;
        let is_pushed = body.settle(Some(wish), self.is_clear);
        let is_far = length(sub(body.centre, from)) > body.size.radius / 2.0;
        let may_be_passing = !self.is_clear && body.nearby.query.walls.has_one_way();
        if !(may_be_passing && (is_far || body.crushed_to.is_some())) {
            return is_pushed;
        }
        (body.crushed_to, body.dropped_from) = (None, Some(from));
        body.go_to(from);
        body.settle(Some(wish), false)
    }

    fn remember(&mut self, body: &Body<'_>, floor: Option<WallId>, ridden: Option<WallId>) {
        let (query, size) = (&body.nearby.query, body.size);
        self.position = narrow(body.centre);
        self.remainder = narrow(sub(body.centre, widen(self.position)));

        let (mut is_clear, mut is_on_ledge) = (true, false);
        if query.walls.has_one_way() {
            body.nearby.around(body.centre, size.radius + size.skin, |wall| {
                if let Some(front) = query.front(wall) {
                    let Gap { distance, normal, .. } = Gap::new(body.centre, wall);
                    is_clear &= distance >= size.radius - 2.0 * size.skin;
                    is_on_ledge |= distance <= size.radius + size.skin && dot(front, normal) > 0.0;
                }
            });
        }
        self.is_clear = is_clear;
        self.is_dropping &= is_on_ledge && floor.is_none();
        // A lift that is going down would get away from under a mover that drops through it.
        self.carrier = floor.or(ridden.filter(|_| self.is_dropping)).map(|wall| Carrier {
            wall,
            generation: query.walls.generation(wall),
            ends: query.walls.wall(wall).given_ends(),
        });
    }
}

impl Carrier {
    /// How far the point under `centre` has moved. `None` if the wall has gone, or was turned round.
    fn shift(&self, query: &Query<'_>, centre: [f64; 2]) -> Option<[f64; 2]> {
        let walls = query.walls;
        let is_there = walls.is_enabled(self.wall)
            && walls.layers(self.wall)? & query.layers != 0
            && walls.generation(self.wall) == self.generation;
        let ([a, b], [c, d]) = (self.ends.map(widen), walls.ends(self.wall)?.map(widen));
        let span = sub(b, a);
        let along =
            (dot(sub(centre, a), span) / dot(span, span).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let shift = offset(sub(c, a), sub(sub(d, b), sub(c, a)), along);
        (is_there && dot(span, sub(d, c)) >= 0.0 && is_finite(narrow(shift))).then_some(shift)
    }
}
