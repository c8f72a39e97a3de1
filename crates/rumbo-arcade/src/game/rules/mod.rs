//! The rules: one seed and one list of commands give one game, on every machine.
//!
//! Replays depend on every number here. A change that alters any result needs a new version
//! of [`Rules`], and must leave the older ones playing as they did.

mod barrage;
pub(crate) mod beam;
mod checksum;
pub(crate) mod combat;
mod course;
pub(crate) mod fleet;
pub(crate) mod mission;
pub(crate) mod player;
#[cfg(test)]
mod tests;
pub(crate) mod track;
mod version;
pub(crate) mod weapons;

use std::rc::Rc;

use beam::{Beam, Captive};
use course::Dealer;
pub(crate) use course::{Difficulty, Mode, Setup};
use fleet::Fleet;
use mission::Mission;
use player::{Command, Player, Plight};
pub(crate) use version::Rules;
use weapons::Shot;

use crate::shell::scene::Point;

pub(crate) const TICK_RATE: u32 = 60;
/// Of the arena, in its own units.
pub(crate) const HEIGHT: f32 = 288.0;
pub(crate) const PLAYER_Y: f32 = 264.0;
pub(crate) const POINTS_A_LIFE: u64 = 5000;
const POINTS_A_RANK: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Briefing,
    Fight,
    Cleared {
        bonus: u64,
    },
    /// The formation has got past the player. It costs a life, and the stage begins again.
    Overrun,
    Won,
    Lost,
}

/// What happened in a tick, for the eyes and ears. It has no effect on the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum News {
    Began(Phase),
    Fired,
    EnemyFired,
    Dived,
    Dented {
        place: Point,
        kind: usize,
    },
    Deflected(Point),
    /// A boss has gone into another phase.
    Staggered(Point),
    Destroyed {
        place: Point,
        kind: usize,
        points: u64,
        had_escorts: bool,
    },
    Wrecked(Point),
    BeamOpened,
    Caught,
    Rescued {
        place: Point,
        points: u64,
    },
    ExtraLives(u32),
}

/// One game, from its first stage to its end.
pub(crate) struct World {
    pub(crate) setup: Setup,
    /// How many come before this one.
    pub(crate) stage: usize,
    pub(crate) mission: Rc<Mission>,
    pub(crate) phase: Phase,
    pub(crate) phase_ticks: u32,
    pub(crate) ticks: u64,
    pub(crate) score: u64,
    /// In this stage.
    pub(crate) kills: usize,
    pub(crate) player: Player,
    pub(crate) fleet: Fleet,
    pub(crate) shots: Vec<Shot>,
    pub(crate) enemy_shots: Vec<Shot>,
    pub(crate) beam: Option<Beam>,
    pub(crate) captive: Option<Captive>,
    pub(crate) news: Vec<News>,
    dealer: Dealer,
    /// The hull that one of the stage's shots has struck in this tick.
    struck: Option<f32>,
    is_boss_beaten: bool,
    /// The checksum as the last stage ended.
    history: u64,
}

