//! Which file extensions the loaders claim.
//!
//! Bevy's asset processor passes on only the files whose extension has a loader. So the plugin
//! claims more of them while it runs, but never one that another loader has.

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::processor::AssetProcessor;
use bevy_asset::{AssetLoader, AssetServer, LoadContext};
use bevy_reflect::TypePath;
use bevy_tasks::futures::now_or_never;

/// Those of `extensions` that no loader has, if assets are being processed. A loader that is
/// registered later takes them over.
pub(crate) fn for_processor(app: &App, extensions: &[&'static str]) -> Vec<&'static str> {
    if !app.world().contains_resource::<AssetProcessor>() {
        return Vec::new();
    }
    let server = app.world().resource::<AssetServer>();
    let loader_of = |extension| now_or_never(server.get_asset_loader_with_extension(extension));
    extensions.iter().copied().filter(|it| matches!(loader_of(it), Some(Err(_)))).collect()
}

/// Has the processor pass on the tilesets and templates that maps link to.
#[derive(TypePath)]
#[type_path = "bevy_rumbo"]
pub(crate) struct LinkedFileLoader(pub(crate) Vec<&'static str>);

impl AssetLoader for LinkedFileLoader {
    type Asset = ();
    type Settings = ();
    type Error = std::convert::Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}
