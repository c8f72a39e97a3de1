use super::chase::Chase;
use super::{AimError, Gun, Shot};
use crate::math::vector::{length, sub, widen};
use crate::{Angle, Sector, Turn};

/// A gun on a mount, which turns at a limited rate and never through its dead zone.
///
/// The gun's [arc](Gun::arc) is the traverse limit. It is measured from the way the mount faces,
/// and so is the barrel: both turn with the mount. Angles that go in or come out are the world's.
///
/// ```
/// # use rumbo::aim::{Gun, Turret};
/// # use rumbo::{Angle, Sector, Turn};
/// let traverse = Sector::around(Angle::ZERO, Turn::from_degrees(120.0));
/// let gun = Gun::new([0.0, 0.0], 300.0).arc(traverse);
/// let mut turret = Turret::new(gun, Turn::from_degrees(90.0));
///
/// let shot = turret.intercept([0.0, 100.0], [0.0, 0.0])?;
/// turret.turn_toward(shot.angle(), 0.5);
/// assert!(!turret.would_hit(&shot, 5.0));
/// turret.turn_toward(shot.angle(), 0.5);
/// assert!(turret.would_hit(&shot, 5.0));
/// # Ok::<(), rumbo::aim::AimError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turret {
    gun: Gun,
    rate: Turn,
    /// From zero to the way the mount faces.
    mount: Turn,
    /// Relative to the mount.
    barrel: Angle,
}

impl Turret {
    /// A turret that turns by `rate` each second, on a mount that faces zero.
    ///
    /// The barrel starts in the middle of the arc. With an empty arc or a negative rate it is stuck.
    #[must_use]
    pub fn new(gun: Gun, rate: Turn) -> Self {
        Self { gun, rate, mount: Turn::ZERO, barrel: gun.arc.spread(1).next().unwrap_or_default() }
    }

    /// Moves the mount. Pass the `velocity` that shots inherit, which may be zero.
    pub fn set_mount(
        &mut self,
        position: impl Into<[f32; 2]>,
        facing: Angle,
        velocity: impl Into<[f32; 2]>,
    ) {
        (self.gun.position, self.gun.velocity) = (position.into(), velocity.into());
        self.mount = Angle::ZERO.turn_to(facing);
    }

    /// Points the barrel at once, or as near as the arc allows.
    pub fn set_heading(&mut self, heading: Angle) {
        self.barrel = self.gun.arc.clamp(heading - self.mount).unwrap_or(self.barrel);
    }

    /// Where the barrel points.
    #[must_use]
    pub fn heading(&self) -> Angle {
        self.barrel + self.mount
    }

    /// Where the mount is.
    #[must_use]
    pub fn position(&self) -> [f32; 2] {
        self.gun.position
    }

    /// The tip of the barrel, where shots start.
    #[must_use]
    pub fn muzzle(&self) -> [f32; 2] {
        self.heading().advance(self.gun.position, self.gun.barrel)
    }

    /// The velocity of a shot fired now, with what it inherits from the mount.
    #[must_use]
    pub fn shot_velocity(&self) -> [f32; 2] {
        self.heading().advance(self.gun.velocity, self.gun.shot_speed)
    }

    /// The directions that the barrel can reach, as the mount now faces.
    #[must_use]
    pub fn arc(&self) -> Sector {
        self.gun.arc + self.mount
    }

    /// [`Gun::intercept`], from the mount as it now stands. Solving changes nothing.
    ///
    /// # Errors
    ///
    /// Why there is no shot.
    pub fn intercept(
        &self,
        target: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
    ) -> Result<Shot, AimError> {
        self.holding_fire(&[]).intercept(target, velocity)
    }

    /// [`Gun::intercept_path`], from the mount as it now stands. Solving changes nothing.
    ///
    /// # Errors
    ///
    /// Why there is no shot.
    pub fn intercept_path(
        &self,
        target: impl Into<[f32; 2]>,
        waypoints: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        speed: f32,
    ) -> Result<Shot, AimError> {
        self.holding_fire(&[]).intercept_path(target, waypoints, speed)
    }

    /// [`Gun::hitscan`], from the mount as it now stands.
    ///
    /// # Errors
    ///
    /// Why there is no shot.
    pub fn hitscan(&self, target: impl Into<[f32; 2]>) -> Result<Shot, AimError> {
        self.holding_fire(&[]).hitscan(target)
    }

