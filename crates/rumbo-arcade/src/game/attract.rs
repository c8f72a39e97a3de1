//! What shows while nobody plays: the title and a demonstration, in turn.

use std::rc::Rc;

use super::look::title::Title;
use super::look::{Painter, screens};
use super::rules::mission::Mission;
use super::rules::{Mode, Setup, World};
use super::session::Session;
use super::{Game, bot};

const TITLE_SECONDS: f32 = 12.0;
const DEMO_SECONDS: f32 = 22.0;

pub(super) struct Attract {
    title: Title,
    demo: Option<Session>,
    /// Since the title or the demonstration began.
    seconds: f32,
    demos: usize,
}

impl Attract {
    pub(super) fn new() -> Self {
        Self { title: Title::new(), demo: None, seconds: 0.0, demos: 0 }
    }

    pub(super) fn advance(&mut self, dt: f32, missions: &[Rc<Mission>]) {
        self.seconds += dt;
        let Some(demo) = &mut self.demo else {
            self.title.advance(dt);
            if self.seconds > TITLE_SECONDS {
                // The last stage is left as a surprise.
                let first = (8 + self.demos * 5) % (missions.len() - 1).max(1);
                let (missions, seed) = (missions.to_vec(), self.demos as u64);
                let world = World::new(Setup { missions, mode: Mode::Campaign, first, seed });
                (self.demo, self.seconds) = (Some(Session::new(world)), 0.0);
            }
            return;
        };
        demo.advance(dt, &mut Vec::new(), |world| Some(bot::command(world)));
        if self.seconds > DEMO_SECONDS || demo.world.is_over() {
            *self = Self { demos: self.demos + 1, ..Self::new() };
        }
    }

    pub(super) fn is_demo(&self) -> bool {
        self.demo.is_some()
    }

    pub(super) fn width(&self) -> f32 {
        self.demo.as_ref().map_or(Game::SIZE[0].into(), |demo| demo.world.mission.width)
    }

    pub(super) fn draw_sky(&self, painter: &mut Painter<'_>) {
        self.title.draw_sky(painter);
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>, best: u64, is_touched: bool) {
        let Some(demo) = &self.demo else { return self.title.draw(painter, best, is_touched) };
        demo.draw(painter, best);
        let start = if is_touched { "DEMO - TAP TO PLAY" } else { "DEMO - PRESS SPACE" };
        screens::footer(painter, start, self.seconds);
    }
}
