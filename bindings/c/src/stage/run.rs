//! Playing a stage.

use std::ffi::c_char;

use rumbo_stage::{Cap, Event, Run, Ship, ShipId, State};

use super::shots::{Owner, RumboShots};
use super::{RumboKindId, RumboStage};
use crate::boundary::{handle, null};
use crate::status::*;
use crate::values::*;
use crate::walls::RumboWalls;

/// A number below rumbo_stage_ship_count, for your own arrays.
pub type RumboShipId = u32;
/// A place in the list from rumbo_run_events.
pub type RumboEventId = u32;

/// One playing of a stage. Give it input, tick it, and then read its ships, events and shots.
#[derive(Clone)]
pub struct RumboRun(RumboShots);

impl RumboRun {
    fn new(run: Run) -> Self {
        Self(RumboShots::new(Owner::Run(Box::new(run))))
    }

    fn get(&self) -> &Run {
        let Owner::Run(run) = &self.0.owner else { unreachable!("it was made from a run") };
        run
    }

    fn get_mut(&mut self) -> &mut Run {
        let Owner::Run(run) = &mut self.0.owner else { unreachable!("it was made from a run") };
        run
    }

    fn checked(&self, ship: RumboShipId) -> Outcome<ShipId> {
        below(self.get().stage().ship_count(), "ship", ship).map(ShipId::new)
    }

    fn ship(&self, ship: RumboShipId) -> Outcome<Ship<'_>> {
        found(self.get().ship(self.checked(ship)?))
    }
}

/// A ship that has entered and is not yet gone. It may be off screen.
#[repr(C)]
pub struct RumboShip {
    pub id: RumboShipId,
    pub kind: RumboKindId,
    pub position: RumboPoint,
    pub heading: RumboAngle,
    /// Whether it is on its slot.
    pub is_resting: RumboBool,
    /// Whether it went somewhere else in the last tick without flying there, as in a wrap.
    pub jumped: RumboBool,
    /// The ship that it escorts, or RUMBO_NO_ID.
    pub leader: RumboShipId,
    /// The ship that it is a part of, or RUMBO_NO_ID.
    pub carrier: RumboShipId,
}

impl RumboShip {
    fn at(ship: Ship, fraction: f32) -> Self {
        Self {
            id: ship.id().index() as u32,
            kind: ship.kind_index() as u32,
            position: ship.position_at(fraction).into(),
            heading: ship.heading_at(fraction).to_bits(),
            is_resting: (ship.state() == State::Resting).into(),
            jumped: ship.jumped().into(),
            leader: id_or_none(ship.leader().map(ShipId::index)),
            carrier: id_or_none(ship.carrier().map(ShipId::index)),
        }
    }
}

/// What a ship was doing when it was killed, for the score.
#[repr(C)]
pub struct RumboKill {
    pub kind: RumboKindId,
    pub position: RumboPoint,
    pub heading: RumboAngle,
    pub was_resting: RumboBool,
    /// The ship that it was escorting, or RUMBO_NO_ID.
    pub leader: RumboShipId,
    /// How many escorts were still with it.
    pub escorts: u32,
    /// How many had been killed on this flight.
    pub escorts_killed: u32,
}

pub const RUMBO_EVENT_SPAWNED: u32 = 1;
pub const RUMBO_EVENT_LANDED: u32 = 2;
pub const RUMBO_EVENT_LEFT_SLOT: u32 = 3;
/// An `emit` step. rumbo_run_event_name gives its word.
pub const RUMBO_EVENT_EMITTED: u32 = 4;
/// A `wait_for` gave up. rumbo_run_event_name gives its signal.
pub const RUMBO_EVENT_TIMED_OUT: u32 = 5;
pub const RUMBO_EVENT_LEFT_STAGE: u32 = 6;
pub const RUMBO_EVENT_CLEARED: u32 = 7;
/// Some shots were not fired, since `max_shots` were in flight.
pub const RUMBO_EVENT_CAPPED_SHOTS: u32 = 8;
/// Patterns had more steps to run than a tick allows.
pub const RUMBO_EVENT_CAPPED_WORK: u32 = 9;

/// Something that happened in a tick.
#[repr(C)]
#[derive(Default)]
pub struct RumboEvent {
    /// One of the RUMBO_EVENT_ constants. Later releases may add more, so skip any that you do not know.
    pub what: u32,
    /// Its ship, or RUMBO_NO_ID, and then the rest are zero.
    pub ship: RumboShipId,
    pub kind: RumboKindId,
    /// Where the ship was when it emitted, or else when the tick ended.
    pub position: RumboPoint,
    pub heading: RumboAngle,
}

