use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::stage::{Script, options};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(required = true, value_name = "STAGE", help = options::help_for_stage())]
    stages: Vec<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let mut failures = 0;
        // The exit status is the answer, so a reader that has gone away must not end the checks.
        for argument in &self.stages {
            match Script::find(argument).and_then(|script| Ok((script.load()?, script.name))) {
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
            bail!("{failures} of {} stages did not load", self.stages.len());
        }
        Ok(())
    }
}
