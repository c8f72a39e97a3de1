use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::screen::{film, window};
use crate::{files, level};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A CSV of walls, x1,y1,x2,y2, to walk among. Without it, four stars make the border
    level: Option<PathBuf>,
    /// Write a scripted tour here, and open no window
    #[arg(short, long, value_name = "FILE.gif", value_parser = files::output_path(&["gif"]))]
    output: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let scene = rumbo_arcade::robot(self.level.as_deref().map(level::load).transpose()?);
        match self.output {
            Some(path) => film::write_tour(&path, scene),
            None => window::Display::open()
                .context("there is no display; `rumbo robot -o robot.gif` needs none")?
                .show("rumbo robot", scene),
        }
    }
}
