//! What is past a limit is refused by name, with 2 GB of address space. Most of these files are
//! small, and would take far more than that if they were obeyed.
#![cfg(target_os = "linux")]

mod support;

use std::process::Command;

use support::{Folder, Outcome, SQUARE};

const STAGE: &str = "rumbo = 2\nsize = [224, 288]\n";

/// Runs `line` on each file, as `a`, and looks for its message.
#[track_caller]
fn refused(line: &str, code: i32, cases: &[(String, &str)]) {
    for (file, message) in cases {
        let folder = Folder::new().with("a", file).with("square.csv", SQUARE);
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -v 2000000 && exec \"$0\" {line}")]);
        command.arg(env!("CARGO_BIN_EXE_rumbo")).current_dir(folder.path(""));
        let error = Outcome::of(&mut command).failure(code);
        assert!(error.contains(message), "{line}: expected {message:?} in {error}");
    }
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn flyby(wave: &str) -> String {
    let path = "path.p = { start = [0, 0], speed = 9, steps = [{ fly = 9 }] }";
    format!("{STAGE}wave = [{{ kind = 'a', path = 'p', {wave} }}]\n{path}\n")
}

/// A stage with that many paths of 4,000 steps.
fn long_paths(count: usize) -> String {
    let uses = |path| format!("path.p{path}.steps = [{}]\n", "{ path = 'q' },".repeat(4));
    let used = format!("path.q.steps = [{}]\n", "{ wait = 1 },".repeat(1000));
    [flyby("count = 1"), used, numbered(count, uses)].concat()
}

/// That many lines of 64 tables each, in two bytes a table.
fn dotted_keys(lines: usize) -> String {
    numbered(lines, |line| format!("k{line}{}=0\n", ".a".repeat(64)))
}

#[test]
fn flags_and_endless_files() {
    for (line, code, message) in [
        ("walls /dev/zero", 1, "limit of 256 MiB"),
        ("check /dev/zero", 1, "limit of 4 MiB"),
        ("convert - < /dev/zero", 1, "limit of 4 MiB"),
        ("replay /dev/zero", 1, "limit of 16 MiB"),
        ("trace ring --seconds 31536001", 2, "to 31536000"),
        ("trace ring --rank 1.1", 2, "from 0 to 1"),
        ("preview ring --seconds 3601 -o a.gif", 2, "to 3600"),
        ("replay a --from 14401", 2, "to 14400"),
        ("replay a --seconds 601 -o a.gif", 2, "to 600"),
        ("route a --pairs a --radius 1.1e9", 2, "to 1e9"),
    ] {
        refused(line, code, &[(String::new(), message)]);
    }
}

#[test]
fn tables() {
    let cases = [
        ("0,1.1e18".into(), "limit of ±1e18"),
        (format!("{}x,y\n0,0", "title\n".repeat(21)), "expected the header"),
        (
            format!("x;y\n{}", "€".repeat(6 << 20)),
            "a:2: the row is longer than the limit of 16 MiB",
        ),
    ];
    refused("nearest square.csv --points a", 1, &cases);
    refused("walls a", 1, &[("0,0,1,1000000001".into(), "limit of ±1e9")]);
}

