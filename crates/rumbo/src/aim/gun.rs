use super::AimErrorKind::{BadNumber, OutOfArc, OutOfRange, PathEnds, TooFast};
use super::meeting::{self, Moment};
use super::{AimError, AimErrorKind, Shot};
use crate::math::vector::{is_finite, length, narrow, offset, sub, widen};
use crate::{Angle, Sector};

/// Something that shoots, and its limits.
///
/// ```
/// # use rumbo::aim::{AimErrorKind, Gun};
/// let tower = Gun::new([0.0, 0.0], 50.0).barrel(10.0).range(120.0);
///
/// // A creep at (100, 0) has two corners of its road still to go.
/// let shot = tower.intercept_path([100.0, 0.0], [[100.0, 30.0], [0.0, 30.0]], 30.0).unwrap();
/// assert_eq!(shot.point()[1], 30.0);
///
/// let runner = tower.intercept([100.0, 0.0], [30.0, 0.0]);
/// assert_eq!(runner.unwrap_err().kind(), AimErrorKind::OutOfRange);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Gun {
    pub(super) position: [f32; 2],
    pub(super) velocity: [f32; 2],
    pub(super) shot_speed: f32,
    pub(super) barrel: f32,
    pub(super) range: f32,
    pub(super) arc: Sector,
}

impl Gun {
    /// A still gun with no barrel, which can shoot any way and any distance.
    pub fn new(position: impl Into<[f32; 2]>, shot_speed: f32) -> Self {
        Self {
            position: position.into(),
            velocity: [0.0; 2],
            shot_speed,
            barrel: 0.0,
            range: f32::MAX,
            arc: Sector::FULL,
        }
    }

    /// Shots start this far out from the gun's position. A target that close is hit at once.
    pub fn barrel(self, length: f32) -> Self {
        Self { barrel: length, ..self }
    }

    /// Shots inherit this velocity. Leave it out if yours do not, even though the gun moves.
    pub fn velocity(self, velocity: impl Into<[f32; 2]>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Shots hit no farther than this from where the gun is by then. It may be infinite.
    pub fn range(self, range: f32) -> Self {
        Self { range: if range > f32::MAX { f32::MAX } else { range }, ..self }
    }

    /// The barrel can point only within this sector.
    pub fn arc(self, arc: Sector) -> Self {
        Self { arc, ..self }
    }

    /// The earliest shot, within range and arc, that hits a target of steady `velocity`.
    ///
    /// # Errors
    ///
    /// Why the earliest meeting will not do, or [`TooFast`] if there is none.
    pub fn intercept(
        &self,
        target: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
    ) -> Result<Shot, AimError> {
        let (target, velocity) = (target.into(), velocity.into());
        let mut chase = Chase::new(self, target, is_finite(velocity))?;
        let shot = chase.point_blank().or_else(|| chase.follow(widen(velocity), None));
        shot.ok_or(chase.failure(TooFast))
    }

    /// The same for a target that walks from `target` through each of `waypoints`, at `speed`.
    ///
    /// With no speed it stands still. After its last waypoint it is gone.
    /// For a slice, pass `waypoints.iter().copied()`.
    ///
    /// # Errors
    ///
    /// Why the earliest meeting will not do, or [`PathEnds`] if there is none.
    pub fn intercept_path(
        &self,
        target: impl Into<[f32; 2]>,
        waypoints: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        speed: f32,
    ) -> Result<Shot, AimError> {
        if speed == 0.0 {
            return self.intercept(target, [0.0; 2]);
        }
        let mut chase = Chase::new(self, target.into(), speed > 0.0 && speed.is_finite())?;
        if let Some(shot) = chase.point_blank() {
            return Ok(shot);
        }
        for waypoint in waypoints.into_iter().map(Into::into) {
            if !is_finite(waypoint) {
                return Err(AimError::new(BadNumber));
            }
            let leg = sub(widen(waypoint), chase.target);
            let duration = length(leg) / f64::from(speed);
            if duration > 0.0 {
                let velocity = [leg[0] / duration, leg[1] / duration];
                if let Some(shot) = chase.follow(velocity, Some((widen(waypoint), duration))) {
                    return Ok(shot);
                }
            }
        }
        Err(chase.failure(PathEnds))
    }
}

/// Follows a target forward in time, looking for a meeting that the gun can use.
struct Chase<'a> {
    gun: &'a Gun,
    target: [f64; 2],
    time: f64,
    first_refusal: Option<AimErrorKind>,
}

impl<'a> Chase<'a> {
    fn new(gun: &'a Gun, target: [f32; 2], motion_is_sound: bool) -> Result<Self, AimError> {
        let lengths = [gun.shot_speed, gun.barrel, gun.range];
        let sound = motion_is_sound
            && [gun.position, gun.velocity, target].into_iter().all(is_finite)
            && lengths.into_iter().all(|length| (0.0..=f32::MAX).contains(&length));
        let chase = Self { gun, target: widen(target), time: 0.0, first_refusal: None };
        sound.then_some(chase).ok_or(AimError::new(BadNumber))
    }

    fn failure(&self, otherwise: AimErrorKind) -> AimError {
        AimError::new(self.first_refusal.unwrap_or(otherwise))
    }

    fn moment(&self, target: [f64; 2], time: f64) -> Moment {
        let gun = self.gun;
        Moment {
            offset: offset(sub(target, widen(gun.position)), widen(gun.velocity), -time),
            reach: f64::from(gun.barrel) + f64::from(gun.shot_speed) * time,
        }
    }

    fn point_blank(&mut self) -> Option<Shot> {
        if self.moment(self.target, 0.0).excess() > 0.0 {
            None
        } else {
            self.shoot(self.target, 0.0)
        }
    }

    /// Follows one straight leg: to a point that takes a duration to reach, or else for ever.
    fn follow(&mut self, velocity: [f64; 2], until: Option<([f64; 2], f64)>) -> Option<Shot> {
        let (target, time) = (self.target, self.time);
        let end = until.map(|(point, duration)| (self.moment(point, time + duration), duration));
        let relative = sub(velocity, widen(self.gun.velocity));
        let times =
            meeting::times(self.moment(target, time), relative, self.gun.shot_speed.into(), end);
        if let Some((point, duration)) = until {
            (self.target, self.time) = (point, time + duration);
        }
        times
            .into_iter()
            .flatten()
            .find_map(|after| self.shoot(offset(target, velocity, after), time + after))
    }

    fn shoot(&mut self, point: [f64; 2], time: f64) -> Option<Shot> {
        let (gun, offset) = (self.gun, self.moment(point, time).offset);
        // On top of the gun, every direction hits.
        let angle =
            Angle::from_vector(narrow(offset)).or(gun.arc.clamp(Angle::ZERO)).unwrap_or_default();
        let shot = Shot {
            time: time as f32,
            angle,
            point: narrow(point),
            distance: length(offset) as f32,
        };
        let refusal =
            if !(shot.distance <= gun.range && shot.time.is_finite() && is_finite(shot.point)) {
                OutOfRange
            } else if !gun.arc.contains(angle) {
                OutOfArc
            } else {
                return Some(shot);
            };
        self.first_refusal.get_or_insert(refusal);
        None
    }
}
