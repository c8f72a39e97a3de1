//! Sways, breaths, spins and marches.

mod support;

use rumbo_stage::Run;
use support::{assert_near, kill, pass, ship, stage};

/// Two rows of three: x is 80, 100 and 120, and y is 20 and 40.
fn grid(motion: &str) -> Run {
    stage(&format!(
        "formation = [{{ at = [100, 20], spacing = [20, 20], grid = \"aaa\\naaa\", motion = [{motion}] }}]
        wave = [{{ slots = 'a' }}, {{ name = 'late', count = 1, kind = 'x', path = 'p' }}]
        path.p = {{ start = [0, 0], steps = [{{ wait = 10 }}] }}"
    ))
    .start(0)
}

fn after(run: &mut Run, ticks: u64, index: usize) -> [f32; 2] {
    pass(run, ticks);
    ship(run, index).position()
}

#[test]
fn a_sway_swings_and_fades_out() {
    let run = &mut grid("{ sway = 10, period = 4, until = 'late' }");
    assert_near(after(run, 60, 0), [90.0, 20.0]);
    assert_near(after(run, 120, 0), [70.0, 20.0]);
    assert_eq!(after(run, 500, 0), [80.0, 20.0]);
}

#[test]
fn a_breath_scales_about_the_top_and_a_spin_turns_about_the_centre() {
    assert_near(after(&mut grid("{ breathe = 0.5, period = 4 }"), 120, 5), [130.0, 50.0]);
    let run = &mut grid("{ spin = 90 }");
    let [x, y] = after(run, 100, 5);
    assert_near(after(run, 60, 5), [100.0 - (y - 30.0), 30.0 + (x - 100.0)]);
}

#[test]
fn a_march_drops_when_a_living_ship_would_cross_the_margin() {
    let march = "{ march = 10, drop = 5, margin = 60, beat = 0.5 }";
    let run = &mut grid(march);
    let steps = [29, 1, 30, 30, 30].map(|ticks| after(run, ticks, 0));
    assert_eq!(steps, [[80.0, 20.0], [90.0, 20.0], [100.0, 20.0], [100.0, 25.0], [90.0, 25.0]]);

    let run = &mut grid(march);
    run.tick();
    kill(run, [2, 5]);
    assert_eq!(after(run, 149, 0), [120.0, 25.0]);
}

#[test]
fn the_beat_is_linear_in_living_ships() {
    for (dead, steps) in [(0, 10.0), (2, 15.0), (5, 60.0)] {
        let run = &mut grid("{ march = 1, beat = 0.6, last_beat = 0.1 }");
        run.tick();
        kill(run, 1..=dead);
        assert_eq!(after(run, 360, 0)[0], 80.0 + steps);
    }
    assert_eq!(after(&mut grid("{ march = 0.125, beat = 0.002 }"), 30, 0)[0], 80.0 + 31.25);
}

#[test]
fn a_ripple_moves_one_living_ship_a_tick() {
    let run = &mut grid("{ march = 2, drop = 8, ripple = true }");
    run.tick();
    kill(run, [3]);
    for expected in [4, 2, 1, 0, 5].into_iter().cycle().take(500) {
        run.tick();
        let moved = run.ships().filter(|ship| ship.position() != ship.previous_position());
        assert_eq!(moved.map(|ship| ship.id().index()).collect::<Vec<_>>(), [expected]);
    }
    assert_eq!(ship(run, 0).position()[1], 28.0);
}
