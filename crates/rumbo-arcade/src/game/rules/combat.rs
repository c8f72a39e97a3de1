//! Who hits whom, and what it is worth.

use rumbo_stage::{ShipId, State};

use super::track::Track;
use super::{News, World};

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
            victim.inspect(|&victim| self.damage(victim)).is_none()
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
                self.damage(rammer);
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

    fn damage(&mut self, id: ShipId) {
        let Some(foe) = self.fleet.foe_mut(id) else { return };
        if foe.health > 1 {
            (foe.health, foe.since_hit) = (foe.health - 1, 0);
            self.news.push(News::Dented { place: foe.track.now, kind: foe.kind });
            let (phases, health) = (&self.mission.kinds[foe.kind].phases, foe.health);
            for (signal, _) in phases.iter().filter(|&(_, &at)| u32::from(at) == health) {
                self.fleet.run.signal_ship(id, signal);
            }
            return;
        }
        let kind = foe.kind;
        self.destroy(id);
        let kinds = &self.mission.kinds;
        if kinds[kind].is_boss && !self.fleet.foes().any(|foe| kinds[foe.kind].is_boss) {
            let rest: Vec<ShipId> = self.fleet.foes().map(|foe| foe.id).collect();
            rest.into_iter().for_each(|id| self.destroy(id));
            self.is_boss_beaten = true;
        }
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
        if earned(self.score + points) > earned(self.score) {
            self.player.lives += 1;
            self.news.push(News::ExtraLife);
        }
        self.score += points;
    }
}
