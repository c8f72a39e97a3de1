use rumbo_stage::SaveError;

use crate::game::*;

#[test]
fn a_rollback_brings_ships_back_sends_others_away_and_replays_the_same() {
    let mut game = Game::new();
    let (stage, kills) = (game.play(&built_in("swoop")), game.log::<ShipKilled>());
    let run = |game: &Game| game.get::<StageRun>(stage).run().clone();
    game.frames(90, TICK);
    let (saved, ships_then) = (run(&game), game.ships().len());
    let victim = game.ships()[0];
    game.edit(victim).despawn();
    game.frames(300, TICK);
    assert!(game.ships().len() > ships_then && kills.take().len() == 1);

    game.change::<StageRun>(stage).restore(&saved).unwrap();
    game.frame(0.0);
    assert_eq!((game.ships().len(), kills.take().len()), (ships_then, 0));
    game.frames(100, TICK);
    let mut plain = saved;
    (plain.ticks()..run(&game).ticks()).for_each(|_| plain.tick());
    assert_eq!(plain.checksum(), run(&game).checksum());
    assert_eq!(game.ships().len(), plain.ships().count());

    let other = Stage::built_in("ring").unwrap().start(0);
    assert_eq!(game.change::<StageRun>(stage).restore(&other), Err(SaveError::OtherStage));
}

#[test]
fn shots_are_listed_in_world_coordinates_with_no_entities() {
    let mut game = Game::new();
    let play = game.stage(&built_in("boss"));
    let stage =
        game.spawn((play, Transform::from_xyz(500.0, 0.0, 0.0).with_scale(Vec3::splat(2.0))));
    game.frames(420, TICK);
    let playing = game.get::<StageRun>(stage);
    assert!(playing.shots().len() > 0);
    assert_eq!(game.get::<Children>(stage).len(), playing.run().ships().count());
    for (shown, shot) in playing.shots().zip(playing.run().shots().iter()) {
        let behind = playing.to_stage(shown.position).distance(shot.position().into());
        assert!(behind <= Vec2::from(shot.last_move()).length() + 1e-3);
        assert!(shown.heading.turn_to(-shot.heading()).abs() < Turn::from_degrees(1e-3));
    }
}
