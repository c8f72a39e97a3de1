//! A stage and a turret under ggrs, which replays the last frames on every frame and compares them.

use std::hash::{DefaultHasher, Hash, Hasher};

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use rumbo::aim::{Gun, Turret};
use rumbo::{Angle, Radius, Sector, Turn};
use rumbo_stage::{Event, Run, Ship, Stage, State};

const FRAMES: usize = 4000;
const ROLLBACK: usize = 7;

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const FIRE: u8 = 4;
const SIGNAL: u8 = 8;
const TRUCE: u8 = 16;

struct Session;

impl Config for Session {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Game;
    type Address = ();
}

#[derive(Clone)]
struct Game {
    run: Run,
    turret: Turret,
    /// Each has a position and a velocity.
    shots: Vec<([f32; 2], [f32; 2])>,
    tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
struct Tally {
    reloading: u32,
    kills: usize,
    kills_in_flight: usize,
    emitted: usize,
}

impl Game {
    fn new(stage: &str) -> Self {
        let upward = Sector::around(Angle::from_degrees(270.0), Turn::from_degrees(80.0));
        let gun = Gun::new([112.0, 270.0], 240.0).barrel(6.0).arc(upward);
        Self {
            run: Stage::built_in(stage).unwrap().start(5),
            turret: Turret::new(gun, Turn::from_degrees(120.0)),
            shots: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// One player drives, and the other fires.
    fn advance(&mut self, [driver, gunner]: [u8; 2]) {
        let dt = 1.0 / self.run.stage().tick_rate() as f32;
        let speed = 60.0 * (f32::from(driver & RIGHT != 0) - f32::from(driver & LEFT != 0));
        let [x, y] = self.turret.position();
        let position = [(x + speed * dt).clamp(10.0, 214.0), y];
        self.turret.set_mount(position, Angle::ZERO, [0.0, 0.0]);

        self.run.set_player(position);
        self.run.set_attacks_paused(driver & gunner & TRUCE != 0);
        if gunner & SIGNAL != 0 {
            self.run.signal("caught");
        }
        self.run.tick();
        let emitted = self.run.events().filter(|event| matches!(event, Event::Emitted { .. }));
        self.tally.emitted += emitted.count();

        self.aim(gunner & FIRE != 0, dt);
        self.fly_shots(dt);
    }

    fn aim(&mut self, may_fire: bool, dt: f32) {
        let velocity = |ship: Ship| {
            [0, 1].map(|axis| (ship.position()[axis] - ship.previous_position()[axis]) / dt)
        };
        let turret = &mut self.turret;
        let best = (self.run.ships())
            .filter_map(|ship| {
                Some((ship, turret.intercept(ship.position(), velocity(ship)).ok()?))
            })
            .min_by_key(|(ship, shot)| {
                (ship.state() == State::Resting, turret.turn_to(shot.angle()).abs())
            });
        self.tally.reloading = self.tally.reloading.saturating_sub(1);
        if let Some((_, shot)) = best {
            turret.turn_toward(shot.angle(), dt);
            if may_fire && self.tally.reloading == 0 && turret.would_hit(&shot, 6.0) {
                self.shots.push((turret.muzzle(), turret.shot_velocity()));
                self.tally.reloading = 70;
            }
        }
    }

    fn fly_shots(&mut self, dt: f32) {
        self.shots.retain_mut(|(at, velocity)| {
            *at = [0, 1].map(|axis| at[axis] + velocity[axis] * dt);
            let hit = self.run.ships().find(|ship| Radius::new(8.0).reaches(*at, ship.position()));
            let kill = hit.map(Ship::id).and_then(|id| self.run.kill(id));
            if let Some(kill) = &kill {
                self.tally.kills += 1;
                self.tally.kills_in_flight += usize::from(kill.state() == State::Flying);
            }
            kill.is_none() && at[1] > 0.0
        });
    }

    fn checksum(&self) -> u128 {
        let mut hasher = DefaultHasher::new();
        let shots = self.shots.iter().flat_map(|&(at, velocity)| [at, velocity]);
        for point in shots.chain([self.turret.position()]) {
            point.map(f32::to_bits).hash(&mut hasher);
        }
        (self.run.checksum(), self.turret.heading(), self.tally).hash(&mut hasher);
        hasher.finish().into()
    }
}

/// Buttons that are held for a few frames at a time.
fn inputs() -> impl Iterator<Item = [u8; 2]> {
    let mut random = fastrand::Rng::with_seed(8);
    let held = move || vec![[random.u8(..), random.u8(..)]; random.usize(1..20)];
    std::iter::repeat_with(held).flatten().take(FRAMES)
}

/// Gives the game at its end, and the number of rollbacks.
fn play(stage: &str, restore: fn(&mut Game, &Game)) -> Result<(Game, usize), GgrsError> {
    let mut session = SessionBuilder::<Session>::new()
        .with_num_players(2)?
        .with_check_distance(ROLLBACK)
        .start_synctest_session()?;
    let (mut game, mut rollbacks) = (Game::new(stage), 0);
    for [driver, gunner] in inputs() {
        session.add_local_input(0, driver)?;
        session.add_local_input(1, gunner)?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), Some(game.checksum()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    restore(&mut game, &cell.data().expect("it was saved"));
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => game.advance([inputs[0].0, inputs[1].0]),
            }
        }
    }
    Ok((game, rollbacks))
}

fn restore(game: &mut Game, saved: &Game) {
    game.run.clone_from(&saved.run);
    game.turret.clone_from(&saved.turret);
    game.shots.clone_from(&saved.shots);
    game.tally = saved.tally;
}

#[test]
fn rolling_back_on_every_frame_changes_nothing() {
    for stage in ["swoop", "beam"] {
        let (game, rollbacks) = play(stage, restore).unwrap();
        let mut straight = Game::new(stage);
        inputs().for_each(|input| straight.advance(input));
        assert_eq!((game.checksum(), game.tally), (straight.checksum(), straight.tally));

        let Tally { kills, kills_in_flight, emitted, .. } = game.tally;
        assert_eq!(rollbacks, FRAMES - ROLLBACK - 1);
        assert!(kills >= 10 && kills_in_flight >= 3 && emitted >= 3, "{stage}: {:?}", game.tally);
    }
}

#[test]
fn state_that_is_not_restored_is_a_mismatch() {
    let forgetful: [fn(&mut Game, &Game); 2] = [
        |game, saved| *game = Game { run: game.run.clone(), ..saved.clone() },
        |game, saved| *game = Game { turret: game.turret.clone(), ..saved.clone() },
    ];
    for restore in forgetful {
        assert!(matches!(play("swoop", restore), Err(GgrsError::MismatchedChecksum { .. })));
    }
}
