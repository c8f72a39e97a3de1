//! Solves for shots: the earliest meeting with the target that a gun can use.

use super::AimErrorKind::{BadNumber, NoFireZone, OutOfArc, OutOfRange, PathEnds, TooFast};
use super::meeting::{self, Moment};
use super::{AimError, AimErrorKind, Gun, Shot};
use crate::math::vector::{is_finite, length, narrow, offset, sub, widen};
use crate::{Angle, Sector, Turn};

impl Gun {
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
        Chase::new(self, target.into()).steady(velocity.into())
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
        Chase::new(self, target.into()).along(waypoints, speed)
    }

    /// The shot of a beam, or of anything else of infinite speed: straight at the target, at time 0.
    ///
    /// The gun's own shot speed plays no part, and may be infinite.
    ///
    /// # Errors
    ///
    /// If the target is out of range or arc.
    #[doc(alias = "laser", alias = "instant")]
    pub fn hitscan(&self, target: impl Into<[f32; 2]>) -> Result<Shot, AimError> {
        Chase::new(self, target.into()).at_once()
    }
}

/// Follows a target forward in time, looking for a meeting that the gun can use.
pub(super) struct Chase<'a> {
    gun: Gun,
    /// Where it must not fire, measured from `mount`.
    zones: &'a [Sector],
    mount: Turn,
    target: [f64; 2],
    time: f64,
    first_refusal: Option<AimErrorKind>,
}

impl<'a> Chase<'a> {
    pub(super) fn new(gun: &Gun, target: [f32; 2]) -> Self {
        Self {
            gun: *gun,
            zones: &[],
            mount: Turn::ZERO,
            target: widen(target),
            time: 0.0,
            first_refusal: None,
        }
    }

    pub(super) fn avoiding(self, zones: &'a [Sector], mount: Turn) -> Self {
        Self { zones, mount, ..self }
    }

    pub(super) fn at_once(mut self) -> Result<Shot, AimError> {
        self.gun.shot_speed = 0.0;
        self.check(true)?;
        self.shoot(self.target, 0.0).ok_or(self.failure(OutOfRange))
    }

    pub(super) fn steady(mut self, velocity: [f32; 2]) -> Result<Shot, AimError> {
        self.check(is_finite(velocity))?;
        let shot = self.point_blank().or_else(|| self.follow(widen(velocity), None));
        shot.ok_or(self.failure(TooFast))
    }

    pub(super) fn along(
        mut self,
        waypoints: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        speed: f32,
    ) -> Result<Shot, AimError> {
        if speed == 0.0 {
            return self.steady([0.0; 2]);
        }
        self.check(speed > 0.0 && speed.is_finite())?;
        if let Some(shot) = self.point_blank() {
            return Ok(shot);
        }
        for waypoint in waypoints.into_iter().map(Into::into) {
            if !is_finite(waypoint) {
                return Err(AimError::new(BadNumber));
            }
            let leg = sub(widen(waypoint), self.target);
            let duration = length(leg) / f64::from(speed);
            if duration > 0.0 {
                let velocity = [leg[0] / duration, leg[1] / duration];
                if let Some(shot) = self.follow(velocity, Some((widen(waypoint), duration))) {
                    return Ok(shot);
                }
            }
        }
        Err(self.failure(PathEnds))
    }

    fn check(&self, motion_is_sound: bool) -> Result<(), AimError> {
        let gun = &self.gun;
        let lengths = [gun.shot_speed, gun.barrel, gun.range];
        let sound = motion_is_sound
            && [gun.position, gun.velocity, narrow(self.target)].into_iter().all(is_finite)
            && lengths.into_iter().all(|length| (0.0..=f32::MAX).contains(&length));
        sound.then_some(()).ok_or(AimError::new(BadNumber))
    }

    fn failure(&self, otherwise: AimErrorKind) -> AimError {
        AimError::new(self.first_refusal.unwrap_or(otherwise))
    }

    fn moment(&self, target: [f64; 2], time: f64) -> Moment {
        let gun = &self.gun;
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
            } else if self.zones.iter().any(|zone| zone.contains(angle - self.mount)) {
                NoFireZone
            } else {
                return Some(shot);
            };
        self.first_refusal.get_or_insert(refusal);
        None
    }
}
