use bevy_ecs::entity_disabling::Disabled;

use crate::game::*;

/// A game's own way to disable entities.
#[derive(Component)]
struct Hidden;

#[test]
fn despawning_a_disabled_ship_kills_it_where_it_has_flown_to() {
    let disablers: [fn(EntityWorldMut); 2] =
        [|mut it| _ = it.insert(Disabled), |mut it| _ = it.insert(Hidden)];
    for disable in disablers {
        let mut game = Game::bare(AssetMode::Unprocessed);
        game.world_mut().register_disabling_component::<Hidden>();
        game.add_plugins(RumboPlugin::default());
        let (kills, cleared) = (game.log::<ShipKilled>(), game.log::<StageCleared>());
        let stage = game.play(&fly_by("{ fly = 80 }"));
        game.frames(5, TICK);
        let ship = game.ships()[0];
        disable(game.edit(ship));
        game.frames(20, TICK);
        let [x, y] = game.get::<StageRun>(stage).run().ships().next().unwrap().position();

        game.edit(ship).despawn();
        game.frames(2, TICK);
        let [kill] = &kills.take()[..] else { panic!("it was not one kill") };
        assert_near(kill.position, [x - 100.0, 50.0 - y]);
        assert_eq!(cleared.take().len(), 1);
    }
}

#[test]
fn stopping_a_disabled_stage_despawns_its_ships() {
    let mut game = Game::new();
    let stage = game.play(&fly_by("{ fly = 80 }"));
    game.frames(5, TICK);
    assert_eq!(game.ships().len(), 1);
    game.edit(stage).insert(Disabled).remove::<PlayStage>();
    game.frame(TICK);
    assert_eq!(game.ships(), []);
}

#[test]
fn a_disabled_object_goes_with_its_level() {
    let mut game = Game::new();
    game.write("room.svg", ROOM);
    let level = game.spawn(PlaceLevel::new(game.server().load("room.svg")).with_objects());
    game.until(|game| game.has::<Children>(level));
    let object = game.get::<Children>(level)[0];
    game.edit(object).insert(Disabled);
    game.edit(level).remove::<PlaceLevel>();
    game.frame(TICK);
    assert!(game.world().get_entity(object).is_err());
}
