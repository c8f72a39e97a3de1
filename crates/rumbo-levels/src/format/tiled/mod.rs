//! Tiled maps, in XML or JSON.
//!
//! The `tiled` crate reads no JSON maps, inflates without a limit and cannot await a linked file,
//! so both syntaxes are read into one small model here.

mod data;
mod files;
mod layer;
mod model;
mod object;
mod tile;
mod xml;

pub(crate) use files::Files;
pub(crate) use xml::map as map_from_xml;

use kurbo::Vec2;

use crate::choice::Scope;
use crate::choice::options::Options;
use crate::error::{Result, quoted};
use crate::file::kind::Format;
use crate::level::Level;
use crate::outline::builder::LevelBuilder;
use layer::LayerReader;
use model::Layer;

pub(crate) fn level(files: &Files, options: &Options) -> Result<Level> {
    let level = draw(files, options)?;
    if !level.walls.is_empty() || !options.names_nothing() || options.cells || options.tile_boxes {
        return Ok(level);
    }
    let mut level = draw(files, &Options { cells: true, tile_boxes: true, ..options.clone() })?;
    if !level.walls.is_empty() {
        level.notes.push("found no shapes, so took every tile as solid".into());
    }
    Ok(level)
}

/// What a layer gets from its groups and itself together.
#[derive(Clone, Default)]
struct Inherited {
    scope: Scope,
    offset: Vec2,
    wants_all: bool,
}

fn draw(files: &Files, options: &Options) -> Result<Level> {
    let (mut builder, mut layers) = (LevelBuilder::new(options), Vec::new());
    ungroup(&files.map.layers, &Inherited::default(), &mut builder, &mut layers)?;
    let holds_walls = |(layer, setting): &(&Layer, Inherited)| {
        setting.scope.sounds_solid && (layer.kind == "tilelayer" || !layer.objects.is_empty())
    };
    let goes_by_name = options.names_nothing() && layers.iter().any(holds_walls);
    for (layer, Inherited { scope, offset, wants_all }) in layers {
        // Collision shapes are walls whatever their layer is called.
        let by_shapes = layer.kind == "tilelayer" && !options.cells;
        let by_default = !goes_by_name || scope.sounds_solid || by_shapes;
        let is_taken = if options.layers.is_empty() { by_default } else { scope.is_named };
        builder.add_layer(&scope, is_taken);
        if is_taken {
            let fills_cells = options.cells;
            let mut reader =
                LayerReader { files, builder: &mut builder, offset, wants_all, fills_cells };
            let outcome = draw_layer(&mut reader, layer, &scope);
            builder.blame(outcome)?;
        }
    }
    builder.finish(Format::Tiled)
}

fn ungroup<'a>(
    layers: &'a [Layer],
    outer: &Inherited,
    builder: &mut LevelBuilder<'_>,
    found: &mut Vec<(&'a Layer, Inherited)>,
) -> Result<()> {
    for layer in layers {
        let setting = Inherited {
            scope: builder.enter(&outer.scope, &layer.name)?,
            offset: outer.offset + Vec2::new(layer.offsetx, layer.offsety),
            wants_all: builder.choice.wants_class(&layer.class) || outer.wants_all,
        };
        match &*layer.kind {
            "group" => ungroup(&layer.layers, &setting, builder, found)?,
            _ => found.push((layer, setting)),
        }
    }
    Ok(())
}

fn draw_layer(reader: &mut LayerReader<'_, '_>, layer: &Layer, scope: &Scope) -> Result<()> {
    let blocks = data::blocks(layer, &mut reader.builder.cells)?;
    if scope.sounds_solid && !reader.fills_cells && reader.are_all_bare(&blocks) {
        reader.fills_cells = true;
        let path = quoted(&scope.path);
        reader.builder.notes.push(format!("took tiles with no collision shape as solid in {path}"));
    }
    reader.tiles(&blocks)?;
    match &*layer.kind {
        "tilelayer" | "objectgroup" => {}
        "imagelayer" => reader.builder.skip(["image", "images"], 1),
        _ => reader.builder.skip(["layer of an unknown type", "layers of unknown types"], 1),
    }
    layer.objects.iter().try_for_each(|object| reader.object(object))
}
