use std::collections::BTreeMap;

use fastrand::Rng;
use rumbo::{Walls, distance_squared};

use crate::scenes::Point;

const STICKS: &[u8] = include_bytes!("../../../../crates/rumbo-cli/tests/routes/sticks.csv");

pub struct Level {
    pub name: String,
    pub segments: Vec<[Point; 2]>,
    pub walls: Walls,
    pub bounds: [Point; 2],
    /// A quarter of a typical wall, or 1/200 of the level if that is less.
    pub radius: f32,
}

impl Level {
    pub fn new(name: &str, segments: Vec<[Point; 2]>) -> Self {
        let walls = Walls::new(segments.iter().copied()).expect("scenes are valid");
        let bounds @ [low, high] = walls.bounds().expect("scenes have walls");
        let mut lengths: Vec<f32> =
            segments.iter().map(|&[a, b]| distance_squared(a, b).sqrt()).collect();
        lengths.sort_by(f32::total_cmp);
        let radius = (lengths[lengths.len() / 2] / 4.0).min(((high[0] - low[0]) / 200.0).ceil());
        Self { name: format!("{name}, radius {radius}"), segments, walls, bounds, radius }
    }

    /// Random walls that cross, repeat, end on each other and have no length.
    pub fn sticks() -> Self {
        let rows = csv::Reader::from_reader(STICKS).into_deserialize();
        Self::new("sticks, 139 walls", rows.collect::<Result<_, _>>().expect("it is valid"))
    }

    /// A point with some room to spare.
    pub fn free_point(&self, rng: &mut Rng) -> Point {
        let [low, high] = self.bounds;
        let points =
            std::iter::repeat_with(|| [0, 1].map(|i| low[i] + rng.f32() * (high[i] - low[i])));
        let near = self.walls.query().range(1.1 * self.radius);
        points.take(100_000).find(|&point| near.nearest(point).is_none()).expect("there is room")
    }

    /// The walls as closed rings, largest first, if each ends where another starts.
    pub fn rings(&self) -> Option<Vec<Vec<Point>>> {
        let mut leaving = BTreeMap::<_, Vec<Point>>::new();
        for &[from, to] in &self.segments {
            leaving.entry(from.map(f32::to_bits)).or_default().push(to);
        }
        let mut rings = Vec::new();
        for &[start, _] in &self.segments {
            let mut path = vec![start];
            while let Some(next) = leaving.get_mut(&path[path.len() - 1].map(f32::to_bits))?.pop() {
                if let Some(first) = path.iter().rposition(|&point| point == next) {
                    rings.push(path.split_off(first));
                }
                path.push(next);
            }
            (path.len() == 1).then_some(())?;
        }
        rings.sort_by(|a, b| area(b).abs().total_cmp(&area(a).abs()));
        Some(rings)
    }
}

/// Positive if the ring turns toward increasing angles.
pub fn area(ring: &[Point]) -> f32 {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.map(|(a, b)| f64::from(a[0] * b[1] - a[1] * b[0]) / 2.0).sum::<f64>() as f32
}
