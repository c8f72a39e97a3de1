//! The title screen. Its ships fly a stage of their own.

use rumbo_stage::{Clock, Stage};

use super::actors::{self, Moment};
use super::colour::*;
use super::painter::{Painter, Style};
use super::screens;
use super::sky::Sky;
use super::sprites::Sprite;
use crate::game::rules::fleet::Fleet;
use crate::game::rules::mission::Mission;
use crate::game::rules::{Difficulty, TICK_RATE};

pub(crate) struct Title {
    mission: Mission,
    fleet: Fleet,
    clock: Clock,
    sky: Sky,
    seconds: f32,
}

impl Title {
    pub(crate) fn new() -> Self {
        let stage = Stage::parse(include_str!("../../../campaign/title.toml"));
        let mission = Mission::new(&stage.expect("every game shows it"));
        let fleet = Fleet::new(&mission, 0, Difficulty::USUAL);
        Self { mission, fleet, clock: Clock::new(TICK_RATE), sky: Sky::default(), seconds: 0.0 }
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        self.seconds += dt;
        self.sky.advance(dt, false);
        for _ in 0..self.clock.advance(dt) {
            self.fleet.tick(&self.mission, &mut Vec::new(), |_| {});
        }
    }

    pub(crate) fn draw_sky(&self, painter: &mut Painter<'_>) {
        self.sky.draw(painter);
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>, best: u64, is_touched: bool) {
        let now = Moment { fraction: self.clock.fraction(), seconds: self.seconds };
        self.sky.draw(painter);
        actors::fleet(painter, &self.fleet, &self.mission, now);
        screens::logo(painter, 78.0);
        painter.centred("RING RAIDERS", 117.0, 1.0, &[CYAN]);
        if best > 0 {
            painter.centred(&format!("BEST {best:06}"), 54.0, 1.0, &[PINK]);
        }
        let ship = Sprite::named("player").frame(now.beat(15.0));
        painter.sprite(ship, [painter.middle(), 146.0], Style::PLAIN);
        let hint = match is_touched {
            true => "HOLD TO FIRE, SLIDE TO STEER",
            false => "ARROWS: MOVE  SPACE: FIRE  P: PAUSE",
        };
        painter.centred(hint, 277.0, 1.0, &[STEEL]);
    }
}