impl World {
    pub(crate) fn new(setup: Setup) -> Self {
        let mut dealer = Dealer::new(&setup);
        let mission = dealer.deal(&setup, setup.first);
        Self {
            stage: setup.first,
            phase: Phase::Briefing,
            phase_ticks: 0,
            ticks: 0,
            score: 0,
            kills: 0,
            player: Player::new(mission.width),
            fleet: Fleet::new(&mission, setup.seed, Difficulty::of(setup.mode, setup.first)),
            shots: Vec::new(),
            enemy_shots: Vec::new(),
            beam: None,
            captive: None,
            news: Vec::new(),
            dealer,
            struck: None,
            is_boss_beaten: false,
            history: 0,
            mission,
            setup,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    pub(crate) fn tick(&mut self, command: Command) {
        self.news.clear();
        self.news.extend((self.ticks == 0).then_some(News::Began(self.phase)));
        (self.ticks, self.phase_ticks) = (self.ticks + 1, self.phase_ticks.saturating_add(1));
        self.fly_player(if self.is_over() { Command::default() } else { command });
        if matches!(self.phase, Phase::Fight | Phase::Lost) {
            self.fly_fleet();
        }
        self.fly_shots();
        if self.phase == Phase::Fight {
            self.fleet.index_foes(&self.mission);
            self.land_player_shots();
            self.land_enemy_blows();
            self.work_beam();
        }
        self.move_captive();
        self.move_on();
    }

    fn fly_fleet(&mut self) {
        let (run, is_flying) = (&mut self.fleet.run, self.player.is_flying());
        run.set_attacks_paused(!is_flying);
        match is_flying {
            true => run.set_player(self.mission.to_stage(self.player.track.now)),
            false => run.remove_player(),
        }
        let is_exposed = self.is_exposed();
        self.struck = None;
        let orders = self.fleet.tick(&self.mission, &mut self.news, |run| {
            barrage::hold_unfair_fire(run, &self.mission, is_flying);
            if is_exposed && self.struck.is_none() {
                self.struck =
                    barrage::strike(run, &self.mission, self.player.track, self.player.hulls());
            }
        });
        self.aim_turrets();
        orders.into_iter().for_each(|order| self.obey(order));
    }

    fn move_on(&mut self) {
        let is_out = self.player.lives == 0 && self.player.plight == Plight::Absent(0);
        let is_last =
            self.setup.mode == Mode::Campaign && self.stage + 1 == self.setup.missions.len();
        let is_settled = self.player.is_flying() && self.captive.is_none();
        match self.phase {
            Phase::Won | Phase::Lost => {}
            _ if is_out => self.begin(Phase::Lost),
            Phase::Briefing if self.phase_ticks >= 110 => self.begin(Phase::Fight),
            Phase::Fight if self.player.lives == 0 => {}
            Phase::Fight if self.is_boss_beaten || self.fleet.run.is_cleared() => self.clear(),
            Phase::Fight if self.player.is_flying() && self.is_overrun() => {
                self.news.push(News::Wrecked(self.player.track.now));
                self.player.lose_life();
                self.begin(Phase::Overrun);
            }
            Phase::Overrun if self.player.is_flying() => self.enter(self.stage),
            Phase::Cleared { .. } if self.phase_ticks >= 150 && is_settled && is_last => {
                self.score += u64::from(self.player.lives) * POINTS_A_LIFE;
                self.begin(Phase::Won);
            }
            Phase::Cleared { .. } if self.phase_ticks >= 150 && is_settled => {
                self.enter(self.stage + 1);
            }
            _ => {}
        }
    }

    fn is_overrun(&self) -> bool {
        !self.mission.is_bonus
            && self.fleet.foes().any(|foe| foe.is_resting && foe.track.now[1] > PLAYER_Y)
    }

    fn clear(&mut self) {
        let bonus = match self.mission.is_bonus {
            true if self.kills == self.mission.stage.ship_count() => 10_000,
            true => 100 * self.kills as u64,
            false if self.setup.mode == Mode::Endless => POINTS_A_RANK * (self.stage as u64 + 1),
            false => 0,
        };
        self.award(bonus);
        self.begin(Phase::Cleared { bonus });
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks, self.beam) = (phase, 0, None);
        self.enemy_shots.clear();
        self.fleet.run.shots_mut().clear();
        self.fleet.hold_still();
        self.news.push(News::Began(phase));
    }

    fn enter(&mut self, stage: usize) {
        self.history = self.checksum();
        let mission = match stage == self.stage {
            true => self.mission.clone(),
            false => self.dealer.deal(&self.setup, stage),
        };
        self.player.track = self.player.track.shifted((mission.width - self.mission.width) / 2.0);
        let Setup { mode, seed, .. } = self.setup;
        // All who play one endless seed meet the same draws, however long they have taken.
        let salt = if mode == Mode::Endless { (stage as u64) << 32 } else { self.ticks };
        self.fleet = Fleet::new(&mission, seed.wrapping_add(salt), Difficulty::of(mode, stage));
        (self.stage, self.mission) = (stage, mission);
        (self.kills, self.captive, self.is_boss_beaten) = (0, None, false);
        self.begin(Phase::Briefing);
    }
}
