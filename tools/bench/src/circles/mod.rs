//! `Circles`, against broccoli, kiddo and flat_spatial.
//!
//! Every round has a new frame. Each contender builds its index of it, and then runs its queries once.

mod frames;

use std::hint::black_box;
use std::num::NonZero;
use std::time::Instant;

use fastrand::Rng;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rumbo::Circles;

use crate::table::{self, ratio, time};
use crate::timing::{is_quick, median};
use frames::{Frame, Layout, Point};

pub fn run() {
    let counts: &[usize] = if is_quick() { &[1000] } else { &[1000, 10_000, 100_000] };
    let scenes =
        [Layout::Even, Layout::Clumps].map(|layout| counts.iter().map(move |&it| (layout, it)));
    let scenes: Vec<_> = scenes.into_iter().flatten().collect();
    let label = |layout: Layout, count| format!("{}, {count}", layout.name());

    table::heading(
        "Circles: rebuild and all pairs, ns a circle",
        &["Scene", "rumbo", "broccoli", "Ratio"],
    );
    for &(layout, count) in &scenes {
        table::row(&label(layout, count), &rounds(layout, count, pairs));
    }
    let columns = [
        "Scene",
        "Nearest",
        "kiddo",
        "Ratio",
        "8 nearest",
        "kiddo",
        "Ratio",
        "Within",
        "kiddo",
        "flat_spatial",
        "Ratio",
    ];
    table::heading("Circles: ns a query", &columns);
    for &(layout, count) in &scenes {
        let times = rounds(layout, count, |circles, frame| queries(circles, frame, layout));
        let cells = [&times[..2], &times[2..4], &times[4..]].into_iter().flat_map(|times| {
            let fastest_peer = times[1..].iter().copied().fold(f64::INFINITY, f64::min);
            times.iter().copied().map(time).chain([ratio(fastest_peer / times[0])])
        });
        table::cells(&label(layout, count), cells);
    }

    table::heading(
        "Circles: awkward scenes, ns an item",
        &["Scene", "Rebuild", "Nearest", "8 nearest", "Sweep"],
    );
    let most = counts[counts.len() - 1];
    let layouts = [Layout::Even, Layout::Outliers, Layout::Giants, Layout::Diagonal, Layout::Heap];
    let sizes = [10, most * 10].map(|count| (Layout::Even, count));
    for (layout, count) in layouts.map(|layout| (layout, most)).into_iter().chain(sizes) {
        table::cells(&label(layout, count), rounds(layout, count, alone).map(time));
    }
}

/// The median of each time that `round` gives. Our set is kept between frames, as in a game.
fn rounds<const N: usize>(
    layout: Layout,
    count: usize,
    round: impl Fn(&mut Kept, &Frame) -> [f64; N],
) -> [f64; N] {
    let (mut rng, mut kept) = (Rng::with_seed(1), Kept::default());
    let rounds = if is_quick() { 1 } else { (300_000 / count).clamp(7, 101) };
    let samples: Vec<_> =
        (0..rounds).map(|_| round(&mut kept, &layout.frame(count, &mut rng))).collect();
    std::array::from_fn(|job| median(samples.iter().map(|times| times[job]).collect()))
}

#[derive(Default)]
struct Kept {
    circles: Circles,
    our_pairs: Vec<[u32; 2]>,
    boxes: Vec<(broccoli::axgeom::Rect<f32>, u32)>,
    their_pairs: Vec<[u32; 2]>,
}

fn once(items: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / items as f64
}

/// Times `query` on each point, and gives its answers.
fn each<R>(points: &[Point], query: impl FnMut(Point) -> R) -> (f64, Vec<R>) {
    let mut answers = Vec::with_capacity(points.len());
    (once(points.len(), || answers.extend(points.iter().copied().map(query))), answers)
}

