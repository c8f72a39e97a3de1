//! What a file may hold. Together these bound the work of loading, and of one tick.

use std::ops::RangeInclusive;

pub(crate) const VERSION: u32 = 2;

pub(crate) const BYTES: usize = 4 << 20;
/// Each may begin a table, which takes a kilobyte of memory.
pub(crate) const BRACES_AND_DOTS: usize = 1 << 20;
pub(crate) const SHIPS: usize = 250_000;
pub(crate) const KINDS: usize = 1024;
pub(crate) const FORMATIONS: usize = 1024;
pub(crate) const MOTIONS: usize = 16;
pub(crate) const PATHS: usize = 4096;
pub(crate) const STEPS: usize = 1024;
/// With the paths that it uses written out: in one path, and in all.
pub(crate) const EXPANDED_STEPS: [usize; 2] = [4096, 1 << 20];
/// Of blocks and used paths in a path.
pub(crate) const PATH_DEPTH: usize = 8;
pub(crate) const PATTERNS: usize = 4096;
pub(crate) const PATTERN_DEPTH: usize = 16;
pub(crate) const PARAMETERS: usize = 24;
pub(crate) const FORMULA_CHARACTERS: usize = 400;
pub(crate) const SHOTS: usize = 1_000_000;
/// Each ship has a bit for each.
pub(crate) const SIGNALS: usize = 64;
pub(crate) const WAVES: usize = 4096;
pub(crate) const ATTACKS: usize = 256;
pub(crate) const ATTACK_KINDS: usize = 16;
pub(crate) const ESCORTS: usize = 8;
pub(crate) const NAME_CHARACTERS: usize = 64;

pub(crate) const TICK_RATE: RangeInclusive<f64> = 1.0..=1000.0;
/// Coordinates, angles and rates.
pub(crate) const SIGNED: RangeInclusive<f64> = -1e6..=1e6;
/// Distances and arcs.
pub(crate) const AMOUNT: RangeInclusive<f64> = 0.0..=1e6;
/// Sizes, speeds and radii.
pub(crate) const POSITIVE: RangeInclusive<f64> = 1e-3..=1e6;
pub(crate) const PACE: RangeInclusive<f64> = 0.01..=100.0;
pub(crate) const BREATH: RangeInclusive<f64> = -1.0..=100.0;
pub(crate) const SECONDS: RangeInclusive<f64> = 0.0..=86_400.0;
/// The time between things that recur.
pub(crate) const INTERVAL: RangeInclusive<f64> = 1e-3..=86_400.0;

/// A ship that has begun this many steps in one tick leaves the rest for the next.
pub(crate) const STEPS_A_TICK: usize = 32;
/// The most often that one attack launches.
pub(crate) const LAUNCHES_A_TICK: f64 = 16.0;
/// A wave that flies by for ever has ships for this many rounds at once.
pub(crate) const LIVE_ROUNDS: usize = 8;

/// The steps that one gun may run in a tick.
pub(crate) const WORK_A_GUN: usize = 50_000;
/// The steps that all guns may run in a tick: this many, and ten for each of `max_shots`.
pub(crate) const WORK_A_TICK: usize = 100_000;
/// Lists of steps that are running at once.
pub(crate) const THREADS: usize = 100_000;
/// The numbers that one of them can hold: its parameters, its laps and where its calls return to.
pub(crate) const STACK: usize = 128;

/// Of a save's ticks and guns. No run gets here, and none that starts here can overflow.
pub(crate) const COUNT: u64 = 1 << 62;
