use std::path::Path;

use anyhow::{Context, ensure};
use fastrand::Rng;
use rumbo::{Angle, Walls};

pub type Point = [f32; 2];

pub struct Scene {
    pub name: String,
    pub segments: Vec<[Point; 2]>,
    /// The low and high corners of the box that queries fall in.
    region: [Point; 2],
}

pub fn built_in() -> Vec<Scene> {
    vec![maze(10), maze(100), rocks(20), rocks(2000)]
}

pub fn huge() -> Vec<Scene> {
    vec![maze(1000), rocks(20_000)]
}

pub fn room() -> Scene {
    let corners = [[0.0, 0.0], [400.0, 20.0], [380.0, 300.0], [10.0, 280.0]];
    Scene::new("room", ring(&corners).collect())
}

/// Levels that defeat a tree of boxes.
pub fn awkward() -> Vec<Scene> {
    const COUNT: usize = 1000;
    let mut rng = Rng::with_seed(5);
    let around = |scene, reach: f32| Scene { region: [[-reach; 2], [reach; 2]], ..scene };
    let corners: Vec<Point> =
        (0..COUNT).map(|corner| Angle::from_slot(corner, COUNT).advance([0.0; 2], 500.0)).collect();
    let circle = |kind| Scene::new(kind, ring(&corners).collect());
    let diagonal = |_| {
        let [x, y] = [rng.f32(), rng.f32()].map(|value| value * 200.0);
        [[x, y], [x + 800.0, y + 800.0]]
    };
    let copies = |kind, wall| around(Scene::new(kind, vec![wall; COUNT]), 200.0);
    let mut cornered = maze(32).segments;
    cornered.push([[1e6, 1e6], [1e6, 1e6 + 32.0]]);
    vec![
        circle("circle"),
        around(circle("within 1 of a circle's centre"), 1.0),
        around(circle("at a circle's centre"), 0.0),
        Scene::new("long diagonals", (0..COUNT).map(diagonal).collect()),
        copies("copies of a level wall", [[-100.0, 0.0], [100.0, 0.0]]),
        copies("copies of a slanted wall", [[-100.0, -70.0], [100.0, 70.0]]),
        Scene::new("all but one in a corner", cornered),
    ]
}

impl Scene {
    fn new(kind: &str, segments: Vec<[Point; 2]>) -> Self {
        let corner = |pick: fn(f32, f32) -> f32| {
            let points = segments.as_flattened().iter().copied();
            points.reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).expect("there are walls")
        };
        let region = [corner(f32::min), corner(f32::max)];
        Self { name: format!("{kind}, {} walls", segments.len()), segments, region }
    }

    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let rows: Result<Vec<[Point; 2]>, _> =
                csv::Reader::from_path(path)?.deserialize().collect();
            let segments = rows?;
            ensure!(!Walls::new(segments.iter().copied())?.is_empty(), "it has no walls");
            Ok(segments)
        };
        let segments = read().with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Self::new(&path.file_stem().unwrap_or_default().to_string_lossy(), segments))
    }

    pub fn walls(&self) -> Walls {
        Walls::new(self.segments.iter().copied()).expect("scenes are valid")
    }

    pub fn baked(&self) -> Walls {
        let mut walls = self.walls();
        walls.bake();
        walls
    }

    /// Points spread evenly over the level's box, in no order.
    pub fn points(&self, count: usize, seed: u64) -> Vec<Point> {
        let (mut rng, [low, high]) = (Rng::with_seed(seed), self.region);
        (0..count).map(|_| [0, 1].map(|i| low[i] + rng.f32() * (high[i] - low[i]))).collect()
    }
}

fn ring(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..corners.len()).map(|side| [corners[side], corners[(side + 1) % corners.len()]])
}

/// Each cell keeps its top or its left wall at random, which makes a perfect maze.
pub fn maze(side: usize) -> Scene {
    const CELL: f32 = 32.0;
    let mut rng = Rng::with_seed(1);
    let wall = |cell: usize| {
        let [x, y] = [(cell % side) as f32 * CELL, (cell / side) as f32 * CELL];
        [[x, y], if rng.bool() { [x + CELL, y] } else { [x, y + CELL] }]
    };
    Scene::new("maze", (0..side * side).map(wall).collect())
}

/// Jagged 50-sided rocks, scattered at the same density whatever their number.
pub fn rocks(count: usize) -> Scene {
    const SIDES: usize = 50;
    let mut rng = Rng::with_seed(2);
    let field = (count as f32).sqrt() * 200.0;
    let mut segments = Vec::new();
    for _ in 0..count {
        let (centre, size) = ([rng.f32() * field, rng.f32() * field], 20.0 + rng.f32() * 40.0);
        let corners: [Point; SIDES] = std::array::from_fn(|corner| {
            Angle::from_slot(corner, SIDES).advance(centre, size * (0.85 + 0.3 * rng.f32()))
        });
        segments.extend(ring(&corners));
    }
    Scene::new("rocks", segments)
}

/// Walls of one length, at any angle, and about four lengths apart.
pub fn litter(count: usize, length: f32) -> Scene {
    let (mut rng, field) = (Rng::with_seed(3), (count as f32).sqrt() * 4.0 * length);
    let wall = |_| {
        let start = [rng.f32() * field, rng.f32() * field];
        [start, Angle::from_bits(rng.u32(..)).advance(start, length)]
    };
    Scene::new(&format!("litter {length} long"), (0..count).map(wall).collect())
}

/// Parallel, 16 apart, and so long that all their boxes overlap. Queries fall among them.
pub fn diagonals(count: usize) -> Scene {
    let length = 16.0 * count as f32;
    let wall = |index| [[16.0 * index as f32, 0.0], [16.0 * index as f32 + length, length]];
    let region = [[0.75 * length, 0.25 * length], [1.25 * length, 0.75 * length]];
    Scene { region, ..Scene::new("diagonals", (0..count).map(wall).collect()) }
}