/// Ours come out sorted, and broccoli's do not have to.
fn pairs(kept: &mut Kept, Frame { circles, .. }: &Frame) -> [f64; 2] {
    let ours = once(circles.len(), || {
        kept.circles.rebuild(circles).expect("frames are valid");
        kept.circles.overlaps(&mut kept.our_pairs);
    });
    let theirs = once(circles.len(), || {
        kept.boxes.clear();
        kept.their_pairs.clear();
        let boxes = circles.iter().map(|&([x, y], r)| broccoli::rect(x - r, x + r, y - r, y + r));
        kept.boxes.extend(boxes.zip(0..));
        broccoli::Tree::new(&mut kept.boxes).find_colliding_pairs(|a, b| {
            let pair = [a.1.min(b.1), a.1.max(b.1)];
            let [(a, a_radius), (b, b_radius)] = pair.map(|id| circles[id as usize]);
            if rumbo::distance_squared(a, b) <= (a_radius + b_radius) * (a_radius + b_radius) {
                kept.their_pairs.push(pair);
            }
        });
    });
    let strays = kept.their_pairs.iter().filter(|pair| kept.our_pairs.binary_search(pair).is_err());
    assert_few(
        strays.count() + kept.our_pairs.len().abs_diff(kept.their_pairs.len()),
        circles.len(),
    );
    [ours, theirs]
}

/// The peers hold only points, so here the radii are zero. Only ours sorts what is within range.
fn queries(Kept { circles, .. }: &mut Kept, frame: &Frame, layout: Layout) -> [f64; 7] {
    let centres: Vec<Point> = frame.circles.iter().map(|&(centre, _)| centre).collect();
    let (points, mut found, mut ids) = (&frame.queries, Vec::new(), Vec::<u32>::new());
    // About nine are found.
    let range = 1.7 * layout.spacing();

    circles.rebuild(centres.iter().map(|&centre| (centre, 0.0))).expect("frames are valid");
    let nearest = each(points, |point| circles.nearest(point).map_or(0, |near| near.index()));
    let eight = each(points, |point| {
        circles.k_nearest(point, 8, &mut found);
        found[7].index()
    });
    let within = each(points, |point| {
        circles.within(point, range, &mut found);
        found.len()
    });

    type Metric = SquaredEuclidean<f32>;
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&centres).expect("frames are valid");
    let kd_nearest =
        each(points, |point| tree.query(&point).nearest_one::<Metric>().execute().item as usize);
    let count = NonZero::new(8).expect("it is not zero");
    let kd_eight = each(points, |point| {
        tree.query(&point).nearest_n::<Metric>(count).execute()[7].item as usize
    });
    let kd_within = each(points, |point| {
        ids.clear();
        tree.query(&point).within::<Metric>(range * range).unsorted().visit(|it| ids.push(it.item));
        black_box(&ids).len()
    });

    let (mut grid, mut handles) = (flat_spatial::Grid::new(2 * range as i32), Vec::new());
    centres.iter().for_each(|&centre| _ = grid.insert(centre, ()));
    let grid_within = each(points, |point| {
        handles.clear();
        handles.extend(grid.query_around(point, range).map(|(handle, _)| handle));
        black_box(&handles).len()
    });

    for (ours, theirs) in [
        (&nearest, &kd_nearest),
        (&eight, &kd_eight),
        (&within, &kd_within),
        (&within, &grid_within),
    ] {
        assert_few(ours.1.iter().zip(&theirs.1).filter(|(a, b)| a != b).count(), points.len());
    }
    [nearest, kd_nearest, eight, kd_eight, within, kd_within, grid_within].map(|(time, _)| time)
}

/// The peers work in `f32`, so they may differ on what is at the very edge.
fn assert_few(differences: usize, of: usize) {
    assert!(differences <= of / 500, "{differences} of {of} answers differ");
}

fn alone(Kept { circles, .. }: &mut Kept, frame: &Frame) -> [f64; 4] {
    let (points, mut found) = (&frame.queries, Vec::new());
    [
        once(frame.circles.len(), || circles.rebuild(&frame.circles).expect("frames are valid")),
        each(points, |point| circles.nearest(point)).0,
        each(points, |point| circles.k_nearest(point, 8, &mut found)).0,
        each(points, |[x, y]| circles.sweep([x - 90.0, y - 40.0], [x, y], 1.0)).0,
    ]
}
