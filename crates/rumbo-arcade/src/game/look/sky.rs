//! Stars at three depths.

use fastrand::Rng;

use super::colour::{BLUE, CYAN, PINK, SPACE, STEEL, WHITE, YELLOW, blend};
use super::painter::Painter;
use crate::game::rules::HEIGHT;

/// Of the farthest, in units a second.
const DRIFT: f32 = 7.0;
/// Each layer's speed against the farthest, its brightness, and units of width for each star.
const LAYERS: [(f32, u16, f32); 3] = [(1.0, 128, 6.0), (2.0, 192, 11.0), (4.0, 256, 24.0)];

#[derive(Default)]
pub(super) struct Sky {
    travelled: f32,
    /// From 0 to 1, at which the stars are streaks.
    warp: f32,
}

impl Sky {
    pub(super) fn advance(&mut self, dt: f32, is_warping: bool) {
        self.warp = (self.warp + if is_warping { dt } else { -dt * 1.5 }).clamp(0.0, 1.0);
        let speed = DRIFT * (1.0 + 18.0 * self.warp * self.warp);
        self.travelled = (self.travelled + speed * dt) % HEIGHT;
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>) {
        let mut rng = Rng::with_seed(7);
        for (speed, brightness, gap) in LAYERS {
            let length = 1.0 + speed * 5.0 * self.warp * self.warp;
            for _ in 0..(painter.width / gap) as usize {
                let (x, start) = ((rng.f32() * painter.width).floor(), rng.f32() * HEIGHT);
                let y = (start + self.travelled * speed) % HEIGHT;
                let colour = [WHITE, STEEL, BLUE, CYAN, YELLOW, PINK][rng.usize(..6)];
                let is_dim = ((start * 7.0 + y / speed) as u32 / 3).is_multiple_of(4);
                let share = if is_dim { brightness - 64 } else { brightness };
                painter.block([x, y - length], [1.0, length], blend(SPACE, colour, share));
            }
        }
    }
}
