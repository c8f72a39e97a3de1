//! An `App` whose time and files are in the test's hands.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub(crate) use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader, MemoryAssetWriter};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
pub(crate) use bevy_asset::prelude::*;
pub(crate) use bevy_ecs::prelude::*;
pub(crate) use bevy_math::prelude::*;
pub(crate) use bevy_rumbo::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub(crate) use bevy_transform::prelude::*;
pub(crate) use rumbo_stage::{ShipId, Stage};

pub(crate) const TICK: f64 = 1.0 / 60.0;

/// A room with a slope along its bottom right, and a door on a layer of its own.
pub(crate) const ROOM: &str = r#"<svg xmlns="http://www.w3.org/2000/svg">
  <g id="stone"><polygon points="0,0 200,0 200,40 120,100 0,100"/></g>
  <g id="doors"><line id="door" x1="60" y1="70" x2="60" y2="100"/></g>
</svg>"#;

/// One ship, which flies `steps` from (20, 10) at 60 a second, heading down the screen.
pub(crate) fn fly_by(steps: &str) -> String {
    format!(
        r#"rumbo = 1
        size = [200, 100]
        wave = [{{ count = 1, kind = "scout", path = "p" }}]
        path.p = {{ start = [20, 10], heading = 90, speed = 60, steps = [{steps}] }}"#
    )
}

pub(crate) fn built_in(name: &str) -> String {
    Stage::built_in(name).unwrap().source().to_owned()
}

#[track_caller]
pub(crate) fn assert_near(seen: impl Into<Vec2>, expected: impl Into<Vec2>) {
    let (seen, expected) = (seen.into(), expected.into());
    assert!(seen.distance(expected) < 1e-3, "{seen} is not {expected}");
}

pub(crate) fn quarter_turn() -> Quat {
    Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)
}

type Notify = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

struct Watcher;
impl AssetWatcher for Watcher {}

pub(crate) struct Game {
    app: App,
    files: Dir,
    notify: Arc<OnceLock<Notify>>,
}

/// What an observer has seen.
pub(crate) struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T> Log<T> {
    pub(crate) fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(RumboPlugin::default())
    }

    pub(crate) fn with(plugin: RumboPlugin) -> Self {
        let mut game = Self::bare(AssetMode::Unprocessed);
        game.add_plugins(plugin);
        game.frame(0.0);
        game
    }

    /// One with no `RumboPlugin`, which has not started.
    pub(crate) fn bare(mode: AssetMode) -> Self {
        let (files, notify) = (Dir::default(), Arc::new(OnceLock::<Notify>::new()));
        let (root, slot, processed) = (files.clone(), notify.clone(), Dir::default());
        let written = processed.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
                .with_watcher(move |sender| {
                    slot.get_or_init(|| Box::new(move |event| sender.try_send(event).unwrap()));
                    Some(Box::new(Watcher))
                })
                .with_processed_reader(move || {
                    Box::new(MemoryAssetReader { root: processed.clone() })
                })
                .with_processed_writer(move |_| {
                    Some(Box::new(MemoryAssetWriter { root: written.clone() }))
                });
        let assets = AssetPlugin {
            mode,
            watch_for_changes_override: Some(true),
            use_asset_processor_override: Some(true),
            ..Default::default()
        };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets));
        Self { app, files, notify }
    }

    pub(crate) fn frame(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.update();
    }

    pub(crate) fn frames(&mut self, count: usize, seconds: f64) {
        (0..count).for_each(|_| self.frame(seconds));
    }

    /// Runs frames that take no time, while files load.
    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..10_000 {
            self.frame(0.0);
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("it never happened");
    }

    pub(crate) fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert_asset(Path::new(path), bytes.into());
    }

    pub(crate) fn write_meta(&self, path: &str, text: &str) {
        self.files.insert_meta_text(Path::new(path), text);
    }

    /// Writes a file, and tells Bevy as a file watcher would.
    pub(crate) fn save(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.write(path, bytes);
        self.notify.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
    }

    pub(crate) fn server(&self) -> AssetServer {
        self.world().resource::<AssetServer>().clone()
    }

    pub(crate) fn stage(&mut self, text: &str) -> PlayStage {
        let stage = StageAsset::from(Stage::parse(text).unwrap());
        PlayStage::new(self.world_mut().resource_mut::<Assets<StageAsset>>().add(stage))
    }

    pub(crate) fn play(&mut self, text: &str) -> Entity {
        let stage = self.stage(text);
        self.spawn(stage)
    }

    pub(crate) fn place_room(&mut self, transform: Transform) -> Entity {
        self.write("room.svg", ROOM);
        let room = self.spawn((PlaceLevel::new(self.server().load("room.svg")), transform));
        self.until(|game| game.has::<GlobalWalls>(room));
        room
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn change<C>(&mut self, entity: Entity) -> Mut<'_, C>
    where
        C: Component<Mutability = bevy_ecs::component::Mutable>,
    {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    #[track_caller]
    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub(crate) fn ships(&mut self) -> Vec<Entity> {
        let world = self.world_mut();
        world.query_filtered::<Entity, With<StageShip>>().iter(world).collect()
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().xy()
    }

    /// Where one of an entity's own axes points in the world.
    pub(crate) fn direction(&self, entity: Entity, axis: Vec3) -> Vec2 {
        self.get::<GlobalTransform>(entity).affine().transform_vector3(axis).xy().normalize()
    }

    pub(crate) fn log<E: EntityEvent + Clone>(&mut self) -> Log<E> {
        let log = Arc::new(Mutex::new(Vec::new()));
        let seen = log.clone();
        self.add_observer(move |event: On<E>| seen.lock().unwrap().push(event.event().clone()));
        Log(log)
    }
}

impl Deref for Game {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.app
    }
}
