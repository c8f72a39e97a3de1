//! Who hits whom, and what it is worth.

use rumbo_stage::{ShipId, State};

use super::fleet::Foe;
use super::track::Track;
use super::{News, Rules, World};
use crate::shell::scene::Point;

/// What a ship is told as the last of its armour goes.
pub(crate) const BARE: &str = "bare";
const SHOT_RADIUS: f32 = 1.5;
/// Smaller than it looks, so that a near miss is a miss.
pub(crate) const HULL_RADIUS: f32 = 3.5;
const FIRST_EXTRA_LIFE: u64 = 15_000;
const BETWEEN_EXTRA_LIVES: u64 = 30_000;

impl World {
    pub(super) fn fly_shots(&mut self) {
        for shots in [&mut self.shots, &mut self.enemy_shots] {
            shots.retain(|shot| self.mission.shows(shot.track.now, 8.0));
            shots.iter_mut().for_each(|shot| shot.fly());
        }
    }

    pub(super) fn land_player_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain(|shot| {
            let victim = self.first_foe_on(shot.track, SHOT_RADIUS);
            victim.inspect(|&victim| self.damage(victim, shot.track.now)).is_none()
        });
        self.shots = shots;
    }

    pub(super) fn is_exposed(&self) -> bool {
        !self.mission.is_bonus && self.player.is_flying() && self.player.shield == 0
    }

    pub(super) fn land_enemy_blows(&mut self) {
        if !self.is_exposed() {
            return;
        }
        if let Some(hull) = self.struck.take() {
            return self.wreck_hull(hull);
        }
        for &hull in self.player.hulls() {
            let track = self.player.track.shifted(hull);
            let mut shots = self.enemy_shots.iter();
            let reach = HULL_RADIUS + SHOT_RADIUS;
            if let Some(shot) = shots.position(|shot| shot.track.meets(track, reach).is_some()) {
                self.enemy_shots.remove(shot);
                return self.wreck_hull(hull);
            }
            if let Some(rammer) = self.first_foe_on(track, HULL_RADIUS - 1.5) {
                self.damage(rammer, track.now);
                return self.wreck_hull(hull);
            }
        }
    }

    fn first_foe_on(&self, track: Track, radius: f32) -> Option<ShipId> {
        let meetings = self.fleet.foes_near(track, radius).filter_map(|foe| {
            let size = self.mission.kinds[foe.kind].radius;
            let gap = track.meets(foe.track, radius + size)?;
            self.mission.shows(foe.track.now, size).then_some((gap.to_bits(), foe.id))
        });
        meetings.min().map(|(_, id)| id)
    }

    fn is_armoured(&self, id: ShipId) -> bool {
        self.fleet.armoured(&self.mission).contains(&id)
    }

    fn damage(&mut self, id: ShipId, place: Point) {
        if self.is_armoured(id) {
            return self.news.push(News::Deflected(place));
        }
        let Some(foe) = self.fleet.foe_mut(id) else { return };
        let mission = self.mission.clone();
        let (kind, carrier) = (&mission.kinds[foe.kind], foe.carrier);
        if foe.health > 1 {
            (foe.health, foe.since_hit) = (foe.health - 1, 0);
            self.news.push(News::Dented { place: foe.track.now, kind: foe.kind });
            let health = foe.health;
            let due = kind.phases.iter().filter(|&(_, &at)| u32::from(at) == health);
            return due.for_each(|(signal, _)| self.change_phase(id, signal));
        }
        self.destroy(id);
        self.destroy_where(|foe| foe.carrier == Some(id));
        if let Some(carrier) = carrier.filter(|&it| kind.is_armour && !self.is_armoured(it)) {
            self.change_phase(carrier, BARE);
        }
        if kind.is_boss && !self.fleet.foes().any(|foe| mission.kinds[foe.kind].is_boss) {
            self.destroy_where(|_| true);
            self.is_boss_beaten = true;
        }
    }

    /// A boss's shots go with its phase, so that two patterns never close each other's gaps.
    fn change_phase(&mut self, id: ShipId, signal: &str) {
        self.fleet.run.signal_ship(id, signal);
        if let Some(boss) = self.fleet.foe(id).filter(|foe| self.mission.kinds[foe.kind].is_boss) {
            self.news.push(News::Staggered(boss.track.now));
            self.enemy_shots.clear();
            self.fleet.run.shots_mut().clear();
        }
    }

    fn destroy_where(&mut self, test: impl Fn(&Foe) -> bool) {
        let doomed = self.fleet.foes().filter(|foe| test(foe));
        let doomed: Vec<ShipId> = doomed.map(|foe| foe.id).collect();
        doomed.into_iter().for_each(|id| self.destroy(id));
    }

    /// A ship in flight is worth double. Each escort adds as much again, or twice if it was shot.
    fn destroy(&mut self, id: ShipId) {
        let (Some(kill), Some(foe)) = (self.fleet.run.kill(id), self.fleet.foe_mut(id)) else {
            return;
        };
        foe.health = 0;
        let (place, kind) = (foe.track.now, foe.kind);
        let escorts = (kill.escorts().len() + 2 * kill.escorts_killed()) as u64;
        let flight = if kill.state() == State::Flying { 2 } else { 1 };
        let points = self.mission.kinds[kind].points * flight * (1 + escorts);
        self.news.push(News::Destroyed { place, kind, points, had_escorts: escorts > 0 });
        self.kills += 1;
        self.award(points);
        self.free_captive_of(id, place);
    }

    pub(super) fn award(&mut self, points: u64) {
        let earned = |score| (score + BETWEEN_EXTRA_LIVES - FIRST_EXTRA_LIFE) / BETWEEN_EXTRA_LIVES;
        let ships = match (earned(self.score + points) - earned(self.score)) as u32 {
            passed if self.mission.rules >= Rules::Second => passed,
            passed => passed.min(1),
        };
        if ships > 0 {
            self.player.lives += ships;
            self.news.push(News::ExtraLives(ships));
        }
        self.score += points;
    }
}
