//! Tiled maps and worlds, in XML or JSON.
//!
//! The `tiled` crate reads no JSON maps, inflates without a limit and cannot await a linked file,
//! so both syntaxes are read into one small model here.

mod file;
mod layers;
mod object;
mod object_layer;
mod properties;
mod reader;
mod tile;
mod tile_layer;

pub(crate) use file::{Files, map_from_xml};

use crate::builder::doubts::Guess;
use crate::builder::{Draft, LevelBuilder};
use crate::choice::options::Options;
use crate::error::Result;
use crate::file::kind::Format;
use reader::Reader;

/// If the default finds no walls at all, every tile is solid. Rules have no say in that.
pub(crate) fn read(files: &Files, options: &Options) -> Result<Draft> {
    let asks_for_tiles = options.cells || options.tile_boxes || options.shapes_or_cells;
    if options.names_nothing() && !asks_for_tiles {
        let plain = Options { rules: Vec::new(), ..options.clone() };
        let builder = build(files, &plain, None)?;
        if builder.wall_count() == 0 {
            drop(builder);
            let every_tile = Options { cells: true, tile_boxes: true, ..options.clone() };
            let mut builder = build(files, &every_tile, Some(Guess::EveryTile))?;
            if builder.wall_count() > 0 {
                builder.notes.add("found no shapes, so took every tile as solid");
            }
            return builder.finish(Format::Tiled);
        } else if options.rules.is_empty() {
            return builder.finish(Format::Tiled);
        }
    }
    build(files, options, None)?.finish(Format::Tiled)
}

/// `guess` applies to every layer.
fn build<'a>(
    files: &'a Files,
    options: &'a Options,
    guess: Option<Guess>,
) -> Result<LevelBuilder<'a>> {
    let mut reader = Reader::new(files, LevelBuilder::new(options))?;
    files.notes.iter().for_each(|note| reader.builder.notes.add(note));
    reader.add_layers(guess)?;
    Ok(reader.builder)
}
