//! Games as their stages, seeds and commands.

mod file;
mod playback;
mod recorder;
mod saved;

use std::fmt;
use std::rc::Rc;

pub use playback::Playback;
pub(super) use recorder::Recorder;
use rumbo_stage::Stage;

use super::rules::mission::Mission;
use super::rules::player::Command;
use super::rules::{Difficulty, Mode, Phase, Setup, TICK_RATE, World};
use super::stored::{FileError, Hex, require};
use super::{bot, counted, missions};

const MOST_GAMES: usize = 1000;
const MOST_STAGES: usize = 256;
const MOST_STAGE_BYTES: usize = 5 << 20;
const MOST_SHIPS: usize = 1_000_000;
const MOST_STEPS: usize = 4_000_000;
const MOST_HOURS: u64 = 4;
const MOST_TICKS: u64 = MOST_HOURS * 3600 * TICK_RATE as u64;
/// A hundred thousand ships for five minutes.
const MOST_WORK: u64 = 2_000_000_000;

/// Every game of one sitting.
#[derive(Clone, Default)]
pub struct Replay {
    /// Each once, however many games it is in.
    missions: Vec<Rc<Mission>>,
    takes: Vec<Take>,
}

/// One game.
#[derive(Clone)]
struct Take {
    setup: Setup,
    /// Of a saved game: what the high scores know it by.
    id: Option<Hex>,
    commands: Vec<Command>,
    score: u64,
    checksum: u64,
}

/// How a game ended. It prints as a line for the user.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Outcome {
    pub score: u64,
    /// From 1.
    pub stage: usize,
    pub ticks: u64,
    /// `won`, `lost`, or `left` for a game that was not played to its end.
    pub ending: &'static str,
    pub checksum: u64,
}

impl Replay {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 16 << 20;

    /// The attract mode's pilot plays `stages`, for at most that many ticks.
    pub fn by_bot(stages: &[Stage], seed: u64, most_ticks: u64) -> Self {
        let setup = Setup { missions: missions(stages), mode: Mode::Campaign, first: 0, seed };
        let mut world = World::new(setup);
        let mut recorder = Recorder::default();
        while !world.is_over() && world.ticks < most_ticks {
            let command = bot::command(&world);
            recorder.note(&world, command);
            world.tick(command);
        }
        recorder.replay(Some(&world))
    }

    /// Plays every game with no picture.
    ///
    /// # Errors
    ///
    /// If one does not end as it did when it was recorded.
    pub fn check(&self) -> Result<Vec<Outcome>, FileError> {
        self.check_with(|| {})
    }

    /// As [`check`](Self::check), and calls `after_tick` [`ticks`](Self::ticks) times as it goes.
    pub fn check_with(&self, mut after_tick: impl FnMut()) -> Result<Vec<Outcome>, FileError> {
        let play = |(number, take): (usize, &Take)| match take.play(&mut after_tick) {
            Ok(world) => Ok(Outcome::of(&world)),
            Err(why) => Err(FileError::new(format!("game {number} {why}"))),
        };
        (1..).zip(&self.takes).map(play).collect()
    }

    /// Whether it holds no game.
    pub fn is_empty(&self) -> bool {
        self.takes.is_empty()
    }

    /// How long it plays for.
    pub fn seconds(&self) -> f64 {
        self.ticks() as f64 / f64::from(TICK_RATE)
    }

    /// About how many times a ship is moved in playing it, at most.
    pub fn work(&self) -> u64 {
        self.takes.iter().map(|take| work(&take.setup, take.commands.len() as u64)).sum()
    }

    /// Of all its games.
    pub fn ticks(&self) -> u64 {
        self.takes.iter().map(|take| take.commands.len() as u64).sum()
    }

    fn check_stage_limits(&self) -> Result<(), FileError> {
        let stages = || self.missions.iter().map(|mission| &mission.stage);
        within("stages", self.missions.len(), MOST_STAGES)?;
        within("bytes of stages", stages().map(|s| s.source().len()).sum(), MOST_STAGE_BYTES)?;
        within("steps of paths", stages().map(Stage::step_count).sum(), MOST_STEPS)?;
        within("ships", stages().map(Stage::ship_count).sum(), MOST_SHIPS)
    }
}

fn within<T: PartialOrd + fmt::Display>(what: &str, count: T, most: T) -> Result<(), FileError> {
    require(count <= most, || format!("it has too many {what}: the limit is {most}"))
}

/// Which stage a tick falls in is known only by playing, so each counts as the heaviest.
fn work(setup: &Setup, ticks: u64) -> u64 {
    /// Starting a game costs about as much as this many ticks.
    const START: u64 = 20;
    let weight = |mission: &Rc<Mission>| {
        // The text stands in for waves, formations and attacks, which take time too.
        let load = mission.stage.ship_count()
            + mission.stage.source().len() / 32
            + mission.stage.patterns().max_shots() / 8;
        let rate = mission.stage.tick_rate() * Difficulty::of(setup.mode, usize::MAX).tempo / 100;
        load as u64 * u64::from(rate.div_ceil(TICK_RATE))
    };
    (START + ticks) * setup.missions.iter().map(weight).max().unwrap_or(0)
}

impl Take {
    /// Plays it with no picture.
    fn play(&self, mut after_tick: impl FnMut()) -> Result<World, FileError> {
        let mut world = World::new(self.setup.clone());
        for &command in &self.commands {
            world.tick(command);
            after_tick();
        }
        let (score, checksum) = (world.score, world.checksum());
        require((score, checksum) == (self.score, self.checksum), || {
            format!(
                "does not play as recorded: it should end with {} and checksum {:016x}, but ends \
                with {score} and {checksum:016x}",
                counted(self.score, "point"),
                self.checksum
            )
        })?;
        Ok(world)
    }
}

impl Outcome {
    fn of(world: &World) -> Self {
        let ending = match world.phase {
            Phase::Won => "won",
            Phase::Lost => "lost",
            _ => "left",
        };
        let (score, ticks) = (world.score, world.ticks);
        Self { score, stage: world.stage + 1, ticks, ending, checksum: world.checksum() }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, stage, ticks, ending, checksum } = self;
        let seconds = ticks / u64::from(TICK_RATE);
        write!(f, "{}, {ending} in stage {stage} ", counted(*score, "point"))?;
        write!(f, "after {}:{:02}, checksum {checksum:016x}", seconds / 60, seconds % 60)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("games", &self.takes.len()).finish_non_exhaustive()
    }
}
