//! Scenes keep drawing whatever the user does, in any window and on any level.

use fastrand::Rng;
use rumbo::Walls;
use rumbo_arcade::{Canvas, EXHIBITS, Game, Input, Key, Scene, Scores, Showcase, robot};
use rumbo_stage::Stage;

fn random_input(rng: &mut Rng) -> Input {
    let place = [rng.f32() * 900.0 - 100.0, rng.f32() * 700.0 - 100.0];
    let keys = [
        Key::Left,
        Key::Right,
        Key::Up,
        Key::Down,
        Key::Tab,
        Key::Escape,
        Key::Character(rng.char(' '..='z')),
    ];
    let key = keys[rng.usize(..keys.len())];
    match rng.u8(..8) {
        0 => Input::Press(place),
        1 => Input::Release,
        2 => Input::Scroll(rng.f32() * 400.0 - 200.0, place),
        3 => Input::KeyDown(key),
        4 => Input::KeyUp(key),
        5 if rng.u8(..20) == 0 => Input::Blur,
        6 => Input::Finger(rng.u32(..3), rng.bool().then_some(place)),
        _ => Input::Move(place),
    }
}

fn shake(scene: &mut dyn Scene) {
    let mut rng = Rng::with_seed(1);
    for (width, height, scale) in [(1, 1, 1.0), (30, 400, 1.0), (640, 480, 1.0), (400, 300, 1.5)] {
        let mut canvas = Canvas::new(width, height, scale).unwrap();
        scene.input(Input::Resize(canvas.size()));
        for _ in 0..25 {
            (0..20).for_each(|_| scene.input(random_input(&mut rng)));
            scene.advance(rng.f32() * 0.1);
            scene.draw(&mut canvas);
            assert!(canvas.pixels().iter().all(|pixel| pixel[3] == 255));
        }
    }
}

#[test]
fn the_showcase() {
    shake(&mut Showcase::new(&mut Game::new(0, Scores::default())));
    EXHIBITS.iter().for_each(|exhibit| shake(&mut exhibit.start()));
}

#[test]
fn the_robot_on_odd_levels() {
    let levels: [&[[f32; 2]]; 6] = [
        &[],
        &[[5.0, 5.0], [5.0, 5.0]],
        &[[1e9, 1e9], [1e9, 1e9]],
        &[[0.0, 0.0], [100.0, 0.0]],
        &[[0.0, 0.0], [1e-25, 1e-25]],
        &[[-1e9, -1e9], [1e9, 1e9], [0.0, 1.0]],
    ];
    for points in levels {
        shake(&mut *robot(Some(Walls::polyline(points.iter().copied()).unwrap())));
    }
}

#[test]
fn the_game_on_odd_stages() {
    let path = "speed = 1e6, repeat = true, steps = [{ fly = 1e6 }, { emit = 'burst' }, \
        { emit = 'beam' }, { wait_for = 'caught', timeout = 0.1 }, { left = 180, radius = 1 }]";
    let data = "data = { title = '\u{1f47e}', boss = 'x', turrets = ['x'], radius.x = 255, shot_speed = nan }";
    for (size, rate, count, data) in [
        ("[1e6, 0.001]", 1, 1, data),
        ("[0.001, 1e6]", 1000, 3, data),
        ("[0.001, 0.001]", 7, 500, "data.health = 'high'"),
        ("[800, 600]", 60, 2000, ""),
    ] {
        let text = format!(
            "rumbo = 1\nsize = {size}\ntick_rate = {rate}\n{data}\n\
            wave = [{{ count = {count}, kind = 'x', path = 'p' }}]\n\
            path.p = {{ start = [0, 0], {path} }}"
        );
        let mut game = Game::with_stages(0, &[Stage::parse(&text).unwrap()]);
        game.input(Input::KeyDown(Key::Character(' ')));
        (0..10).for_each(|_| game.advance(0.2));
        assert_eq!(game.status().screen, "playing");
        game.show_notice("long ".repeat(500));
        shake(&mut game);
    }
}
