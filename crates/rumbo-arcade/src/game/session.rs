//! A game under way, in real time.

use rumbo_stage::Clock;

use super::look::{Painter, Show};
use super::rules::player::Command;
use super::rules::{TICK_RATE, World};
use super::sound::Sound;

pub(super) struct Session {
    pub(super) world: World,
    pub(super) show: Show,
    clock: Clock,
}

impl Session {
    pub(super) fn new(world: World) -> Self {
        Self { world, show: Show::new(), clock: Clock::new(TICK_RATE) }
    }

    /// Asks `pilot` what to do in each tick that falls due, until it has nothing to say.
    pub(super) fn advance(
        &mut self,
        dt: f32,
        sounds: &mut Vec<Sound>,
        mut pilot: impl FnMut(&World) -> Option<Command>,
    ) {
        for _ in 0..self.clock.advance(dt) {
            let Some(command) = pilot(&self.world) else { break };
            self.world.tick(command);
            self.show.react(&self.world);
            for sound in self.world.news.iter().filter_map(|news| Sound::of(news, &self.world)) {
                Sound::add(sounds, sound);
            }
        }
        self.show.advance(&self.world, dt);
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>, best: u64) {
        self.show.draw(painter, &self.world, self.clock.fraction(), best);
    }
}
