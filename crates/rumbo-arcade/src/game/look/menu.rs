//! How the showcase's menu looks.

use rumbo::Turn;

use super::colour::{CYAN, NAVY, SLATE, STEEL, WHITE, YELLOW};
use super::layout::Layout;
use super::painter::{Painter, Style};
use super::screens;
use super::sky::Sky;
use super::sprites::Sprite;
use crate::paint::Canvas;
use crate::shell::scene::Point;

pub(crate) const WIDTH: f32 = 400.0;
const CORNER: Point = [28.0, 78.0];
const ROW: f32 = 27.0;

#[derive(Default)]
pub(crate) struct Backdrop {
    sky: Sky,
    seconds: f32,
}

pub(crate) fn row_at([x, y]: Point) -> Option<usize> {
    let is_inside = (CORNER[0]..WIDTH - CORNER[0]).contains(&x) && y >= CORNER[1];
    is_inside.then_some(((y - CORNER[1]) / ROW) as usize)
}

impl Backdrop {
    pub(crate) fn advance(&mut self, dt: f32) {
        self.sky.advance(dt, false);
        self.seconds = (self.seconds + dt).fract();
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, rows: &[[&str; 2]], selected: usize) -> Layout {
        let painter = &mut Painter::new(canvas, WIDTH);
        self.sky.draw(painter);
        screens::logo(painter, 12.0);
        painter.centred("AIM, TURN, FIND WALLS AND FLY IN FORMATION", 54.0, 1.0, &[CYAN]);
        for (row, [name, about]) in rows.iter().enumerate() {
            let [x, y] = [CORNER[0], CORNER[1] + ROW * row as f32];
            if row == selected {
                painter.block([x, y], [WIDTH - 2.0 * x, ROW], NAVY);
                let ship = Sprite::named("player").frame((self.seconds * 16.0) as usize);
                painter.sprite(
                    ship,
                    [x + 15.0, y + 13.0],
                    Style { turn: Turn::QUARTER, ..Style::PLAIN },
                );
            }
            let colour = if row == selected { YELLOW } else { WHITE };
            painter.text(&format!("{} {name}", row + 1), [x + 32.0, y + 2.0], 2.0, &[colour]);
            painter.text(about, [x + 56.0, y + 18.0], 1.0, &[STEEL]);
        }
        painter.centred("ARROWS AND ENTER, A NUMBER, OR A CLICK    Q: QUIT", 270.0, 1.0, &[SLATE]);
        painter.layout()
    }
}
