//! Stage files, and the clock that ticks them.

mod run;
mod shots;

use std::ffi::c_char;

use rumbo_stage::{Clock, Stage};

use crate::boundary::handle;
use crate::status::*;
use crate::values::*;

/// A checked stage file. It never changes.
pub struct RumboStage(Stage);

/// Loads a stage from its TOML. The message has a line for each mistake, as `line:column: cause`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_parse(
    toml: *const c_char,
    stage: Option<&mut *mut RumboStage>,
) -> RumboStatus {
    call!(|stage| *stage = handle(RumboStage(Stage::parse(string!(toml))?)))
}

/// A stage in which one ship fires a BulletML pattern.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_from_bulletml(
    xml: *const c_char,
    stage: Option<&mut *mut RumboStage>,
) -> RumboStatus {
    call!(|stage| *stage = handle(RumboStage(Stage::from_bulletml(string!(xml))?)))
}

/// A built-in stage, such as "swoop" or "boss". The message for any other name lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_built_in(
    name: *const c_char,
    stage: Option<&mut *mut RumboStage>,
) -> RumboStatus {
    call!(|stage| {
        let name = string!(name);
        *stage = handle(RumboStage(named(
            Stage::built_in(name),
            "built-in stage",
            name,
            Stage::built_in_names(),
        )?));
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_free(stage: Option<Box<RumboStage>>) {
    drop(stage);
}

/// The screen's width and height, in the file's units.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_size(
    stage: Option<&RumboStage>,
    size: Option<&mut RumboPoint>,
) -> RumboStatus {
    call!(|stage, size| *size = stage.0.size().into())
}

/// The way that its enemy advances.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_direction(
    stage: Option<&RumboStage>,
    heading: Option<&mut RumboAngle>,
) -> RumboStatus {
    call!(|stage, heading| *heading = stage.0.direction().heading().to_bits())
}

/// Ticks a second.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_tick_rate(
    stage: Option<&RumboStage>,
    rate: Option<&mut u32>,
) -> RumboStatus {
    call!(|stage, rate| *rate = stage.0.tick_rate())
}

/// How many ships it has. Every ship's id is below it.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_ship_count(
    stage: Option<&RumboStage>,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|stage, count| *count = stage.0.ship_count() as u32)
}

/// How many kinds of ship it has.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_stage_kind_count(
    stage: Option<&RumboStage>,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|stage, count| *count = stage.0.kinds().len() as u32)
}

/// The name of a kind of ship.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_kind(
    stage: Option<&RumboStage>,
    kind: RumboKindId,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|stage, count| {
        buffer!(text, capacity, count).text(known(
            stage.0.kinds().nth(kind as usize),
            "kind of ship",
            kind,
        )?)?
    })
}

/// Its `data` table, as a JSON object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_data(
    stage: Option<&RumboStage>,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|stage, count| buffer!(text, capacity, count)
        .text(&stage.0.data::<serde_json::Value>()?.to_string())?)
}

/// What is allowed but probably a slip, a line for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rumbo_stage_warnings(
    stage: Option<&RumboStage>,
    text: *mut c_char,
    capacity: u32,
    count: Option<&mut u32>,
) -> RumboStatus {
    call!(|stage, count| buffer!(text, capacity, count).lines(stage.0.warnings())?)
}

/// A place in a stage's kinds of ship, or in its kinds of shot.
pub type RumboKindId = u32;

/// Turns the time between frames into whole ticks, at any frame rate.
pub struct RumboClock(Clock);

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_clock_new(
    tick_rate: u32,
    clock: Option<&mut *mut RumboClock>,
) -> RumboStatus {
    call!(|clock| *clock = handle(RumboClock(Clock::new(tick_rate))))
}

#[unsafe(no_mangle)]
pub extern "C" fn rumbo_clock_free(clock: Option<Box<RumboClock>>) {
    drop(clock);
}

/// Lets `dt` seconds pass, of which a quarter at most counts, and gives the ticks that are now due.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_clock_advance(
    clock: Option<&mut RumboClock>,
    dt: f32,
    ticks: Option<&mut u32>,
) -> RumboStatus {
    call!(|clock, ticks| *ticks = clock.0.advance(dt))
}

/// How much of the next tick has passed, from 0 to 1, for rumbo_run_ships.
#[unsafe(no_mangle)]
pub extern "C" fn rumbo_clock_fraction(
    clock: Option<&RumboClock>,
    fraction: Option<&mut f32>,
) -> RumboStatus {
    call!(|clock, fraction| *fraction = clock.0.fraction())
}
