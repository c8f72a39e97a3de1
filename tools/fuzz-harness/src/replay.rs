use rumbo_arcade::{Replay, Scores};

/// The most moves of ships that one input gets.
const WORK: u64 = 150_000;

/// High scores, a replay, or a saved game, which is a replay too.
pub fn replay(input: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(input) else { return false };
    if let Ok(scores) = Scores::parse(text) {
        assert_eq!(Scores::parse(&scores.to_text()).unwrap(), scores);
    }
    if let Ok(replay) = Replay::parse(text) {
        let saved = replay.to_text();
        assert_eq!(Replay::parse(&saved).unwrap().to_text(), saved);
        if replay.work() <= WORK {
            // A damaged replay ends with the wrong checksum, but it plays until then.
            let _ = replay.check();
        }
    }
    true
}
