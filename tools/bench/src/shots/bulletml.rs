//! Real patterns, against libbulletml in the loop of `tools/bulletml/runner.cpp`.
//!
//! `.ci/bulletml --bench` fetches the patterns, builds that runner, and names both here.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use rumbo_stage::Stage;

use crate::table;

const FRAMES: u32 = 600;
const RANK: f64 = 1.0;
/// Patterns are grouped by the mean number of shots in flight.
const GROUPS: [(&str, usize); 3] = [("under 30", 30), ("30 to 300", 300), ("over 300", usize::MAX)];

pub fn run() {
    let (Some(runner), Some(folder)) =
        (env::var_os("BULLETML_RUNNER"), env::var_os("BULLETML_PATTERNS"))
    else {
        return println!("\nlibbulletml was left out: `.ci/bulletml --bench` includes it.");
    };
    // For each group and for all: the patterns, and the three times.
    let mut sums = [[0.0; 4]; GROUPS.len() + 1];
    let mut fired = [0.0; 2];
    for path in patterns_in(Path::new(&folder)) {
        let (ours, our_shots, in_flight) = play(&path);
        let mut command = Command::new(&runner);
        let output = command
            .arg(&path)
            .args([&RANK.to_string(), &FRAMES.to_string(), "time"])
            .output()
            .unwrap();
        let numbers = String::from_utf8(output.stdout).unwrap();
        let numbers: Vec<f64> =
            numbers.split_whitespace().map(|word| word.parse().unwrap()).collect();
        fired = [fired[0] + our_shots as f64, fired[1] + numbers[0]];
        for group in [GROUPS.iter().position(|&(_, most)| in_flight < most).unwrap(), GROUPS.len()]
        {
            sums[group]
                .iter_mut()
                .zip([1.0, ours, numbers[1], numbers[2]])
                .for_each(|(sum, more)| *sum += more);
        }
    }
    assert!((fired[0] / fired[1] - 1.0).abs() < 0.02, "they fired {fired:?}");

    table::heading(
        "Real BulletML patterns, ns a frame",
        &[
            "Shots in flight",
            "Patterns",
            "rumbo",
            "libbulletml",
            "Ratio",
            "With velocities kept",
            "Ratio",
        ],
    );
    let names = GROUPS.iter().map(|(name, _)| *name).chain(["all"]);
    for (name, [count, ours, plain, kept]) in names.zip(sums) {
        let time = |total: f64| table::time(total / count / f64::from(FRAMES));
        let against = |theirs: f64| [time(theirs), table::ratio(theirs / ours)];
        table::cells(
            name,
            [count.to_string(), time(ours)].into_iter().chain(against(plain)).chain(against(kept)),
        );
    }
}

/// The least nanoseconds of three runs, the shots fired, and the mean number in flight.
fn play(path: &Path) -> (f64, usize, usize) {
    let stage = Stage::from_bulletml(&fs::read_to_string(path).unwrap()).unwrap();
    let mut run = stage.start(0);
    let mut play = |seed| {
        run.clone_from(&stage.start(seed));
        run.set_rank(RANK);
        run.set_player([240.0, 576.0]);
        let (start, mut fired, mut in_flight) = (Instant::now(), 0, 0);
        for _ in 0..FRAMES {
            run.tick();
            (fired, in_flight) = (fired + run.shots().fired().len(), in_flight + run.shots().len());
        }
        (start.elapsed().as_secs_f64() * 1e9, fired, in_flight / FRAMES as usize)
    };
    (0..3).map(&mut play).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn patterns_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| patterns_in(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(
            path.extension().filter(|&ending| ending == "xml").map(|_| path.to_owned()),
        ),
    }
}
