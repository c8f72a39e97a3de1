use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use rumbo_levels::Object;

use crate::level::{Flags, Input, Loaded};
use crate::text::csv_cell;

const COLUMNS: &str =
    "layer,id,name,class,shape,x,y,width,height,degrees,points,text,tile,level,properties";

#[derive(clap::Args)]
#[command(after_help = format!(
    "Columns: {COLUMNS}. `points` and `properties` are JSON. The flags that choose walls choose \
    objects here; with none, all are printed."
))]
pub(crate) struct Arguments {
    /// A Tiled map or world, an LDtk project or an SVG drawing
    level: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<()> {
        let mut input = Input::open(&self.level)?;
        let flags =
            if self.flags.name_something() { self.flags } else { self.flags.with_everything() };
        // Its notes are about walls, so they are not printed.
        let loaded = (!input.is_csv()).then(|| input.load(&flags)).transpose()?;
        let level = loaded.as_ref().and_then(Loaded::level);
        let level = level.with_context(|| format!("{}: a CSV has no objects", input.name))?;

        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{COLUMNS}")?;
        level.objects().filter(|it| it.is_taken()).try_for_each(|it| write_row(&mut out, it))?;
        Ok(out.flush()?)
    }
}

fn write_row(out: &mut impl Write, object: Object<'_>) -> Result<()> {
    for text in [object.layer(), object.id(), object.name(), object.class()] {
        write!(out, "{},", csv_cell(text)?)?;
    }
    let ([x, y], [width, height]) = (object.position(), object.size());
    let shape = format!("{:?}", object.shape()).to_lowercase();
    write!(out, "{shape},{x},{y},{width},{height},{},", object.degrees())?;
    if let Some(([x, y], rest)) = object.points().split_first() {
        write!(out, "\"[[{x},{y}]")?;
        rest.iter().try_for_each(|[x, y]| write!(out, ",[{x},{y}]"))?;
        write!(out, "]\"")?;
    }
    // A cell holds no control characters, so that a row is a line.
    let text = csv_cell(&object.text().replace('\n', "\\n"))?;
    let tile = object.tile().map(|tile| tile.to_string()).unwrap_or_default();
    let properties = Some(object.properties()).filter(|it| !it.is_empty()).map(ToString::to_string);
    let (level, properties) =
        (csv_cell(object.level())?, csv_cell(&properties.unwrap_or_default())?);
    Ok(writeln!(out, ",{text},{tile},{level},{properties}")?)
}
