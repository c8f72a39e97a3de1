//! One `Walls` shared by rayon's threads.

use std::hint::black_box;
use std::iter::successors;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::nearest::closest;
use crate::scenes::Scene;
use crate::table;
use crate::timing::{each, queries, race};

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "Threads", "With rayon", "A plain loop", "Ratio"];
    table::heading("Nearest wall on several threads, ns a query", &columns);
    let cores = rayon::current_num_threads();
    for scene in scenes {
        let (walls, points) = (scene.walls(), scene.points(10 * queries(), 14));
        for threads in successors(Some(cores.min(2)), |&n| (n < cores).then(|| cores.min(2 * n))) {
            let pool =
                ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
            let query = |point| _ = black_box(closest(&walls, point));
            let mut shared = || pool.install(|| points.par_iter().copied().for_each(query));
            let times = race(points.len(), [&mut shared, &mut each(&points, query)]);
            table::row(&format!("{} | {threads}", scene.name), &times);
        }
    }
}
