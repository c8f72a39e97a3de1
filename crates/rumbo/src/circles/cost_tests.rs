//! What queries cost, in nodes and runs visited. Their answers are tested under `tests/circles/`.

use core::ops::ControlFlow;
use std::vec::Vec;

use fastrand::Rng;

use crate::bvh::visits::during;
use crate::{Angle, Circles, Sector, Turn, ViewCone};

const COUNT: usize = 50_000;
const SIDE: f32 = 4500.0;

type Item = ([f32; 2], f32);
type Scene = fn(usize, &mut Rng) -> Item;

fn anywhere(rng: &mut Rng, side: f32) -> [f32; 2] {
    [rng.f32() * side, rng.f32() * side]
}

const SCENES: [(&str, Scene); 9] = [
    ("even", |_, rng| (anywhere(rng, SIDE), 4.0)),
    ("a heap", |_, _| ([7.0, 7.0], 4.0)),
    ("two heaps", |id, _| ([(id % 2) as f32, 7.0], 0.0)),
    ("clumps far apart", |id, rng| {
        let corner = anywhere(&mut Rng::with_seed(id as u64 % 30), 1e6);
        let [x, y] = anywhere(rng, 800.0);
        ([corner[0] + x, corner[1] + y], 4.0)
    }),
    ("outliers", |id, rng| (anywhere(rng, if id % 5000 == 0 { 1e9 } else { SIDE }), 4.0)),
    ("giants", |id, rng| (anywhere(rng, SIDE), if id % 1000 == 0 { 400.0 } else { 4.0 })),
    ("a horizontal line", |id, _| ([(COUNT - id) as f32 * 9.0, 3.0], 4.0)),
    ("a vertical line", |_, rng| ([3.0, rng.f32() * 1e6], 4.0)),
    ("a diagonal", |_, rng| ([rng.f32() * 1e6; 2], 4.0)),
];

fn scene(item: Scene) -> (Circles, Vec<Item>) {
    let (mut rng, mut circles) = (Rng::with_seed(1), Circles::default());
    let items: Vec<Item> = (0..COUNT).map(|id| item(id, &mut rng)).collect();
    circles.rebuild(&items).unwrap();
    (circles, items)
}

/// The mean visits of `query`, from beside some of the items.
fn visits(items: &[Item], mut query: impl FnMut([f32; 2])) -> f32 {
    during(|| items[1..501].iter().for_each(|&([x, y], _)| query([x + 9.0, y - 8.0]))) as f32
        / 500.0
}

#[test]
fn no_scene_is_a_cliff() {
    for (name, item) in SCENES {
        let ((circles, items), mut found) = (scene(item), Vec::new());
        let costs = [
            visits(&items, |point| assert!(circles.nearest(point).is_some())),
            visits(&items, |point| circles.k_nearest(point, 8, &mut found)),
            visits(&items, |[x, y]| _ = circles.sweep([x, y], [x - 1e5, y + 9e4], 1.0)),
        ];
        assert!(costs.iter().all(|&cost| cost < 30.0), "{name}: {costs:?}");
        // From there, a whole strip of the scene is equally far once rounded.
        let from_afar = visits(&items, |[x, _]| assert!(circles.nearest([x, -1e9]).is_some()));
        assert!(from_afar < 100.0, "{name}: {from_afar}");
    }
}

#[test]
fn pairs_cost_in_proportion_to_the_circles_and_the_answers() {
    for (name, item) in SCENES {
        let ((circles, _), mut pairs) = (scene(item), 0);
        let cost = during(|| {
            _ = circles.visit_overlaps(|_| {
                pairs += 1;
                if pairs < 4 * COUNT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        });
        assert!(cost < COUNT + pairs, "{name}: {cost} for {pairs} pairs");
    }
}

#[test]
fn an_even_scene_is_answered_by_the_grid() {
    let ((circles, items), mut found) = (scene(SCENES[0].1), Vec::new());
    assert!(visits(&items, |point| _ = circles.nearest(point)) < 2.5);
    assert!(visits(&items, |point| circles.within(point, 34.0, &mut found)) < 4.5);
}

#[test]
fn a_rare_layer_a_thin_cone_and_a_few_shots_need_no_scan() {
    let (mut circles, items) = scene(SCENES[0].1);
    let (mut shots, mut pairs, mut found) = (Circles::default(), Vec::new(), Vec::new());
    shots.rebuild(&items[..10]).unwrap();
    assert!(during(|| shots.overlaps_with(&circles, &mut pairs)) < 150);

    let thin = Sector::around(Angle::from_degrees(30.0), Turn::from_degrees(0.1));
    assert!(
        visits(&items, |eye| circles.in_cone(ViewCone::new(eye, thin, 1e9), &mut found)) < 100.0
    );

    let layered = items
        .iter()
        .zip(0..)
        .map(|(&(centre, radius), id)| (centre, radius, 1 << u32::from(id == 77)));
    circles.rebuild(layered).unwrap();
    assert!(
        visits(&items, |point| assert!(circles.query().layers(2).nearest(point).is_some())) < 16.0
    );
}
