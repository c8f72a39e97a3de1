//! What a frame of the game costs, against the 16.7 ms of a 60 Hz display.

use std::hint::black_box;
use std::time::Instant;

use rumbo_arcade::{Canvas, Game, Playback, Replay, Scene};

use crate::{table, timing};

const BUDGET_MS: f64 = 1000.0 / 60.0;
const SIZES: [(u32, u32, f32); 4] =
    [(800, 600, 1.0), (1600, 1200, 2.0), (1920, 1080, 1.0), (2880, 1800, 2.0)];

/// The bot plays the campaign. Each frame is a tick, the drawing, and the copy for a window
/// that keeps its buffer, as on X11.
pub fn run() {
    table::heading(
        "A frame of the game, in ms",
        &["Pixels", "median", "99th percentile", "share of 60 Hz"],
    );
    let replay = Replay::by_bot(&Game::campaign(), 0, u64::MAX);
    // A second from every so many, so that each stage is in the sample.
    let starts = (0..replay.seconds() as u32).step_by(if timing::is_quick() { 1000 } else { 10 });
    for (width, height, scale) in SIZES {
        let mut canvas = Canvas::new(width, height, scale).expect("it has pixels");
        let (mut window, mut times) = (vec![0; canvas.pixels().len()], Vec::new());
        for start in starts.clone() {
            let mut game = Playback::new(replay.clone(), start.into()).expect("it holds a game");
            for _ in 0..60 {
                let began = Instant::now();
                game.advance(1.0 / 60.0);
                game.draw(&mut canvas);
                canvas.copy_to(black_box(&mut window), 1);
                times.push(began.elapsed().as_secs_f64() * 1e3);
            }
        }
        times.sort_by(f64::total_cmp);
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        let share = 100.0 * median / BUDGET_MS;
        println!("| {width} × {height} | {median:.2} | {slow:.2} | {share:.0}% |");
    }
}
