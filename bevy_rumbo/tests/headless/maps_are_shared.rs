//! Levels beside Bevy's asset processor, and beside a plugin that draws the same map.

use bevy_asset::io::Reader;
use bevy_asset::processor::{
    AssetProcessor, LogEntry, ProcessorTransactionLog, ProcessorTransactionLogFactory,
};
use bevy_asset::{AssetLoader, AssetPath, LoadContext, LoadState};
use bevy_reflect::TypePath;
use bevy_tasks::BoxedFuture;

use crate::game::*;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="tiles.tsx"/>
  <layer name="stone" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;
const TILES: &str = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <tile id="0"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 8,0 0,8"/></object>
  </objectgroup></tile></tileset>"#;

#[derive(Asset, TypePath)]
struct Picture;

#[derive(TypePath)]
struct Painter;

impl AssetLoader for Painter {
    type Asset = Picture;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<Picture> {
        Ok(Picture)
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

/// The processor's own log is a file.
struct NoLog;

impl ProcessorTransactionLogFactory for NoLog {
    fn read(&self) -> BoxedFuture<'_, Result<Vec<LogEntry>>> {
        Box::pin(async { Ok(Vec::new()) })
    }

    fn create_new_log(&self) -> BoxedFuture<'_, Result<Box<dyn ProcessorTransactionLog>>> {
        Box::pin(async { Ok(Box::new(Self) as _) })
    }
}

impl ProcessorTransactionLog for NoLog {
    fn begin_processing<'a>(&'a mut self, _: &'a AssetPath<'_>) -> BoxedFuture<'a, Result> {
        self.unrecoverable()
    }

    fn end_processing<'a>(&'a mut self, _: &'a AssetPath<'_>) -> BoxedFuture<'a, Result> {
        self.unrecoverable()
    }

    fn unrecoverable(&mut self) -> BoxedFuture<'_, Result> {
        Box::pin(async { Ok(()) })
    }
}

fn bare(mode: AssetMode) -> Game {
    let game = Game::bare(mode);
    if let Some(processor) = game.world().get_resource::<AssetProcessor>() {
        processor.data().set_log_factory(Box::new(NoLog)).unwrap();
    }
    game
}

fn load<A: Asset>(game: &mut Game, path: &'static str) -> Result<Handle<A>, String> {
    let (server, handle) = (game.server(), game.server().load::<A>(path));
    game.until(|_| server.is_loaded(&handle) || server.load_state(&handle).is_failed());
    match server.load_state(&handle) {
        LoadState::Failed(error) => Err(error.to_string()),
        _ => Ok(handle),
    }
}

fn count_walls(game: &mut Game, path: &'static str) -> Result<usize, String> {
    let handle = load::<LevelAsset>(game, path)?;
    Ok(game.world().resource::<Assets<LevelAsset>>().get(&handle).unwrap().walls().len())
}

#[test]
fn processed_stages_maps_and_tilesets_load_with_no_meta_file() {
    let mut game = bare(AssetMode::Processed);
    game.add_plugins(RumboPlugin::default());
    game.write("swoop.toml", built_in("swoop"));
    game.write("room.svg", ROOM);
    game.write("maps/keep.tmx", MAP);
    game.write("maps/tiles.tsx", TILES);
    load::<StageAsset>(&mut game, "swoop.toml").unwrap();
    assert_eq!(count_walls(&mut game, "room.svg"), Ok(6));
    assert_eq!(count_walls(&mut game, "maps/keep.tmx"), Ok(3));
}

#[test]
fn a_walls_file_leaves_its_map_to_the_plugin_that_draws_it() {
    for (is_processed, paints_first) in [(false, true), (true, false), (true, true)] {
        let mut game =
            bare(if is_processed { AssetMode::Processed } else { AssetMode::Unprocessed });
        game.init_asset::<Picture>();
        match paints_first {
            true => game.register_asset_loader(Painter).add_plugins(RumboPlugin::default()),
            false => game.add_plugins(RumboPlugin::default()).register_asset_loader(Painter),
        };
        game.write("room.svg", ROOM);
        game.write("stone.walls.toml", "\u{feff}file = 'room.svg'\r\nlayers = ['stone']\r\n");
        game.write("more/doors.walls.toml", "file = '..\\room.svg'\nlayers = ['doors']");
        load::<Picture>(&mut game, "room.svg").unwrap();
        assert_eq!(count_walls(&mut game, "stone.walls.toml"), Ok(5));
        assert_eq!(count_walls(&mut game, "more/doors.walls.toml"), Ok(1));
    }
}

#[test]
fn a_wrong_walls_file_names_the_cause() {
    let mut game = Game::new();
    game.write("room.svg", ROOM);
    for (path, text, cause) in [
        ("a.walls.toml", "layers = ['stone']", "must name its level"),
        ("b.walls.toml", "file = 'room.svg'\nlayer = 'stone'", "unknown field `layer`"),
        ("c.walls.toml", "file = 'hall.svg'", "hall.svg"),
        ("d.walls.toml", "file = '../room.svg'", "outside the assets folder"),
    ] {
        game.write(path, text);
        let error = count_walls(&mut game, path).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
