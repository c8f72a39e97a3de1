//! The nearest wall, against parry2d and rstar. Each contender produces the closest point.

use std::collections::HashMap;
use std::hint::black_box;

use parry2d::math::Vector;
use parry2d::query::PointQuery;
use parry2d::shape::Polyline;
use rstar::RTree;
use rstar::primitives::Line;

use crate::scenes::{Point, Scene};
use crate::table;
use crate::timing::race;

/// Too many for the branch predictor to learn.
pub const QUERIES: usize = 20_000;
const COLUMNS: [&str; 5] = ["Scene", "rumbo", "parry2d", "rstar", "Ratio"];

/// Walls that meet share a vertex, which spares parry2d's cache.
pub fn parry_mesh(scene: &Scene) -> (Vec<Vector>, Vec<[u32; 2]>) {
    let (mut vertices, mut known) = (Vec::new(), HashMap::new());
    let mut index_of = |point: Point| {
        *known.entry(point.map(f32::to_bits)).or_insert_with(|| {
            vertices.push(Vector::from(point));
            vertices.len() as u32 - 1
        })
    };
    let indices = scene.segments.iter().map(|ends| ends.map(&mut index_of)).collect();
    (vertices, indices)
}

fn rstar_tree(scene: &Scene) -> RTree<Line<Point>> {
    RTree::bulk_load(scene.segments.iter().map(|&[a, b]| Line::new(a, b)).collect())
}

pub fn queries(scenes: &[Scene]) {
    table::heading("Nearest wall, ns a query", &COLUMNS);
    for scene in scenes {
        let (vertices, indices) = parry_mesh(scene);
        let (walls, polyline, tree) =
            (scene.walls(), Polyline::new(vertices, Some(indices)), rstar_tree(scene));
        let ours = |p: Point| walls.nearest(p).expect("there are walls").point();
        let parry = |p: Point| polyline.project_local_point(p.into(), false).point.to_array();
        let rstar = |p: Point| tree.nearest_neighbor(p).expect("there are walls").nearest_point(&p);

        let points = scene.points(QUERIES, 3);
        for &p in &points {
            let [ours, parry, rstar] =
                [ours(p), parry(p), rstar(p)].map(|q| rumbo::distance_squared(p, q).sqrt());
            let tolerance = 1e-3 + 1e-5 * (p[0].abs() + p[1].abs() + ours);
            assert!((ours - parry).abs() <= tolerance, "at {p:?}: {ours}, and parry2d {parry}");
            assert!(
                (ours - rstar).abs() <= tolerance || rstar.is_nan(),
                "at {p:?}: {ours}, and rstar {rstar}"
            );
        }
        let times = race(
            QUERIES,
            [&mut each(&points, ours), &mut each(&points, parry), &mut each(&points, rstar)],
        );
        table::row(&scene.name, &times);
    }
}

pub fn each<T: Copy, R>(inputs: &[T], query: impl Fn(T) -> R) -> impl FnMut() {
    move || {
        for &input in inputs {
            black_box(query(input));
        }
    }
}

pub fn building(scenes: &[Scene]) {
    table::heading("Building the index, ns a wall", &COLUMNS);
    for scene in scenes {
        let (vertices, indices) = parry_mesh(scene);
        let times = race(
            scene.segments.len(),
            [
                &mut || drop(black_box(scene.walls())),
                &mut || drop(black_box(Polyline::new(vertices.clone(), Some(indices.clone())))),
                &mut || drop(black_box(rstar_tree(scene))),
            ],
        );
        table::row(&scene.name, &times);
    }
}
