//! Copies, checksums and allocations.

mod support;

use std::collections::BTreeSet;

use rumbo_stage::{Run, SaveError, Stage};
use support::{built_ins, kill_anyone, play};

const _: fn() = || {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Stage, Run)>();
};

#[test]
fn a_restored_run_forgets_a_wrong_guess() {
    let rng = &mut fastrand::Rng::with_seed(1);
    // It starts as a run of another stage each time.
    let mut saved = Stage::built_in("beam").unwrap().start(9);
    for stage in built_ins() {
        let (mut straight, mut rolled) = (stage.start(4), stage.start(4));
        for _ in 0..1200 {
            saved.clone_from(&rolled);
            kill_anyone(&mut rolled, rng);
            rolled.signal("caught");
            (0..rng.u32(..4)).for_each(|_| rolled.tick());
            rolled.clone_from(&saved);

            play(&mut rolled);
            play(&mut straight);
            assert_eq!(rolled.checksum(), straight.checksum());
            assert_eq!(rolled.events().len(), straight.events().len());
        }
    }
}

#[test]
fn the_checksum_tells_runs_apart() {
    let stage = Stage::built_in("swoop").unwrap();
    let changes: [fn(&mut Run); 6] = [
        |_| {},
        |run| run.tick(),
        |run| run.set_player([1.0, 2.0]),
        |run| run.set_attacks_paused(true),
        |run| run.signal("fire"),
        |run| kill_anyone(run, &mut fastrand::Rng::with_seed(1)),
    ];
    let checksums = [0, 1].into_iter().flat_map(|seed| {
        changes.map(|change| {
            let mut run = stage.start(seed);
            run.tick();
            change(&mut run);
            run.checksum()
        })
    });
    assert_eq!(checksums.collect::<BTreeSet<_>>().len(), 12);
}

#[test]
fn ticks_kills_and_restores_allocate_nothing() {
    for stage in built_ins() {
        let mut saved = stage.start(2);
        let mut run = saved.clone();
        let allocations = allocation_counter::measure(|| {
            for _ in 0..2400 {
                play(&mut run);
                saved.clone_from(&run);
                std::hint::black_box(saved.checksum());
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn a_loop_of_many_emits_in_a_tick_allocates_nothing() {
    let mut run = support::stage(
        "wave = [{ count = 9, kind = 'a', path = 'p' }]
        path.p = { start = [9, 9], repeat = true, steps = [{ emit = 'x' }, { wait = 0.0001 }] }",
    )
    .start(0);
    assert_eq!(allocation_counter::measure(|| support::pass(&mut run, 5)).count_total, 0);
    assert_eq!(run.events().len(), 9 * 16);
}

#[test]
fn a_resumed_run_plays_on_as_the_saved_one() {
    for stage in built_ins() {
        let (mut straight, mut resumed) = (stage.start(3), stage.start(3));
        for tick in 0..1500 {
            for run in [&mut straight, &mut resumed] {
                run.signal(if tick == 400 { "hurt" } else { "" });
                play(run);
            }
            if tick % 97 == 0 {
                resumed = stage.resume(&resumed.save()).unwrap();
                assert_eq!(resumed.events().len(), straight.events().len());
            }
        }
        assert!(resumed.save() == straight.save());
        assert_eq!(allocation_counter::measure(|| support::pass(&mut resumed, 600)).count_total, 0);
    }
}

#[test]
fn a_damaged_save_or_one_of_another_stage_is_an_error() {
    let stage = Stage::built_in("boss").unwrap();
    let mut run = stage.start(1);
    support::pass(&mut run, 300);
    let bytes = run.save();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        assert_eq!(stage.resume(&damaged).err(), Some(SaveError::Damaged));
        assert_eq!(stage.resume(&bytes[..at]).err(), Some(SaveError::Damaged));
    }
    let resume =
        |text: String| text.parse::<Stage>().unwrap().resume(&bytes).map(|run| run.checksum());
    assert_eq!(
        resume(stage.source().replace("speed = 50", "speed = 51")),
        Err(SaveError::OtherStage)
    );
    assert_eq!(
        resume(format!("# A note\n{}", stage.source()).replace('\n', "\r\n")),
        Ok(run.checksum())
    );
}
