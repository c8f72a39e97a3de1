//! Patterns, and the shots that they fire.

mod support;

use rumbo::{Angle, Walls, distance_squared};
use rumbo_stage::{Cap, Shots};
use support::{assert_near, stage_2};

const PLAYER: [f32; 2] = [100.0, 180.0];

/// A gun in the middle that points right, with the player straight below.
fn firing(steps: &str, more: &str) -> Shots {
    let mut shots =
        Shots::new(stage_2(&format!("pattern.p.steps = [{steps}]\n{more}")).patterns(), 0);
    shots.set_player(PLAYER);
    shots.fire("p", [100.0, 100.0], Angle::ZERO).unwrap();
    shots
}

/// The tick, the degrees and the speed of each shot.
fn log(mut shots: Shots, ticks: u32) -> Vec<[i32; 3]> {
    let mut log = Vec::new();
    for tick in 1..=ticks {
        shots.tick();
        let row =
            |shot: rumbo_stage::Shot<'_>| [tick as f32, shot.heading().to_degrees(), shot.speed()];
        log.extend(shots.fired().map(|shot| row(shot).map(|part| part.round() as i32)));
    }
    log
}

fn after(mut shots: Shots, ticks: u32) -> Shots {
    (0..ticks).for_each(|_| shots.tick());
    shots
}

#[test]
fn shots_fans_and_rings_point_as_they_are_told() {
    let steps = "{ shot = 'a', heading = 'last_heading + 5' }, { shot = 'a', heading = 'last_heading + 5', speed = 'last_speed + 1' },
        { shot = 'a', fan = 3, spread = 40 }, { shot = 'a', ring = '1 + 2 * rank', heading = 'heading + 10' }";
    let log = log(firing(steps, ""), 1).into_iter().map(|[_, degrees, speed]| (degrees, speed));
    assert_eq!(
        Vec::from_iter(log),
        [(90, 60), (95, 61), (70, 60), (90, 60), (110, 60), (10, 60), (190, 60)]
    );

    let shots = after(firing("{ shot = 'a', offset = [10, 5], heading = 180, barrel = 3 }", ""), 1);
    assert_near([shots.xs()[0], shots.ys()[0]], [107.0, 105.0]);
}

#[test]
fn a_led_shot_meets_a_moving_player() {
    let mut shots =
        firing("{ wait = 0.1 }, { shot = 'a', heading = 'lead', speed = 120, radius = 0 }", "");
    let at = |tick: i32| [60.0 + tick as f32, 180.0];
    assert!((1..90).any(|tick| {
        shots.set_player(at(tick));
        shots.tick();
        shots.hit(at(tick - 1), at(tick), 0.01).is_some()
    }));
}

#[test]
fn patterns_wait_repeat_call_and_run_side_by_side() {
    let more = "pattern.q = { params = { n = 1, v = 7 }, repeat = 'n', steps = [{ shot = 'a', heading = 'lap', speed = 'v' }, { wait = 0.025 }] }";
    let steps = "{ together = [[{ pattern = 'q', with = { n = 3 } }], [{ pattern = 'q', with = { v = 9 } }]] }, { shot = 'a' }";
    assert_eq!(
        log(firing(steps, more), 20),
        [[1, 0, 7], [1, 0, 9], [3, 1, 7], [4, 2, 7], [6, 90, 60]]
    );
    // A call that comes last takes no room, so it can go on for ever.
    assert_eq!(
        log(firing("{ shot = 'a' }, { wait = '1 / 60' }, { pattern = 'p' }", ""), 500).len(),
        500
    );
}

#[test]
fn a_shot_steers_fires_and_vanishes() {
    let flown = |steps: &str, ticks| {
        after(firing(&format!("{{ shot = 'a', heading = 0, steps = [{steps}] }}"), ""), ticks)
    };
    let state = |shots: Shots| {
        shots.iter().map(|shot| [shot.heading().to_degrees(), shot.speed()]).next().unwrap()
    };
    assert_near(
        state(flown("{ speed = 0, over = 1 }, { heading = 300, over = 0.5 }", 17)),
        [330.0, 45.0],
    );
    assert_near(
        state(flown("{ curve = 120, over = 0.5 }, { accelerate = -30 }", 62)),
        [60.0, 30.0],
    );
    assert_near(
        flown("{ drift_y = 120, over = 0.5 }", 50).iter().next().unwrap().last_move(),
        [1.0, 2.0],
    );

    let burst = flown("{ wait = 0.5 }, { shot = 'b', ring = 4 }, { vanish = true }", 32);
    assert_eq!((burst.kind_indices(), burst.xs()), (&[1; 4][..], &[130.0; 4][..]));

    let mut homing = flown("{ home = 120 }", 0);
    assert!((0..200).any(|_| {
        homing.tick();
        homing.hit(PLAYER, PLAYER, 0.0).is_some()
    }));
}

