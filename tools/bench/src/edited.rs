//! Queries after editing, against the same walls built afresh, and what solids and tiles cost.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use rumbo::{Sector, TileGrid, ViewCone, WallId, Walls};

use crate::nearest::closest;
use crate::rays;
use crate::scenes::{self, Point, Scene};
use crate::table::{self, ratio, time};
use crate::timing::{each, frame_queries, frames, is_quick, pass, queries, race};

pub fn run(_: &[Scene]) {
    after_editing();
    diagonals();
    tiles();
}

/// A hundredth of the size, when only the answers matter.
fn scaled(count: usize) -> usize {
    if is_quick() { count / 100 } else { count }
}

fn after_editing() {
    let columns = ["Level", "`nearest`", "Fresh", "Slower by", "`cast`", "Fresh", "Slower by"];
    table::heading("Queries after editing, ns a query", &columns);
    let (large, huge) =
        (scenes::litter(scaled(100_000), 5.0), scenes::litter(scaled(1_000_000), 5.0));
    for scene in [&large, &huge] {
        let (mut walls, mut rng) = (scene.walls(), Rng::with_seed(1));
        for [x, y] in scene.points(scaled(1_000_000), 2) {
            let index = rng.usize(..walls.len());
            let [a, b] = scene.segments[index];
            let ends = [[x, y], [x + b[0] - a[0], y + b[1] - a[1]]];
            walls.set_ends(WallId::new(index), ends).expect("scenes are valid");
        }
        compare(scene, "a million far moves", &walls, &rebuilt(&walls));
    }

    // Twice, since the machine may stall at any moment, but hardly twice at the same add.
    let (mut walls, mut times) = (Walls::default(), vec![Duration::MAX; huge.segments.len()]);
    for _ in 0..2 {
        walls = Walls::default();
        for (&ends, time) in huge.segments.iter().zip(&mut times) {
            let start = Instant::now();
            walls.add(ends).expect("scenes are valid");
            *time = start.elapsed().min(*time);
        }
    }
    compare(&huge, "added one by one", &walls, &huge.walls());

    let fine = scenes::litter(scaled(100_000), 0.1);
    let mut walls = fine.walls();
    let wall = walls.add([[-1e9, -1e9], [1e9, 1e9]]).expect("it is in the limits");
    compare(&fine, "and one of ±1e9", &walls, &fine.walls());
    walls.set_ends(wall, fine.segments[0]).expect("it exists");
    walls.set_enabled(wall, false).expect("it exists");
    compare(&fine, "once that is short and off", &walls, &fine.walls());

    let maze = scenes::maze(if is_quick() { 10 } else { 100 });
    let mut walls = maze.walls();
    walls.add([[-1e6, 1000.0], [1e6, 1000.0]]).expect("it is in the limits");
    walls.bake();
    compare(&maze, "baked, and one of ±1e6", &walls, &maze.baked());

    let slowest = times.iter().max().expect("there are walls").as_secs_f64();
    println!("\nThe slowest of {} adds took {:.2} ms.", times.len(), slowest * 1e3);
}

/// Ids stay the same, since only the last wall is ever switched off.
fn rebuilt(walls: &Walls) -> Walls {
    let on = walls.iter().filter(|&(wall, _)| walls.is_enabled(wall));
    Walls::new(on.map(|(_, ends)| ends)).expect("they were valid")
}

fn compare(scene: &Scene, history: &str, edited: &Walls, fresh: &Walls) {
    let same = rebuilt(edited);
    for [from, to] in rays::of(scene, 0) {
        assert_eq!(edited.nearest(from), same.nearest(from));
        assert_eq!(edited.cast(from, to), same.cast(from, to));
    }
    let nearest = frames(
        |round| scene.points(frame_queries(), round),
        [&mut pass(|point| closest(edited, point)), &mut pass(|point| closest(fresh, point))],
    );
    let casts = frames(
        |round| rays::of(scene, round),
        [
            &mut pass(|[from, to]: [Point; 2]| edited.cast(from, to)),
            &mut pass(|[from, to]: [Point; 2]| fresh.cast(from, to)),
        ],
    );
    let times = [nearest, casts].concat();
    let cells = times.chunks(2).flat_map(|it| [time(it[0]), time(it[1]), ratio(it[0] / it[1])]);
    table::cells(&format!("{}, {history}", scene.name), cells);
}

fn diagonals() {
    let columns = ["Level", "`nearest`", "`cast`", "A 2-unit `slide`", "A view of range 50"];
    table::heading("Parallel diagonals 16 apart, ns a query", &columns);
    for scene in [100, 10_000, scaled(100_000)].map(scenes::diagonals) {
        let (walls, points, mut outline) =
            (scene.walls(), scene.points(queries() / 10, 5), Vec::new());
        let mut view =
            |&eye: &Point| ViewCone::new(eye, Sector::FULL, 50.0).outline(&walls, &mut outline);
        let times = race(
            points.len(),
            [
                &mut each(&points, |point| closest(&walls, point)),
                &mut each(&points, |[x, y]| walls.cast([x, y], [x + 500.0, y])),
                &mut each(&points, |[x, y]| walls.slide([x, y], [x + 2.0, y], 2.0)),
                &mut || points.iter().for_each(&mut view),
            ],
        );
        table::cells(&scene.name, times.map(time));
    }
}

fn tiles() {
    let columns = [
        "Tiles",
        "Walls",
        "`set_tile`",
        "`nearest`",
        "`solid_at`",
        "`signed_distance`",
        "`nearest_free`",
    ];
    table::heading("A cave, half of it rock, ns a call", &columns);
    for side in [40, 400, scaled(4000)] {
        let mut rng = Rng::with_seed(6);
        let blocks = Vec::from_iter((0..side * side / 16).map(|_| rng.bool()));
        let is_rock = |x: usize, y: usize| blocks[y / 4 * side / 4 + x / 4];
        let grid =
            TileGrid::new([0.0; 2], [16.0; 2], [side; 2], is_rock).expect("it is in the limits");
        let mut walls = Walls::default();
        let rock = walls.add_tiles(grid).expect("it is in the limits");
        let mut dug = walls.clone();
        let anywhere = |_| [(); 2].map(|()| rng.f32() * side as f32 * 16.0);
        let points = Vec::from_iter((0..queries() / 4).map(anywhere));
        // Each is put back, so that the cave keeps its shape.
        let mut dig = || {
            for _ in 0..points.len() / 2 {
                let [x, y] = [(); 2].map(|()| rng.usize(..side));
                for is_solid in [!is_rock(x, y), is_rock(x, y)] {
                    black_box(dug.set_tile(rock, [x, y], is_solid)).expect("it is in the grid");
                }
            }
        };
        let times = race(
            points.len(),
            [
                &mut dig,
                &mut each(&points, |point| closest(&walls, point)),
                &mut each(&points, |point| walls.solid_at(point)),
                &mut each(&points, |point| walls.signed_distance(point)),
                &mut each(&points, |point| walls.nearest_free(point, 6.0)),
            ],
        );
        table::cells(
            &format!("{side}×{side}"),
            [walls.len().to_string()].into_iter().chain(times.map(time)),
        );
    }
}
