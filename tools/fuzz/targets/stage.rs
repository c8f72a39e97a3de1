#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rumbo_stage::{Diagnostic, Run, ShipId, Stage};

/// The most ticks, times ships, that one input gets.
const WORK: usize = 4000;

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rumbo_fuzz::mutate(data, size, max_size, seed)
});

fuzz_target!(|text: &str| match Stage::parse(text) {
    Ok(stage) => {
        check_places(text, stage.warnings());
        play(&stage);
        assert!(stage.format() > 1 || stage.upgrade() != text);
    }
    Err(error) => {
        assert!(!error.diagnostics().is_empty() && !error.to_string().is_empty());
        check_places(text, error.diagnostics());
    }
});

fn check_places(text: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        assert!(text.get(diagnostic.span()).is_some(), "{diagnostic:?}");
    }
}

/// Plays to the end, then resumes a save from the middle and must reach the same end.
fn play(stage: &Stage) {
    let half = (WORK / stage.ship_count().max(1)).clamp(2, 200);
    let mut run = stage.start(stage.source().len() as u64);
    (0..half).for_each(|_| tick(&mut run));
    let mut saved = stage.resume(&run.save()).unwrap();
    for run in [&mut run, &mut saved] {
        (0..half).for_each(|_| tick(run));
    }
    assert_eq!(run.checksum(), saved.checksum());
}

fn tick(run: &mut Run) {
    let (now, [width, height]) = (run.ticks() as usize, run.stage().size());
    match now % 50 {
        40.. => run.remove_player(),
        step => run.set_player([step as f32 / 40.0 * width, height * 0.9]),
    }
    run.set_attacks_paused(now % 90 > 80);
    if now % 13 == 12 {
        run.kill(ShipId::new(now * 31 % (run.stage().ship_count() + 1)));
        run.signal("caught");
    }
    if run.shots().caps().next().is_none() {
        run.tick();
    }
    assert_eq!(run.events().len(), run.events().count());
    for ship in run.ships() {
        assert!(ship.position_at(0.5).into_iter().all(f32::is_finite), "{ship:?}");
    }
}
