//! Shots, alone or in a run.

use std::ffi::c_char;

use rumbo::Angle;
use rumbo_stage::{GunId, Patterns, Run, ShipId, Shot, Shots};

use super::RumboKindId;
use super::run::RumboShipId;
use crate::boundary::handle;
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

/// Counts from zero in the order of firing. It is a bad id once the shot has gone.
pub type RumboShotId = u32;
/// Names a pattern that rumbo_shots_fire started. It stays valid after that has ended.
pub type RumboGunId = u32;

/// The shots in flight, and the guns that fire them.
#[derive(Clone)]
pub struct RumboShots {
    pub(super) owner: Owner,
    /// The guns that may still be firing, in order. Rust's own ids are not numbers.
    guns: Vec<(RumboGunId, GunId)>,
    guns_started: u32,
    grazed: Vec<RumboShot>,
}

/// A run's handle is the handle of its shots too, so that one set of functions serves both.
#[derive(Clone)]
pub(super) enum Owner {
    Caller(Box<Shots>),
    Run(Box<Run>),
}

impl RumboShots {
    pub(super) fn new(owner: Owner) -> Self {
        Self { owner, guns: Vec::new(), guns_started: 0, grazed: Vec::new() }
    }

    /// Copies all that is kept beside the shots themselves.
    pub(super) fn copy_records(&mut self, source: &Self) {
        self.guns.clone_from(&source.guns);
        self.guns_started = source.guns_started;
        self.grazed.clone_from(&source.grazed);
    }

    fn get(&self) -> &Shots {
        match &self.owner {
            Owner::Caller(shots) => shots,
            Owner::Run(run) => run.shots(),
        }
    }

    fn get_mut(&mut self) -> &mut Shots {
        match &mut self.owner {
            Owner::Caller(shots) => shots,
            Owner::Run(run) => run.shots_mut(),
        }
    }

    fn alone(&mut self) -> Outcome<&mut Shots> {
        match &mut self.owner {
            Owner::Caller(shots) => Ok(shots),
            Owner::Run(_) => Err(refuse("these shots are a run's: call the run's function")),
        }
    }

    /// `None` for a gun that ended long ago.
    fn gun(&self, gun: RumboGunId) -> Outcome<Option<GunId>> {
        below(self.guns_started as usize, "gun", gun)?;
        Ok(self
            .guns
            .binary_search_by_key(&gun, |entry| entry.0)
            .ok()
            .map(|index| self.guns[index].1))
    }

    fn fire(
        &mut self,
        pattern: &str,
        with: &[(&str, f32)],
        at: [f32; 2],
        heading: RumboAngle,
    ) -> Outcome<RumboGunId> {
        let id = self.guns_started;
        let next = id
            .checked_add(1)
            .ok_or_else(|| fail(RUMBO_ERROR_TOO_LARGE, "guns have run out of ids"))?;
        let Some(gun) = self.get_mut().fire_with(pattern, with, at, Angle::from_bits(heading))
        else {
            let names = || self.get().patterns().names();
            named(names().find(|&name| name == pattern), "pattern", pattern, names())?;
            return Err(refuse(
                "the pattern lacks a parameter, a number is not finite, or too many guns are firing",
            ));
        };
        let mut guns = std::mem::take(&mut self.guns);
        // Only when the list would grow, and with as much room again, so the sweeps are amortised.
        if guns.len() == guns.capacity() {
            guns.retain(|&(_, gun)| self.get().is_firing(gun));
            guns.reserve(guns.len());
        }
        guns.push((id, gun));
        (self.guns, self.guns_started) = (guns, next);
        Ok(id)
    }
}

/// A shot in flight.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RumboShot {
    pub id: RumboShotId,
    pub kind: RumboKindId,
    /// The ship that fired it, or RUMBO_NO_ID for your own guns.
    pub ship: RumboShipId,
    pub position: RumboPoint,
    /// How far it went in the last tick. Between ticks, draw it `1 - fraction` of this further back.
    pub last_move: RumboPoint,
    pub heading: RumboAngle,
    /// Along its heading, in units a second.
    pub speed: f32,
    pub radius: f32,
}

