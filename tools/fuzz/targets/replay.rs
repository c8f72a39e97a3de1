#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use rumbo_arcade::{Replay, Scores};

/// The most moves of ships that one input gets.
const WORK: u64 = 150_000;

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    rumbo_fuzz::mutate(data, size, max_size, seed)
});

fuzz_target!(|text: &str| {
    if let Ok(scores) = Scores::parse(text) {
        assert_eq!(Scores::parse(&scores.to_text()).unwrap(), scores);
    }
    let Ok(replay) = Replay::parse(text) else { return };
    let saved = replay.to_text();
    assert_eq!(Replay::parse(&saved).unwrap().to_text(), saved);
    if replay.work() <= WORK {
        // A damaged replay ends with the wrong checksum, but it plays until then.
        let _ = replay.check();
    }
});
