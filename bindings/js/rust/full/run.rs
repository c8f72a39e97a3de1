use rumbo_stage::{Cap, Event, Kill, Patterns, Run, Ship, ShipId, Shot, Shots, State};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::angle::angle;
use crate::error::{Outcome, RumboError, name_of};
use crate::reply::{List, Reply, Row, replies, reply};
use crate::walls::Walls;

replies! {
    id: ShipId => id.index();
    cap: Cap => name_of(&cap);
    state: State => state == State::Flying;
    ship: Ship<'_> => ship_at(ship, None);
    shot: Shot<'_> => {
        let course = (shot.position(), shot.heading(), shot.speed());
        (shot.id().index(), shot.kind_index(), course, shot.radius(), shot.ship())
    };
    kill: Kill => {
        let escorts = (List(kill.escorts().iter().copied()), kill.escorts_killed());
        (kill.kind_index(), kill.state(), kill.position(), kill.heading(), kill.leader(), escorts)
    };
}

/// A ship, a `fraction` of the way through the last tick, or else at its end.
fn ship_at(ship: Ship<'_>, fraction: Option<f32>) -> impl Reply {
    let pose = match fraction {
        Some(fraction) => (ship.position_at(fraction), ship.heading_at(fraction)),
        None => (ship.position(), ship.heading()),
    };
    let ties = (ship.leader(), ship.carrier(), List(ship.escorts().iter().copied()));
    (ship.id(), ship.kind_index(), ship.state(), pose, ship.jumped(), ship.waiting_for(), ties)
}

/// Each starts with its place in `EVENTS`, in `src/full/run.ts`.
impl Reply for Event<'_> {
    fn write(self, row: &mut Vec<f64>) {
        match self {
            Self::Spawned { ship, .. } => (0u32, ship).write(row),
            Self::Landed { ship, .. } => (1u32, ship).write(row),
            Self::LeftSlot { ship, .. } => (2u32, ship).write(row),
            Self::LeftStage { ship, .. } => (3u32, ship).write(row),
            Self::Emitted { ship, name, position, heading, .. } => {
                (4u32, ship, name, position, heading).write(row);
            }
            Self::TimedOut { ship, name, .. } => (5u32, ship, name).write(row),
            Self::Cleared { .. } => 6u32.write(row),
            Self::Capped { cap, .. } => (7u32, cap).write(row),
            _ => (-1.0f64).write(row),
        }
    }
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct GunId(rumbo_stage::GunId);

#[derive(Clone)]
enum Game {
    Run(Box<Run>),
    Shots(Box<Shots>),
}

/// A run, or shots with no stage. One type serves for both, since a run has shots too.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Play(Game);

impl From<Run> for Play {
    fn from(run: Run) -> Self {
        Self(Game::Run(Box::new(run)))
    }
}

impl Play {
    fn run(&mut self) -> &mut Run {
        let Game::Run(run) = &mut self.0 else { unreachable!("only a `Run` calls this") };
        run
    }

    fn shots(&mut self) -> &mut Shots {
        match &mut self.0 {
            Game::Run(run) => run.shots_mut(),
            Game::Shots(shots) => shots,
        }
    }

    fn ship_id(&mut self, id: usize) -> Outcome<ShipId> {
        let missing = || RumboError::new("missing", &format!("the stage has no ship {id}"));
        (id < self.run().stage().ship_count()).then(|| ShipId::new(id)).ok_or_else(missing)
    }
}

/// Calls a method that `Run` and `Shots` both have.
macro_rules! either {
    ($play:expr, $($call:tt)+) => {
        match &mut $play.0 {
            Game::Run(run) => run.$($call)+,
            Game::Shots(shots) => shots.$($call)+,
        }
    };
}

