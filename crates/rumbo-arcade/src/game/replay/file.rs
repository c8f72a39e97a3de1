//! A replay as text.

use std::fmt::Write;
use std::iter;
use std::rc::Rc;

use rumbo_stage::Stage;
use serde::{Deserialize, Serialize};

use super::{MOST_GAMES, MOST_HOURS, MOST_STAGES, MOST_TICKS, MOST_WORK, Replay, Take, within};
use crate::game::rules::mission::Mission;
use crate::game::rules::player::Command;
use crate::game::rules::{Mode, Rules, Setup};
use crate::game::stored::{self, FileError, Hex, Toml, require};

/// The second added `endless` and `id`.
const VERSION: u32 = 2;
const RUNS_A_LINE: usize = 32;

#[derive(Deserialize)]
struct Head {
    rumbo_replay: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    rumbo_replay: u32,
    rules: u32,
    stage: Vec<Source>,
    game: Vec<Game>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    source: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    /// Places in the file's list of stages.
    stages: Vec<usize>,
    #[serde(default)]
    endless: bool,
    first: usize,
    seed: Hex,
    id: Option<Hex>,
    inputs: String,
    score: u64,
    checksum: Hex,
}

impl Replay {
    /// Reads any text, and plays none of it.
    ///
    /// # Errors
    ///
    /// If it is no replay, is newer than this rumbo, or is beyond a limit.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        within("bytes", text.len(), Self::MAX_BYTES)?;
        let toml = Toml::new(text)?;
        let head = toml.read::<Head>();
        let head = head.map_err(|cause| FileError::new(format!("not a whole replay: {cause}")))?;
        stored::check_version("format", head.rumbo_replay, VERSION)?;
        let file: File = toml.read()?;
        stored::check_version("rules", file.rules, Rules::ALL.len() as u32)?;
        let rules = Rules::ALL[file.rules as usize - 1];
        within("stages", file.stage.len(), MOST_STAGES)?;
        within("games", file.game.len(), MOST_GAMES)?;
        require(!file.game.is_empty(), || "it holds no game".into())?;

        let mut replay = Self::default();
        for (number, Source { source }) in (1..).zip(&file.stage) {
            let stage = Stage::parse(source).map_err(|error| {
                FileError::new(format!("its stage {number}, at {}", error.diagnostics()[0]))
            })?;
            require(stage.format() == 1 || rules >= Rules::Second, || {
                format!("its stage {number} needs rules version 2")
            })?;
            replay.missions.push(Rc::new(Mission::under(rules, &stage)));
            replay.check_stage_limits()?;
        }
        for (number, game) in (1..).zip(&file.game) {
            let take = replay.take_of(game);
            replay.takes.push(take.map_err(|why| FileError::new(format!("game {number}: {why}")))?);
        }
        within("moves of ships to play", replay.work(), MOST_WORK)?;
        Ok(replay)
    }

    fn take_of(&self, game: &Game) -> Result<Take, FileError> {
        within("stages", game.stages.len(), MOST_STAGES)?;
        let missions = game.stages.iter().map(|&place| self.missions.get(place).cloned());
        let missions = missions.collect::<Option<Vec<_>>>().filter(|all| game.first < all.len());
        let missions = missions.ok_or(FileError::new("it names a stage that is not there"))?;
        let mode = if game.endless { Mode::Endless } else { Mode::Campaign };
        Ok(Take {
            setup: Setup { missions, mode, first: game.first, seed: game.seed.0 },
            id: game.id,
            commands: decode(&game.inputs, MOST_TICKS - self.ticks())?,
            score: game.score,
            checksum: game.checksum.0,
        })
    }

    /// As versioned TOML.
    pub fn to_text(&self) -> String {
        let place = |mission| self.missions.iter().position(|known| Rc::ptr_eq(known, mission));
        let game = self.takes.iter().map(|take| Game {
            stages: take.setup.missions.iter().filter_map(place).collect(),
            endless: take.setup.mode == Mode::Endless,
            first: take.setup.first,
            seed: Hex(take.setup.seed),
            id: take.id,
            inputs: encode(&take.commands),
            score: take.score,
            checksum: Hex(take.checksum),
        });
        let sources = self.missions.iter().map(|mission| mission.stage.source().to_owned());
        stored::write(&File {
            rumbo_replay: VERSION,
            rules: self.missions.iter().map(|mission| mission.rules as u32).max().unwrap_or(1),
            stage: sources.map(|source| Source { source }).collect(),
            game: game.collect(),
        })
    }
}

/// A word for each run of like ticks: `a` (left) to `q` (right), a capital to fire, and a count.
fn encode(commands: &[Command]) -> String {
    let (mut text, mut runs) =
        (String::new(), (1..).zip(commands.chunk_by(|a, b| a == b)).peekable());
    while let Some((number, run)) = runs.next() {
        let first = if run[0].fire { b'A' } else { b'a' };
        let letter = char::from(first + (run[0].steer + Command::FULL) as u8);
        let end = if number % RUNS_A_LINE == 0 || runs.peek().is_none() { '\n' } else { ' ' };
        let _ = write!(text, "{letter}{}{end}", run.len());
    }
    text
}

fn decode(text: &str, most_ticks: u64) -> Result<Vec<Command>, FileError> {
    let run = |word: &str| {
        let letter = *word.as_bytes().first()?;
        let place = (b'a'..=b'q').position(|known| known == letter.to_ascii_lowercase())?;
        let (steer, fire) = (place as i8 - Command::FULL, letter.is_ascii_uppercase());
        Some((Command { steer, fire }, word[1..].parse::<u64>().ok()?))
    };
    let mut commands = Vec::new();
    for word in text.split_whitespace() {
        let (command, ticks) =
            run(word).ok_or_else(|| FileError::new(format!("bad input `{word}`")))?;
        require(ticks <= most_ticks - commands.len() as u64, || {
            format!("it runs past the limit of {MOST_HOURS} hours")
        })?;
        commands.extend(iter::repeat_n(command, ticks as usize));
    }
    Ok(commands)
}
