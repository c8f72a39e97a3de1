//! What the enemy fires.

use rumbo::{Angle, Turn};
use rumbo_stage::ShipId;

use super::mission::Mission;
use super::track::Track;
use super::{News, PLAYER_Y, Rules, TICK_RATE, World};
use crate::shell::scene::Point;

pub(super) const MOST_SHOTS: usize = 256;
/// A shot from any nearer to the player's row could not be dodged.
const FAIR_RANGE: f32 = 48.0;
const SPREAD: Turn = Turn::from_degrees(16.0);
const BURST: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weapon {
    Fire,
    Snipe,
    Spread,
    Burst,
    Beam,
}

/// By what a stage emits to fire each.
pub(crate) const WEAPONS: [(&str, Weapon); 5] = [
    ("fire", Weapon::Fire),
    ("snipe", Weapon::Snipe),
    ("spread", Weapon::Spread),
    ("burst", Weapon::Burst),
    ("beam", Weapon::Beam),
];

/// An `emit` step that means something to the game.
pub(crate) struct Order {
    weapon: Weapon,
    ship: ShipId,
    from: Point,
    heading: Angle,
}

impl Order {
    pub(super) fn new(name: &str, ship: ShipId, from: Point, heading: Angle) -> Option<Self> {
        let &(_, weapon) = WEAPONS.iter().find(|(known, _)| *known == name)?;
        Some(Self { weapon, ship, from, heading })
    }
}

pub(crate) struct Shot {
    pub(crate) track: Track,
    /// In units a tick.
    pub(crate) velocity: Point,
    pub(crate) weapon: Weapon,
}

impl Shot {
    pub(super) fn new(from: Point, heading: Angle, speed: f32, weapon: Weapon) -> Self {
        let velocity = heading.advance([0.0; 2], speed / TICK_RATE as f32);
        Self { track: Track::still(from), velocity, weapon }
    }

    pub(super) fn fly(&mut self) {
        self.track.go_to([0, 1].map(|axis| self.track.now[axis] + self.velocity[axis]));
    }
}

/// Whether a shot from here is seen, and soon enough.
pub(super) fn is_fair_muzzle(mission: &Mission, from: Point) -> bool {
    !mission.is_bonus && mission.shows(from, 0.0) && from[1] < PLAYER_Y - FAIR_RANGE
}

impl World {
    /// Turns each turret to where its shot would meet the player.
    pub(super) fn aim_turrets(&mut self) {
        let (target, velocity) = (self.player.track.now, [self.player.drift, 0.0]);
        let width = self.mission.width;
        for foe in self.fleet.foes_mut() {
            let Some(turret) = &mut foe.turret else { continue };
            turret.set_mount(foe.track.now, Angle::ZERO, [0.0; 2]);
            // The player stops at the wall, so a lead past it would be wasted.
            let meeting = turret.intercept(target, velocity).map_or(target, |shot| shot.point());
            let meeting = [meeting[0].clamp(0.0, width), meeting[1]];
            if let Some(wanted) = Angle::between(foe.track.now, meeting) {
                turret.turn_toward(wanted, 1.0 / TICK_RATE as f32);
            }
        }
    }

    pub(super) fn obey(&mut self, Order { weapon, ship, from, heading }: Order) {
        if self.mission.is_bonus || !self.mission.shows(from, 0.0) {
            return;
        }
        let speed = self.mission.shot_speed;
        let turret = self.fleet.foe(ship).and_then(|foe| foe.turret.as_deref());
        let is_fair = self.player.is_flying() && is_fair_muzzle(&self.mission, from);
        if !is_fair && weapon != Weapon::Beam && self.mission.rules >= Rules::Second {
            return;
        }
        let aim = Angle::between(from, self.player.track.now).filter(|_| is_fair);
        let shot = |heading| Shot::new(from, heading, speed, weapon);
        let shots = &mut self.enemy_shots;
        match (weapon, turret, aim) {
            (Weapon::Beam, ..) => return self.open_beam(ship),
            (Weapon::Fire, Some(turret), _) => {
                shots.push(Shot::new(turret.muzzle(), turret.heading(), speed, Weapon::Snipe));
            }
            (Weapon::Fire, None, _) => shots.push(shot(heading)),
            (Weapon::Snipe, _, Some(aim)) => shots.push(shot(aim)),
            (Weapon::Spread, _, Some(aim)) => {
                shots.extend([aim - SPREAD, aim, aim + SPREAD].map(shot));
            }
            (Weapon::Burst, ..) => {
                let ring = (0..BURST).map(|i| Angle::ZERO.turn_to(Angle::from_slot(i, BURST)));
                let first = aim.unwrap_or(heading);
                shots.extend(ring.map(|turn| Shot::new(from, first + turn, speed * 0.6, weapon)));
            }
            (Weapon::Snipe | Weapon::Spread, _, None) => return,
        }
        shots.truncate(MOST_SHOTS);
        self.news.push(News::EnemyFired);
    }
}
