use rumbo::{WallId, Walls};

use crate::game::*;

#[test]
fn a_chaser_goes_round_a_wall_and_through_it_once_it_is_off() {
    let mut game = Game::new();
    let level = game.spawn(LocalWalls::from(Walls::new([[[50.0, -40.0], [50.0, 90.0]]]).unwrap()));
    let player = game.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
    let parent = game.spawn(Transform::from_rotation(quarter_turn()).with_scale(Vec3::splat(2.0)));
    let guard = game.spawn((Chase::new(player, 8.0, 120.0), ChildOf(parent)));
    let mut lowest = 0.0_f32;
    for _ in 0..90 {
        game.frame(TICK);
        lowest = lowest.min(game.position(guard).y);
        assert!(
            game.get::<GlobalWalls>(level).nearest(game.position(guard)).unwrap().distance() > 7.99
        );
    }
    assert_near(game.position(guard), [100.0, 0.0]);
    assert!((-49.0..-47.0).contains(&lowest), "{lowest}");

    game.change::<LocalWalls>(level).set_enabled(WallId::new(0), false).unwrap();
    game.change::<Transform>(player).translation.x = 0.0;
    game.frames(25, TICK);
    assert_near(game.position(guard), [50.0, 0.0]);
    assert_near(game.direction(guard, Vec3::X), Vec2::NEG_X);
}

#[test]
fn it_needs_no_walls_and_stays_once_its_target_is_gone() {
    let mut game = Game::new();
    let player = game.spawn(Transform::from_xyz(0.0, 100.0, 0.0));
    let guard = game.spawn(Chase::new(player, 8.0, 60.0));
    game.frames(10, TICK);
    game.edit(player).despawn();
    game.frames(10, TICK);
    assert_near(game.position(guard), [0.0, 10.0]);
}
