//! A tick of a stage, against the textbook ring chase and at three sizes.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use rumbo_stage::{Run, Stage, State};

use crate::kernels::textbook_ring_chase;
use crate::table;
use crate::timing::race;

const SIZES: [usize; 3] = [1000, 10_000, 100_000];

pub fn run() {
    table::heading("A tick of a ring, ns a ship", &["Ships", "rumbo", "Textbook loop", "Ratio"]);
    for ships in SIZES {
        table::row(&ships.to_string(), &ring_against_textbook(ships));
    }
    table::heading(
        "A grid in which a tenth are diving with escorts, ns a ship",
        &["Ships", "Tick", "Restore", "Checksum"],
    );
    for ships in SIZES {
        let [tick, restore, checksum] = dives(ships);
        println!("| {ships} | {tick:.1} | {restore:.1} | {checksum:.1} |");
    }
}

/// Past its opening seconds, in which every ship does the same thing.
fn under_way(text: &str, ships: usize) -> Run {
    let mut run = Stage::parse(text).unwrap().start(1);
    run.set_player([112.0, 260.0]);
    (0..400).for_each(|_| run.tick());
    assert_eq!(run.ships().count(), ships);
    run
}

/// The built-in ring with more ships. The textbook loop only turns and places them.
fn ring_against_textbook(ships: usize) -> [f64; 2] {
    let text =
        Stage::built_in("ring").unwrap().source().replace(&"o".repeat(12), &"o".repeat(ships));
    let mut run = under_way(&text, ships);
    let mut ours = || {
        run.tick();
        black_box(run.events().len());
    };

    let mut rng = Rng::with_seed(6);
    let [start, targets] =
        [(); 2].map(|()| (0..ships).map(|_| rng.f32() * TAU).collect::<Vec<_>>());
    let (mut radians, mut positions) = (start.clone(), vec![[0.0; 2]; ships]);
    let mut theirs = || {
        radians.copy_from_slice(black_box(&start));
        textbook_ring_chase(&mut radians, &targets, black_box(&mut positions));
    };
    race(ships, [&mut ours, &mut theirs])
}

/// Attacks come as much more often as there are more ships.
fn dives(ships: usize) -> [f64; 3] {
    let grid = format!("{}\n", "Beeee".repeat(20)).repeat(ships / 100);
    let (row_height, every) = (8000.0 / ships as f64, 170.0 / ships as f64);
    let text = format!(
        r#"
        rumbo = 1
        size = [224, 288]
        wave = [{{ slots = "Be" }}]
        attack = [{{ kind = "B", escorts = ["e", "e"], every = {every}, path = "dive" }}]

        [[formation]]
        at = [112, 40]
        spacing = [1.6, {row_height}]
        facing = 270
        grid = """{grid}"""
        motion = [{{ sway = 20, period = 5 }}, {{ breathe = 0.2, period = 4 }}]

        [path.dive]
        speed = 100
        steps = [
          {{ left = 180, radius = 14 }},
          {{ aim = "player", radius = 40 }},
          {{ emit = "fire" }},
          {{ exit = "wrap" }},
          {{ join = "slot", radius = 20 }},
        ]
        "#
    );
    let mut run = under_way(&text, ships);
    let flying = run.ships().filter(|ship| ship.state() == State::Flying).count();
    assert!((ships / 20..ships / 5).contains(&flying), "{flying} of {ships} are flying");
    let (saved, mut restored) = (run.clone(), run.clone());
    race(
        ships,
        [&mut || run.tick(), &mut || restored.clone_from(black_box(&saved)), &mut || {
            black_box(saved.checksum());
        }],
    )
}
