mod drawing;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::error::ErrorKind;
use rumbo::Walls;
use rumbo_nav::{NavError, Route, Router};

use crate::{files, level, table};
use drawing::Drawing;

#[derive(clap::Args)]
#[command(
    after_help = "Columns: pair,x,y, a row for each corner of each route, both ends included. \
    Pairs count from 0. One with no route has one row, with x and y empty."
)]
pub(crate) struct Arguments {
    #[arg(help = level::HELP)]
    level: PathBuf,
    /// A CSV of starts and goals: x1,y1,x2,y2. `-` is standard input
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// How far the route keeps from every wall
    #[arg(long, value_name = "R", value_parser = radius, allow_negative_numbers = true)]
    radius: f32,
    /// Draw the routes (.svg, .png), and list nothing
    #[arg(short, long, value_name = "FILE", value_parser = files::output_path(&["svg", "png"]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: level::Flags,
}

/// A start and a goal, and the way between them.
type Answer = ([[f32; 2]; 2], Result<Route, NavError>);

fn radius(text: &str) -> Result<f32, &'static str> {
    let is_in_range = |radius: &f32| (0.0..=Walls::MAX_COORDINATE).contains(radius);
    text.parse().ok().filter(is_in_range).ok_or("it must be a number from 0 to 1e9, such as 0.5")
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        if files::is_standard_input(&self.level) && files::is_standard_input(&self.pairs) {
            let message = "LEVEL and --pairs cannot both be standard input\n";
            clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
        }
        let walls = level::load(&self.level, &self.flags)?;
        let (columns, limit) = (["x1", "y1", "x2", "y2"], Walls::MAX_COORDINATE.into());
        let pairs = table::read(&files::read(&self.pairs)?, columns, limit)?;
        let mut router = Router::default();
        let answers = pairs.into_iter().map(|row| {
            let [x1, y1, x2, y2] = row.map(|value| value as f32);
            ([[x1, y1], [x2, y2]], router.route(&walls, [x1, y1], [x2, y2], self.radius))
        });
        match &self.output {
            Some(output) => self.draw(output, &walls, answers),
            None => list(answers),
        }
    }

    fn draw(
        &self,
        output: &Path,
        walls: &Walls,
        answers: impl Iterator<Item = Answer>,
    ) -> Result<()> {
        files::check_is_not_level(output, &self.level)?;
        files::write(output, || {
            let name = self.level.file_name().unwrap_or_default().to_string_lossy();
            let drawing = Drawing::new(&name, walls, answers.collect(), self.radius);
            if files::ending(output) == "svg" { Ok(drawing.to_svg()) } else { drawing.to_png() }
        })
    }
}

fn list(answers: impl Iterator<Item = Answer>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "pair,x,y")?;
    for (pair, (_, route)) in answers.enumerate() {
        match route {
            Ok(route) => {
                route.points().iter().try_for_each(|[x, y]| writeln!(out, "{pair},{x},{y}"))?
            }
            Err(_) => writeln!(out, "{pair},,")?,
        }
    }
    Ok(out.flush()?)
}
