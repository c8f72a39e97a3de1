//! A stage dives at the mouse, and a turret shoots the flyers that it has a clear line to.
//!
//! macroquad is y-down, as stage files are, and its `Vec2` goes straight in.

use macroquad::prelude::*;
use rumbo::{Angle, Turn, WallError, Walls};
use rumbo_stage::{Clock, Stage, State};

const TURRET: Vec2 = vec2(112.0, 275.0);
const RELOAD: f32 = 1.5;

#[macroquad::main("rumbo in macroquad")]
async fn main() -> Result<(), WallError> {
    let stage = Stage::built_in("swoop").expect("it is built in");
    let (mut run, mut clock) = (stage.start(7), Clock::new(stage.tick_rate()));
    let shelter = Walls::polyline([vec2(30.0, 250.0), vec2(60.0, 225.0), vec2(95.0, 225.0)])?;
    let (mut barrel, mut reloading, mut blast) = (Angle::from_degrees(270.0), 0.0, TURRET);

    while !is_key_pressed(KeyCode::Escape) {
        let (size, dt) = (Vec2::from(stage.size()), get_frame_time());
        let zoom = vec2(screen_height() / screen_width(), 1.0) * 2.0 / size.y;
        let camera = Camera2D { target: size / 2.0, zoom, ..Default::default() };
        let mouse = camera.screen_to_world(mouse_position().into());
        run.set_player(mouse);
        (0..clock.advance(dt)).for_each(|_| run.tick());

        reloading -= dt;
        let flyers = run.ships().filter(|ship| ship.state() == State::Flying);
        let target = flyers
            .filter(|ship| shelter.is_clear(TURRET, ship.position()))
            .filter_map(|ship| Some((ship.id(), Angle::between(TURRET, ship.position())?)))
            .min_by_key(|&(_, wanted)| barrel.turn_to(wanted).abs());
        if let Some((ship, wanted)) = target {
            barrel = barrel.turn_toward(wanted, Turn::from_degrees(120.0) * dt);
            if barrel == wanted && reloading <= 0.0 {
                blast = run.kill(ship).map_or(TURRET, |kill| kill.position().into());
                reloading = RELOAD;
            }
        }

        set_camera(&camera);
        clear_background(BLACK);
        for ship in run.ships() {
            let at = Vec2::from(ship.position_at(clock.fraction()));
            let heading = ship.heading_at(clock.fraction());
            let [nose, left, right] = [0.0, -140.0, 140.0]
                .map(|degrees| (heading + Turn::from_degrees(degrees)).advance(at, 6.0));
            draw_triangle(nose, left, right, [SKYBLUE, PINK, GOLD][ship.kind_index() % 3]);
        }
        shelter.iter().for_each(|(_, [start, end])| line(start.into(), end.into(), 2.0, WHITE));
        if reloading > RELOAD - 0.3 {
            line(TURRET, blast, 1.0, RED);
        }
        line(TURRET, barrel.advance(TURRET, 14.0), 3.0, GREEN);
        draw_circle(mouse.x, mouse.y, 3.0, WHITE);
        next_frame().await;
    }
    Ok(())
}

fn line(from: Vec2, to: Vec2, width: f32, colour: Color) {
    draw_line(from.x, from.y, to.x, to.y, width, colour);
}
