use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rumbo_arcade::{EXHIBITS, Showcase};

use crate::screen::{film, window};

const FOLDER: &str = "rumbo-demo";

#[derive(clap::Args)]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        if let Some(display) = window::Display::open() {
            return display.show("rumbo demo", Box::new(Showcase::default()));
        }
        writeln!(
            io::stdout(),
            "There is no display, so the showcase goes into {FOLDER}/ as GIFs."
        )?;
        fs::create_dir_all(FOLDER).with_context(|| format!("cannot create {FOLDER}/"))?;
        for exhibit in EXHIBITS {
            film::write_tour(
                &Path::new(FOLDER).join(exhibit.name).with_extension("gif"),
                (exhibit.start)(),
            )?;
        }
        Ok(())
    }
}
