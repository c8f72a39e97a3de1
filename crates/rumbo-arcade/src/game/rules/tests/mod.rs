mod balance;
mod second_rules;

use std::rc::Rc;

use rumbo_stage::Stage;

use super::beam::Captive;
use super::mission::Mission;
use super::player::{Command, Plight};
use super::{Mode, News, Phase, Rules, Setup, World};
use crate::game::{Game, bot};

const STILL: Command = Command { steer: 0, fire: false };
const FIRE: Command = Command { steer: 0, fire: true };

fn world(body: &str) -> World {
    world_of(Stage::parse(&format!("rumbo = 1\nsize = [224, 288]\n{body}")).unwrap())
}

fn world_of(stage: Stage) -> World {
    world_under(Rules::NEWEST, stage)
}

fn world_under(rules: Rules, stage: Stage) -> World {
    assert_eq!(Game::fault_in_data(&stage), None);
    let missions = vec![Rc::new(Mission::under(rules, &stage))];
    World::new(Setup { missions, mode: Mode::Campaign, first: 0, seed: 0 })
}

/// Plays until `is_done`, which must take under a minute.
#[track_caller]
fn play(world: &mut World, command: Command, is_done: impl Fn(&World) -> bool) {
    let deadline = world.ticks + 3600;
    while !is_done(world) {
        assert!(world.ticks < deadline, "still {:?}", world.phase);
        world.tick(command);
    }
}

const GUNNER: &str = r#"
    formation = [{ at = [112, 40], grid = "a", spacing = [1, 1] }]
    wave = [{ slots = "a" }]
    attack = [{ every = 0.5, path = "shoot" }]
    path.shoot.steps = [{ emit = "fire" }]
"#;

#[test]
fn the_fastest_shot_does_not_pass_through_the_player() {
    let mut world = world(&format!("{GUNNER}data.shot_speed = 6000"));
    play(&mut world, STILL, |world| world.news.contains(&News::EnemyFired));
    (0..3).for_each(|_| world.tick(STILL));
    assert_eq!(world.player.lives, 2);
}

#[test]
fn a_turret_hits_a_player_who_holds_a_course_where_a_plain_gun_misses() {
    for (data, lives) in [("data.turrets = ['a']", 2), ("", 3)] {
        let stage = GUNNER.replace("0.5", "0.2").replace("112, 40", "200, 150");
        let mut world = world(&format!("{stage}{data}"));
        play(&mut world, Command { steer: -8, fire: false }, |world| world.phase == Phase::Fight);
        (0..150).for_each(|_| world.tick(Command { steer: 3, fire: false }));
        assert_eq!(world.player.lives, lives, "{data}");
    }
}

#[test]
fn a_leader_is_worth_more_with_escorts() {
    let mut world = world(
        r#"formation = [{ at = [112, 40], grid = "bab", spacing = [40, 1] }]
        wave = [{ slots = "ab" }]
        attack = [{ every = 0.1, kind = "a", escorts = ["b", "b"], path = "sink" }]
        path.sink = { speed = 5, steps = [{ exit = "leave" }] }"#,
    );
    play(&mut world, STILL, |world| world.fleet.foes().any(|foe| !foe.is_resting));
    play(&mut world, FIRE, |world| world.score > 0);
    assert_eq!(world.score, 50 * 2 * 3);
}

#[test]
fn a_beam_captures_and_shooting_the_captor_gives_a_twin() {
    let mut world = world(
        r#"formation = [{ at = [112, 150], grid = "c.a", spacing = [60, 1] },
                        { at = [112, 150], grid = "b", spacing = [1, 1] }]
        wave = [{ slots = "abc" }]
        attack = [{ every = 1, kind = "b", path = "beam" }]
        path.beam.steps = [{ emit = "beam" }, { wait_for = "caught", timeout = 3 }]"#,
    );
    play(&mut world, STILL, |world| matches!(world.captive, Some(Captive::HeldBy(_))));
    assert!(world.player.lives == 2 && matches!(world.player.plight, Plight::Absent(_)));
    play(&mut world, FIRE, |world| world.player.is_twin);
    assert_eq!((world.score, world.player.lives), (1050, 2));

    world.shots.clear();
    play(&mut world, FIRE, |world| !world.shots.is_empty());
    assert_eq!(world.shots.len(), 2);
    world.wreck_hull(world.player.hulls()[0]);
    assert!(!world.player.is_twin && world.player.is_flying() && world.player.lives == 2);
}