#[test]
fn levels() {
    let map = |body: String| format!("<map tilewidth='8' tileheight='8'>{body}</map>");
    // A zstd frame of 12 GiB of zeros.
    let packed = format!("KLUv/QBo{}", "AgAQAAIAEAACABAA".repeat(1 << 15));
    let layer = |side: u32| {
        let data = format!("<data encoding='base64' compression='zstd'>{packed}</data>");
        map(format!("<layer width='{side}' height='{side}'>{data}</layer>"))
    };
    let cases = [
        (layer(8193), "67108864 cells"),
        (layer(u32::MAX), "67108864 cells"),
        (layer(1000), "inflates past its 1000000 cells"),
    ];
    refused("walls a --cells", 1, &cases);

    let templates = numbered(10_001, |name| format!("<object template='{name}'/>"));
    let double = |n| format!("<g id='{}'><use href='#{n}'/><use href='#{n}'/></g>", n + 1);
    let doubling = format!("<rect id='0' class='c' width='1' height='1'/>{}", numbered(60, double));
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(100_000));
    let property = format!(r#"{{"name":"a","value":"{}"}}"#, "x".repeat(8 << 20));
    let cases = [
        (map(format!("<objectgroup>{templates}</objectgroup>")), "10000 linked files"),
        (format!("<svg>{}", "<".repeat(5_000_000)), "5000000 XML tags"),
        (["<svg>", &"<g>".repeat(201), &"</g>".repeat(201), "</svg>"].concat(), "200 levels"),
        ("<svg><path d='M0 0C1e30 0 0 1e30 1 1'/></svg>".into(), "10000000 walls"),
        (format!("<svg><defs>{doubling}</defs><use href='#60'/></svg>"), "steps of work"),
        (format!("{entity}<svg>{}</svg>", "&a;".repeat(100_000)), "expanded XML entities"),
        (
            format!(r#"{{"tilewidth":1,"tileheight":1,"layers":[],"properties":[{property}]}}"#),
            "8 MiB",
        ),
    ];
    refused("walls a", 1, &cases);
}

#[test]
fn stages() {
    let parts = "parts = [{ kind = 'b', behind = 1, count = 250000 }]";
    let pattern = |steps: String| format!("{}pattern.a.steps = [{steps}]", flyby("count = 1"));
    let cases = [
        (flyby("count = 250000, repeat = 1000000"), "ships: the limit is 250000"),
        (flyby(&format!("count = 250000, {parts}")), "ships: the limit is 250000"),
        (format!("{STAGE}{}", dotted_keys(30_000)), "braces and dots: the limit is 1048576"),
        (format!("{STAGE}{}", dotted_keys(16_384)), "`k0`"),
        (long_paths(4000), "written out: the limit is 1048576"),
        (format!("max_shots = 1000000000000\n{}", flyby("count = 1")), "limit of 1000000"),
        (format!("{STAGE}{}", "[[wave]]\n".repeat(4097)), "waves: the limit is 4096"),
        (pattern(format!("{{ wait = '{}' }}", "(".repeat(100_000))), "400 characters"),
        (pattern(["{ steps = [".repeat(20), "] }".repeat(20)].concat()), "the limit is 16"),
    ];
    refused("check a", 1, &cases);
}

#[test]
fn bulletml() {
    let top = |name| format!("<action label='top{name}'/>");
    let entity = format!("<!DOCTYPE bulletml [<!ENTITY a '{}'>]>", "1".repeat(100_000));
    let cases = [
        (format!("{entity}<bulletml>{}</bulletml>", "&a;".repeat(100_000)), "XML entities"),
        (format!("<bulletml>{}", "<action>".repeat(100_000)), "limit of 100"),
        (format!("<bulletml>{}</bulletml>", numbered(4097, top)), "the limit is 4096"),
    ];
    refused("convert a", 1, &cases);
}

#[test]
fn replays() {
    let replay = |stage: &str, stages, games, ticks: u64| {
        let stage = format!("[[stage]]\nsource = \"\"\"{stage}\"\"\"\n").repeat(stages);
        let rest = "stages = [0]\nfirst = 0\nseed = '1'\nscore = 0\nchecksum = '0'";
        let game = format!("[[game]]\ninputs = 'i{ticks}'\n{rest}\n").repeat(games);
        format!("rumbo_replay = 2\nrules = 2\n{stage}{game}")
    };
    let (small, large) = (flyby("count = 1"), flyby("count = 250000"));
    let cases = [
        (replay(&small, 1, 1, u64::MAX), "limit of 4 hours"),
        (replay(&small, 1, 1001, 1), "games: the limit is 1000"),
        (replay(&small, 257, 1, 1), "stages: the limit is 256"),
        (replay(&(small.clone() + &"#".repeat(3 << 20)), 2, 1, 1), "the limit is 5242880"),
        (dotted_keys(100_000), "TOML tokens: the limit is 2000000"),
        (dotted_keys(15_000), "missing field `rumbo_replay`"),
        (replay(&long_paths(250), 100, 1, 1), "steps of paths: the limit is 4000000"),
        (replay(&large, 256, 1, 1), "ships: the limit is 1000000"),
        (replay(&large, 1, 1000, 864), "the limit is 2000000000"),
    ];
    refused("replay a --check", 1, &cases);
}