#[test]
fn hits_grazes_and_clearing_match_a_plain_scan() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let steps = "{ repeat = true, steps = [{ shot = 'a', ring = 9, heading = [0, 360], speed = [20, 900], radius = [0, 4], steps = [{ curve = [-90, 90], over = [0, 1] }] }, { wait = 0.02 }] }";
    let (mut shots, mut grazed, mut hits) = (firing(steps, ""), Vec::new(), 0);
    for _ in 0..400 {
        shots.tick();
        let [from, to] = [(); 2].map(|()| [rng.f32() * 200.0, rng.f32() * 200.0]);
        let gap = |shot: rumbo_stage::Shot<'_>| {
            let [start, end] = [(0.0, from), (1.0, to)].map(|(time, [x, y])| {
                [shot.position_at(time)[0] - x, shot.position_at(time)[1] - y]
            });
            rumbo::segment::distance_squared([0.0; 2], start, end).sqrt() - shot.radius()
        };
        let touching: Vec<_> =
            shots.iter().filter(|&shot| gap(shot) <= 3.0).map(|shot| shot.id()).collect();
        let hit = shots.hit(from, to, 3.0);
        assert!(hit.map_or(touching.is_empty(), |shot| touching.contains(&shot.id())));
        hits += usize::from(hit.is_some());

        let (new, old) =
            (Vec::from_iter(touching.into_iter().filter(|id| !grazed.contains(id))), grazed.len());
        assert_eq!(shots.graze(from, to, 3.0, |shot| grazed.push(shot.id())), new.len());
        assert_eq!(grazed[old..], new);

        let is_out = |shot: &rumbo_stage::Shot<'_>| distance_squared(shot.position(), to) > 400.0;
        let mut kept: Vec<_> =
            shots.iter().filter(is_out).map(|shot| (shot.id(), shot.position())).collect();
        assert_eq!(shots.len() - kept.len(), shots.clear_within(to, 20.0));
        kept.retain(|&old| !shots.iter().any(|shot| (shot.id(), shot.position()) == old));
        assert_eq!(kept, []);
    }
    assert!(hits > 100);
}

#[test]
fn the_fastest_shot_still_hits_and_is_then_culled() {
    let mut shots = after(firing("{ shot = 'a', speed = 1e6, radius = 0 }", ""), 2);
    assert!(
        shots.hit(PLAYER, PLAYER, 0.1).is_some()
            && shots.hit([101.0, 180.0], [101.0, 180.0], 0.1).is_none()
    );
    shots.tick();
    assert!(shots.is_idle());
}

#[test]
fn shots_bounce_and_stop_at_walls() {
    let room =
        Walls::polygon([[20.0, 30.0], [190.0, 10.0], [170.0, 190.0], [40.0, 150.0]]).unwrap();
    for steps in ["", "{ drift_y = 300, over = 1 }, { curve = 30 }"] {
        let mut shots = firing(
            &format!(
                "{{ shot = 'a', ring = 200, speed = 900, radius = 0, bounces = 5, steps = [{steps}] }}"
            ),
            "",
        );
        let mut stopped = 0;
        for _ in 0..600 {
            shots.tick_among(&room);
            assert!(shots.iter().all(|shot| room.is_clear([100.0, 100.0], shot.position())));
            stopped += shots.stopped().count();
        }
        assert_eq!((stopped, shots.len()), (200, 0));
    }
    let wall = Walls::new([[[150.0, 0.0], [150.0, 200.0]]]).unwrap();
    let mut shots = firing("{ shot = 'a', heading = 30, bounces = 1 }", "");
    (0..80).for_each(|_| shots.tick_among(&wall));
    assert!((shots.headings()[0].to_degrees() - 150.0).abs() < 1e-3 && shots.dxs()[0] < -0.8);
}

#[test]
fn a_pattern_that_explodes_or_never_waits_meets_a_cap() {
    let cases = [
        ("{ shot = 'a', ring = 9, speed = 1, steps = [{ pattern = 'p' }] }", Cap::Shots),
        ("{ shot = 'a', ring = 1e6 }", Cap::Shots),
        ("{ repeat = true, steps = [] }", Cap::Work),
        ("{ pattern = 'p' }", Cap::Work),
        ("{ pattern = 'p' }, { wait = 1 }", Cap::Work),
        ("{ together = [[{ pattern = 'p' }], [{ pattern = 'p' }]] }", Cap::Work),
    ];
    for (steps, cap) in cases {
        let (mut shots, mut caps) = (firing(steps, "max_shots = 500"), Vec::new());
        for _ in 0..12 {
            shots.tick();
            caps.extend(shots.caps());
        }
        assert!(caps.contains(&cap) && shots.len() <= 500, "{steps}");
    }
    let mut run = stage_2(
        "wave = [{ count = 1, kind = 'a', path = 'p' }]
        path.p = { start = [9, 9], steps = [{ fire = 'p' }, { wait = 1 }] }
        pattern.p = { repeat = true, steps = [{ shot = 'a' }] }",
    )
    .start(0);
    assert_eq!((support::log(&mut run, 1, "capped").len(), run.shots().len()), (2, 10_000));
}

#[test]
fn a_plain_shot_takes_at_most_48_bytes() {
    let stage = stage_2("max_shots = 100000\npattern.p.steps = [{ shot = 'a', ring = 100000 }]");
    let memory = allocation_counter::measure(|| {
        let mut shots = Shots::new(stage.patterns(), 0);
        shots.fire("p", [100.0, 100.0], Angle::ZERO);
        assert_eq!(after(shots, 3).len(), 100_000);
    });
    assert!(memory.bytes_max <= 48 * 100_000, "{memory:?}");
}
