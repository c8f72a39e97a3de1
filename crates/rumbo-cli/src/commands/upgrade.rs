use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use rumbo_stage::Stage;

use crate::files;
use crate::stage::{self, Script};

#[derive(clap::Args)]
#[command(after_help = "It keeps comments and layout. The stage plays the same, except where a \
    warning says that format 2 differs.")]
pub(crate) struct Arguments {
    /// The file to rewrite. `-` and a built-in name are written to standard output
    stage: PathBuf,
    /// Write here, and leave the file as it is
    #[arg(short, long, value_name = "FILE", value_parser = files::output_path(&["toml"]))]
    output: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let script = Script::find(&self.stage)?;
        let stage = script.load()?;
        let text = stage.upgrade();
        Stage::parse(&text)
            .with_context(|| format!("{} does not fit the newest format", script.name))?;
        let is_file =
            !files::is_standard_input(&self.stage) && stage::built_in(&self.stage).is_none();
        match self.output.as_deref().or(is_file.then_some(self.stage.as_path())) {
            None => Ok(io::stdout().write_all(text.as_bytes())?),
            Some(_) if self.output.is_none() && text == stage.source() => {
                Ok(writeln!(io::stdout(), "{} is already in the newest format", script.name)?)
            }
            Some(path) => files::write(path, || Ok(text.into_bytes())),
        }
    }
}
