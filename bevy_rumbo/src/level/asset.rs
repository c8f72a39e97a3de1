use std::ops::Deref;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use rumbo_levels::{Filter, Level, LevelError, Loader};
use serde::{Deserialize, Serialize};

/// A Tiled map, an LDtk project or an SVG drawing, for [`PlaceLevel`](crate::PlaceLevel).
///
/// It derefs to the [`Level`], whose coordinates are the file's. Load it by type, which leaves
/// the maps' extensions to the plugins that draw them. A file named `*.walls.toml` loads as the
/// level that its `file` names, with its other keys as the [`LevelSettings`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub(super) Arc<Level>);

impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self(Arc::new(level))
    }
}

impl Deref for LevelAsset {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

/// What counts as a wall. By default, the [`Loader`] chooses, and logs what it took.
///
/// Bevy keeps one asset of a type for each path, so the first settings that a file loads with hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelSettings {
    /// Each is a [`Loader::layer`].
    pub layers: Vec<String>,
    /// Each is a [`Loader::class`].
    pub classes: Vec<String>,
    /// See [`Loader::cells`].
    pub cells: bool,
    /// See [`Loader::tile_boxes`].
    pub tile_boxes: bool,
    /// Each is a [`Loader::value`].
    pub values: Vec<u32>,
    /// See [`Loader::level`].
    pub level: Option<String>,
    /// See [`Loader::world`].
    pub world: Option<String>,
    /// See [`Loader::tolerance`].
    pub tolerance: Option<f32>,
    /// Each is a [`Loader::name`].
    pub names: Vec<String>,
    /// Each is a [`Loader::property`].
    pub properties: Vec<String>,
    /// Each is a [`Loader::tile`].
    pub tiles: Vec<u32>,
    /// Each is a [`Loader::value_name`].
    pub value_names: Vec<String>,
    /// Each is a [`Loader::also`]. Here and below, a [`Filter`] is written as text: `"class=Door"`.
    pub also: Vec<String>,
    /// Each is a [`Loader::without`].
    pub without: Vec<String>,
    /// Each is a [`Loader::one_way`].
    pub one_way: Vec<String>,
    /// Each is a [`Loader::solid`].
    pub solid: Vec<String>,
    /// Each is a [`Loader::layer_bits`].
    pub layer_bits: Vec<(String, u32)>,
    /// See [`Loader::shapes_or_cells`].
    pub shapes_or_cells: bool,
    /// See [`Loader::split_classes`].
    pub split_classes: bool,
    /// See [`Loader::depth`].
    pub depth: Option<i64>,
    /// See [`Loader::project`].
    pub project: Option<String>,
}

impl LevelSettings {
    fn loader(&self) -> Result<Loader, LevelError> {
        let loader = Loader::new().cells(self.cells).tile_boxes(self.tile_boxes);
        let loader = self.layers.iter().fold(loader, Loader::layer);
        let loader = self.classes.iter().fold(loader, Loader::class);
        let loader = self.values.iter().copied().fold(loader, Loader::value);
        let loader = self.level.iter().fold(loader, Loader::level);
        let loader = self.world.iter().fold(loader, Loader::world);
        let loader = self.tolerance.into_iter().fold(loader, Loader::tolerance);
        let loader = loader.shapes_or_cells(self.shapes_or_cells).split_classes(self.split_classes);
        let loader = self.names.iter().fold(loader, Loader::name);
        let loader = self.properties.iter().fold(loader, Loader::property);
        let loader = self.tiles.iter().copied().fold(loader, Loader::tile);
        let loader = self.value_names.iter().fold(loader, Loader::value_name);
        let loader = self.depth.into_iter().fold(loader, Loader::depth);
        let mut loader = self.project.iter().fold(loader, Loader::project);
        for (filters, rule) in [
            (&self.also, Loader::also as fn(Loader, Filter) -> Loader),
            (&self.without, Loader::without),
            (&self.one_way, Loader::one_way),
            (&self.solid, Loader::solid),
        ] {
            for filter in filters {
                loader = rule(loader, filter.parse()?);
            }
        }
        for (filter, bits) in &self.layer_bits {
            loader = loader.layer_bits(filter.parse()?, *bits);
        }
        Ok(loader)
    }
}

// A `.meta` file names its loader by this path.
#[derive(TypePath)]
#[type_path = "bevy_rumbo"]
pub(super) struct LevelLoader(pub(super) Vec<&'static str>);

pub(super) const WALLS_FILE: &str = "walls.toml";

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (mut path, mut settings) = (context.path().clone(), settings.clone());
        if path.path().to_string_lossy().ends_with(&format!(".{WALLS_FILE}")) {
            let mut table: toml::Table = encoding_rs::UTF_8.decode(&bytes).0.parse()?;
            let Some(toml::Value::String(file)) = table.remove("file") else {
                return Err("it must name its level, as in `file = \"keep.tmx\"`".into());
            };
            if settings == LevelSettings::default() {
                settings = table.try_into()?;
            }
            path = path.resolve_embed(&AssetPath::from_path_buf(file.replace('\\', "/").into()));
            bytes = read_link(context, path.clone()).await?;
        }
        let mut loading = settings.loader()?.begin(&path.path().to_string_lossy(), &bytes)?;
        while let Some(link) = loading.wanted() {
            let link = AssetPath::from_path_buf(link.into()).with_source(path.source());
            loading.supply(read_link(context, link).await);
        }
        let level = loading.finish()?;
        level.notes().for_each(|note| tracing::info!("{path}: {note}"));
        Ok(level.into())
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}

async fn read_link(context: &mut LoadContext<'_>, link: AssetPath<'_>) -> Result<Vec<u8>, String> {
    // Bevy checks the paths that a game asks for, but not those that a loader does.
    if link.is_unapproved() && !context.path().is_unapproved() {
        return Err(format!("{link} is outside the assets folder"));
    }
    context.read_asset_bytes(link).await.map_err(|error| error.to_string())
}
