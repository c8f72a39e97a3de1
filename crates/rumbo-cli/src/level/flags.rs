use rumbo_levels::Loader;

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "What counts as a wall")]
pub(crate) struct Flags {
    /// Take this layer, or this group of layers. Repeat for more
    #[arg(long = "layer", value_name = "NAME", requires = "level")]
    pub(crate) layers: Vec<String>,
    /// Take only objects of this class. Repeat for more
    #[arg(long = "class", value_name = "NAME", requires = "level")]
    pub(super) classes: Vec<String>,
    /// Tiled, LDtk: every tile that is not empty is solid
    #[arg(long, requires = "level")]
    pub(super) cells: bool,
    /// Tiled: a tile object gives its whole box
    #[arg(long, requires = "level")]
    pub(super) tile_boxes: bool,
    /// LDtk: this IntGrid value is solid. Repeat for more [default: all but 0]
    #[arg(long = "value", value_name = "N", requires = "level")]
    pub(super) values: Vec<u32>,
    /// LDtk: take this level alone, with its corner at 0,0
    #[arg(long = "level", value_name = "NAME", requires = "level")]
    pub(super) level_name: Option<String>,
    /// LDtk: take this world [default: the first]
    #[arg(long, value_name = "NAME", requires = "level")]
    pub(super) world: Option<String>,
    /// How far walls may stray from a curve [default: 0.1]
    #[arg(long, value_name = "DISTANCE", value_parser = above_zero, requires = "level")]
    pub(super) tolerance: Option<f32>,
}

impl Flags {
    pub(super) fn loader(&self) -> Loader {
        let loader = Loader::new().cells(self.cells).tile_boxes(self.tile_boxes);
        let loader = self.layers.iter().fold(loader, Loader::layer);
        let loader = self.classes.iter().fold(loader, Loader::class);
        let loader = self.values.iter().copied().fold(loader, Loader::value);
        let loader = self.level_name.iter().fold(loader, Loader::level);
        let loader = self.world.iter().fold(loader, Loader::world);
        self.tolerance.into_iter().fold(loader, Loader::tolerance)
    }
}

fn above_zero(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|&number: &f32| number > 0.0 && number.is_finite());
    number.ok_or("it must be a number above zero")
}
