//! Prints rumbo's ratio to each peer, all measured in one run.

mod agents;
mod building;
mod circles;
mod cones;
mod edited;
mod frames;
mod kernels;
mod levels;
mod memory;
mod movers;
mod native;
mod nav;
mod nearest;
mod peers;
mod rays;
mod scenes;
mod shots;
mod small;
mod stages;
mod table;
mod threads;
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

const PARTS: [(&str, Part); 21] = [
    ("nearest", nearest::run),
    ("agents", agents::run),
    ("rays", rays::run),
    ("cones", cones::run),
    ("native", native::run),
    ("awkward", |_| both_queries("Awkward levels", &scenes::awkward())),
    ("million", |_| both_queries("A million walls", &scenes::huge())),
    ("edited", edited::run),
    ("movers", movers::run),
    ("circles", |_| circles::run()),
    ("routes", nav::run),
    ("shots", |_| shots::run()),
    ("build", building::build),
    ("moves", building::moves),
    ("threads", threads::run),
    ("small", |_| small::run()),
    ("batch", |_| kernels::run()),
    ("stages", |_| stages::run()),
    ("frames", |_| frames::run()),
    ("memory", memory::run),
    ("levels", |_| levels::run()),
];

fn both_queries(title: &str, scenes: &[Scene]) {
    println!("\n{title}:");
    nearest::run(scenes);
    rays::run(scenes);
}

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
