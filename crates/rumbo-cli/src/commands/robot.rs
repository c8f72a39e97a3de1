use std::path::PathBuf;

use anyhow::{Context, Result};
use rumbo_arcade::{robot, robot_among_solids};
use rumbo_levels::Format;

use crate::level::Loaded;
use crate::screen::{film, window};
use crate::{files, level};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(help = format!("{}. Without it, four stars make the border", level::HELP))]
    level: Option<PathBuf>,
    /// Write a scripted tour here, and open no window
    #[arg(short, long, value_name = "FILE.gif", value_parser = files::output_path(&["gif"]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: level::Flags,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let loaded = self.level.map(|path| Loaded::open(&path, &self.flags)).transpose()?;
        let mut scene = match loaded {
            Some(Loaded::Drawn(map)) if map.format() != Format::Svg => {
                robot_among_solids(map.into_walls())
            }
            other => robot(other.map(Loaded::into_walls)),
        };
        match self.output {
            Some(path) => film::write_tour(&path, scene),
            None => window::Display::open()
                .context("there is no display; `rumbo robot -o robot.gif` needs none")?
                .show("rumbo robot", &mut *scene),
        }
    }
}
