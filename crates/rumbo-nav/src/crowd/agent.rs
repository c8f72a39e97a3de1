use crate::error::{NavError, is_place, is_size, require};
use crate::vector::Point;

/// One disc of a [`Crowd`](crate::Crowd).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Agent {
    pub(super) position: Point,
    pub(super) velocity: Point,
    pub(super) radius: f32,
    pub(super) speed: f32,
    /// The normal of the wall that turned its last step, or zero.
    pub(super) wall: Point,
    /// How far it is turning aside for others, from 0 to 1.
    pub(super) swerve: f32,
    /// The share of its wished steps that it has lately made.
    pub(super) progress: f32,
    /// Where its goal was when that last moved far.
    pub(super) goal: Point,
    /// For how many steps it has been held up by those that have arrived.
    pub(super) waited: u8,
    /// It has stopped for this goal before.
    pub(super) is_weary: bool,
    /// How long it has rested, in steps, or one more than the least of its neighbours' counts.
    pub(super) rested: u8,
    pub(super) has_arrived: bool,
}

impl Agent {
    /// An agent at rest. `speed` is its top speed, in units a second.
    #[must_use]
    pub fn new(position: impl Into<[f32; 2]>, radius: f32, speed: f32) -> Self {
        Self {
            position: position.into(),
            velocity: [0.0; 2],
            radius,
            speed,
            wall: [0.0; 2],
            swerve: 0.0,
            progress: 1.0,
            goal: [0.0; 2],
            waited: 0,
            is_weary: false,
            rested: 0,
            has_arrived: false,
        }
    }

    /// Where its centre is.
    #[inline]
    #[must_use]
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// How it really moved in the last step, in units a second.
    #[inline]
    #[must_use]
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity
    }

    /// Its radius.
    #[inline]
    #[must_use]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its top speed.
    #[inline]
    #[must_use]
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether it has stopped at its goal, or against others that have.
    #[inline]
    #[must_use]
    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// Moves it at once, through any wall.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        self.position = position.into();
    }

    /// Changes its top speed.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), NavError> {
        require(is_place(self.position), "an agent must be within ±1e9")?;
        require(is_size(self.radius), "an agent's radius must be from 0 to 1e9")?;
        require(is_size(self.speed), "an agent's speed must be from 0 to 1e9")
    }
}
