use std::path::PathBuf;

use anyhow::Result;
use rumbo_levels::{Filter, Loader};

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "What counts as a wall")]
pub(crate) struct Flags {
    /// Take this layer, or this group of layers. Repeat for more
    #[arg(long = "layer", value_name = "NAME", requires = "level")]
    pub(crate) layers: Vec<String>,
    /// Take only objects of this class. Repeat for more
    #[arg(long = "class", value_name = "NAME", requires = "level")]
    classes: Vec<String>,
    /// Take only objects with this name. Repeat for more
    #[arg(long = "name", value_name = "NAME", requires = "level")]
    names: Vec<String>,
    /// Take only what has this property or LDtk tag; NAME alone means true. Repeat for more
    #[arg(long = "property", value_name = "NAME[=VALUE]", requires = "level")]
    properties: Vec<String>,
    /// Tiled, LDtk: take only the tile with this number in the map's data. Repeat for more
    #[arg(long = "tile", value_name = "ID", requires = "level")]
    tiles: Vec<u32>,
    /// Take this too: class=NAME, layer=, name=, property=, tile= or value=, or several with commas
    #[arg(long, value_name = "FILTER", requires = "level")]
    also: Vec<Filter>,
    /// Leave this out
    #[arg(long, value_name = "FILTER", requires = "level")]
    without: Vec<Filter>,
    /// Make this a ledge that blocks only from above
    #[arg(long, value_name = "FILTER", requires = "level")]
    one_way: Vec<Filter>,
    /// Make these closed shapes solid, as cells are
    #[arg(long, value_name = "FILTER", requires = "level")]
    solid: Vec<Filter>,
    /// Give this these layer bits, as in 2:class=water
    #[arg(long, value_name = "BITS:FILTER", value_parser = bits_and_filter, requires = "level")]
    layer_bits: Vec<(u32, Filter)>,
    /// Tiled, LDtk: every tile that is not empty is solid
    #[arg(long, requires = "level")]
    pub(super) cells: bool,
    /// Tiled, LDtk: a tile gives its collision shapes, or its cell if it has none
    #[arg(long, requires = "level")]
    shapes_or_cells: bool,
    /// Tiled, LDtk: outline the cells of each class, or each value, apart
    #[arg(long, requires = "level")]
    split_classes: bool,
    /// Tiled: a tile object gives its whole box
    #[arg(long, requires = "level")]
    pub(super) tile_boxes: bool,
    /// LDtk: this IntGrid value, by number or name, is solid. Repeat for more [default: all but 0]
    #[arg(long = "value", value_name = "N", requires = "level")]
    values: Vec<String>,
    /// Take this LDtk level, or this map of a Tiled world, alone and with its corner at 0,0
    #[arg(long = "level", value_name = "NAME", requires = "level")]
    level_name: Option<String>,
    /// LDtk: take this world [default: the first]
    #[arg(long, value_name = "NAME", requires = "level")]
    world: Option<String>,
    /// LDtk: take only the levels at this depth [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, requires = "level")]
    depth: Option<i64>,
    /// Tiled: read class defaults from this project [default: the nearest]
    #[arg(long, value_name = "FILE", requires = "level")]
    project: Option<PathBuf>,
    /// How far walls may stray from a curve [default: 0.1]
    #[arg(long, value_name = "DISTANCE", value_parser = above_zero, requires = "level")]
    tolerance: Option<f32>,
}

impl Flags {
    pub(crate) fn loader(&self) -> Result<Loader> {
        let loader = Loader::new().cells(self.cells).tile_boxes(self.tile_boxes);
        let loader = loader.shapes_or_cells(self.shapes_or_cells).split_classes(self.split_classes);
        let loader = self.layers.iter().fold(loader, Loader::layer);
        let loader = self.classes.iter().fold(loader, Loader::class);
        let loader = self.names.iter().fold(loader, Loader::name);
        let loader = self.properties.iter().fold(loader, Loader::property);
        let loader = self.tiles.iter().copied().fold(loader, Loader::tile);
        let loader = self.values.iter().fold(loader, |loader, value| match value.parse() {
            Ok(number) => loader.value(number),
            Err(_) => loader.value_name(value),
        });
        let loader = self.also.iter().cloned().fold(loader, Loader::also);
        let loader = self.without.iter().cloned().fold(loader, Loader::without);
        let loader = self.one_way.iter().cloned().fold(loader, Loader::one_way);
        let loader = self.solid.iter().cloned().fold(loader, Loader::solid);
        let bits = self.layer_bits.iter().cloned();
        let loader = bits.fold(loader, |loader, (bits, filter)| loader.layer_bits(filter, bits));
        let loader = self.level_name.iter().fold(loader, Loader::level);
        let loader = self.world.iter().fold(loader, Loader::world);
        let loader = self.depth.into_iter().fold(loader, Loader::depth);
        // The loader would look for a relative path beside the level.
        let project = self.project.as_ref().map(std::path::absolute).transpose()?;
        let loader =
            project.iter().map(|path| path.to_string_lossy()).fold(loader, Loader::project);
        Ok(self.tolerance.into_iter().fold(loader, Loader::tolerance))
    }

    /// Whether they say what to take, in place of the default.
    pub(crate) fn name_something(&self) -> bool {
        let lists = [&self.layers, &self.classes, &self.names, &self.properties];
        !(lists.iter().all(|list| list.is_empty()) && self.tiles.is_empty())
    }

    /// Whether they say more of walls than where they are.
    pub(crate) fn treat_walls(&self) -> bool {
        !(self.one_way.is_empty() && self.solid.is_empty() && self.layer_bits.is_empty())
    }

    /// These, with every object taken that they do not leave out.
    pub(crate) fn with_everything(mut self) -> Self {
        self.also.push(Filter::new());
        self
    }
}

fn bits_and_filter(text: &str) -> Result<(u32, Filter), String> {
    let split = text.split_once(':').and_then(|(bits, filter)| Some((bits.parse().ok()?, filter)));
    let (bits, filter) = split.ok_or("it must be a number, a colon and a filter")?;
    Ok((bits, filter.parse::<Filter>().map_err(|error| error.to_string())?))
}

fn above_zero(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|&number: &f32| number > 0.0 && number.is_finite());
    number.ok_or("it must be a number above zero")
}