impl From<Event<'_>> for RumboEvent {
    fn from(event: Event) -> Self {
        let plain = |what| Self { what, ship: RUMBO_NO_ID, ..Self::default() };
        let of = |what, ship| {
            let RumboShip { id, kind, position, heading, .. } = RumboShip::at(ship, 1.0);
            Self { what, ship: id, kind, position, heading }
        };
        match event {
            Event::Spawned { ship, .. } => of(RUMBO_EVENT_SPAWNED, ship),
            Event::Landed { ship, .. } => of(RUMBO_EVENT_LANDED, ship),
            Event::LeftSlot { ship, .. } => of(RUMBO_EVENT_LEFT_SLOT, ship),
            Event::Emitted { ship, position, heading, .. } => Self {
                position: position.into(),
                heading: heading.to_bits(),
                ..of(RUMBO_EVENT_EMITTED, ship)
            },
            Event::TimedOut { ship, .. } => of(RUMBO_EVENT_TIMED_OUT, ship),
            Event::LeftStage { ship, .. } => of(RUMBO_EVENT_LEFT_STAGE, ship),
            Event::Cleared { .. } => plain(RUMBO_EVENT_CLEARED),
            Event::Capped { cap: Cap::Shots, .. } => plain(RUMBO_EVENT_CAPPED_SHOTS),
            Event::Capped { cap: Cap::Work, .. } => plain(RUMBO_EVENT_CAPPED_WORK),
            _ => plain(0),
        }
    }
}

/// A run of a stage, before its first tick. The seed decides every random draw.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_start(
    stage: Option<&RumboStage>,
    seed: u64,
    run: Option<&mut *mut RumboRun>,
) -> RumboStatus {
    call!(|stage, run| *run = handle(RumboRun::new(stage.0.start(seed))))
}

/// A run from the bytes of rumbo_run_save, in any language. The ids of your own guns are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_resume(
    stage: Option<&RumboStage>,
    bytes: *const u8,
    length: u32,
    run: Option<&mut *mut RumboRun>,
) -> RumboStatus {
    call!(|stage, run| *run = handle(RumboRun::new(stage.0.resume(array!(bytes, length))?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_clone(
    run: Option<&RumboRun>,
    copy: Option<&mut *mut RumboRun>,
) -> RumboStatus {
    call!(|run, copy| *copy = handle(run.clone()))
}

/// Makes `run` the same as `source`, for rollback. Between runs of one stage, it allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_clone_from(
    run: *mut RumboRun,
    source: *const RumboRun,
) -> RumboStatus {
    if !run.is_null() && std::ptr::eq(run, source) {
        return RUMBO_OK;
    }
    // SAFETY: They are null, or two different handles.
    let (run, source) = unsafe { (run.as_mut(), source.as_ref()) };
    call!(|run, source| {
        run.get_mut().clone_from(source.get());
        run.0.copy_records(&source.0);
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_free(run: Option<Box<RumboRun>>) {
    drop(run);
}

/// Says where the player is, until told otherwise.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_set_player(run: Option<&mut RumboRun>, x: f32, y: f32) -> RumboStatus {
    call!(|run| run.get_mut().set_player([x, y]))
}

/// Says that there is no player, as at the start.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_remove_player(run: Option<&mut RumboRun>) -> RumboStatus {
    call!(|run| run.get_mut().remove_player())
}

/// Sets the difficulty that formulas read, from 0 to 1. It starts at 0.5.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_set_rank(run: Option<&mut RumboRun>, rank: f64) -> RumboStatus {
    call!(|run| run.get_mut().set_rank(rank))
}

/// Stops or restarts the timers of all attacks, as while the player respawns.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_set_attacks_paused(
    run: Option<&mut RumboRun>,
    paused: RumboBool,
) -> RumboStatus {
    call!(|run| run.get_mut().set_attacks_paused(paused != 0))
}

/// Gives a signal to all that wait for it. A name that the stage never uses does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_signal(
    run: Option<&mut RumboRun>,
    signal: *const c_char,
) -> RumboStatus {
    call!(|run| run.get_mut().signal(string!(signal)))
}

/// Gives a signal to one ship, which keeps it until it is used. It does nothing if that is not there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_signal_ship(
    run: Option<&mut RumboRun>,
    ship: RumboShipId,
    signal: *const c_char,
) -> RumboStatus {
    call!(|run| {
        let ship = run.checked(ship)?;
        run.get_mut().signal_ship(ship, string!(signal));
    })
}

