//! A format's version freezes results. Never edit `old_files` or their hashes: add new ones.

mod support;

use std::hash::Hasher;

use rumbo_stage::{Stage, State};
use support::{describe, play};

/// Of all that a game can see in a minute of play, and of the checksum at its end.
fn hash(stage: &Stage) -> String {
    let (mut run, mut hasher) = (stage.start(1), fnv::FnvHasher::default());
    for _ in 0..3600 {
        play(&mut run);
        for ship in run.ships() {
            let [x, y] = ship.position().map(f32::to_bits);
            let flags = u32::from(ship.jumped()) + 2 * u32::from(ship.state() == State::Flying);
            let words = [ship.id().index() as u32, x, y, ship.heading().to_bits(), flags];
            hasher.write(words.map(u32::to_le_bytes).as_flattened());
        }
        for (what, ship) in run.events().map(describe) {
            hasher.write(what.as_bytes());
            hasher.write(&(ship as u32).to_le_bytes());
        }
    }
    hasher.write(&run.checksum().to_le_bytes());
    format!("{:016x}", hasher.finish())
}

macro_rules! old {
    ($name:literal, $hash:literal) => {
        ($name, include_str!(concat!("old_files/", $name, ".toml")), $hash)
    };
}

const OLD_FILES: &[(&str, &str, &str)] = &[
    old!("first-ring", "ea55e66af0384c86"),
    old!("first-march", "81b06dc64442cfba"),
    old!("first-swoop", "ca3b6678d673e888"),
    old!("ring", "83f111b0948c6816"),
    old!("march", "81b06dc64442cfba"),
    old!("swoop", "ca3b6678d673e888"),
    old!("ripple", "c55e6825711d7a56"),
    old!("spiral", "4def50b331ce956d"),
    old!("flyby", "628685e2c48e7a66"),
    old!("beam", "14b8f855c9f40b77"),
    old!("eight", "f6a42409bb17c9c5"),
    old!("weave", "44519dadaaea5e23"),
    old!("snake", "50a67bdf256ec484"),
    old!("flee", "1afcd31f0c492d89"),
    old!("waves", "95228d830584a611"),
    old!("refill", "1f4dbf8bf31dc1ae"),
    old!("boss", "6ca34e288dd2aeda"),
    old!("sidescroll", "21af348b74360f29"),
    old!("patterns", "d52d6f2cf84fc12a"),
];

#[test]
fn old_files_play_as_they_did() {
    let hashes = OLD_FILES.iter().map(|(name, text, _)| (*name, hash(&text.parse().unwrap())));
    let pinned = OLD_FILES.iter().map(|&(name, _, pinned)| (name, pinned.to_owned()));
    assert_eq!(hashes.collect::<Vec<_>>(), pinned.collect::<Vec<_>>());
}

#[test]
fn each_built_in_stage_plays_as_its_frozen_copy() {
    for name in Stage::built_in_names() {
        let (.., pinned) = OLD_FILES.iter().find(|old| old.0 == name).unwrap();
        assert_eq!(hash(&Stage::built_in(name).unwrap()), *pinned, "{name}");
    }
}

#[test]
fn a_file_saved_on_windows_plays_the_same() {
    let (_, text, pinned) = OLD_FILES[2];
    let text = format!("\u{feff}{}", text.replace('\n', " \t\r\n").replace("\"\"\" \t", "\"\"\""));
    assert_eq!(hash(&text.parse().unwrap()), pinned);
}

#[test]
fn old_saves_play_on() {
    let saves: [(&str, &[u8]); 3] = [
        ("beam", include_bytes!("old_files/beam.save")),
        ("boss", include_bytes!("old_files/boss.save")),
        ("patterns", include_bytes!("old_files/patterns.save")),
    ];
    for (name, bytes) in saves {
        let stage: Stage = OLD_FILES.iter().find(|old| old.0 == name).unwrap().1.parse().unwrap();
        let (mut resumed, mut straight) = (stage.resume(bytes).unwrap(), stage.start(1));
        assert_eq!(resumed.ticks(), 340);
        (0..600).for_each(|_| play(&mut resumed));
        (0..940).for_each(|_| play(&mut straight));
        assert_eq!(resumed.checksum(), straight.checksum(), "{name}");
    }
}
