//! Guns and turrets.

use rumbo::aim::{self, AimError, FireControl, Gun, Shot, Turret};
use rumbo::{Angle, Sector, Turn};

use crate::boundary::handle;
use crate::sector::RumboSector;
use crate::status::*;
use crate::values::*;

/// A shot that hits, if it is fired now and the target keeps to its course.
#[repr(C)]
pub struct RumboAim {
    /// Where the barrel must point.
    pub angle: RumboAngle,
    /// How long the shot flies.
    pub time: f32,
    /// Where it meets the target.
    pub point: RumboPoint,
    /// How far that is from the gun, barrel included.
    pub distance: f32,
}

impl From<Shot> for RumboAim {
    fn from(shot: Shot) -> Self {
        let (angle, point) = (shot.angle().to_bits(), shot.point().into());
        Self { angle, time: shot.time(), point, distance: shot.distance() }
    }
}

/// The earliest shot from (x, y) that hits a target of steady velocity, or RUMBO_TOO_FAST.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_aim_intercept(
    x: f32,
    y: f32,
    target_x: f32,
    target_y: f32,
    velocity_x: f32,
    velocity_y: f32,
    shot_speed: f32,
    aim: Option<&mut RumboAim>,
) -> RumboStatus {
    let (target, velocity) = ([target_x, target_y], [velocity_x, velocity_y]);
    call!(|aim| *aim = aim::intercept([x, y], target, velocity, shot_speed)?.into())
}

/// A gun on a mount, which turns at a limited rate and never through its dead zone.
///
/// Its arc and zones turn with the mount. Every other angle is the world's.
#[derive(Clone)]
pub struct RumboTurret {
    turret: Turret,
    zones: Vec<Sector>,
    solved: Option<Shot>,
}

impl RumboTurret {
    fn solve(
        &mut self,
        how: impl FnOnce(FireControl) -> Result<Shot, AimError>,
    ) -> Outcome<RumboAim> {
        let shot = how(self.turret.holding_fire(&self.zones));
        self.solved = shot.ok();
        Ok(shot?.into())
    }
}

/// A turret at the origin, whose mount faces zero, and whose barrel is in the middle of `arc`.
///
/// Shots start `barrel` out from it, and hit within `range`, which may be infinite. It turns by `rate`
/// each second, which does not affect aiming: for a gun that is only aimed, any rate will do.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_new(
    shot_speed: f32,
    barrel: f32,
    range: f32,
    arc: Option<&RumboSector>,
    rate: RumboTurn,
    turret: Option<&mut *mut RumboTurret>,
) -> RumboStatus {
    call!(|arc, turret| {
        let gun = Gun::new([0.0, 0.0], shot_speed).barrel(barrel).range(range).arc(arc.checked()?);
        let mounted = Turret::new(gun, Turn::from_bits(rate));
        *turret = handle(RumboTurret { turret: mounted, zones: Vec::new(), solved: None });
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_clone(
    turret: Option<&RumboTurret>,
    copy: Option<&mut *mut RumboTurret>,
) -> RumboStatus {
    call!(|turret, copy| *copy = handle(turret.clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_free(turret: Option<Box<RumboTurret>>) {
    drop(turret);
}

/// Moves the mount. Shots inherit the velocity, which may be zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_set_mount(
    turret: Option<&mut RumboTurret>,
    x: f32,
    y: f32,
    facing: RumboAngle,
    velocity_x: f32,
    velocity_y: f32,
) -> RumboStatus {
    call!(|turret| turret.turret.set_mount(
        [x, y],
        Angle::from_bits(facing),
        [velocity_x, velocity_y]
    ))
}

/// Replaces the sectors that the barrel may turn through, but not fire in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_turret_set_no_fire_zones(
    turret: Option<&mut RumboTurret>,
    zones: *const RumboSector,
    length: u32,
) -> RumboStatus {
    call!(|turret| turret.zones =
        array!(zones, length).iter().map(RumboSector::checked).collect::<Outcome<_>>()?)
}

/// Points the barrel at once, or as near as the arc allows.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_set_heading(
    turret: Option<&mut RumboTurret>,
    heading: RumboAngle,
) -> RumboStatus {
    call!(|turret| turret.turret.set_heading(Angle::from_bits(heading)))
}

/// Where the barrel points.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_heading(
    turret: Option<&RumboTurret>,
    heading: Option<&mut RumboAngle>,
) -> RumboStatus {
    call!(|turret, heading| *heading = turret.turret.heading().to_bits())
}

/// The tip of the barrel, where shots start.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_muzzle(
    turret: Option<&RumboTurret>,
    muzzle: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|turret, muzzle| *muzzle = turret.turret.muzzle().into())
}

/// The velocity of a shot fired now, with what it inherits from the mount.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_shot_velocity(
    turret: Option<&RumboTurret>,
    velocity: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|turret, velocity| *velocity = turret.turret.shot_velocity().into())
}

/// The earliest shot that hits a target of steady velocity. A status above zero says why there is none.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_intercept(
    turret: Option<&mut RumboTurret>,
    target_x: f32,
    target_y: f32,
    velocity_x: f32,
    velocity_y: f32,
    aim: Option<&mut RumboAim>,
) -> RumboStatus {
    let (target, velocity) = ([target_x, target_y], [velocity_x, velocity_y]);
    call!(|turret, aim| *aim = turret.solve(|gun| gun.intercept(target, velocity))?)
}

/// The same for a target that walks through each of `waypoints` at `speed`, and is then gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_turret_intercept_path(
    turret: Option<&mut RumboTurret>,
    target_x: f32,
    target_y: f32,
    waypoints: *const RumboPoint,
    length: u32,
    speed: f32,
    aim: Option<&mut RumboAim>,
) -> RumboStatus {
    call!(|turret, aim| {
        let waypoints = array!(waypoints, length);
        *aim = turret.solve(|gun| gun.intercept_path([target_x, target_y], waypoints, speed))?;
    })
}

/// The same for a beam: straight at the target, at time zero.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_hitscan(
    turret: Option<&mut RumboTurret>,
    target_x: f32,
    target_y: f32,
    aim: Option<&mut RumboAim>,
) -> RumboStatus {
    call!(|turret, aim| *aim = turret.solve(|gun| gun.hitscan([target_x, target_y]))?)
}

/// The turn that the barrel would make toward `wanted`, which may be the long way round.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_turn_to(
    turret: Option<&RumboTurret>,
    wanted: RumboAngle,
    turn: Option<&mut RumboTurn>,
) -> RumboStatus {
    call!(|turret, turn| *turn = turret.turret.turn_to(Angle::from_bits(wanted)).to_bits())
}

/// Makes as much of that turn as fits in `dt` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_turn_toward(
    turret: Option<&mut RumboTurret>,
    wanted: RumboAngle,
    dt: f32,
) -> RumboStatus {
    call!(|turret| turret.turret.turn_toward(Angle::from_bits(wanted), dt))
}

/// Whether firing now lands within `radius` of the target that was last aimed at. False if that
/// had no shot.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_turret_would_hit(
    turret: Option<&RumboTurret>,
    radius: f32,
    hits: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|turret, hits| {
        let gun = turret.turret.holding_fire(&turret.zones);
        *hits = turret.solved.is_some_and(|shot| gun.would_hit(&shot, radius)).into();
    })
}
