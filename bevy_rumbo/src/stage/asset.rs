use std::ops::Deref;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use rumbo_stage::Stage;

/// A stage file, for [`PlayStage`](crate::PlayStage).
///
/// Any file loads by type. One that is named `*.stage.toml` also loads with its folder. A built-in
/// stage needs no file: `assets.add(StageAsset::from(Stage::built_in("swoop")?))`. It derefs to the
/// [`Stage`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct StageAsset(pub(super) Stage);

impl From<Stage> for StageAsset {
    fn from(stage: Stage) -> Self {
        Self(stage)
    }
}

impl Deref for StageAsset {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        &self.0
    }
}

// A `.meta` file names its loader by this path.
#[derive(TypePath)]
#[type_path = "bevy_rumbo"]
pub(super) struct StageLoader(pub(super) Vec<&'static str>);

impl AssetLoader for StageLoader {
    type Asset = StageAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<StageAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let stage = Stage::parse(&encoding_rs::UTF_8.decode(&bytes).0)?;
        for warning in stage.warnings() {
            tracing::warn!("{}:{warning}", context.path());
        }
        Ok(StageAsset(stage))
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}
