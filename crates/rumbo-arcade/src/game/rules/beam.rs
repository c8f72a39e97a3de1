//! The tractor beam: capture and rescue.

use rumbo::{Angle, distance_squared};
use rumbo_stage::ShipId;

use super::player::{Plight, TWIN_GAP};
use super::track::Track;
use super::{News, PLAYER_Y, World};
use crate::shell::scene::Point;

/// What a ship waits for, while its beam is on.
pub(crate) const SIGNAL: &str = "caught";
pub(crate) const OPENING_TICKS: u32 = 45;
/// Half of the beam's width, at the player's row.
pub(crate) const BEAM_REACH: f32 = 20.0;
const PULLING_TICKS: u32 = 90;
/// How far behind its captor a captive is towed.
pub(crate) const TOW: f32 = 15.0;
const RESCUE_POINTS: u64 = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Beam {
    pub(crate) ship: ShipId,
    pub(crate) ticks: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Captive {
    HeldBy(ShipId),
    /// On its way to dock with the player.
    Freed(Track),
}

impl World {
    /// There is one beam and one captive at a time, and a twin is too heavy to lift.
    pub(super) fn open_beam(&mut self, ship: ShipId) {
        if self.beam.is_some() {
            return;
        }
        if self.captive.is_none() && !self.player.is_twin {
            self.beam = Some(Beam { ship, ticks: 0 });
            self.news.push(News::BeamOpened);
        } else {
            self.fleet.run.signal(SIGNAL);
        }
    }

    pub(super) fn work_beam(&mut self) {
        if let Plight::Pulled { by, ticks } = self.player.plight {
            return self.pull(by, ticks);
        }
        let is_on = |beam: &Beam| {
            self.fleet.run.ship(beam.ship).is_some_and(|ship| ship.waiting_for() == Some(SIGNAL))
        };
        self.beam = self.beam.filter(is_on).map(|beam| Beam { ticks: beam.ticks + 1, ..beam });
        let Some(beam) = self.beam.filter(|beam| beam.ticks >= OPENING_TICKS) else { return };
        let Some([x, y]) = self.fleet.foe(beam.ship).map(|foe| foe.track.now) else { return };
        let player = &mut self.player;
        let is_under = y < PLAYER_Y && (player.track.now[0] - x).abs() < BEAM_REACH;
        if is_under && player.is_flying() && player.shield == 0 {
            player.plight = Plight::Pulled { by: beam.ship, ticks: 0 };
            self.news.push(News::Caught);
        }
    }

    fn pull(&mut self, by: ShipId, ticks: u32) {
        let player = &mut self.player;
        let Some([x, y]) = self.fleet.foe(by).map(|foe| foe.track.now) else {
            (player.plight, self.beam) = (Plight::Flying, None);
            return player.raise_shield();
        };
        let toward = Track { before: player.track.now, now: [x, y + TOW] };
        player.track.go_to(toward.at(1.0 / (PULLING_TICKS - ticks) as f32));
        player.plight = Plight::Pulled { by, ticks: ticks + 1 };
        if ticks + 1 == PULLING_TICKS {
            player.lose_life();
            (self.beam, self.captive) = (None, Some(Captive::HeldBy(by)));
            self.fleet.run.signal(SIGNAL);
        }
    }

    pub(super) fn free_captive_of(&mut self, ship: ShipId, place: Point) {
        if matches!(self.captive, Some(Captive::HeldBy(captor)) if captor == ship) {
            self.captive = Some(Captive::Freed(Track::still(place)));
        }
    }

    pub(super) fn move_captive(&mut self) {
        const SPEED: f32 = 2.5;
        match &mut self.captive {
            Some(Captive::HeldBy(captor)) if self.fleet.foe(*captor).is_none() => {
                self.captive = None;
            }
            Some(Captive::Freed(track)) if self.player.is_flying() => {
                let [x, y] = self.player.track.now;
                let side = if track.now[0] < x { -TWIN_GAP } else { TWIN_GAP };
                let dock = [x + 2.0 * side, y];
                let is_far = distance_squared(track.now, dock) > SPEED * SPEED;
                if let Some(course) = Angle::between(track.now, dock).filter(|_| is_far) {
                    return track.go_to(course.advance(track.now, SPEED));
                }
                (self.captive, self.player.is_twin) = (None, true);
                self.player.track = self.player.track.shifted(side);
                self.news.push(News::Rescued { place: dock, points: RESCUE_POINTS });
                self.award(RESCUE_POINTS);
            }
            Some(Captive::Freed(track)) => track.go_to(track.now),
            _ => {}
        }
    }
}
