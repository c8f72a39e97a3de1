use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::files;
use crate::stage::Script;
use crate::text::warn;

#[derive(clap::Args)]
#[command(after_help = "In the stage, one ship fires the pattern from straight above the player. \
    `rumbo preview` shows it, and `rumbo trace --shots` lists its shots.")]
pub(crate) struct Arguments {
    /// A BulletML file, or `-` for standard input
    pattern: PathBuf,
    /// The stage to write [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = files::output_path(&["toml"]))]
    output: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let script = Script::read(&self.pattern)?;
        let stage = script.convert()?;
        if stage.patterns().kinds().len() == 0 {
            let cause = "no action whose label starts with `top` reaches a <fire>";
            warn(&format!("{} fires nothing: {cause}", script.name));
        }
        match &self.output {
            Some(path) => files::write(path, || Ok(stage.source().into())),
            None => Ok(io::stdout().write_all(stage.source().as_bytes())?),
        }
    }
}
