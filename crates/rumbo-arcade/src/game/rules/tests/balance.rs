//! The campaign and the endless mode are fair, and as hard as they are meant to be.

use std::collections::VecDeque;

use fastrand::Rng;

use super::super::combat::HULL_RADIUS;
use super::super::player::Command;
use super::super::{Mode, News, PLAYER_Y, Phase, Setup, World};
use super::{FIRE, STILL};
use crate::game::{Game, bot, missions};

/// The attract mode's pilot, with a person's faults.
#[derive(Clone, Copy, Debug)]
struct Skill {
    /// From seeing to doing, and from one decision to the next.
    lag_ticks: usize,
    /// How far it may stop from where it meant to.
    slip: f32,
}

const NOVICE: Skill = Skill { lag_ticks: 18, slip: 8.0 };
const REGULAR: Skill = Skill { lag_ticks: 12, slip: 4.0 };
const EXPERT: Skill = Skill { lag_ticks: 6, slip: 2.0 };

impl Skill {
    fn pilot(self, seed: u64) -> impl FnMut(&World) -> Command {
        let (mut rng, mut plans) = (Rng::with_seed(seed), VecDeque::new());
        move |world| {
            if (world.ticks as usize).is_multiple_of(self.lag_ticks) {
                let stop = bot::plan(world, self.slip).stop + (2.0 * rng.f32() - 1.0) * self.slip;
                plans.extend([bot::Plan { stop, fire: true }].repeat(self.lag_ticks));
            }
            if world.ticks == 0 {
                plans.extend([plans[0]].repeat(self.lag_ticks));
            }
            plans.pop_front().map_or(STILL, |plan| plan.command(world))
        }
    }
}

fn begin(mode: Mode, first: usize, seed: u64) -> World {
    World::new(Setup { missions: missions(&[]), mode, first, seed })
}

fn play_out(mode: Mode, seed: u64, mut pilot: impl FnMut(&World) -> Command) -> World {
    let mut world = begin(mode, 0, seed);
    while !world.is_over() {
        assert!(world.ticks < 60 * 60 * 40, "stuck in stage {}", world.stage + 1);
        world.tick(pilot(&world));
    }
    world
}

/// The stage that each of some games ended in, in order. A win is one past the last.
fn reach(mode: Mode, skill: Skill, games: u64) -> Vec<usize> {
    let ends = (0..games).map(|seed| play_out(mode, seed, skill.pilot(seed)));
    let mut stages: Vec<usize> =
        ends.map(|world| world.stage + 1 + usize::from(world.phase == Phase::Won)).collect();
    stages.sort_unstable();
    stages
}

#[test]
fn the_campaign_has_no_warning() {
    for stage in Game::campaign() {
        assert_eq!((stage.warnings(), Game::fault_in_data(&stage)), (&[][..], None));
        assert_eq!(stage.check_names(&Game::vocabulary()), []);
    }
}

#[test]
fn a_player_who_stands_still_loses() {
    for seed in 0..4 {
        let [idle, firing] = [STILL, FIRE].map(|it| play_out(Mode::Campaign, seed, |_| it));
        assert_eq!((idle.phase, idle.stage), (Phase::Lost, 0));
        assert!(firing.phase == Phase::Lost && firing.stage < 3, "{}", firing.stage);
    }
}

#[test]
fn skill_goes_farther_and_an_expert_can_win() {
    let medians = [NOVICE, REGULAR, EXPERT].map(|skill| reach(Mode::Campaign, skill, 5)[2]);
    assert!(medians[0] >= 3 && medians.is_sorted() && medians[0] < medians[2], "{medians:?}");
    assert!((0..3).any(|seed| play_out(Mode::Campaign, seed, bot::command).phase == Phase::Won));
}

#[test]
fn the_endless_mode_ends_even_for_a_pilot_with_no_lag() {
    let world = play_out(Mode::Endless, 20261231, bot::command);
    assert!(world.phase == Phase::Lost && world.stage > 12, "{}", world.stage);
}

/// Follows every place that a ship could be in, were it a third wider and a quarter slower, among
/// the shots that a game really had.
#[test]
fn there_is_always_a_way_through_the_shots() {
    for (mode, stages) in [(Mode::Campaign, 12), (Mode::Endless, 15)] {
        let (mut world, mut is_open) = (begin(mode, 0, 1), vec![true; 139]);
        while world.stage < stages && !world.is_over() {
            world.player.shield = 9;
            world.tick(bot::command(&world));
            let stage_shots = world.fleet.shots(&world.mission, 1.0);
            let shots = stage_shots.map(|(shot, place)| (place, shot.radius()));
            let shots = shots.chain(world.enemy_shots.iter().map(|shot| (shot.track.now, 1.5)));
            let near: Vec<_> =
                shots.filter(|(place, _)| (place[1] - PLAYER_Y).abs() < 9.0).collect();
            let is_clear = |spot: usize| {
                let me = [8.0 + 1.5 * spot as f32, PLAYER_Y];
                near.iter().all(|&(place, radius)| {
                    rumbo::distance_squared(place, me).sqrt() > radius + HULL_RADIUS * 4.0 / 3.0
                })
            };
            let is_reached =
                |spot: usize| is_open[spot.saturating_sub(1)..(spot + 2).min(139)].contains(&true);
            is_open = (0..139).map(|spot| is_reached(spot) && is_clear(spot)).collect();
            assert!(is_open.contains(&true), "{mode:?}, stage {}", world.stage + 1);
        }
    }
}

/// `cargo test -p rumbo-arcade --lib balance::report -- --ignored --nocapture`
#[test]
#[ignore = "a report, for whoever tunes the stages"]
fn report() {
    const GAMES: u64 = 20;
    println!("Ships lost, and seconds, in each stage for a novice, a regular and an expert");
    for first in 0..Game::campaign().len() {
        let cells = [NOVICE, REGULAR, EXPERT].map(|skill| {
            let [mut lost, mut ticks] = [0.0; 2];
            for seed in 0..GAMES {
                let (mut world, mut pilot) =
                    (begin(Mode::Campaign, first, seed), skill.pilot(seed));
                while !matches!(world.phase, Phase::Cleared { .. }) && world.ticks < 60 * 300 {
                    world.player.lives = 3;
                    world.tick(pilot(&world));
                    let is_loss = |news: &&News| matches!(news, News::Wrecked(_) | News::Caught);
                    lost += world.news.iter().filter(is_loss).count() as f32;
                }
                ticks += world.ticks as f32;
            }
            format!("{:5.2} {:4.0}", lost / GAMES as f32, ticks / 60.0 / GAMES as f32)
        });
        println!("{:2} | {}", first + 1, cells.join(" | "));
    }
    for mode in [Mode::Campaign, Mode::Endless] {
        for skill in [NOVICE, REGULAR, EXPERT] {
            println!("{mode:?}, {skill:?}, ends in {:?}", reach(mode, skill, GAMES));
        }
    }
}
