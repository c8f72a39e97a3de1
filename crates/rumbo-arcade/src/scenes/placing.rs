//! Where the robot starts in a level.

use fastrand::Rng;
use rumbo::{Angle, Walls, distance_squared};

use super::robot::Robot;
use crate::shell::scene::Point;

/// How far from the wall the robot likes to walk, in radii.
pub(super) const BERTH: f32 = 2.5;

/// What a closed outline of walls stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlines {
    Solids,
    /// A room, or a pillar in it.
    Unknown,
}

/// Sizes the robot to the level's usual room and walls, and stands it in a free spot near the middle.
pub(super) fn robot_for(walls: &Walls, [low, high]: [Point; 2], outlines: Outlines) -> Robot {
    let mut rng = Rng::with_seed(1);
    // The extent has a margin, which is no part of the level.
    let ends = || walls.iter().flat_map(|(_, ends)| ends);
    let bound =
        |pick: fn(f32, f32) -> f32| ends().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]);
    let (from, to) = (bound(f32::min).unwrap_or(low), bound(f32::max).unwrap_or(high));
    let [from, to] = if from[0] < to[0] && from[1] < to[1] { [from, to] } else { [low, high] };
    let spots = (0..400).map(|_| [0, 1].map(|i| from[i] + rng.f32() * (to[i] - from[i])));
    let size = (high[0] - low[0]).max(high[1] - low[1]);
    let spots = free(walls, spots.collect(), size, outlines).into_iter();
    let room = |spot| walls.nearest(spot).map_or(f32::INFINITY, |near| near.distance());
    let mut spots: Vec<(f32, Point)> = spots.map(|spot| (room(spot), spot)).collect();
    spots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lengths = walls.iter().map(|(_, [a, b])| distance_squared(a, b).sqrt());
    let usual_wall = lengths.sum::<f32>() / walls.len() as f32;
    let radius =
        (spots[spots.len() / 2].0 * 0.4).min(usual_wall).clamp(size / 10_000.0, size / 50.0);

    let middle = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
    let off_centre = |spot: &&(f32, Point)| distance_squared(spot.1, middle).to_bits();
    let spot = spots[spots.len() / 2..].iter().min_by_key(off_centre).map_or(middle, |spot| spot.1);
    // Far from any wall there would be nothing to watch, so it starts a short walk from one.
    let near = walls.nearest(spot).and_then(|near| Some((near.angle()?, near.distance())));
    let start = near
        .map_or(spot, |(angle, room)| angle.advance(spot, (room - 2.0 * BERTH * radius).max(0.0)));
    Robot::new(start, radius)
}

/// The spots that are not in rock. There is at least one.
fn free(walls: &Walls, spots: Vec<Point>, size: f32, outlines: Outlines) -> Vec<Point> {
    let mut spots: Vec<_> = spots.into_iter().map(|spot| (winding(walls, spot), spot)).collect();
    spots.sort_by_key(|&(winding, _)| winding);
    // With nothing outside the solids, the outermost is a frame round the level.
    let regions = spots.chunk_by(|a, b| a.0 == b.0);
    let is_open = |region: &[(i32, Point)]| region[0].0 == 0 && outlines == Outlines::Solids;
    let indoors = |&&(_, spot): &&(i32, Point)| {
        (0..8).all(|way| {
            walls.cast(spot, Angle::from_slot(way, 8).advance(spot, 2.0 * size)).is_some()
        })
    };
    let region = regions.max_by_key(|region| (is_open(region), region.len())).unwrap_or_default();
    let is_cave = region.iter().filter(indoors).count() * 4 > region.len();
    region.iter().filter(|spot| !is_cave || indoors(spot)).map(|&(_, spot)| spot).collect()
}

/// How many more outlines go clockwise round `spot` than anticlockwise.
fn winding(walls: &Walls, [x, y]: Point) -> i32 {
    let crossing = |[a, b]: [Point; 2]| {
        let crosses =
            (a[1] <= y) != (b[1] <= y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x;
        if crosses { (b[1] - a[1]).signum() as i32 } else { 0 }
    };
    walls.iter().map(|(_, ends)| crossing(ends)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::wall_map::extent;

    #[test]
    fn it_starts_in_the_cave_or_the_sky_however_much_rock_there_is() {
        let cave = |x: usize, y: usize| !((2..9).contains(&x) && (2..9).contains(&y));
        let hill = |x: usize, y: usize| y > 4 || x == 0;
        let solids: [&dyn Fn(usize, usize) -> bool; 2] = [&cave, &hill];
        for is_solid in solids {
            let walls = Walls::grid([30, 30], [16.0; 2], is_solid).unwrap();
            let [x, y] = robot_for(&walls, extent(&walls), Outlines::Solids).position;
            assert!((0.0..480.0).contains(&x) && (0.0..480.0).contains(&y));
            assert!(!is_solid(x as usize / 16, y as usize / 16), "{x}, {y}");
        }
    }

    #[test]
    fn it_starts_in_a_room_and_not_in_its_pillar() {
        let square =
            |low: f32, high| [[low, low], [high, low], [high, high], [low, high], [low, low]];
        let sides = [square(0.0, 100.0), square(25.0, 75.0)]
            .map(|s| [0, 1, 2, 3].map(|i| [s[i], s[i + 1]]));
        let walls = Walls::new(sides.concat()).unwrap();
        for outlines in [Outlines::Solids, Outlines::Unknown] {
            let place = robot_for(&walls, extent(&walls), outlines).position;
            assert_eq!(winding(&walls, place), 1, "{place:?}");
        }
    }
}
