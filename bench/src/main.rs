//! Prints rumbo's ratio to each peer, all measured in one run.

mod kernels;
mod levels;
mod memory;
mod nearest;
mod rays;
mod scenes;
mod stages;
mod table;
mod timing;

use std::path::PathBuf;

use clap::Parser;

use scenes::Scene;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// More scenes: CSV files with a header, then x1,y1,x2,y2
    levels: Vec<PathBuf>,
    /// Run only these parts
    #[arg(long, value_delimiter = ',', value_parser = PARTS.map(|(name, _)| name))]
    only: Vec<String>,
    /// Check that all contenders agree, with timings too short to trust
    #[arg(long)]
    quick: bool,
}

type Part = fn(&[Scene]);

const PARTS: [(&str, Part); 7] = [
    ("nearest", nearest::queries),
    ("rays", rays::run),
    ("build", nearest::building),
    ("batch", |_| kernels::run()),
    ("stages", |_| stages::run()),
    ("memory", memory::run),
    ("levels", |_| levels::run()),
];

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    timing::set_quick(arguments.quick);
    let mut scenes = scenes::built_in();
    for path in &arguments.levels {
        scenes.push(Scene::load(path)?);
    }
    for (name, run) in PARTS {
        if arguments.only.is_empty() || arguments.only.iter().any(|only| only == name) {
            run(&scenes);
        }
    }
    Ok(())
}
