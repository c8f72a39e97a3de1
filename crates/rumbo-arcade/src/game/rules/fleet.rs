//! The enemy's ships, as the game's own ticks see them.

use std::collections::BTreeSet;
use std::mem;

use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Circles, Sector, Turn, distance_squared};
use rumbo_stage::{Event, Run, Ship, ShipId, Shot, State};

use super::mission::Mission;
use super::track::Track;
use super::weapons::{self, Order};
use super::{Difficulty, News, TICK_RATE};

/// A ship that goes farther than this in a tick has not flown through what lies between.
const LONGEST_FLIGHT: f32 = 96.0;
pub(crate) const BARREL: f32 = 9.0;

pub(crate) struct Foe {
    pub(crate) id: ShipId,
    pub(crate) kind: usize,
    pub(crate) track: Track,
    /// A tick ago, and now.
    pub(crate) headings: [Angle; 2],
    /// Zero from its death until the next tick.
    pub(crate) health: u32,
    /// Ticks since it entered, and since it was last hit.
    pub(crate) age: u8,
    pub(crate) since_hit: u8,
    pub(crate) is_resting: bool,
    /// The ship that it is a part of.
    pub(crate) carrier: Option<ShipId>,
    pub(crate) turret: Option<Box<Turret>>,
}

pub(crate) struct Fleet {
    pub(super) run: Run,
    /// In order of id.
    foes: Vec<Foe>,
    spare: Vec<Foe>,
    /// Round each foe's track, by its place in `foes`.
    reaches: Circles,
    /// Ticks of the stage to a second of the game.
    rate: u32,
    /// How far the stage is ahead of the game, in sixtieths of its own tick.
    lead: u32,
}

impl Fleet {
    pub(crate) fn new(mission: &Mission, seed: u64, difficulty: Difficulty) -> Self {
        let mut run = mission.stage.start(seed);
        run.set_rank(difficulty.rank);
        Self {
            run,
            foes: Vec::new(),
            spare: Vec::new(),
            reaches: Circles::default(),
            rate: mission.stage.tick_rate() * difficulty.tempo / 100,
            lead: 0,
        }
    }

    pub(crate) fn foes(&self) -> impl Iterator<Item = &Foe> {
        self.foes.iter().filter(|foe| foe.health > 0)
    }

    /// The ships that nothing can hurt, because their parts protect them.
    pub(crate) fn armoured(&self, mission: &Mission) -> BTreeSet<ShipId> {
        let parts = self.foes().filter(|foe| mission.kinds[foe.kind].is_armour);
        parts.filter_map(|part| part.carrier).collect()
    }

    /// Prepares [`foes_near`](Self::foes_near), once the foes have moved.
    pub(super) fn index_foes(&mut self, mission: &Mission) {
        let reach = |foe: &Foe| foe.track.bounding_circle(mission.kinds[foe.kind].radius);
        self.reaches.rebuild(self.foes.iter().map(reach)).expect("ships stay at finite places");
    }

    /// At least all the foes that a disc on this track could have met.
    pub(super) fn foes_near(&self, track: Track, radius: f32) -> impl Iterator<Item = &Foe> {
        let ((centre, reach), mut found) = (track.bounding_circle(radius), Vec::new());
        self.reaches.within(centre, reach, &mut found);
        found.into_iter().map(|near| &self.foes[near.index()]).filter(|foe| foe.health > 0)
    }

