use std::any::TypeId;

use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{GetPath, PartialReflect, Reflect};
use rumbo::Walls;
use serde::de::DeserializeSeed;

use crate::game::*;

/// Writes a value as a scene does, and reads it back.
fn reread(game: &Game, value: &dyn PartialReflect) -> Box<dyn PartialReflect> {
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let text = ron::to_string(&ReflectSerializer::new(value, &registry)).unwrap();
    let mut reader = ron::Deserializer::from_str(&text).unwrap();
    ReflectDeserializer::new(&registry).deserialize(&mut reader).unwrap()
}

fn through_text<C: Component + Reflect>(game: &mut Game, component: &C) -> Entity {
    let (read, registry) =
        (reread(game, component), game.world().resource::<AppTypeRegistry>().clone());
    let registry = registry.read();
    let entity = game.spawn(());
    let inserter = registry.get_type_data::<ReflectComponent>(TypeId::of::<C>()).unwrap();
    inserter.insert(&mut game.edit(entity), &*read, &registry);
    entity
}

#[test]
fn components_come_back_from_text_and_work() {
    let mut game = Game::new();
    let walls = LocalWalls::from(Walls::new([[[-9.0, 50.0], [9.0, 50.0]]]).unwrap());
    through_text(&mut game, &walls);
    let probe = through_text(&mut game, &Face::new(FaceTarget::NearestWall, Turn::HALF));
    let player = game.spawn(Transform::from_xyz(30.0, 0.0, 0.0));
    // An `Entity` saves only with a feature of Bevy's that these tests lack.
    let (quick, mut still) = (Chase::new(player, 2.0, 60.0), Chase::new(player, 2.0, 0.0));
    let follower = reread(&game, quick.reflect_path("follower").unwrap());
    still.reflect_path_mut("follower").unwrap().apply(&*follower);
    let guard = game.spawn(still);
    game.frames(40, TICK);
    assert_near(game.direction(probe, Vec3::X), Vec2::Y);
    assert_near(game.position(guard), [30.0, 0.0]);

    let art = through_text(&mut game, &ArtFacing::UP);
    assert_eq!(game.get::<ArtFacing>(art), &ArtFacing::UP);
    let body = through_text(&mut game, &Body::new(3.0).layers(6));
    assert_eq!(game.get::<Body>(body), &Body::new(3.0).layers(6));
    let baked = through_text(&mut game, &BakeWalls::default());
    assert!(game.has::<BakeWalls>(baked));
}

#[test]
fn an_inspector_can_pause_a_stage_and_read_its_ships() {
    let mut game = Game::new();
    let stage = game.play(&fly_by("{ fly = 80 }"));
    game.frames(5, TICK);
    let ship = game.ships()[0];
    let shown = game.world().get_reflect(ship, TypeId::of::<StageShip>()).unwrap();
    assert_eq!(shown.path::<Entity>("stage"), Ok(&stage));

    let mut play = game.world_mut().get_reflect_mut(stage, TypeId::of::<PlayStage>()).unwrap();
    *play.path_mut::<bool>("paused").unwrap() = true;
    let before = game.position(ship);
    game.frames(5, TICK);
    assert_eq!(game.position(ship), before);
}

#[test]
fn scenes_hold_what_a_game_inserts_and_not_what_the_plugin_derives() {
    let game = Game::new();
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let is_saved = |name| {
        registry.get_with_short_type_path(name).unwrap().data::<ReflectComponent>().is_some()
    };
    assert_eq!(["PlayStage", "PlaceLevel"].map(is_saved), [true; 2]);
    assert_eq!(["StageRun", "StageShip", "GlobalWalls", "LevelObject"].map(is_saved), [false; 4]);
}
