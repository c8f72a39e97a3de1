//! Stage files and `BulletML`.

use rumbo_stage::{Diagnostic, Run, ShipId, Stage};

/// The most ticks, times ships, that one input gets.
const WORK: usize = 4000;

/// Plays a stage file.
pub fn stage(input: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(input) else { return false };
    match Stage::parse(text) {
        Ok(stage) => {
            check_places(text, stage.warnings());
            play(&stage);
            assert!(stage.format() > 1 || stage.upgrade() != text);
        }
        Err(error) => {
            assert!(!error.diagnostics().is_empty() && !error.to_string().is_empty());
            check_places(text, error.diagnostics());
        }
    }
    true
}

/// Converts a pattern, and plays it.
pub fn bulletml(input: &[u8]) -> bool {
    let Ok(xml) = str::from_utf8(input) else { return false };
    match Stage::from_bulletml(xml) {
        Ok(stage) => {
            let mut run = stage.start(0);
            run.set_player([240.0, 576.0]);
            while run.ticks() < 120 && run.shots().caps().next().is_none() {
                run.tick();
                assert!(run.shots().fired().flat_map(|shot| shot.position()).all(f32::is_finite));
            }
            stage.resume(&run.save()).unwrap();
        }
        Err(error) => check_places(xml, error.diagnostics()),
    }
    true
}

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
    stage.resume(&run.save()).unwrap();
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
