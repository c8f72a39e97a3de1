#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rumbo_stage::Stage;

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rumbo_fuzz::mutate(data, size, max_size, seed)
});

fuzz_target!(|xml: &str| match Stage::from_bulletml(xml) {
    Ok(stage) => {
        let mut run = stage.start(0);
        run.set_player([240.0, 576.0]);
        while run.ticks() < 120 && run.shots().caps().next().is_none() {
            run.tick();
            assert!(run.shots().fired().flat_map(|shot| shot.position()).all(f32::is_finite));
        }
    }
    Err(error) =>
        assert!(error.diagnostics().iter().all(|mistake| xml.get(mistake.span()).is_some())),
});
