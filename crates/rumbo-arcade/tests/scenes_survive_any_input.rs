//! Scenes keep drawing whatever the user does, in any window and on any level.

use fastrand::Rng;
use rumbo::Walls;
use rumbo_arcade::{Canvas, Input, Key, Scene, Showcase, robot};

fn random_input(rng: &mut Rng) -> Input {
    let place = [rng.f32() * 900.0 - 100.0, rng.f32() * 700.0 - 100.0];
    let keys =
        [Key::Left, Key::Right, Key::Up, Key::Down, Key::Tab, Key::Character(rng.char(' '..='z'))];
    let key = keys[rng.usize(..keys.len())];
    match rng.u8(..7) {
        0 => Input::Press(place),
        1 => Input::Release,
        2 => Input::Scroll(rng.f32() * 400.0 - 200.0, place),
        3 => Input::KeyDown(key),
        4 => Input::KeyUp(key),
        _ => Input::Move(place),
    }
}

fn shake(mut scene: Box<dyn Scene>) {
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
    shake(Box::new(Showcase::default()));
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
        shake(robot(Some(Walls::polyline(points.iter().copied()).unwrap())));
    }
}
