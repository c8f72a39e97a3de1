//! Compares `rumbo nearest` with distances that another program found in real levels.
//!
//! The levels are other people's work and are kept outside the repository. `RUMBO_LEVELS` names
//! their folder, which holds a `cases.json`.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Later rows may lie inside a solid, where the distance depends on which edges were merged.
const ROWS_OUTSIDE_SOLIDS: usize = 400;

#[derive(serde::Deserialize)]
struct Case {
    level: String,
    flags: Vec<String>,
    /// A CSV of `x,y,distance`.
    expected: String,
    tolerance: f64,
}

fn rows(csv: &[u8]) -> Vec<[f64; 3]> {
    let row = |row: csv::StringRecord| [0, 1, 2].map(|column| row[column].parse().unwrap());
    csv::Reader::from_reader(csv).into_records().map(Result::unwrap).map(row).collect()
}

fn check(folder: &Path, case: &Case) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rumbo"));
    command.current_dir(folder).args(["nearest", &case.level, "--points", &case.expected]);
    let output = command.args(&case.flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let (got, expected) =
        (rows(&output.stdout), rows(&std::fs::read(folder.join(&case.expected)).unwrap()));
    assert!(got.len() == expected.len() && !got.is_empty());
    assert!(got.iter().zip(&expected).all(|(got, expected)| got[..2] == expected[..2]));
    let errors = got.iter().zip(&expected).map(|(got, expected)| (got[2] - expected[2]).abs());
    let rows = if case.level.ends_with(".csv") { got.len() } else { ROWS_OUTSIDE_SOLIDS };
    let worst = errors.take(rows).max_by(f64::total_cmp).unwrap();
    println!("{}: off by at most {worst:.1e}", case.expected);
    assert!(worst <= case.tolerance);
}

#[test]
#[ignore = "needs the folder that RUMBO_LEVELS names"]
fn distances_are_as_expected() {
    let folder = PathBuf::from(std::env::var_os("RUMBO_LEVELS").expect("RUMBO_LEVELS is set"));
    let cases: Vec<Case> =
        serde_json::from_slice(&std::fs::read(folder.join("cases.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    cases.iter().for_each(|case| check(&folder, case));
}
