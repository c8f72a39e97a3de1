use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rumbo_stage::{Stage, Vocabulary};

use crate::stage::{Script, options};

#[derive(clap::Args)]
#[command(after_help = "With none of --emits, --signals, --kinds and --shots, names are checked \
    against those of the game that `rumbo play` plays.")]
pub(crate) struct Arguments {
    #[arg(required = true, value_name = "STAGE", help = options::help_for_stage())]
    stages: Vec<PathBuf>,
    /// The events that your game knows
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    emits: Option<Vec<String>>,
    /// The signals that your game gives
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    signals: Option<Vec<String>>,
    /// The kinds of ship that your game knows
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    kinds: Option<Vec<String>>,
    /// The kinds of shot that your game knows
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    shots: Option<Vec<String>>,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let mut failures = 0;
        // The exit status is the answer, so a reader that has gone away must not end the checks.
        for argument in &self.stages {
            match self.check(argument) {
                Ok((stage, name)) => {
                    let ships = stage.ship_count();
                    let plural = if ships == 1 { "" } else { "s" };
                    let _ = writeln!(io::stdout(), "{name}: ok, {ships} ship{plural}");
                }
                Err(error) if self.stages.len() == 1 => return Err(error),
                Err(error) => {
                    failures += 1;
                    let _ = writeln!(io::stderr(), "error: {error:#}\n");
                }
            }
        }
        if failures > 0 {
            let verb = if self.strict { "pass" } else { "load" };
            bail!("{failures} of {} stages did not {verb}", self.stages.len());
        }
        Ok(())
    }

    fn check(&self, argument: &Path) -> Result<(Stage, String)> {
        let script = Script::find(argument)?;
        let stage = script.load()?;
        let warnings = stage.warnings().len() + script.warn_of_names(&stage, &self.vocabulary());
        ensure!(!self.strict || warnings == 0, "{} has warnings", script.name);
        Ok((stage, script.name))
    }

    fn vocabulary(&self) -> Vocabulary {
        type Add = fn(Vocabulary, Vec<String>) -> Vocabulary;
        let sorts: [(_, Add); 4] = [
            (&self.emits, Vocabulary::emits),
            (&self.signals, Vocabulary::signals),
            (&self.kinds, Vocabulary::kinds),
            (&self.shots, Vocabulary::shots),
        ];
        let given = sorts.into_iter().filter_map(|(names, add)| Some((names.as_ref()?, add)));
        let own = given.fold(None, |game: Option<Vocabulary>, (names, add)| {
            Some(add(
                game.unwrap_or_default(),
                names.iter().map(|name| name.trim().to_owned()).collect(),
            ))
        });
        own.unwrap_or_else(rumbo_arcade::Game::vocabulary)
    }
}
