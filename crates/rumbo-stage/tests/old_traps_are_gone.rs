//! Format 1 keeps its traps and warns of them. An upgrade removes them, and changes nothing else.

mod support;

use rumbo_stage::{Run, Stage};
use support::{built_ins, describe, kill_anyone, log, pass, play, ship, stage};

/// A run of the old stage, which must have a warning with `words`, and one of its upgrade.
#[track_caller]
fn old_and_new(body: &str, words: &str) -> [Run; 2] {
    let old = stage(body);
    assert!(
        old.warnings().iter().any(|warning| warning.cause().contains(words)),
        "{:?}",
        old.warnings()
    );
    let new = Stage::parse(&old.upgrade()).unwrap();
    assert_eq!((new.format(), new.warnings()), (2, &[][..]));
    [old.start(0), new.start(0)]
}

const ONE_SHIP: &str = "formation = [{ at = [150, 70], spacing = [20, 20], grid = 'B' }]\n";

#[test]
fn no_attack_starves_another() {
    let body = "wave = [{ slots = 'B' }]
        attack = [{ every = 1, path = 'fan' }, { every = 2, path = 'ring' }]
        path.fan = { steps = [{ emit = 'spread' }, { wait = 0.3 }, { emit = 'spread' }] }
        path.ring = { steps = [{ emit = 'burst' }] }";
    let [old, new] = old_and_new(&format!("{ONE_SHIP}{body}"), "launches are skipped")
        .map(|mut run| log(&mut run, 3600, "burst").len());
    assert!(old == 0 && new >= 25, "{old} {new}");
}

#[test]
fn a_weaving_fly_by_leaves_but_a_loop_that_returns_does_not() {
    let fly_by = |steps: &str| {
        format!(
            "wave = [{{ count = 8, kind = 'a', path = 'p' }}]
            path.p = {{ start = [112, -160], heading = 150, speed = 100, repeat = true, steps = [{steps}] }}"
        )
    };
    let weave = fly_by("{ left = 120, radius = 30 }, { right = 120, radius = 30 }");
    let [mut old, mut new] = old_and_new(&weave, "never cleared");
    while !new.is_cleared() {
        assert!(new.ticks() < 600);
        old.tick();
        new.tick();
    }
    assert!(!old.is_cleared() && ship(&old, 0).position()[1] > 200.0);

    let mut eight =
        support::stage_2(&fly_by("{ left = 360, radius = 300 }, { right = 360, radius = 300 }"))
            .start(0);
    pass(&mut eight, 6000);
    assert_eq!(eight.ships().count(), 8);
}

#[test]
fn a_heading_is_flown_as_written() {
    let body = "wave = [{ slots = 'B' }]
        attack = [{ every = 1, path = 'p' }]
        path.p = { heading = 180, speed = 60, steps = [{ exit = 'leave' }] }";
    let headings = old_and_new(&format!("{ONE_SHIP}{body}"), "always mirrored").map(|mut run| {
        pass(&mut run, 70);
        ship(&run, 0).heading().to_degrees()
    });
    assert_eq!(headings, [0.0, 180.0]);
}

#[test]
fn an_attack_borrows_a_ship_that_loops_on_its_slot() {
    let body = "wave = [{ slots = 'B', path = 'idle' }]
        attack = [{ every = 2.5, path = 'p' }]
        path.idle = { repeat = true, steps = [{ wait = 1 }, { emit = 'idle' }] }
        path.p = { steps = [{ emit = 'attack' }, { wait = 1 }] }";
    let [mut old, mut new] = old_and_new(&format!("{ONE_SHIP}{body}"), "no attack ever picks");
    assert_eq!(log(&mut old, 400, "attack"), []);
    assert_eq!(log(&mut new.clone(), 400, "attack"), [(150, 0), (300, 0)]);
    assert_eq!(log(&mut new, 290, "idle").len(), 3);
}

#[test]
fn an_upgrade_keeps_comments_and_plays_the_same() {
    let both_sides = stage(
        "formation = [{ at = [100, 50], spacing = [40, 20], grid = 'aaaa' }]
        wave = [{ slots = 'a' }]
        attack = [{ every = 0.2, path = 'p' }] # fast
        path.p = { heading = 200, speed = 90, steps = [{ fly = 30 }, { join = 'slot', radius = 9 }] }",
    );
    for old in built_ins().chain([both_sides]) {
        let old = Stage::parse(&old.source().replace('\n', "\r\n")).unwrap();
        let text = old.upgrade();
        assert!(
            old.source()
                .lines()
                .filter_map(|line| line.split_once('#'))
                .all(|(_, words)| text.contains(words))
        );
        let new = Stage::parse(&text).unwrap();
        assert_eq!((new.format(), new.upgrade()), (2, text));
        let mut runs = [old.start(5), new.start(5)];
        for tick in 0..5000 {
            for run in &mut runs {
                if tick > 1200 && tick % 100 == 0 {
                    kill_anyone(run, &mut fastrand::Rng::with_seed(tick));
                }
                play(run);
            }
            let [old, new] = &runs;
            assert!(
                old.ships()
                    .map(|ship| (ship.position(), ship.heading()))
                    .eq(new.ships().map(|ship| (ship.position(), ship.heading())))
            );
            assert!(old.events().map(describe).eq(new.events().map(describe)));
        }
    }
}
