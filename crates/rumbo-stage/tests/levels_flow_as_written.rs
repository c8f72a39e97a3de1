//! What format 2 adds to flights and waves.

mod support;

use rumbo::distance_squared;
use rumbo_stage::{Run, ShipId, Stage};
use support::{assert_near, kill, log, pass, ship, stage_2};

/// One ship, from the middle and heading right at a unit a tick.
fn flying(steps: &str) -> Run {
    stage_2(&format!(
        "wave = [{{ count = 1, kind = 'a', path = 'p' }}]
        path.p = {{ start = [100, 100], heading = 0, speed = 60, steps = [{steps}] }}
        path.beep.steps = [{{ fly = 5 }}, {{ emit = 'x' }}]"
    ))
    .start(0)
}

fn ticks(run: &mut Run, most: u64, sort: &str) -> Vec<u64> {
    log(run, most, sort).into_iter().map(|(tick, _)| tick).collect()
}

#[test]
fn steps_nest_and_repeat_and_use_other_paths() {
    let mut run = flying("{ repeat = 2, steps = [{ path = 'beep', repeat = 2 }, { fly = 10 }] }");
    assert_eq!(ticks(&mut run, 100, "x"), [6, 11, 26, 31]);
    assert!(run.is_cleared());
}

#[test]
fn a_sine_wave_keeps_its_course() {
    let mut run = flying("{ sine = 20, period = 1, cycles = 1.5 }, { fly = 50 }");
    for (ticks, place) in [(16, [115.0, 120.0]), (30, [145.0, 80.0]), (55, [200.0, 100.0])] {
        pass(&mut run, ticks);
        assert_near(ship(&run, 0).position(), place);
    }
}

#[test]
fn a_ship_flies_to_a_point_and_changes_speed() {
    for radius in ["", ", radius = 15"] {
        let mut run = flying(&format!("{{ to = [30, 40]{radius} }}, {{ wait = 'forever' }}"));
        pass(&mut run, 300);
        assert_near(ship(&run, 0).position(), [30.0, 40.0]);
    }
    let mut run = flying("{ speed = 180, over = 1 }, { fly = 9999 }");
    for (ticks, speed) in [(31, 2.0), (30, 3.0), (30, 3.0)] {
        pass(&mut run, ticks);
        let ship = ship(&run, 0);
        assert!((ship.position()[0] - ship.previous_position()[0] - speed).abs() < 1e-3);
    }
}

#[test]
fn a_block_breaks_off_at_its_time_its_signal_or_a_near_player() {
    let after =
        |key: &str| flying(&format!("{{ {key}, steps = [{{ fly = 999 }}] }}, {{ emit = 'x' }}"));
    assert_eq!(ticks(&mut after("for = 0.5"), 99, "x"), [32]);
    assert_eq!(ticks(&mut after("until = { time = 1 }"), 99, "x"), [61]);

    let mut run = after("until = { near = 20 }");
    run.set_player([150.0, 100.0]);
    assert_eq!(ticks(&mut run, 99, "x"), [32]);

    // One signal ends one block, and one that is sent to the ship waits for it.
    let phase = "{ until = 'go', wait = 'forever' }, { emit = 'x' }";
    let mut run = flying(&format!("{{ fly = 9.5 }}, {phase}, {phase}, {phase}"));
    run.tick();
    run.signal_ship(ShipId::new(0), "go");
    assert_eq!(ticks(&mut run, 19, "x"), [12]);
    run.signal("go");
    assert_eq!(ticks(&mut run, 20, "x"), [21]);
}

#[test]
fn a_hunter_reaches_a_player_inside_its_turning_circle() {
    let mut run = flying("{ hunt = 'player', radius = 40 }");
    run.set_player([100.0, 130.0]);
    assert!((0..400).any(|_| {
        run.tick();
        distance_squared(ship(&run, 0).position(), [100.0, 130.0]) < 4.0
    }));
}

#[test]
fn a_body_keeps_to_its_head_s_track_and_goes_with_it() {
    let mut run = Stage::built_in("snake").unwrap().start(1);
    run.set_player([150.0, 250.0]);
    let mut track = Vec::new();
    for tick in 0..900 {
        run.tick();
        track.push(ship(&run, 0).position());
        // The last part is 144 behind, at 85 a second.
        if tick > 110 {
            assert!(distance_squared(ship(&run, 12).position(), track[tick - 102]) < 1.0, "{tick}");
        }
    }
    assert_eq!(ship(&run, 5).carrier(), Some(ShipId::new(0)));
    kill(&mut run, [3, 0]);
    assert_eq!(log(&mut run, 1, "left stage").len(), 11);
    assert!(run.is_cleared());
}

