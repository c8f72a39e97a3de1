//! How the game looks. Nothing here can change what happens in it.

mod actors;
mod colour;
mod effects;
mod hud;
mod layout;
pub(crate) mod menu;
mod painter;
pub(super) mod screens;
mod sky;
mod sprites;
pub(super) mod title;

use actors::{Look, Moment};
pub(super) use colour::palette;
use colour::{CYAN, GREEN, STEEL, WHITE, YELLOW};
use effects::Effects;
pub(crate) use layout::{Layout, SCREEN_HEIGHT};
pub(super) use painter::Painter;
use sky::Sky;

use super::counted;
use super::rules::{News, Phase, World};

/// What is on the screen besides the world itself.
pub(super) struct Show {
    sky: Sky,
    effects: Effects,
    seconds: f32,
}

impl Show {
    pub(super) fn new() -> Self {
        Self { sky: Sky::default(), effects: Effects::new(), seconds: 0.0 }
    }

    /// Call it after each tick.
    pub(super) fn react(&mut self, world: &World) {
        let (effects, mission) = (&mut self.effects, &world.mission);
        // On the tick that a stage begins, nothing is hit, so every kind is this mission's.
        for news in world.news.iter().take(64) {
            match *news {
                News::Dented { place: [x, y], kind } => {
                    effects.sparks([x, y + mission.kinds[kind].radius * 0.7], WHITE, 0.3, 0.0);
                }
                News::Destroyed { place, kind, points, had_escorts } => {
                    let (colour, kind) = (Look::of(mission, kind).colour, &mission.kinds[kind]);
                    effects.explosion(place, colour, if kind.health > 1 { 1.6 } else { 1.0 }, 0.0);
                    if kind.is_boss {
                        effects.chain(place, colour, kind.radius);
                        effects.jolt(9.0);
                    }
                    match had_escorts || points >= 500 {
                        true => effects.label(points.to_string(), place, YELLOW, 1.4),
                        false if points > kind.points => {
                            effects.label(points.to_string(), place, STEEL, 0.6);
                        }
                        false => {}
                    }
                }
                News::Wrecked(place) => {
                    effects.explosion(place, CYAN, 3.0, 0.0);
                    effects.explosion(place, WHITE, 1.5, 0.2);
                    effects.jolt(4.5);
                }
                News::Rescued { place: [x, y], points } => {
                    effects.sparks([x, y], CYAN, 1.5, 0.0);
                    effects.label(format!("RESCUED {points}"), [x, y - 16.0], CYAN, 1.6);
                }
                News::Deflected(place) => effects.sparks(place, CYAN, 0.25, 0.0),
                News::Staggered(place) => {
                    effects.explosion(place, WHITE, 5.0, 0.0);
                    effects.jolt(5.0);
                }
                News::ExtraLives(ships) => {
                    let [x, y] = world.player.track.now;
                    effects.label(counted(ships.into(), "EXTRA SHIP"), [x, y - 28.0], GREEN, 1.8);
                }
                _ => {}
            }
        }
    }

    pub(super) fn advance(&mut self, world: &World, dt: f32) {
        self.seconds = (self.seconds + dt) % 3600.0;
        let is_warping = match world.phase {
            Phase::Cleared { .. } | Phase::Won => true,
            phase => phase == Phase::Briefing && world.phase_ticks < 70,
        };
        self.sky.advance(dt, is_warping);
        self.effects.advance(dt);
    }

    pub(super) fn draw_sky(&self, painter: &mut Painter<'_>) {
        self.sky.draw(painter);
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>, world: &World, fraction: f32, best: u64) {
        let now = Moment { fraction, seconds: self.seconds };
        self.sky.draw(painter);
        painter.shake = self.effects.shake;
        actors::beam(painter, world, now);
        actors::fleet(painter, &world.fleet, &world.mission, now);
        actors::player(painter, world, now);
        self.effects.draw(painter);
        actors::shots(painter, world, now);
        painter.shake = [0.0; 2];
        hud::draw(painter, world, best, now);
    }
}

/// What a stage's `looks` may name.
pub(super) fn picture_names() -> impl Iterator<Item = &'static str> {
    sprites::Sprite::names()
}
