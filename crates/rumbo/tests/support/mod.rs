//! Shared by the test programs, each of which uses a part.
#![allow(dead_code)]

use fastrand::Rng;
use rumbo::{Angle, Turn, Walls, distance_squared};

pub(crate) type Point = [f32; 2];

/// Numbers that tend to break things.
pub(crate) const AWKWARD: [f32; 14] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    1e-45,
    -1e-38,
    1e9,
    -1e20,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
    -f32::NAN,
];

pub(crate) fn deg(degrees: f32) -> Angle {
    Angle::from_degrees(degrees)
}

pub(crate) fn turn(degrees: f32) -> Turn {
    Turn::from_degrees(degrees)
}

/// Within 1e-6, absolute or relative.
#[track_caller]
pub(crate) fn assert_close(got: f32, expected: f64) {
    let error = (f64::from(got) - expected).abs();
    assert!(error <= 1e-6 * expected.abs().max(1.0), "got {got}, expected {expected}");
}

pub(crate) fn signed(rng: &mut Rng, size: f32) -> f32 {
    (rng.f32() * 2.0 - 1.0) * size
}

pub(crate) fn point(rng: &mut Rng, size: f32) -> Point {
    [signed(rng, size), signed(rng, size)]
}

pub(crate) fn any_angle(rng: &mut Rng) -> Angle {
    Angle::from_bits(rng.u32(..))
}

/// A family of levels, and the points worth asking about in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terrain {
    centre: f32,
    size: f32,
    /// Snaps to this many lines each side, which makes ties, copies and walls of no length.
    grid: Option<i32>,
    /// A wall's greatest length, as a share of the size.
    reach: f32,
}

pub(crate) const TERRAINS: [Terrain; 8] = [
    Terrain { centre: 0.0, size: 500.0, grid: None, reach: 0.05 },
    Terrain { centre: 0.0, size: 500.0, grid: None, reach: 1.0 },
    Terrain { centre: 0.0, size: 8.0, grid: Some(8), reach: 0.3 },
    Terrain { centre: 0.3, size: 1.1, grid: Some(6), reach: 0.4 },
    Terrain { centre: 1e6, size: 20.0, grid: None, reach: 0.1 },
    Terrain { centre: 0.0, size: 5e8, grid: Some(3), reach: 1.0 },
    Terrain { centre: 0.0, size: 1e-20, grid: None, reach: 0.1 },
    Terrain { centre: 7.0, size: 0.0, grid: None, reach: 0.0 },
];

impl Terrain {
    fn place(self, rng: &mut Rng, around: Point, reach: f32) -> Point {
        around.map(|value| {
            let value = value + signed(rng, reach);
            self.grid.map_or(value, |lines| (value * lines as f32).round() / lines as f32)
        })
    }

    fn scaled(self, point: Point) -> Point {
        point.map(|value| self.centre + value * self.size)
    }

    pub(crate) fn wall(self, rng: &mut Rng) -> [Point; 2] {
        let start = self.place(rng, [0.0; 2], 1.0);
        [start, self.place(rng, start, self.reach)].map(|end| self.scaled(end))
    }

    pub(crate) fn length(self, rng: &mut Rng) -> f32 {
        self.place(rng, [0.0; 2], 0.5)[0].abs() * self.size
    }

    /// Anywhere near, far off, on a wall, or a hair from a wall's end.
    pub(crate) fn query(self, rng: &mut Rng, walls: &[[Point; 2]]) -> Point {
        let wall = (!walls.is_empty()).then(|| walls[rng.usize(..walls.len())]);
        match (rng.u8(..8), wall) {
            (0, Some([_, end])) => end,
            (1, Some([start, _])) => [start[0].next_up(), start[1].next_down()],
            (2, Some([a, b])) => [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0],
            (3, _) => self.scaled(point(rng, 1e4)),
            (4, _) => point(rng, 1e-6),
            _ => self.scaled(self.place(rng, [0.0; 2], 1.2)),
        }
    }
}

/// A jagged closed room that holds everything within half of `size` of its centre.
pub(crate) fn room(rng: &mut Rng, centre: Point, size: f32) -> Vec<Point> {
    let (corners, twist) = (rng.usize(8..60), turn(rng.f32() * 360.0));
    let corner = |index| {
        (Angle::from_slot(index, corners) + twist).advance(centre, size * (0.6 + 0.4 * rng.f32()))
    };
    (0..corners).map(corner).collect()
}

pub(crate) fn near(rng: &mut Rng, centre: Point, size: f32) -> Point {
    centre.map(|value| value + signed(rng, size))
}

/// By the even-odd rule.
pub(crate) fn encloses(polygon: &[Point], point: Point) -> bool {
    let [x, y] = point.map(f64::from);
    let crosses = |(a, b): &(&Point, &Point)| {
        let (a, b) = (a.map(f64::from), b.map(f64::from));
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

pub(crate) fn clearance(walls: &Walls, point: Point) -> f32 {
    walls.nearest(point).unwrap().distance()
}

#[track_caller]
pub(crate) fn assert_near(got: Point, expected: Point, tolerance: f32) {
    assert!(
        distance_squared(got, expected).sqrt() <= tolerance,
        "got {got:?}, expected {expected:?}"
    );
}

/// At least one ULP of a circle's coordinates, and at most two.
pub(crate) fn ulp([x, y]: Point, radius: f32) -> f32 {
    (x.abs().max(y.abs()) + radius) * f32::EPSILON
}

/// Clockwise with y down, from the low corner.
pub(crate) fn rectangle([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

pub(crate) fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

/// Moves the walls of a polygon, which are the first in `walls`, to its corners plus `shift`.
pub(crate) fn shift_room(walls: &mut Walls, corners: &[Point], shift: Point) -> Vec<Point> {
    let moved: Vec<_> = corners.iter().map(|&corner| plus(corner, shift)).collect();
    for (index, &start) in moved.iter().enumerate() {
        let end = moved[(index + 1) % moved.len()];
        walls.set_ends(rumbo::WallId::new(index), [start, end]).unwrap();
    }
    moved
}
