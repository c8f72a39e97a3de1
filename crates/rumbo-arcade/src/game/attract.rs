//! What shows while nobody plays: the title, the high scores and a demonstration, in turn.

use std::rc::Rc;

use super::look::title::Title;
use super::look::{Painter, screens};
use super::rules::Setup;
use super::rules::mission::Mission;
use super::scores::Scores;
use super::session::Session;
use super::{Game, bot};

const TITLE_SECONDS: f32 = 8.0;
const SCORES_SECONDS: f32 = 4.0;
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

    pub(super) fn advance(&mut self, dt: f32, missions: &[Rc<Mission>], scores: &Scores) {
        self.seconds += dt;
        let Some(demo) = &mut self.demo else {
            self.title.advance(dt);
            if self.seconds > TITLE_SECONDS + if scores.best() > 0 { SCORES_SECONDS } else { 0.0 } {
                // The last stage is left as a surprise.
                let first = (2 + self.demos * 5) % (missions.len() - 1).max(1);
                let setup = Setup { missions: missions.to_vec(), first, seed: self.demos as u64 };
                (self.demo, self.seconds) = (Some(Session::new(setup)), 0.0);
            }
            return;
        };
        demo.advance(dt, &mut Vec::new(), |world| Some(bot::command(world)));
        if self.seconds > DEMO_SECONDS || demo.world.is_over() {
            *self = Self { demos: self.demos + 1, ..Self::new() };
        }
    }

    pub(super) fn width(&self) -> f32 {
        self.demo.as_ref().map_or(Game::SIZE[0].into(), |demo| demo.world.mission.width)
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>, scores: &Scores, is_touched: bool) {
        let start = if is_touched { "TAP TO PLAY" } else { "PRESS SPACE" };
        match &self.demo {
            Some(demo) => {
                demo.draw(painter, scores.best());
                screens::footer(painter, &format!("DEMO - {start}"), self.seconds);
            }
            None if self.seconds > TITLE_SECONDS => {
                self.title.draw_sky(painter);
                screens::scores(painter, scores, None, self.seconds);
                screens::footer(painter, start, self.seconds);
            }
            None => self.title.draw(painter, scores.best(), start, is_touched),
        }
    }
}
