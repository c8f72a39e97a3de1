use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use rumbo_levels::Layer;

use crate::files;
use crate::level::{self, Flags, Input, Loaded, export};
use crate::text::printable;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(help = level::HELP)]
    level: PathBuf,
    /// Draw the walls and objects (.svg, .png) or export the walls (.csv), and list nothing
    #[arg(short, long, value_name = "FILE", value_parser = files::output_path(&["svg", "png", "csv"]))]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let mut input = Input::open(&self.level)?;
        let loaded = input.load(&self.flags)?;
        loaded.print_notes();
        let Some(output) = self.output else { return list(&mut input, loaded, self.flags) };

        files::check_is_not_level(&output, &self.level)?;
        loaded.require_walls(&mut input, &self.flags)?;
        let name = self.level.file_name().unwrap_or_default().display();
        let title = format!("{name}: {}", counted(loaded.walls().len()));
        files::write(&output, || match files::ending(&output).as_str() {
            "csv" => export::to_csv(&loaded, self.flags.treat_walls()),
            "svg" => export::to_svg(&loaded, &title),
            _ => export::to_png(&loaded, &title),
        })
    }
}

fn list(input: &mut Input<'_>, loaded: Loaded, mut flags: Flags) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (taken, layers) =
        (loaded.walls().len(), loaded.level().map(|level| level.layers().to_vec()));
    // Two of the largest levels would not fit in memory together.
    drop(loaded);
    if let Some(layers) = layers {
        // A second reading counts what the other layers would give. A fault in them is no failure.
        flags.layers = layers.iter().map(|layer| layer.path().into()).collect();
        let every = (!layers.iter().all(Layer::is_taken)).then(|| input.load(&flags));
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
    writeln!(out, "{} taken", counted(taken))?;
    Ok(out.flush()?)
}

fn counted(walls: usize) -> String {
    format!("{walls} wall{}", if walls == 1 { "" } else { "s" })
}
