#![allow(dead_code)]

use fastrand::Rng;
use rumbo_stage::{Event, Run, Ship, ShipId, Stage};

pub(crate) const HEAD: &str = "rumbo = 1\nsize = [200, 200]\n";

/// A stage of 200 by 200, at 60 ticks a second.
#[track_caller]
pub(crate) fn stage(body: &str) -> Stage {
    Stage::parse(&format!("{HEAD}{body}")).unwrap_or_else(|error| panic!("{error}"))
}

/// The same in format 2.
#[track_caller]
pub(crate) fn stage_2(body: &str) -> Stage {
    Stage::parse(&format!("{}{body}", HEAD.replace('1', "2")))
        .unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn built_ins() -> impl Iterator<Item = Stage> {
    Stage::built_in_names().map(|name| Stage::built_in(name).unwrap())
}

#[track_caller]
pub(crate) fn ship(run: &Run, index: usize) -> Ship<'_> {
    run.ship(ShipId::new(index)).unwrap()
}

pub(crate) fn kill(run: &mut Run, indices: impl IntoIterator<Item = usize>) {
    indices.into_iter().for_each(|index| assert!(run.kill(ShipId::new(index)).is_some()));
}

pub(crate) fn pass(run: &mut Run, ticks: u64) {
    (0..ticks).for_each(|_| run.tick());
}

/// What an event is, and whom it is about.
pub(crate) fn describe(event: Event<'_>) -> (&str, usize) {
    let (what, ship) = match event {
        Event::Spawned { ship, .. } => ("spawned", ship),
        Event::Landed { ship, .. } => ("landed", ship),
        Event::LeftSlot { ship, .. } => ("left slot", ship),
        Event::Emitted { ship, name, .. } => (name, ship),
        Event::TimedOut { ship, .. } => ("timed out", ship),
        Event::LeftStage { ship, .. } => ("left stage", ship),
        Event::Capped { .. } => return ("capped", 0),
        _ => return ("cleared", 0),
    };
    (what, ship.id().index())
}

/// The tick and the ship of each event of that sort, over the next `ticks`.
pub(crate) fn log(run: &mut Run, ticks: u64, sort: &str) -> Vec<(u64, usize)> {
    let mut log = Vec::new();
    for _ in 0..ticks {
        run.tick();
        let events = run.events().map(describe).filter(|&(what, _)| what == sort);
        log.extend(events.map(|(_, ship)| (run.ticks(), ship)));
    }
    log
}

/// One tick with every sort of input, which depends only on the tick's number.
pub(crate) fn play(run: &mut Run) {
    let (tick, [width, height]) = (run.ticks(), run.stage().size());
    run.set_player([(tick * 7 % 1000) as f32 / 1000.0 * width, height * 0.9]);
    run.set_attacks_paused(tick % 900 > 800);
    if tick % 500 == 0 {
        run.signal("caught");
    }
    if tick % 150 == 149 {
        run.kill(ShipId::new((tick * 31 % 1009) as usize % run.stage().ship_count()));
    }
    run.tick();
}

pub(crate) fn kill_anyone(run: &mut Run, rng: &mut Rng) {
    let living: Vec<ShipId> = run.ships().map(Ship::id).collect();
    if let Some(victim) = rng.choice(living) {
        assert!(run.kill(victim).is_some() && run.kill(victim).is_none());
    }
}

#[track_caller]
pub(crate) fn assert_near(ours: [f32; 2], right: [f32; 2]) {
    assert!(rumbo::distance_squared(ours, right) < 1e-5, "{ours:?} is not {right:?}");
}
