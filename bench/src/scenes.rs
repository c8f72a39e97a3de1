use std::path::Path;

use anyhow::{Context, ensure};
use fastrand::Rng;
use rumbo::{Angle, Walls};

pub type Point = [f32; 2];

pub struct Scene {
    pub name: String,
    pub segments: Vec<[Point; 2]>,
}

pub fn built_in() -> Vec<Scene> {
    vec![maze(10), maze(100), rocks(20), rocks(2000)]
}

impl Scene {
    fn new(kind: &str, segments: Vec<[Point; 2]>) -> Self {
        Self { name: format!("{kind}, {} walls", segments.len()), segments }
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

    /// Points spread evenly over the level's box, in no order.
    pub fn points(&self, count: usize, seed: u64) -> Vec<Point> {
        let mut rng = Rng::with_seed(seed);
        let ranges = [0, 1].map(|axis| {
            let values = self.segments.as_flattened().iter().map(|point| point[axis]);
            (values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max))
        });
        (0..count).map(|_| ranges.map(|(low, high)| low + rng.f32() * (high - low))).collect()
    }
}

/// Each cell keeps its top or its left wall at random, which makes a perfect maze.
fn maze(side: usize) -> Scene {
    const CELL: f32 = 32.0;
    let mut rng = Rng::with_seed(1);
    let wall = |cell: usize| {
        let [x, y] = [(cell % side) as f32 * CELL, (cell / side) as f32 * CELL];
        [[x, y], if rng.bool() { [x + CELL, y] } else { [x, y + CELL] }]
    };
    Scene::new("maze", (0..side * side).map(wall).collect())
}

/// Jagged 50-sided rocks, scattered at the same density whatever their number.
fn rocks(count: usize) -> Scene {
    const SIDES: usize = 50;
    let mut rng = Rng::with_seed(2);
    let field = (count as f32).sqrt() * 200.0;
    let mut segments = Vec::new();
    for _ in 0..count {
        let (centre, size) = ([rng.f32() * field, rng.f32() * field], 20.0 + rng.f32() * 40.0);
        let corners: [Point; SIDES] = std::array::from_fn(|corner| {
            Angle::from_slot(corner, SIDES).advance(centre, size * (0.85 + 0.3 * rng.f32()))
        });
        segments.extend((0..SIDES).map(|side| [corners[side], corners[(side + 1) % SIDES]]));
    }
    Scene::new("rocks", segments)
}
