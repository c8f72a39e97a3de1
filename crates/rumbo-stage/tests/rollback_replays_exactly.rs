//! Copies, checksums and allocations.

mod support;

use std::collections::BTreeSet;

use rumbo_stage::{Run, Stage};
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
        for _ in 0..2400 {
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