impl From<Shot<'_>> for RumboShot {
    fn from(shot: Shot) -> Self {
        Self {
            id: shot.id().index() as u32,
            kind: shot.kind_index() as u32,
            ship: id_or_none(shot.ship().map(ShipId::index)),
            position: shot.position().into(),
            last_move: shot.last_move().into(),
            heading: shot.heading().to_bits(),
            speed: shot.speed(),
            radius: shot.radius(),
        }
    }
}

/// Shots with no stage, from TOML that needs only `rumbo`, `size` and the patterns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_new(
    toml: *const c_char,
    seed: u64,
    shots: Option<&mut *mut RumboShots>,
) -> RumboStatus {
    call!(|shots| {
        let alone = Shots::new(&Patterns::parse(string!(toml))?, seed);
        *shots = handle(RumboShots::new(Owner::Caller(Box::new(alone))));
    })
}

/// A copy, which belongs to no run.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_clone(
    shots: Option<&RumboShots>,
    copy: Option<&mut *mut RumboShots>,
) -> RumboStatus {
    call!(|shots, copy| {
        let mut alone = RumboShots::new(Owner::Caller(Box::new(shots.get().clone())));
        alone.copy_records(shots);
        *copy = handle(alone);
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_free(shots: *mut RumboShots) {
    // SAFETY: It is null or a handle, and a box of its own unless it is a run's.
    unsafe {
        if let Some(RumboShots { owner: Owner::Caller(_), .. }) = shots.as_ref() {
            drop(Box::from_raw(shots));
        }
    }
}

/// Lets one tick pass. A run's shots refuse this and the next four, which the run has too.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_tick(shots: Option<&mut RumboShots>) -> RumboStatus {
    call!(|shots| shots.alone()?.tick())
}

/// The same, but shots stop or bounce at these walls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_tick_among(
    shots: Option<&mut RumboShots>,
    walls: Option<&RumboWalls>,
    layers: u32,
) -> RumboStatus {
    call!(|shots, walls| shots.alone()?.tick_among(walls.on(layers)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_set_player(
    shots: Option<&mut RumboShots>,
    x: f32,
    y: f32,
) -> RumboStatus {
    call!(|shots| shots.alone()?.set_player([x, y]))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_remove_player(shots: Option<&mut RumboShots>) -> RumboStatus {
    call!(|shots| shots.alone()?.remove_player())
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_set_rank(shots: Option<&mut RumboShots>, rank: f64) -> RumboStatus {
    call!(|shots| shots.alone()?.set_rank(rank))
}

/// Sets the box that shots are culled beyond, as for a camera that scrolls.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_set_bounds(
    shots: Option<&mut RumboShots>,
    low_x: f32,
    low_y: f32,
    high_x: f32,
    high_y: f32,
) -> RumboStatus {
    call!(|shots| shots.get_mut().set_bounds([low_x, low_y], [high_x, high_y]))
}

/// Ticks a second.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_tick_rate(
    shots: Option<&RumboShots>,
    rate: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, rate| *rate = shots.get().patterns().tick_rate())
}

/// The most shots that can be in flight at once.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_max_shots(
    shots: Option<&RumboShots>,
    most: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, most| *most = shots.get().patterns().max_shots() as u32)
}

/// How many kinds of shot the patterns have.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_kind_count(
    shots: Option<&RumboShots>,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| *count = shots.get().patterns().kinds().len() as u32)
}

/// The name of a kind of shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_kind(
    shots: Option<&RumboShots>,
    kind: RumboKindId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| {
        let name = shots.get().patterns().kinds().nth(kind as usize);
        buffer!(text, capacity, count).text(known(name, "kind of shot", kind)?)?;
    })
}

/// Starts a gun, which runs that pattern from the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_fire(
    shots: Option<&mut RumboShots>,
    pattern: *const c_char,
    x: f32,
    y: f32,
    heading: RumboAngle,
    gun: Option<&mut RumboGunId>,
) -> RumboStatus {
    call!(|shots, gun| *gun = shots.fire(string!(pattern), &[], [x, y], heading)?)
}

