//! What the second rules added, and that the first are as they were.

use rumbo_stage::Stage;

use super::super::{Mode, News, Phase, Rules, Setup, World};
use super::{FIRE, STILL, play, world_of, world_under};
use crate::game::missions;

fn stage(format: u32, body: &str) -> Stage {
    Stage::parse(&format!("rumbo = {format}\nsize = [224, 288]\n{body}")).unwrap()
}

#[test]
fn a_large_award_gives_every_ship_that_it_passes() {
    let prize = "formation = [{ at = [112, 40], grid = 'a', spacing = [1, 1] }]
        wave = [{ slots = 'a' }]\ndata.points.a = 45000";
    for (rules, lives) in [(Rules::First, 4), (Rules::Second, 5)] {
        let mut world = world_under(rules, stage(1, prize));
        play(&mut world, FIRE, |world| world.score > 0);
        assert_eq!(world.player.lives, lives);
    }
}

#[test]
fn nothing_fires_from_off_screen_or_point_blank() {
    let fires = |rules, format, at: &str, step: &str| {
        let pattern = if format == 2 { "pattern.p.steps = [{ shot = 'a' }]" } else { "" };
        let body = format!(
            "formation = [{{ at = [{at}], grid = 'a', spacing = [1, 1] }}]
            wave = [{{ slots = 'a' }}]\nattack = [{{ every = 0.2, path = 'p' }}]
            path.p.steps = [{{ {step} }}]\n{pattern}"
        );
        let mut world = world_under(rules, stage(format, &body));
        (0..200).any(|_| {
            world.tick(STILL);
            !world.enemy_shots.is_empty() || !world.fleet.run.shots().is_empty()
        })
    };
    for step in ["fire = 'p'", "emit = 'fire'", "emit = 'burst'"] {
        let places = ["60, 215", "60, 216", "60, -3", "-3, 100"];
        assert_eq!(places.map(|at| fires(Rules::Second, 2, at, step)), [true, false, false, false]);
    }
    assert!(fires(Rules::First, 1, "60, 240", "emit = 'fire'"));
}

const CARRIER: &str = "
    path.p = { start = [112, 60], steps = [{ wait_for = 'bare' }, { emit = 'snipe' }, { wait = 'forever' }] }
    wave = [{ count = 1, kind = 'core', path = 'p', parts = [
        { kind = 'plate', offset = [0, 40] }, { kind = 'flag', offset = [0, -40] }] }]
    data = { armour = ['plate'], health.core = 9 }";

#[test]
fn armour_protects_its_carrier_whose_other_parts_die_with_it() {
    let mut world = world_of(stage(2, CARRIER));
    play(&mut world, FIRE, |world| matches!(world.news[..], [.., News::Deflected(_)]));
    assert!(world.fleet.foes().any(|foe| foe.health == 9) && world.enemy_shots.is_empty());

    world.player.track = world.player.track.shifted(-40.0);
    play(&mut world, FIRE, |world| world.kills == 1);
    play(&mut world, STILL, |world| !world.enemy_shots.is_empty());
    world.player.track = world.player.track.shifted(40.0);
    play(&mut world, FIRE, |world| world.kills > 1);
    assert_eq!(world.kills, 3);
}

#[test]
fn an_endless_game_is_dealt_by_its_seed_and_its_rank_rises() {
    let deal = |seed| {
        let setup = Setup { missions: missions(&[]), mode: Mode::Endless, first: 0, seed };
        let mut world = World::new(setup);
        let stages = (1..=30).map(|stage| {
            let dealt = (world.mission.clone(), world.fleet.run.shots().rank());
            world.enter(stage);
            assert_eq!(world.phase, Phase::Briefing);
            dealt
        });
        let (missions, ranks): (Vec<_>, Vec<_>) = stages.unzip();
        assert!(ranks.is_sorted() && (ranks[0], ranks[29]) == (0.25, 1.0));
        assert!((1..).zip(&missions).all(|(number, it)| it.has_boss() == (number % 5 == 0)));
        Vec::from_iter(missions.iter().map(|mission| mission.title.clone().unwrap()))
    };
    let days = Vec::from_iter((20261201..20261211).map(deal));
    assert_eq!(days[0], deal(20261201));
    assert!(days.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(days.iter().any(|day| day[0] != days[0][0]), "every day begins alike");
    assert!(days.iter().all(|day| day.windows(2).all(|pair| pair[0] != pair[1])));
}