    /// The stage's own shots, each with its place in the arena, `fraction` through the game's tick.
    pub(crate) fn shots<'a>(
        &'a self,
        mission: &'a Mission,
        fraction: f32,
    ) -> impl ExactSizeIterator<Item = (Shot<'a>, [f32; 2])> {
        let behind = self.lead as f32 + (1.0 - fraction) * self.rate as f32;
        let fraction = 1.0 - behind / TICK_RATE as f32;
        self.run
            .shots()
            .iter()
            .map(move |shot| (shot, mission.to_arena(shot.position_at(fraction))))
    }

    pub(super) fn foes_mut(&mut self) -> impl Iterator<Item = &mut Foe> {
        self.foes.iter_mut().filter(|foe| foe.health > 0)
    }

    pub(crate) fn foe(&self, id: ShipId) -> Option<&Foe> {
        Some(&self.foes[self.place_of(id)?])
    }

    pub(super) fn foe_mut(&mut self, id: ShipId) -> Option<&mut Foe> {
        self.place_of(id).map(|place| &mut self.foes[place])
    }

    fn place_of(&self, id: ShipId) -> Option<usize> {
        let place = self.foes.binary_search_by_key(&id, |foe| foe.id).ok();
        place.filter(|&place| self.foes[place].health > 0)
    }

    /// Runs the stage for one tick of the game, whatever its own rate. Gives what it says to fire.
    pub(crate) fn tick(
        &mut self,
        mission: &Mission,
        news: &mut Vec<News>,
        mut after_each: impl FnMut(&mut Run),
    ) -> Vec<Order> {
        let (mut orders, mut has_dived, mut has_fired) = (Vec::new(), false, false);
        while self.lead < self.rate {
            self.lead += TICK_RATE;
            self.run.tick();
            after_each(&mut self.run);
            has_fired |= self.run.shots().fired().len() > 0;
            for event in self.run.events() {
                match event {
                    // An id that enters again is a new foe.
                    Event::Spawned { ship, .. } => {
                        self.place_of(ship.id())
                            .into_iter()
                            .for_each(|place| self.foes[place].health = 0);
                    }
                    Event::LeftSlot { .. } => has_dived = true,
                    Event::Emitted { ship, name, position, heading, .. }
                        if orders.len() < weapons::MOST_SHOTS =>
                    {
                        let from = mission.to_arena(position);
                        orders.extend(Order::new(name, ship.id(), from, heading + mission.turn));
                    }
                    _ => {}
                }
            }
        }
        self.lead -= self.rate;
        news.extend(has_dived.then_some(News::Dived));
        news.extend(has_fired.then_some(News::EnemyFired));
        self.follow(mission, 1.0 - self.lead as f32 / TICK_RATE as f32);
        orders
    }

    /// For when it is no longer ticked, and would be drawn making its last move over and over.
    pub(super) fn hold_still(&mut self) {
        for foe in &mut self.foes {
            (foe.track, foe.headings) = (Track::still(foe.track.now), [foe.headings[1]; 2]);
        }
    }

    fn follow(&mut self, mission: &Mission, fraction: f32) {
        mem::swap(&mut self.foes, &mut self.spare);
        let mut known = self.spare.drain(..).peekable();
        for ship in self.run.ships() {
            while known.next_if(|foe| foe.id < ship.id()).is_some() {}
            let foe = known.next_if(|foe| foe.id == ship.id()).filter(|foe| foe.health > 0);
            let (place, heading) = (
                mission.to_arena(ship.position_at(fraction)),
                ship.heading_at(fraction) + mission.turn,
            );
            let mut foe = foe.unwrap_or_else(|| Foe::new(mission, ship, place, heading));
            foe.track.go_to(place);
            foe.headings = [foe.headings[1], heading];
            if ship.jumped()
                || distance_squared(foe.track.before, place) > LONGEST_FLIGHT * LONGEST_FLIGHT
            {
                (foe.track, foe.headings) = (Track::still(place), [heading; 2]);
            }
            foe.is_resting = ship.state() == State::Resting && foe.carrier.is_none();
            (foe.age, foe.since_hit) = (foe.age.saturating_add(1), foe.since_hit.saturating_add(1));
            self.foes.push(foe);
        }
    }
}

impl Foe {
    fn new(mission: &Mission, ship: Ship<'_>, place: [f32; 2], heading: Angle) -> Self {
        let kind = &mission.kinds[ship.kind_index()];
        let turret = || {
            let downward = Sector::around(Angle::from_degrees(90.0), Turn::from_degrees(160.0));
            let gun = Gun::new(place, mission.shot_speed).barrel(BARREL).arc(downward);
            Box::new(Turret::new(gun, Turn::from_degrees(100.0)))
        };
        Self {
            id: ship.id(),
            kind: ship.kind_index(),
            track: Track::still(place),
            headings: [heading; 2],
            health: kind.health,
            age: 0,
            since_hit: u8::MAX,
            is_resting: false,
            carrier: ship.carrier(),
            turret: kind.has_turret.then(turret),
        }
    }
}