#[test]
fn a_boss_carries_its_guns_and_each_phase_stops_the_last() {
    let mut run = Stage::built_in("boss").unwrap().start(1);
    let fired = |run: &mut Run| {
        let mut kinds = std::collections::BTreeSet::new();
        for _ in 0..240 {
            run.tick();
            kinds.extend(run.shots().fired().map(|shot| shot.kind().to_owned()));
            let [x, y] = ship(run, 0).position();
            assert_near(ship(run, 1).position(), [x + 28.0, y + 4.0]);
        }
        Vec::from_iter(kinds).join(" ")
    };
    assert_eq!(fired(&mut run), "needle pellet");
    kill(&mut run, [2]);
    run.signal_ship(ShipId::new(0), "hurt");
    assert_eq!(fired(&mut run), "needle orb");
}

#[test]
fn rounds_take_turns_shift_and_quicken() {
    let mut run = stage_2(
        "wave = [{ count = 2, kind = 'a', path = ['p', 'q'], repeat = 3, every = 1, mirror = [false, false, true], shift = ['10 * round', 'ship'], pace = '1 + round' }]
        path.p = { start = [20, 0], speed = 60, steps = [{ fly = 999 }] }
        path.q = { start = [50, 0], speed = 60, steps = [{ fly = 999 }] }",
    )
    .start(0);
    assert_eq!(ticks(&mut run, 131, "spawned"), [1, 1, 61, 61, 121, 121]);
    for (id, place) in [(1, [20.0, 131.0]), (2, [60.0, 140.0]), (5, [160.0, 31.0])] {
        assert_near(ship(&run, id).position(), place);
    }
}

#[test]
fn slots_refill_and_waves_wait_for_their_cues() {
    let mut run = stage_2(
        "formation = [{ at = [100, 50], spacing = [10, 10], grid = 'aabcd' }]
        wave = [
          { slots = 'a', name = 'first', repeat = true, every = 1, until = { signal = 'stop' } },
          { slots = 'b', after = { cleared = 'first' } },
          { slots = 'c', after = { time = 0.5 } },
          { slots = 'd', after = { signal = 'stop' }, delay = 1 },
        ]",
    )
    .start(0);
    pass(&mut run, 10);
    kill(&mut run, [0, 1]);
    assert_eq!(log(&mut run, 60, "spawned"), [(31, 3), (61, 0), (61, 1)]);
    kill(&mut run, [1]);
    assert_eq!(log(&mut run, 60, "spawned"), [(121, 1)]);
    kill(&mut run, [0, 1]);
    run.signal("stop");
    assert_eq!(log(&mut run, 90, "spawned"), [(131, 2), (191, 4)]);
    kill(&mut run, [2, 3, 4]);
    assert_eq!(log(&mut run, 5, "cleared").len(), 1);
}

#[test]
fn a_side_scroller_is_a_vertical_stage_turned_on_its_side() {
    let stage = |direction: &str, grid: &str, at: &str, start: &str, turn: &str| {
        stage_2(&format!(
            "direction = '{direction}'
            wave = [{{ slots = 'a', path = 'in', mirror = true }}]
            attack = [{{ every = 1, pick = 'front', path = 'dive' }}]
            path.in = {{ start = {start}, speed = 99, steps = [{{ fly = 60 }}, {{ join = 'slot', radius = 9 }}] }}
            path.dive = {{ speed = 99, steps = [{{ {turn} = 40, radius = 9 }}, {{ exit = 'wrap' }}, {{ join = 'slot', radius = 9 }}] }}
            [[formation]]
            at = {at}
            spacing = [20, 20]
            grid = \"{grid}\"
            motion = [{{ sway = 9, period = 3 }}, {{ march = 7, drop = 3, beat = 0.5 }}]"
        ))
        .start(0)
    };
    // Swapping x and y is a reflection, so left and right swap too.
    let mut down = stage("down", "a\\na", "[70, 30]", "[20, -10]", "left");
    let mut right = stage("right", "aa", "[40, 70]", "[-10, 20]", "right");
    for _ in 0..1500 {
        down.tick();
        right.tick();
        for (a, b) in down.ships().zip(right.ships()) {
            let [y, x] = b.position();
            assert!(distance_squared(a.position(), [x, y]) < 0.01, "{a:?} {b:?}");
        }
    }
    let mut left = stage("left", "aa", "[150, 70]", "[210, 20]", "left");
    let leaders = log(&mut left, 900, "left slot");
    assert!(leaders.len() > 1 && leaders.iter().all(|&(_, ship)| ship == 0));
}
