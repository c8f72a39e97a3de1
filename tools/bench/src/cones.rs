//! A view cone's outline, against a fan of parry2d's rays to each wall end in the cone.

use rumbo::{Angle, Sector, Turn, ViewCone};

use crate::peers::{Mesh, Parry};
use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::{frame_queries, frames};

const EITHER_SIDE: Turn = Turn::from_degrees(45.0);
/// In mean distances from a point to its nearest wall.
const RANGE: f32 = 10.0;

pub fn run(scenes: &[Scene]) {
    table::heading("A 90° view cone's outline, ns a cone", &["Scene", "rumbo", "parry2d"]);
    for scene in scenes {
        let (walls, parry) = (scene.walls(), Parry::new(Mesh::of(scene)));
        let gaps = scene.points(100, 0).into_iter().filter_map(|point| walls.nearest(point));
        let range = gaps.map(|near| near.distance()).sum::<f32>() / 100.0 * RANGE;
        let views = |round| {
            let headings = (0..).map(|index| Angle::from_slot(index % 37, 37));
            Vec::from_iter(scene.points(frame_queries() / 100, round).into_iter().zip(headings))
        };
        let cone = |eye, heading| ViewCone::new(eye, Sector::around(heading, EITHER_SIDE), range);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let times = frames(
            views,
            [
                &mut |views: &[(Point, Angle)]| {
                    for &(eye, heading) in views {
                        cone(eye, heading).outline(&walls, std::hint::black_box(&mut ours));
                    }
                },
                &mut |views: &[(Point, Angle)]| {
                    for &(eye, heading) in views {
                        let edges = [-EITHER_SIDE, EITHER_SIDE].map(|turn| heading + turn);
                        let edges = edges.map(|edge| edge.advance(eye, range));
                        parry.fan(eye, edges, range, std::hint::black_box(&mut theirs));
                    }
                },
            ],
        );
        table::versus(&scene.name, &times, 1);
    }
}