#[test]
fn a_march_that_gets_past_costs_a_life_and_begins_again() {
    let mut world = world(
        r#"wave = [{ slots = "a" }]
        [[formation]]
        at = [10, 200]
        grid = "a"
        spacing = [1, 1]
        motion = [{ march = 300, drop = 40, beat = 0.1 }]"#,
    );
    play(&mut world, STILL, |world| world.phase == Phase::Overrun);
    play(&mut world, STILL, |world| world.phase == Phase::Briefing);
    assert_eq!(world.player.lives, 2);
    play(&mut world, STILL, |world| world.phase == Phase::Lost);
}

#[test]
fn a_boss_takes_its_whole_fleet_with_it() {
    let mut world = world(
        r#"formation = [{ at = [112, 40], grid = "aba", spacing = [60, 1] }]
        wave = [{ slots = "ab" }]
        data = { boss = "b", health.b = 5, points.b = 1000 }"#,
    );
    play(&mut world, FIRE, |world| world.kills > 0);
    assert_eq!((world.score, world.phase), (1100, Phase::Cleared { bonus: 0 }));
}

#[test]
fn ships_fly_at_one_pace_whatever_the_stage_s_size_and_tick_rate() {
    for (rate, scale) in [(1, 1.0), (25, 0.01), (60, 1.0), (144, 100.0), (1000, 3.0)] {
        let text = format!(
            "rumbo = 1\ntick_rate = {rate}\nsize = [{}, {}]\n\
            wave = [{{ count = 1, kind = 'x', path = 'p' }}]\n\
            path.p = {{ start = [0, 0], speed = {}, steps = [{{ exit = 'leave' }}] }}",
            224.0 * scale,
            288.0 * scale,
            30.0 * scale
        );
        let mut world = world_of(text.parse().unwrap());
        play(&mut world, STILL, |world| world.phase == Phase::Fight && world.phase_ticks == 200);
        let track = world.fleet.foes().next().unwrap().track;
        assert!((track.velocity()[1] - 0.5).abs() < 1e-3, "{rate}: {track:?}");
        assert!((track.now[1] - 100.0).abs() <= 31.0 / rate as f32, "{rate}: {track:?}");
    }
}

#[test]
fn a_stage_s_own_shots_hit_whatever_its_direction_and_rate() {
    for (direction, rate) in [("down", 60), ("left", 240), ("up", 20), ("right", 60)] {
        let text = format!(
            "rumbo = 2\nsize = [300, 300]\ndirection = '{direction}'\ntick_rate = {rate}
            formation = [{{ at = [140, 140], spacing = [0, 0], grid = 'a' }}]
            wave = [{{ slots = 'a', path = 'p' }}]
            path.p.steps = [{{ fire = 'p' }}]
            pattern.p = {{ repeat = true, steps = [{{ shot = 'a', speed = 5000 }}, {{ wait = 1 }}] }}"
        );
        let mut world = world_of(text.parse().unwrap());
        play(&mut world, STILL, |world| matches!(world.news[..], [.., News::Wrecked(_)]));
    }
}

#[test]
fn a_boss_goes_through_its_phases_as_it_is_hit() {
    let mut world = world_of(Stage::built_in("boss").unwrap());
    let mut speeds = std::collections::BTreeSet::new();
    while !matches!(world.phase, Phase::Cleared { .. }) {
        assert!(world.ticks < 60 * 180);
        world.player.shield = 9;
        world.tick(bot::command(&world));
        let orbs = world.fleet.run.shots().fired().filter(|shot| shot.kind() == "orb");
        speeds.extend(orbs.map(|shot| shot.speed() as u32));
    }
    assert_eq!(Vec::from_iter(speeds), [60, 130]);
}