/// Removes a ship at once. RUMBO_NONE if it has yet to enter or is already gone.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_kill(
    run: Option<&mut RumboRun>,
    ship: RumboShipId,
    kill: Option<&mut RumboKill>,
) -> RumboStatus {
    call!(|run, kill| {
        let ship = run.checked(ship)?;
        let dead = found(run.get_mut().kill(ship))?;
        *kill = RumboKill {
            kind: dead.kind_index() as u32,
            position: dead.position().into(),
            heading: dead.heading().to_bits(),
            was_resting: (dead.state() == State::Resting).into(),
            leader: id_or_none(dead.leader().map(ShipId::index)),
            escorts: dead.escorts().len() as u32,
            escorts_killed: dead.escorts_killed() as u32,
        };
    })
}

/// Lets one tick pass, for ships and shots.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_tick(run: Option<&mut RumboRun>) -> RumboStatus {
    call!(|run| run.get_mut().tick())
}

/// The same, but shots stop or bounce at these walls. Ships ignore them.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_tick_among(
    run: Option<&mut RumboRun>,
    walls: Option<&RumboWalls>,
    layers: u32,
) -> RumboStatus {
    call!(|run, walls| run.get_mut().tick_among(walls.on(layers)))
}

/// How many ticks have passed.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_ticks(run: Option<&RumboRun>, ticks: Option<&mut u64>) -> RumboStatus {
    call!(|run, ticks| *ticks = run.get().ticks())
}

/// Whether no ship is left or still to come. Shots may fly on.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_is_cleared(
    run: Option<&RumboRun>,
    cleared: Option<&mut RumboBool>,
) -> RumboStatus {
    call!(|run, cleared| *cleared = run.get().is_cleared().into())
}

/// The ships in order of id, a fraction of the way through the last tick. 1 is where they are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_ships(
    run: Option<&RumboRun>,
    fraction: f32,
    ships: *mut RumboShip,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|run, count| {
        buffer!(ships, capacity, count)
            .fill(run.get().ships().map(|ship| RumboShip::at(ship, fraction)))?
    })
}

/// One ship, where it is now. RUMBO_NONE if it has yet to enter or is gone.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_ship(
    run: Option<&RumboRun>,
    ship: RumboShipId,
    result: Option<&mut RumboShip>,
) -> RumboStatus {
    call!(|run, result| *result = RumboShip::at(run.ship(ship)?, 1.0))
}

/// The signal of the `wait_for` that a ship is in, or RUMBO_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_waiting_for(
    run: Option<&RumboRun>,
    ship: RumboShipId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|run, count| buffer!(text, capacity, count).text(found(run.ship(ship)?.waiting_for())?)?)
}

/// What happened in the last tick, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_events(
    run: Option<&RumboRun>,
    events: *mut RumboEvent,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|run, count| buffer!(events, capacity, count).fill(run.get().events())?)
}

/// The word that an event emitted, or the signal that it gave up on. For any other it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_event_name(
    run: Option<&RumboRun>,
    event: RumboEventId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|run, count| {
        buffer!(text, capacity, count).text(
            match known(run.get().events().nth(event as usize), "event", event)? {
                Event::Emitted { name, .. } | Event::TimedOut { name, .. } => name,
                _ => "",
            },
        )?
    })
}

/// The run's own shots, which it ticks and frees. The handle lasts as long as the run, and to use it
/// is to use the run. Freeing it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_shots(
    run: *mut RumboRun,
    shots: Option<&mut *mut RumboShots>,
) -> RumboStatus {
    if run.is_null() {
        return null("run").0;
    }
    // SAFETY: It is a handle. No reference is made, so later uses of the run leave this one valid.
    call!(|shots| *shots = unsafe { &raw mut (*run).0 })
}

/// A hash of its whole state, to tell when two runs have diverged.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_run_checksum(
    run: Option<&RumboRun>,
    checksum: Option<&mut u64>,
) -> RumboStatus {
    call!(|run, checksum| *checksum = run.get().checksum())
}

/// Its whole state but the stage, in bytes that any machine and any later release can resume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_run_save(
    run: Option<&RumboRun>,
    bytes: *mut u8,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|run, count| buffer!(bytes, capacity, count).fill(run.get().save())?)
}
