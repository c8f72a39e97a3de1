use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rumbo_arcade::WallChart;
use rumbo_levels::Layer;

use crate::files::{self, Source};
use crate::level::{self, Flags, Loaded, export};
use crate::text::printable;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(help = level::HELP)]
    level: PathBuf,
    /// Draw the walls (.svg, .png) or export them (.csv), and list nothing
    #[arg(short, long, value_name = "FILE", value_parser = files::output_path(&["svg", "png", "csv"]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let source = files::read(&self.level)?;
        let loaded = Loaded::read(&source, &self.flags)?;
        loaded.print_notes();
        let Some(output) = self.output else { return list(&source, &loaded, self.flags) };

        let is_the_level = |path| self.level.canonicalize().is_ok_and(|level| level == path);
        ensure!(
            !output.canonicalize().is_ok_and(is_the_level),
            "cannot write {}: it is the level itself",
            output.display()
        );
        loaded.require_walls(&source, &self.flags)?;
        let name = self.level.file_name().unwrap_or_default().display();
        let title = format!("{name}: {}", counted(loaded.walls().len()));
        files::write(&output, || match files::ending(&output).as_str() {
            "csv" => export::to_csv(&loaded),
            "svg" => export::to_svg(&loaded, &title),
            _ => Ok(WallChart::new(loaded.walls()).to_png(&title)?),
        })
    }
}

fn list(source: &Source, loaded: &Loaded, mut flags: Flags) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(layers) = loaded.level().map(|level| level.layers()) {
        // A second reading counts what the other layers would give. A fault in them is no failure.
        flags.layers = layers.iter().map(|layer| layer.path().into()).collect();
        let every = (!layers.iter().all(Layer::is_taken)).then(|| Loaded::read(source, &flags));
        let every = every.iter().flatten().find_map(Loaded::level);
        let every = every.filter(|level| level.layers().len() == layers.len());
        writeln!(out, "{:>8}  taken  layer", "walls")?;
        for (index, layer) in layers.iter().enumerate() {
            let (counted, taken) = match layer.is_taken() {
                true => (Some(layer), "yes"),
                false => (every.and_then(|level| level.layers().get(index)), "no"),
            };
            let count = counted.map_or("?".into(), |layer| layer.wall_count().to_string());
            writeln!(out, "{count:>8}  {taken:5}  {}", printable(layer.path()))?;
        }
    }
    writeln!(out, "{} taken", counted(loaded.walls().len()))?;
    Ok(out.flush()?)
}

fn counted(walls: usize) -> String {
    format!("{walls} wall{}", if walls == 1 { "" } else { "s" })
}
