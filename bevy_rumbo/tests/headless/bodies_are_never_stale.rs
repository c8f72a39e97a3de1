use bevy_ecs::system::RunSystemOnce;

use crate::game::*;

fn nearest(game: &mut Game, point: Vec2) -> Option<(Entity, f32)> {
    let ask = move |mut bodies: Bodies| {
        let bodies = bodies.now();
        bodies.nearest(point).map(|near| (bodies.entity(near.index()), near.distance()))
    };
    game.world_mut().run_system_once(ask).unwrap()
}

#[test]
fn a_spawn_a_move_and_a_despawn_all_count_before_any_frame_passes() {
    let mut game = Game::new();
    let carrier = game.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
    let rider =
        game.spawn((Body::new(5.0), Transform::from_xyz(-70.0, 0.0, 0.0), ChildOf(carrier)));
    let other = game.spawn((Body::new(0.0), Transform::from_xyz(0.0, 40.0, 0.0)));
    assert_eq!(nearest(&mut game, Vec2::ZERO), Some((rider, 25.0)));
    game.change::<Transform>(carrier).translation.x = 200.0;
    assert_eq!(nearest(&mut game, Vec2::ZERO), Some((other, 40.0)));
    game.edit(other).despawn();
    assert_eq!(nearest(&mut game, Vec2::ZERO), Some((rider, 125.0)));
}

#[test]
fn a_bad_body_leaves_the_others_in() {
    let mut game = Game::new();
    game.spawn(Body::new(-1.0));
    game.spawn((Body::new(1.0), Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    let good = game.spawn((Body::new(1.0), Transform::from_xyz(9.0, 0.0, 0.0)));
    assert_eq!(nearest(&mut game, Vec2::ZERO), Some((good, 8.0)));
}

#[test]
fn a_turret_faces_the_nearest_body_on_its_layer_but_not_its_own_hull() {
    let mut game = Game::new();
    let hull = game.spawn(Body::new(9.0).layers(2));
    let face = Face::new(FaceTarget::NearestBody, Turn::from_degrees(1e6)).layers(2).range(50.0);
    let turret = game.spawn((face, ChildOf(hull)));
    game.spawn((Body::new(1.0), Transform::from_xyz(5.0, 0.0, 0.0)));
    let foe = game.spawn((Body::new(1.0).layers(2), Transform::from_xyz(0.0, 30.0, 0.0)));
    game.frame(TICK);
    assert_near(game.direction(turret, Vec3::X), Vec2::Y);

    game.change::<Transform>(foe).translation.y = 52.0;
    game.frame(TICK);
    assert_eq!(game.get::<Face>(turret).point(), None);
}
