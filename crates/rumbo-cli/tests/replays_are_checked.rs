//! `play` and `replay` with no display.

mod support;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rumbo_arcade::{Game, Replay};
use rumbo_stage::Stage;
use support::Folder;

fn recorded() -> String {
    Replay::by_bot(&Game::campaign()[..1], 3, 400).to_text()
}

#[test]
fn a_replay_is_checked_and_rendered_however_it_was_saved() {
    let windows = format!("\u{feff}{}", recorded().replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new();
    let outputs = [recorded().into_bytes(), windows.into_bytes(), wide].map(|bytes| {
        fs::write(folder.path("a"), bytes).unwrap();
        folder.run("replay a --check").success()
    });
    assert!(outputs[0].contains("left in stage 1 after 0:06, checksum"), "{}", outputs[0]);
    assert!(outputs.iter().all(|output| *output == outputs[0]));

    assert!(
        folder.run("replay a -o a.gif --from 3 --seconds 2").success().ends_with("Wrote a.gif\n")
    );
    let gif =
        gif::DecodeOptions::new().read_info(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.height(), gif.into_iter().count()), (448, 600, 50));
    assert!(folder.run("replay a -o a.gif --from 7").failure(1).contains("only 6.7 seconds"));
}

#[test]
fn a_replay_that_is_altered_or_cut_short_fails_and_makes_no_gif() {
    let text = recorded();
    let folder = Folder::new()
        .with("altered", text.replace("radius = 76", "radius = 77"))
        .with("cut", &text[..text.len() / 2])
        .with("escape", text.replace("inputs = \"\"\"\n", "inputs = \"\"\"\n\\u001b[2J "));
    assert!(folder.run("replay altered -o a.gif").failure(1).contains("does not play as recorded"));
    assert!(folder.run("replay cut -o a.gif").failure(1).contains("not a whole replay: line"));
    assert!(folder.run("replay escape").failure(1).contains("bad input `\u{fffd}[2J`"));
    assert_eq!(folder.names(), ["altered", "cut", "escape"]);
}

/// It is near the limit, so it would take minutes on any machine.
#[test]
fn a_long_check_tells_how_far_it_has_got() {
    let crowd = "rumbo = 1\nsize = [224, 288]\ndata.bonus = true
        path.p = { start = [9, 9], speed = 9, repeat = true, steps = [{ left = 360, radius = 9 }] }
        wave = [{ count = 9000, kind = 'a', path = 'p', gap = 0 }]";
    let text = Replay::by_bot(&[Stage::parse(crowd).unwrap()], 0, 1).to_text();
    let folder =
        Folder::new().with("a", text.replace("inputs = \"\"\"", "inputs = \"\"\"i200000 "));
    let mut check = folder.command("replay a --check").stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(check.stderr.take().unwrap()).lines().next();
    check.kill().and_then(|()| check.wait()).unwrap();
    let line = line.unwrap().unwrap();
    assert!(line.starts_with("Checking: ") && line.ends_with('%'), "{line}");
}

#[test]
fn play_finds_its_faults_before_the_game_and_replaces_nothing() {
    let folder = Folder::new().with("stage.toml", "rumbo = 1");
    assert!(folder.run("play stage.toml").failure(1).contains("stage.toml has a mistake"));
    assert!(folder.run("play --record nowhere/a").failure(1).contains("folder does not exist"));
    assert!(folder.run("play --record stage.toml").failure(1).contains("will not be replaced"));
    assert_eq!(fs::read(folder.path("stage.toml")).unwrap(), b"rumbo = 1");
}

/// Elsewhere there is always a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_they_say_what_needs_none() {
    let folder = Folder::new().with("old", recorded());
    let message = folder.run("play --record old").failure(1);
    assert!(message.contains("no display") && message.contains("rumbo replay FILE"), "{message}");
    assert_eq!(fs::read_to_string(folder.path("old")).unwrap(), recorded());
    let out = folder.run("replay old").success();
    assert!(out.contains("plays as recorded") && out.contains("no display"), "{out}");
}
