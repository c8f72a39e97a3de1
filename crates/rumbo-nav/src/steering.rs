use rumbo::{Angle, Turn};

use crate::field::FlowField;
use crate::vector::{Point, Vec2};

/// Adds up what one agent wants, into a velocity.
///
/// Each behaviour asks for at most the top speed, times the [weight](Self::weight), and the sum is
/// cut to the top speed. A behaviour that is given a number that is not finite asks for nothing.
///
/// ```
/// # use rumbo_nav::Steering;
/// let (food, fire) = ([100.0, 0.0], [0.0, -10.0]);
/// let steering = Steering::new([0.0, 0.0], 50.0).weight(0.6).seek(food).weight(1.6).flee(fire, 20.0);
/// assert_eq!(steering.velocity().map(f32::round), [30.0, 40.0]);
/// ```
#[doc(alias = "boids", alias = "flocking")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "steering does nothing until its velocity is used"]
pub struct Steering {
    position: Vec2,
    speed: f32,
    weight: f32,
    /// In top speeds.
    sum: Vec2,
    /// Where it means to stop, and the length of the way there.
    pub(crate) destination: Option<(Vec2, f32)>,
}

impl Steering {
    /// An agent that wants nothing yet.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, speed: f32) -> Self {
        Self {
            position: position.into().into(),
            speed,
            weight: 1.0,
            sum: Vec2::default(),
            destination: None,
        }
    }

    /// Where the agent is.
    #[inline]
    #[must_use]
    pub fn position(&self) -> [f32; 2] {
        self.position.point()
    }

    /// The sum. It is zero if the top speed is negative or not finite.
    #[inline]
    #[must_use]
    pub fn velocity(&self) -> [f32; 2] {
        let speed = if (0.0..=f32::MAX).contains(&self.speed) { self.speed } else { 0.0 };
        (self.sum.at_most(1.0) * speed).point()
    }

    /// Scales the behaviours that come after this. It is 1 at first.
    #[inline]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    #[inline]
    fn add(self, share: Vec2) -> Self {
        let sum = self.sum + share * self.weight;
        if sum.length_squared().is_finite() { Self { sum, ..self } } else { self }
    }

    #[inline]
    fn offset(&self, point: impl Into<Point>) -> Vec2 {
        Vec2::from(point.into()) - self.position
    }

    /// Goes straight at a point, at top speed.
    #[inline]
    pub fn seek(self, target: impl Into<[f32; 2]>) -> Self {
        self.add(self.offset(target).unit().unwrap_or_default())
    }

    /// Seeks a point, slowing down within `range` of it. In a crowd, it stops there.
    #[inline]
    pub fn arrive(self, target: impl Into<[f32; 2]>, range: f32) -> Self {
        let target = target.into();
        let (offset, distance) = (self.offset(target), self.offset(target).length());
        let destination = Some((target.into(), distance)).filter(|_| distance.is_finite());
        Self { destination, ..self.add(offset * (1.0 / distance.max(range))) }
    }

    /// Goes the way that a field flows here, if it does. In a crowd, it stops at the field's goal.
    #[inline]
    pub fn follow(self, field: &FlowField) -> Self {
        field.flow(self.position()).map_or(self, |flow| Self {
            destination: Some((flow.end.into(), flow.distance())),
            ..self.add(flow.direction().into())
        })
    }

    /// Goes straight away from a point: at top speed beside it, fading to nothing at `range`.
    #[inline]
    pub fn flee(self, threat: impl Into<[f32; 2]>, range: f32) -> Self {
        self.add(self.repulsion(threat, range))
    }

    fn repulsion(&self, from: impl Into<Point>, range: f32) -> Vec2 {
        let away = -self.offset(from);
        let is_near = away.length() < range;
        away.unit()
            .filter(|_| is_near)
            .map_or(Vec2::default(), |it| it * (1.0 - away.length() / range))
    }

    /// Seeks the point where it can meet a moving target, or the target if it is too fast to meet.
    pub fn pursue(self, target: impl Into<[f32; 2]>, velocity: impl Into<[f32; 2]>) -> Self {
        let target = target.into();
        let meeting = rumbo::aim::intercept(self.position(), target, velocity, self.speed);
        self.seek(meeting.map_or(target, |shot| shot.point()))
    }

    /// Goes along a heading that drifts at random, and moves it on by `dt` seconds.
    pub fn wander(self, wander: &mut Wander, dt: f32) -> Self {
        self.add(wander.advance(dt).to_vector().into())
    }

    /// [Flees](Self::flee) each neighbour. One exactly here, such as the agent itself, does not count.
    pub fn separate(
        self,
        neighbours: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        range: f32,
    ) -> Self {
        let pushes = neighbours.into_iter().map(|other| self.repulsion(other, range));
        self.add(pushes.fold(Vec2::default(), |sum, push| sum + push).at_most(1.0))
    }

    /// Matches the neighbours' mean velocity.
    pub fn align(self, velocities: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        let mean = mean(velocities.into_iter().map(|velocity| velocity.into().into()));
        self.add((mean * (1.0 / self.speed)).at_most(1.0))
    }

    /// Goes toward the neighbours' mean position, slowing down within `range` of it.
    pub fn cohere(
        self,
        neighbours: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        range: f32,
    ) -> Self {
        let offset = mean(neighbours.into_iter().map(|other| self.offset(other)));
        self.add(offset * (1.0 / offset.length().max(range)))
    }
}

fn mean(vectors: impl Iterator<Item = Vec2>) -> Vec2 {
    let (sum, count) =
        vectors.fold((Vec2::default(), 0u32), |(sum, count), it| (sum + it, count + 1));
    sum * (1.0 / count.max(1) as f32)
}

/// A heading that drifts, for [`Steering::wander`]. The same seed gives the same walk everywhere.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wander {
    state: u64,
    heading: Angle,
    most: Turn,
    /// The share of `most` that it turns at, and the seconds until it picks another.
    share: f32,
    time_left: f32,
}

impl Wander {
    /// Turns by at most `turn_rate` in a second, and picks a new rate once or twice in each.
    #[must_use]
    pub fn new(seed: u64, turn_rate: Turn) -> Self {
        let mut wander =
            Self { state: seed, heading: Angle::ZERO, most: turn_rate, share: 0.0, time_left: 0.0 };
        wander.heading = Angle::from_bits(wander.draw());
        wander
    }

    fn draw(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.state)
    }

    fn advance(&mut self, dt: f32) -> Angle {
        if (0.0..=f32::MAX).contains(&dt) {
            if self.time_left <= 0.0 {
                let [share, time] = [(); 2].map(|()| self.draw() as f32 / u32::MAX as f32);
                (self.share, self.time_left) = (2.0 * share - 1.0, 0.5 + time / 2.0);
            }
            self.time_left -= dt;
            self.heading += self.most * (self.share * dt);
        }
        self.heading
    }
}

/// The output function of the `SplitMix64` generator.
pub(crate) fn scramble(mut bits: u64) -> u32 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 32) as u32
}
