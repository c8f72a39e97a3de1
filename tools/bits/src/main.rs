//! Prints a hash of each kind of result, and one hash of them all. `pinned.txt` is the right output.

mod aiming;
mod angles;
mod chain;
mod circles;
mod levels;
mod movers;
mod nav;
mod solids;
mod stages;
mod walls;
#[cfg(target_family = "wasm")]
mod wasm;

use chain::Chain;

type Part = (&'static str, fn(&mut Chain));

/// A release's parts never change. What a later one adds goes in lists of its own.
const RELEASES: &[(&str, &[&[Part]])] = &[
    ("0.1", &[FIRST_PARTS]),
    (
        "0.2",
        &[circles::PARTS, solids::PARTS, movers::PARTS, levels::PARTS, nav::PARTS, stages::PARTS],
    ),
];

const FIRST_PARTS: &[Part] = &[
    ("trigonometry", angles::trigonometry),
    ("turning", angles::turning),
    ("batches", angles::batches),
    ("segments", walls::segments),
    ("nearest", walls::nearest),
    ("crowds and baking", walls::crowds),
    ("rays", walls::rays),
    ("circles", walls::circles),
    ("edits", walls::edits),
    ("sight", aiming::sight),
    ("aiming", aiming::turret),
    ("stage ring", |chain| stages::play("ring", chain)),
    ("stage march", |chain| stages::play("march", chain)),
    ("stage swoop", |chain| stages::play("swoop", chain)),
    ("stage ripple", |chain| stages::play("ripple", chain)),
    ("stage spiral", |chain| stages::play("spiral", chain)),
    ("stage flyby", |chain| stages::play("flyby", chain)),
    ("stage beam", |chain| stages::play("beam", chain)),
    ("level tmx", |chain| levels::load(include_bytes!("../levels/a.tmx"), chain)),
    ("level tmj", |chain| levels::load(include_bytes!("../levels/a.tmj"), chain)),
    ("level ldtk", |chain| levels::load(include_bytes!("../levels/a.ldtk"), chain)),
    ("level svg", |chain| levels::load(include_bytes!("../levels/a.svg"), chain)),
];

fn report() -> String {
    let mut lines = String::new();
    for (release, parts) in RELEASES {
        let mut whole = Chain::default();
        for (name, part) in parts.concat() {
            let mut chain = Chain::default();
            part(&mut chain);
            lines += &format!("{:016x} {name}\n", chain.hash());
            whole.bytes(&chain.hash().to_le_bytes());
        }
        lines += &format!("{:016x} all of rumbo {release}\n", whole.hash());
    }
    lines
}

fn main() {
    eprintln!("{}", rumbo::instruction_set());
    print!("{}", report());
}

#[cfg(test)]
mod tests {
    use super::report;

    const PINNED: &str = include_str!("../pinned.txt");

    #[test]
    fn bits_are_pinned() {
        let report = report();
        let changed: Vec<_> = report.lines().filter(|line| !PINNED.contains(line)).collect();
        assert!(report == PINNED, "docs/determinism.md says when to pin these: {changed:#?}");
    }

    #[test]
    fn every_built_in_stage_is_pinned() {
        for name in rumbo_stage::Stage::built_in_names() {
            assert!(PINNED.contains(&format!(" stage {name}\n")), "{name}");
        }
    }
}
