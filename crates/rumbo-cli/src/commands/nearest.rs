use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::error::ErrorKind;

use crate::{files, level, table};

/// Keeps squared distances within `f32`.
const MAX_POINT_COORDINATE: f64 = 1e18;

#[derive(clap::Args)]
#[command(
    after_help = "Columns: x,y,distance,wall,nearest_x,nearest_y,degrees. Walls count from 0. \
    `degrees` points from the query to the wall (0 is +x, 90 is +y), and is empty at distance 0."
)]
pub(crate) struct Arguments {
    #[arg(help = level::HELP)]
    level: PathBuf,
    /// A CSV of points: x,y. `-` is standard input
    #[arg(long, value_name = "FILE")]
    points: PathBuf,
    #[command(flatten)]
    flags: level::Flags,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        if files::is_standard_input(&self.level) && files::is_standard_input(&self.points) {
            clap::Error::raw(
                ErrorKind::ArgumentConflict,
                "LEVEL and --points cannot both be standard input\n",
            )
            .exit();
        }
        let walls = level::load(&self.level, &self.flags)?;
        let points = table::read(&files::read(&self.points)?, ["x", "y"], MAX_POINT_COORDINATE)?;

        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "x,y,distance,wall,nearest_x,nearest_y,degrees")?;
        for [x, y] in points {
            let near = walls.nearest([x as f32, y as f32]).context("no wall is in reach")?;
            let [nearest_x, nearest_y] = near.point();
            write!(out, "{x},{y},{},{},{nearest_x},{nearest_y},", near.distance(), near.wall())?;
            match near.angle() {
                Some(angle) => writeln!(out, "{}", angle.to_degrees())?,
                None => writeln!(out)?,
            }
        }
        Ok(out.flush()?)
    }
}
