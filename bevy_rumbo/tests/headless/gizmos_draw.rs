use bevy_gizmos::prelude::*;
use rumbo::{Sector, ViewCone, Walls};

use crate::game::*;

fn has_line(game: &Game, from: Vec2, to: Vec2) -> bool {
    let assets = game.world().resource::<Assets<GizmoAsset>>();
    let is_it = |line: &[Vec3]| line[0].xy().distance(from) + line[1].xy().distance(to) < 1e-3;
    assets.iter().map(|(_, asset)| asset.buffer()).any(|buffer| {
        buffer.list_positions.chunks(2).chain(buffer.strip_positions.windows(2)).any(is_it)
    })
}

#[test]
fn walls_stages_headings_and_targets_are_drawn_until_hidden() {
    let mut game = Game::with(RumboPlugin::default().art_facing(ArtFacing::UP));
    game.init_asset::<GizmoAsset>().add_plugins(RumboGizmosPlugin::default());
    game.place_room(Transform::IDENTITY);
    game.play(&fly_by("{ wait = 9 }, { fly = 9 }"));
    let probe = Face::new(FaceTarget::NearestWall, Turn::HALF);
    game.spawn((probe, Transform::from_xyz(154.0, -62.0, 0.0)));
    game.frames(2, TICK);

    let lines = [
        (vec2(200.0, -40.0), vec2(120.0, -100.0)),
        (vec2(100.0, 50.0), vec2(-100.0, 50.0)),
        (vec2(-80.0, 40.0), vec2(-80.0, 40.0 - 200.0 / 24.0)),
        (vec2(154.0, -62.0), vec2(160.0, -70.0)),
    ];
    assert_eq!(lines.map(|(from, to)| has_line(&game, from, to)), [true; 4]);

    let mut store = game.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<RumboGizmos>().1.walls = None;
    game.frame(TICK);
    assert_eq!(lines.map(|(from, to)| has_line(&game, from, to)), [false, true, true, true]);
}

#[test]
fn routes_and_cones_stop_at_walls() {
    let mut game = Game::new();
    game.init_asset::<GizmoAsset>().add_plugins(RumboGizmosPlugin::default());
    game.spawn(LocalWalls::from(Walls::new([[[50.0, -40.0], [50.0, 90.0]]]).unwrap()));
    let player = game.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
    let guard = game.spawn(Chase::new(player, 0.0, 60.0));
    game.add_systems(Update, |mut gizmos: Gizmos<RumboGizmos>, walls: Single<&GlobalWalls>| {
        let ahead = Sector::increasing(Angle::ZERO, Angle::from_degrees(45.0));
        let cone = ViewCone::new([0.0, 0.0], ahead, 200.0);
        gizmos.view_cone_2d(cone, walls.query(), bevy_color::Color::WHITE);
    });
    game.frames(3, TICK);

    let mut route = vec![game.position(guard)];
    route.extend(game.get::<Chase>(guard).follower.ahead().map(Vec2::from));
    assert!(route.len() > 2 && route.windows(2).all(|leg| has_line(&game, leg[0], leg[1])));
    assert!(has_line(&game, Vec2::ZERO, vec2(50.0, 0.0)));
    assert!(has_line(&game, vec2(50.0, 50.0), Vec2::ZERO));
}
