//! Whoever is shot, and whenever, the stage goes on.

mod support;

use fastrand::Rng;
use rumbo_stage::{Ship, ShipId, State};
use support::{built_ins, describe, kill_anyone};

#[test]
fn every_ship_enters_survivors_keep_moving_and_the_stage_clears() {
    for stage in built_ins().filter(|stage| stage.format() == 1) {
        for seed in 0..25 {
            let (mut run, rng) = (stage.start(seed), &mut Rng::with_seed(seed));
            let (rarity, ceasefire) = (rng.u32(1..200), rng.u64(0..2400));
            let (mut entered, mut last_event) = (0, 0);
            while run.ticks() < 3600 && !run.is_cleared() {
                if run.ticks() < ceasefire && rng.u32(..rarity) == 0 {
                    kill_anyone(&mut run, rng);
                }
                run.set_player(stage.size().map(|side| side * rng.f32()));
                run.tick();
                entered += run.events().filter(|&event| describe(event).0 == "spawned").count();
                last_event = if run.events().len() > 0 { run.ticks() } else { last_event };
                // Not every kind attacks, so only one that is in flight must be heard from.
                let is_calm = run.ships().all(|ship| ship.state() == State::Resting);
                assert!(is_calm || run.ticks() - last_event < 600, "seed {seed}");
            }
            assert_eq!(entered, stage.ship_count(), "seed {seed}");

            for id in run.ships().map(Ship::id).collect::<Vec<_>>() {
                run.kill(id);
            }
            run.tick();
            assert!(run.is_cleared());
        }
    }
}

#[test]
fn rounds_refills_and_parts_run_out_for_a_player_who_keeps_killing() {
    for stage in built_ins() {
        for seed in 0..10 {
            let (mut run, rng) = (stage.start(seed), &mut Rng::with_seed(seed));
            while !run.is_cleared() {
                assert!(run.ticks() < 20_000, "{}", stage.source());
                if rng.u64(..=seed * 9) == 0 {
                    kill_anyone(&mut run, rng);
                }
                run.tick();
            }
            assert_eq!(run.ships().count(), 0);
        }
    }
}

#[test]
fn killing_a_ship_that_is_not_there_does_nothing() {
    for stage in built_ins() {
        let mut run = stage.start(0);
        let before = run.checksum();
        assert!([0, 5000, usize::MAX].iter().all(|&index| run.kill(ShipId::new(index)).is_none()));
        assert_eq!(run.checksum(), before);
    }
}