    /// Aims with no-fire `zones`: sectors that the barrel may turn through, but not fire in.
    ///
    /// Like the arc, they are measured from the way the mount faces.
    ///
    /// ```
    /// # use rumbo::aim::{AimErrorKind, Gun, Turret};
    /// # use rumbo::{Angle, Sector, Turn};
    /// let turret = Turret::new(Gun::new([0.0, 0.0], 300.0), Turn::HALF);
    /// let mast = [Sector::around(Angle::from_degrees(90.0), Turn::from_degrees(10.0))];
    /// let shot = turret.holding_fire(&mast).intercept([0.0, 100.0], [0.0, 0.0]);
    /// assert_eq!(shot.unwrap_err().kind(), AimErrorKind::NoFireZone);
    /// ```
    #[doc(alias = "interlock", alias = "no_fire")]
    pub fn holding_fire<'a>(&'a self, zones: &'a [Sector]) -> FireControl<'a> {
        FireControl { turret: self, zones }
    }

    /// The turn that the barrel would make toward `wanted`, which may be the long way round.
    ///
    /// If `wanted` is in the dead zone, the turn ends at a stop. That is the nearer stop, except
    /// that in the middle half of the zone the barrel favours its own side, so it does not dither.
    #[must_use]
    pub fn turn_to(&self, wanted: Angle) -> Turn {
        let (arc, wanted) = (self.gun.arc, wanted - self.mount);
        if arc.is_full() {
            return self.barrel.turn_to(wanted);
        }
        if arc.is_empty() {
            return Turn::ZERO;
        }
        let (now, goal, width) = (arc.offset_of(self.barrel), arc.offset_of(wanted), arc.width());
        if goal <= width {
            return goal - now;
        }
        let past_the_end = (goal - width).steps() / (Turn::FULL - width).steps();
        let lean = now.steps() / width.steps().max(1.0);
        if past_the_end <= 0.25 + 0.5 * lean { width - now } else { -now }
    }

    /// Makes as much of [that turn](Self::turn_to) as fits in `dt` seconds, and lands exactly.
    pub fn turn_toward(&mut self, wanted: Angle, dt: f32) {
        let limit = (self.rate.max(Turn::ZERO) * dt).max(Turn::ZERO);
        self.barrel += self.turn_to(wanted).clamp(-limit, limit);
    }

    /// Whether firing now, as the barrel points, lands within `radius` of the shot's target.
    ///
    /// It is judged at [`shot.time()`](Shot::time), so a yes is sure, while a no may still graze
    /// the target a moment sooner or later. Solve the shot in the same frame.
    #[must_use]
    pub fn would_hit(&self, shot: &Shot, radius: f32) -> bool {
        let apart = length(sub(widen(self.heading().to_vector()), widen(shot.angle.to_vector())));
        apart * f64::from(shot.distance) <= f64::from(radius)
    }
}

/// A turret with no-fire zones, from [`Turret::holding_fire`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct FireControl<'a> {
    turret: &'a Turret,
    zones: &'a [Sector],
}

impl<'a> FireControl<'a> {
    /// [`Turret::intercept`], for the earliest shot that is in no zone.
    ///
    /// # Errors
    ///
    /// Why there is no shot.
    pub fn intercept(
        &self,
        target: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
    ) -> Result<Shot, AimError> {
        self.chase(target.into()).steady(velocity.into())
    }

    /// [`Turret::intercept_path`], for the earliest shot that is in no zone.
    ///
    /// # Errors
    ///
    /// Why there is no shot.
    pub fn intercept_path(
        &self,
        target: impl Into<[f32; 2]>,
        waypoints: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        speed: f32,
    ) -> Result<Shot, AimError> {
        self.chase(target.into()).along(waypoints, speed)
    }

    /// [`Turret::hitscan`], unless the target is in a zone.
    ///
    /// # Errors
    ///
    /// Why there is no shot.
    pub fn hitscan(&self, target: impl Into<[f32; 2]>) -> Result<Shot, AimError> {
        self.chase(target.into()).at_once()
    }

    /// [`Turret::would_hit`], and false while the barrel points into a zone.
    #[must_use]
    pub fn would_hit(&self, shot: &Shot, radius: f32) -> bool {
        let is_barred = self.zones.iter().any(|zone| zone.contains(self.turret.barrel));
        !is_barred && self.turret.would_hit(shot, radius)
    }

    fn chase(&self, target: [f32; 2]) -> Chase<'a> {
        let Self { turret, zones } = *self;
        Chase::new(&turret.gun.arc(turret.arc()), target).avoiding(zones, turret.mount)
    }
}
