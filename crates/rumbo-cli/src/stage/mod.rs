//! Stages as the commands name, load and show them.

pub(crate) mod drawing;
pub(crate) mod options;
mod report;
pub(crate) mod watch;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use rumbo_stage::{Diagnostic, Stage, StageError, Vocabulary};

use crate::files;
use crate::text::printable;
use report::Severity;

/// A stage's text, and what messages call it.
#[derive(PartialEq)]
pub(crate) struct Script {
    pub(crate) name: String,
    text: String,
}

/// The built-in stage that `argument` names, unless a file has that name.
pub(crate) fn built_in(argument: &Path) -> Option<Stage> {
    Stage::built_in(argument.to_str().filter(|_| !argument.is_file())?)
}

impl Script {
    /// `argument` is a file, `-`, or a built-in name.
    pub(crate) fn find(argument: &Path) -> Result<Self> {
        let name = printable(&argument.display().to_string());
        if let Some(stage) = built_in(argument) {
            return Ok(Self { name, text: stage.source().to_owned() });
        }
        let is_bare_name = argument.extension().is_none() && argument.iter().count() == 1;
        if is_bare_name && !argument.exists() && !files::is_standard_input(argument) {
            let names: Vec<&str> = Stage::built_in_names().collect();
            let meant = match argument.with_extension("toml").is_file() {
                true => Some(format!("{name}.toml")),
                false => names
                    .iter()
                    .find(|known| strsim::osa_distance(known, &name) <= 2)
                    .map(|&known| known.to_owned()),
            };
            let meant = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            bail!("`{name}` is neither a file nor a built-in stage ({}){meant}", names.join(", "));
        }
        Self::read(argument)
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let source = files::read_at_most(path, (Stage::MAX_BYTES >> 20) as u64)?;
        let text = source.text();
        Ok(Self { name: printable(&source.name), text: text.into_owned() })
    }

    /// Shows any mistakes and warnings on standard error.
    pub(crate) fn parse(&self) -> Result<Stage, StageError> {
        let outcome = Stage::parse(&self.text);
        match &outcome {
            Ok(stage) => self.report(Severity::Warning, stage.warnings()),
            Err(error) => self.report(Severity::Error, error.diagnostics()),
        }
        outcome
    }

    pub(crate) fn load(&self) -> Result<Stage> {
        self.parse().map_err(|error| self.summary(&error))
    }

    /// As `load`, for a text that is BulletML.
    pub(crate) fn convert(&self) -> Result<Stage> {
        Stage::from_bulletml(&self.text).map_err(|error| {
            self.report(Severity::Error, error.diagnostics());
            self.summary(&error)
        })
    }

    fn summary(&self, error: &StageError) -> anyhow::Error {
        match error.diagnostics().len() {
            1 => anyhow!("{} has a mistake", self.name),
            count => anyhow!("{} has {count} mistakes", self.name),
        }
    }

    /// Gives how many of its names a game does not know.
    pub(crate) fn warn_of_names(&self, stage: &Stage, game: &Vocabulary) -> usize {
        let warnings = stage.check_names(game);
        self.report(Severity::Warning, &warnings);
        warnings.len()
    }

    /// The game plays a stage without a `data` table that it cannot use.
    pub(crate) fn warn_of_data(&self, stage: &Stage) {
        self.warn_of_names(stage, &rumbo_arcade::Game::vocabulary());
        if let Some(fault) = rumbo_arcade::Game::fault_in_data(stage) {
            self.report(Severity::Warning, fault.diagnostics());
            let _ = writeln!(anstream::stderr(), "note: {} plays without its `data`", self.name);
        }
    }

    fn report(&self, severity: Severity, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            // The exit status still tells, if this cannot.
            let _ =
                writeln!(anstream::stderr(), "{}\n", report::render(self, severity, diagnostic));
        }
    }
}
