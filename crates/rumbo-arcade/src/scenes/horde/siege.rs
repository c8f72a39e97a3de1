//! The rules: gather stars while guards and a horde close in.

use fastrand::Rng;
use rumbo::{Angle, Circles, Neighbour, Radius, Turn};
use rumbo_nav::{Agent, Crowd, FlowField, Follower, Router};

use super::defence::Defence;
use super::keep::Keep;
use crate::shell::figures::Flashes;
use crate::shell::scene::Point;

pub(super) const TICK: f32 = 1.0 / 60.0;
pub(super) const WORLD: [Point; 2] = [[0.0, 0.0], [960.0, 640.0]];
pub(super) const PLAYER_RADIUS: f32 = 7.0;
pub(super) const RAT_RADIUS: f32 = 2.2;
const PLAYER_SPEED: f32 = 150.0;
const HORDE: usize = 3000;
/// The field is solved afresh when its goal moves, so it is coarse and is not updated in every tick.
const FIELD_CELL: f32 = 16.0;
const FIELD_TICKS: u8 = 5;
/// Health is from 0 to 1. What each rat and guard that is in reach takes in a second, and a star gives.
const BITE: f32 = 0.005;
const BLOW: f32 = 0.05;
const STAR_HEALTH: f32 = 0.3;

/// Someone who walks by routes.
pub(super) struct Walker {
    pub(super) position: Point,
    pub(super) radius: f32,
    pub(super) follower: Follower,
}

/// Where the player wants to go.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Along(Angle),
    To(Point),
}

pub(super) struct Siege {
    pub(super) keep: Keep,
    pub(super) player: Walker,
    pub(super) guards: Vec<Walker>,
    pub(super) horde: Crowd,
    pub(super) defence: Defence,
    pub(super) flashes: Flashes,
    pub(super) health: f32,
    pub(super) stars: usize,
    router: Router,
    field: FlowField,
    field_age: u8,
    circles: Circles,
    near: Vec<Neighbour>,
    rng: Rng,
}

impl Walker {
    fn new(position: Point, radius: f32, speed: f32, degrees_a_second: f32) -> Self {
        let follower = Follower::new(radius, speed).turn_rate(Turn::from_degrees(degrees_a_second));
        Self { position, radius, follower }
    }

    /// One that a door has shut on, with no room at all, waits.
    fn walk_to(&mut self, goal: Point, router: &mut Router, keep: &Keep) {
        let step = self.follower.step(router, &keep.walls, self.position, goal, TICK);
        self.position = step.unwrap_or(self.position);
    }
}

impl Siege {
    pub(super) fn new() -> Self {
        let keep = Keep::load().expect("the level is valid");
        let start = keep.things("player").next().expect("the level has a player").centre();
        let guard =
            |at, radius: f32| Walker::new(at, radius, 100.0 - 3.0 * radius, 3000.0 / radius);
        let mut siege = Self {
            player: Walker::new(start, PLAYER_RADIUS, PLAYER_SPEED, 1440.0),
            guards: keep.things("guard").map(|it| guard(it.centre(), it.size()[0] / 2.0)).collect(),
            horde: Crowd::default(),
            defence: Defence::new(keep.things("tower").map(|tower| tower.centre())),
            flashes: Flashes::default(),
            health: 1.0,
            stars: 0,
            router: Router::default(),
            field: FlowField::new(RAT_RADIUS, FIELD_CELL).area(WORLD),
            field_age: 0,
            circles: Circles::default(),
            near: Vec::new(),
            rng: Rng::with_seed(1),
            keep,
        };
        let rats = (0..HORDE).map(|_| hatch(&siege.keep, &mut siege.rng));
        siege.horde = rats.collect();
        siege
    }

    pub(super) fn star(&self) -> Point {
        self.keep.things("star").cycle().nth(self.stars).expect("the level has stars").centre()
    }

    pub(super) fn tick(&mut self, order: Option<Order>) {
        let (keep, player) = (&self.keep, &mut self.player);
        let way = match order {
            Some(Order::To(goal)) => {
                player.walk_to(goal, &mut self.router, keep);
                player.position
            }
            Some(Order::Along(way)) => {
                player.follower.set_heading(way);
                way.advance(player.position, PLAYER_SPEED * TICK)
            }
            None => player.position,
        };
        player.position = keep.walls.slide(player.position, way, PLAYER_RADIUS);
        let prey = player.position;
        self.guards.iter_mut().for_each(|guard| guard.walk_to(prey, &mut self.router, keep));

        if self.field_age == 0 {
            self.field.update(&keep.walls, [prey]).expect("the level is small");
        }
        self.field_age = (self.field_age + 1) % FIELD_TICKS;
        // Rats that have no way in gather at the nearest wall.
        let stepped = self.horde.step(&keep.walls, TICK, |_, rat| match rat.follow(&self.field) {
            steering if steering == rat => rat.seek(prey),
            steering => steering,
        });
        stepped.expect("the horde is in the level");
        self.fight();
        self.flashes.advance(TICK);
        if Radius::new(2.0 * PLAYER_RADIUS).reaches(prey, self.star()) {
            self.flashes.add(prey);
            (self.stars, self.health) = (self.stars + 1, (self.health + STAR_HEALTH).min(1.0));
        }
    }

    fn fight(&mut self) {
        let (walls, prey) = (&self.keep.walls, self.player.position);
        let rats = self.horde.agents().iter().map(|rat| (rat.position(), rat.radius()));
        self.circles.rebuild(rats).expect("the horde is in the level");
        self.circles.within(prey, PLAYER_RADIUS, &mut self.near);
        let bites = self.near.iter().filter(|rat| walls.is_clear(prey, rat.centre())).count();
        let strikes = |guard: &&Walker| {
            Radius::new(guard.radius + PLAYER_RADIUS).reaches(guard.position, prey)
        };
        let blows = self
            .guards
            .iter()
            .filter(strikes)
            .filter(|it| walls.is_clear(prey, it.position))
            .count();
        self.health -= (bites as f32 * BITE + blows as f32 * BLOW) * TICK;

        self.defence.fire(walls, &self.circles, self.horde.agents(), TICK);
        self.defence.fly(walls, &self.circles, TICK, |place, caught| {
            self.flashes.add(place);
            for rat in caught {
                self.horde.agents_mut()[rat.index()] = hatch(&self.keep, &mut self.rng);
            }
        });
    }

    /// Breaks the crate that the player is facing.
    pub(super) fn smash_ahead(&mut self) {
        let (walls, from) = (&mut self.keep.walls, self.player.position);
        let hit = walls.sweep(
            from,
            self.player.follower.heading().advance(from, 24.0),
            PLAYER_RADIUS / 2.0,
        );
        if let Some(hit) = hit
            && let Some((solid, tile)) = walls.tile_behind(hit.wall(), hit.point())
            && solid == self.keep.crates
            && walls.set_tile(solid, tile, false).is_ok()
        {
            self.flashes.add(hit.point());
        }
    }
}

/// A new rat, somewhere in a nest.
fn hatch(keep: &Keep, rng: &mut Rng) -> Agent {
    let nests = keep.things("nest");
    let nest = nests.clone().nth(rng.usize(..nests.count())).expect("the level has nests");
    let place = [0, 1].map(|axis| nest.position()[axis] + rng.f32() * nest.size()[axis]);
    Agent::new(place, RAT_RADIUS, 42.0 + 14.0 * rng.f32())
}
