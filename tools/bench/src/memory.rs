use std::alloc::System;

use rumbo::{WallId, Walls};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::scenes::Scene;
use crate::table;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "Built", "Added one by one", "Each moved afar", "Baked"];
    table::heading("Memory, bytes a wall", &columns);
    for scene in scenes {
        let built = bytes_a_wall(|| scene.walls());
        let added = bytes_a_wall(|| {
            let mut walls = Walls::default();
            for &ends in &scene.segments {
                walls.add(ends).expect("scenes are valid");
            }
            walls
        });
        let mut shuffled = scene.segments.clone();
        fastrand::Rng::with_seed(4).shuffle(&mut shuffled);
        let moved = bytes_a_wall(|| {
            let mut walls = scene.walls();
            for (index, &ends) in shuffled.iter().enumerate() {
                walls.set_ends(WallId::new(index), ends).expect("scenes are valid");
            }
            walls
        });
        let baked = bytes_a_wall(|| scene.baked());
        println!("| {} | {built} | {added} | {moved} | {baked} |", scene.name);
    }
}

fn bytes_a_wall(make: impl FnOnce() -> Walls) -> usize {
    let (walls, bytes) = measure(make);
    (size_of::<Walls>() + bytes.kept).div_ceil(walls.len())
}

pub struct Bytes {
    /// Freed or not, so the peak is no higher.
    pub allocated: usize,
    pub kept: usize,
}

pub fn measure<T>(make: impl FnOnce() -> T) -> (T, Bytes) {
    let region = Region::new(ALLOCATOR);
    let made = make();
    let change = region.change();
    let allocated = change.bytes_allocated;
    (made, Bytes { allocated, kept: allocated - change.bytes_deallocated })
}
