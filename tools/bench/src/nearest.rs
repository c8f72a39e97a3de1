//! The nearest wall, against parry2d and rstar. Each contender produces the closest point.

use rumbo::Walls;

use crate::peers::{Mesh, Parry, Rstar, assert_as_near};
use crate::scenes::{Point, Scene};
use crate::table::{self, ratio, time};
use crate::timing::{frame_queries, frames, pass};

pub fn run(scenes: &[Scene]) {
    let columns = ["Scene", "rumbo", "Baked", "parry2d", "rstar", "Ratio", "Baked ratio"];
    table::heading("Nearest wall, ns a query", &columns);
    for scene in scenes {
        let (plain, baked) = (scene.walls(), scene.baked());
        let (parry, rstar) = (Parry::new(Mesh::of(scene)), Rstar::new(scene));
        let points = scene.points(frame_queries(), 0);
        for &point in &points {
            assert_eq!(plain.nearest(point), baked.nearest(point));
            assert_as_near(point, closest(&plain, point), parry.closest(point));
            // rstar has no answer for a wall of zero length.
            if !rstar.closest(point)[0].is_nan() {
                assert_as_near(point, closest(&plain, point), rstar.closest(point));
            }
        }
        let times = frames(
            |round| scene.points(frame_queries(), round),
            [
                &mut pass(|point| closest(&plain, point)),
                &mut pass(|point| closest(&baked, point)),
                &mut pass(|point| parry.closest(point)),
                &mut pass(|point| rstar.closest(point)),
            ],
        );
        print_row(scene, times);
    }
}

#[inline]
pub fn closest(walls: &Walls, point: Point) -> Point {
    walls.nearest(point).expect("there are walls").point()
}

/// Two times of ours and two of the peers', with both ratios to the faster peer.
pub fn print_row(scene: &Scene, times @ [plain, baked, first, second]: [f64; 4]) {
    let ratios = [plain, baked].map(|ours| ratio(first.min(second) / ours));
    table::cells(&scene.name, times.map(time).into_iter().chain(ratios));
}