/// The same, with `values` for some parameters. `parameters` names them, between commas: "n,turn".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_fire_with(
    shots: Option<&mut RumboShots>,
    pattern: *const c_char,
    parameters: *const c_char,
    values: *const f32,
    length: u32,
    x: f32,
    y: f32,
    heading: RumboAngle,
    gun: Option<&mut RumboGunId>,
) -> RumboStatus {
    call!(|shots, gun| {
        let (pattern, values) = (string!(pattern), array!(values, length));
        let names = string!(parameters).split_terminator(',').map(str::trim);
        if names.clone().count() != values.len() {
            return Err(refuse("`parameters` must have one name for each value"));
        }
        let with: Vec<_> = names.zip(values.iter().copied()).collect();
        *gun = shots.fire(pattern, &with, [x, y], heading)?;
    })
}

/// Says where a gun now is.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_move_gun(
    shots: Option<&mut RumboShots>,
    gun: RumboGunId,
    x: f32,
    y: f32,
    heading: RumboAngle,
) -> RumboStatus {
    call!(|shots| if let Some(gun) = shots.gun(gun)? {
        shots.get_mut().move_gun(gun, [x, y], Angle::from_bits(heading));
    })
}

/// Ends a gun's pattern. The shots that it has fired fly on.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_stop(shots: Option<&mut RumboShots>, gun: RumboGunId) -> RumboStatus {
    call!(|shots| if let Some(gun) = shots.gun(gun)? {
        shots.get_mut().stop(gun);
    })
}

/// Whether a gun's pattern has yet to end.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_is_firing(
    shots: Option<&RumboShots>,
    gun: RumboGunId,
    firing: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|shots, firing| *firing =
        shots.gun(gun)?.is_some_and(|gun| shots.get().is_firing(gun)).into())
}

/// Whether no shot is in flight and no gun is firing.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_is_idle(
    shots: Option<&RumboShots>,
    idle: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|shots, idle| *idle = shots.get().is_idle().into())
}

/// Every shot in flight. Their order changes as shots go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_all(
    shots: Option<&RumboShots>,
    list: *mut RumboShot,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| buffer!(list, capacity, count).fill(shots.get().iter())?)
}

/// The shots that the last tick fired, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_fired(
    shots: Option<&RumboShots>,
    list: *mut RumboShot,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| buffer!(list, capacity, count).fill(shots.get().fired())?)
}

/// The shots that a wall stopped in the last tick. They go in the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_stopped(
    shots: Option<&RumboShots>,
    list: *mut RumboShot,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| buffer!(list, capacity, count).fill(shots.get().stopped())?)
}

/// The shot that first touched a circle as that moved during the last tick, or RUMBO_NONE. It flies on.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_hit(
    shots: Option<&RumboShots>,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    shot: Option<&mut RumboShot>,
) -> RumboStatus {
    call!(|shots, shot| *shot =
        found(shots.get().hit([from_x, from_y], [to_x, to_y], radius))?.into())
}

/// How many shots touched that circle, of those that have never been counted before.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_graze(
    shots: Option<&mut RumboShots>,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    radius: f32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| {
        let mut grazed = std::mem::take(&mut shots.grazed);
        grazed.clear();
        shots
            .get_mut()
            .graze([from_x, from_y], [to_x, to_y], radius, |shot| grazed.push(shot.into()));
        (*count, shots.grazed) = (grazed.len() as u32, grazed);
    })
}

/// The shots that the last rumbo_shots_graze counted, as they were then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_shots_grazed(
    shots: Option<&RumboShots>,
    list: *mut RumboShot,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| buffer!(list, capacity, count).fill(shots.grazed.iter().copied())?)
}

/// Removes one shot. It looks at every shot.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_remove(
    shots: Option<&mut RumboShots>,
    shot: RumboShotId,
) -> RumboStatus {
    call!(|shots| {
        let id = shots.get().ids().iter().copied().find(|id| id.index() == shot as usize);
        shots.get_mut().remove(known(id, "shot", shot)?);
    })
}

/// Removes the shots whose centres are within `radius` of a point, and gives how many.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_clear_within(
    shots: Option<&mut RumboShots>,
    x: f32,
    y: f32,
    radius: f32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| *count = shots.get_mut().clear_within([x, y], radius) as u32)
}

/// Removes every shot, and gives how many. Guns fire on.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_shots_clear(
    shots: Option<&mut RumboShots>,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|shots, count| *count = shots.get_mut().clear() as u32)
}
