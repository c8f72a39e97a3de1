#![allow(dead_code)]

pub(crate) mod brute_force;

use fastrand::Rng;
use rumbo::Walls;

use brute_force::{gap, wide};

pub(crate) type Point = [f32; 2];
pub(crate) type Segment = [Point; 2];

pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) fn walls(segments: &[Segment]) -> Walls {
    Walls::new(segments.iter().copied()).unwrap()
}

pub(crate) fn distance(a: Point, b: Point) -> f32 {
    rumbo::distance_squared(a, b).sqrt()
}

pub(crate) fn rectangle([left, top]: Point, [right, bottom]: Point) -> Vec<Segment> {
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    (0..4).map(|side| [corners[side], corners[(side + 1) % 4]]).collect()
}

/// The least distance from a polyline to a wall.
pub(crate) fn clearance(points: &[Point], segments: &[Segment]) -> f64 {
    let legs = points.windows(2).map(|leg| [wide(leg[0]), wide(leg[1])]);
    let gaps = legs.flat_map(|leg| segments.iter().map(move |wall| gap(leg, wall.map(wide))));
    gaps.fold(f64::MAX, f64::min)
}

/// A level from 0 to `size` each way, in a box.
pub(crate) struct Level {
    pub(crate) segments: Vec<Segment>,
    pub(crate) size: f32,
    pub(crate) radius: f32,
}

impl Level {
    /// Lattices are full of walls that cross, repeat, touch and overlap, and of exact fits.
    pub(crate) fn awkward(rng: &mut Rng) -> Self {
        let size = rng.i32(6..14);
        let mut segments = rectangle([0.0; 2], [size as f32; 2]);
        let kind = rng.u8(0..4);
        for _ in 0..rng.usize(3..22) {
            let [x, y] = [(); 2].map(|()| rng.i32(0..=size) as f32);
            let [dx, dy] = [(); 2].map(|()| rng.i32(-4..=4) as f32);
            match kind {
                0 => segments.push([[x, y], [x + dx, y + dy]]),
                1 => segments.push([[x, y], if rng.bool() { [x + dx, y] } else { [x, y + dy] }]),
                2 if segments.len() < 44 => segments.extend(rectangle([x, y], [x + 1.0, y + 1.0])),
                2 => {}
                _ => segments
                    .push([[x, y], [x + dx, y + dy]].map(|end| end.map(|it| it + rng.f32()))),
            }
        }
        let radius = rng.choice([0.0, 0.0, 0.01, 0.25, 0.5, 0.5, 0.5, 0.3, 0.7, 1.0]).unwrap();
        Self { segments, size: size as f32, radius }
    }

    /// Half are on a fine lattice, where they may just touch a wall.
    pub(crate) fn point(&self, rng: &mut Rng) -> Point {
        let is_round = rng.bool();
        [(); 2]
            .map(|()| rng.f32() * self.size)
            .map(|it| if is_round { (it * 2.0).round() / 2.0 } else { it })
    }

    pub(crate) fn free_point(&self, rng: &mut Rng) -> Option<Point> {
        let least = f64::from(self.radius).max(0.01);
        (0..200).map(|_| self.point(rng)).find(|&it| clearance(&[it; 2], &self.segments) >= least)
    }
}

/// A perfect maze of cells 10 wide, less `holes` walls.
pub(crate) fn maze(rng: &mut Rng, side: usize, holes: usize) -> Vec<Segment> {
    let mut segments = rectangle([0.0; 2], [side as f32 * 10.0; 2]);
    for (column, row) in (1..side).flat_map(|column| (1..side).map(move |row| (column, row))) {
        let [x, y] = [column as f32 * 10.0, row as f32 * 10.0];
        segments.push([[x, y], if rng.bool() { [x - 10.0, y] } else { [x, y - 10.0] }]);
    }
    for _ in 0..holes {
        segments.swap_remove(rng.usize(4..segments.len()));
    }
    segments
}