#[wasm_bindgen]
impl Play {
    pub fn of_patterns(text: &str, seed: u64) -> Outcome<Self> {
        Ok(Self(Game::Shots(Box::new(Shots::new(&Patterns::parse(text)?, seed)))))
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn tick(&mut self) {
        either!(self, tick());
    }

    pub fn tick_among(&mut self, walls: &Walls) {
        either!(self, tick_among(walls.query()));
    }

    pub fn set_player(&mut self, x: f32, y: f32) {
        either!(self, set_player([x, y]));
    }

    pub fn remove_player(&mut self) {
        either!(self, remove_player());
    }

    pub fn set_rank(&mut self, rank: f64) {
        either!(self, set_rank(rank));
    }

    // A run.

    pub fn ticks(&mut self) -> f64 {
        self.run().ticks() as f64
    }

    pub fn is_cleared(&mut self) -> bool {
        self.run().is_cleared()
    }

    pub fn checksum(&mut self) -> u64 {
        self.run().checksum()
    }

    pub fn save(&mut self) -> Vec<u8> {
        self.run().save()
    }

    pub fn ships(&mut self, fraction: Option<f32>) -> Row {
        reply(List(self.run().ships().map(|ship| ship_at(ship, fraction))))
    }

    pub fn ship(&mut self, id: usize) -> Outcome<Row> {
        self.ship_id(id).map(|id| reply(self.run().ship(id)))
    }

    pub fn events(&mut self) -> Row {
        reply(List(self.run().events()))
    }

    pub fn kill(&mut self, id: usize) -> Outcome<Row> {
        self.ship_id(id).map(|id| reply(self.run().kill(id)))
    }

    pub fn signal(&mut self, name: &str) {
        self.run().signal(name);
    }

    pub fn signal_ship(&mut self, id: usize, name: &str) -> Outcome {
        self.ship_id(id).map(|id| self.run().signal_ship(id, name))
    }

    pub fn set_attacks_paused(&mut self, paused: bool) {
        self.run().set_attacks_paused(paused);
    }

    // Its shots.

    pub fn describe_patterns(&mut self) -> String {
        let patterns = self.shots().patterns();
        let facts = json!({
            "patterns": patterns.names().collect::<Value>(),
            "kinds": patterns.kinds().collect::<Value>(),
            "tickRate": patterns.tick_rate(),
        });
        facts.to_string()
    }

    pub fn len(&mut self) -> usize {
        self.shots().len()
    }

    pub fn is_idle(&mut self) -> bool {
        self.shots().is_idle()
    }

    pub fn columns(&mut self, fraction: Option<f32>) -> Row {
        let shots = &*self.shots();
        let place = |shot: Shot<'_>| fraction.map_or(shot.position(), |at| shot.position_at(at));
        reply((
            List(shots.ids().iter().map(|id| id.index())),
            List(shots.kind_indices().iter().map(|&kind| u32::from(kind))),
            List(shots.iter().flat_map(place)),
            List(shots.headings().iter().copied()),
            List(shots.iter().map(Shot::radius)),
        ))
    }

    pub fn all(&mut self) -> Row {
        reply(List(self.shots().iter()))
    }

    pub fn fired(&mut self) -> Row {
        reply(List(self.shots().fired()))
    }

    pub fn stopped(&mut self) -> Row {
        reply(List(self.shots().stopped()))
    }

    pub fn caps(&mut self) -> Row {
        reply(List(self.shots().caps()))
    }

    pub fn hit(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) -> Row {
        reply(self.shots().hit([x1, y1], [x2, y2], radius))
    }

    pub fn graze(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) -> Row {
        let mut grazed = Vec::new();
        let count = self.shots().graze([x1, y1], [x2, y2], radius, |shot| shot.write(&mut grazed));
        reply((count, grazed))
    }

    pub fn remove(&mut self, id: usize) -> bool {
        let shots = self.shots();
        let found = shots.ids().iter().copied().find(|shot| shot.index() == id);
        found.is_some_and(|shot| shots.remove(shot))
    }

    pub fn clear(&mut self) -> usize {
        self.shots().clear()
    }

    pub fn clear_within(&mut self, x: f32, y: f32, radius: f32) -> usize {
        self.shots().clear_within([x, y], radius)
    }

    pub fn set_bounds(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.shots().set_bounds([x1, y1], [x2, y2]);
    }

    pub fn fire(
        &mut self,
        pattern: &str,
        x: f32,
        y: f32,
        heading: f64,
        names: Vec<String>,
        values: &[f32],
    ) -> Option<GunId> {
        let with: Vec<_> = names.iter().map(String::as_str).zip(values.iter().copied()).collect();
        self.shots().fire_with(pattern, &with, [x, y], angle(heading)).map(GunId)
    }

    pub fn move_gun(&mut self, gun: &GunId, x: f32, y: f32, heading: f64) {
        self.shots().move_gun(gun.0, [x, y], angle(heading));
    }

    pub fn stop(&mut self, gun: &GunId) {
        self.shots().stop(gun.0);
    }

    pub fn is_firing(&mut self, gun: &GunId) -> bool {
        self.shots().is_firing(gun.0)
    }
}

/// Fields that were written earlier.
impl Reply for Vec<f64> {
    fn write(self, row: &mut Vec<f64>) {
        row.extend(self);
    }
}
