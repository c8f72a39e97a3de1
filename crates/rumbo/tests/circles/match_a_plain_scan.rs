use std::ops::ControlFlow;

use fastrand::Rng;
use rumbo::{CircleQuery, Circles, Impact, Neighbour, Sector, ViewCone, Walls};

use crate::scenes::{Item, SCENES, Scene};
use crate::support::{Point, any_angle, near, turn};

/// A random choice of circles, which can be asked of the index and of a scan.
#[derive(Clone, Copy, Debug)]
struct Choice {
    layers: u32,
    range: Option<f32>,
    except: usize,
    /// Ids that are a multiple of this are rejected.
    step: usize,
}

impl Choice {
    fn any(scene: Scene, count: usize, rng: &mut Rng) -> Self {
        if rng.bool() {
            return Self { layers: u32::MAX, range: None, except: usize::MAX, step: usize::MAX };
        }
        let range = rng.bool().then(|| scene.length(rng) - scene.length(rng) / 4.0);
        Self { layers: rng.u32(..8), range, except: rng.usize(..=count), step: rng.usize(2..9) }
    }

    fn of(self, circles: &Circles) -> CircleQuery<'_, impl Fn(usize) -> bool> {
        let query = circles.query().layers(self.layers).except(self.except);
        self.range
            .map_or(query, |range| query.range(range))
            .filter(move |id| (id + 1) % self.step != 0)
    }

    fn considered(self, items: &[Item]) -> impl Iterator<Item = (usize, Item)> + Clone {
        items.iter().copied().enumerate().filter(move |&(id, (_, _, layers))| {
            layers & self.layers != 0 && id != self.except && (id + 1) % self.step != 0
        })
    }

    /// `(distance, id)` in order of id.
    fn scan(self, items: &[Item], distance: impl Fn(Item) -> Option<f32>) -> Vec<(f32, usize)> {
        let all = self.considered(items).filter_map(|(id, item)| Some((distance(item)?, id)));
        all.filter(|&(distance, _)| self.range.is_none_or(|range| distance <= range)).collect()
    }
}

fn squared(a: Point, b: Point) -> f64 {
    let [x, y] = [0, 1].map(|axis| f64::from(a[axis]) - f64::from(b[axis]));
    x * x + y * y
}

fn to_rim(point: Point, (centre, radius, _): Item) -> f32 {
    ((squared(point, centre).sqrt() - f64::from(radius)) as f32).min(f32::MAX)
}

fn nearest_first(mut all: Vec<(f32, usize)>) -> Vec<(f32, usize)> {
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

fn brief(near: &Neighbour) -> (f32, usize) {
    (near.distance(), near.index())
}

fn briefs(found: &[Neighbour]) -> Vec<(f32, usize)> {
    found.iter().map(brief).collect()
}

/// One set is rebuilt throughout, so that nothing may be left over from an earlier frame.
fn for_each_case(tries: usize, mut check: impl FnMut(Scene, &Circles, &[Item], Choice, &mut Rng)) {
    let (rng, mut circles) = (&mut Rng::with_seed(13), Circles::default());
    for scene in SCENES {
        for count in [300, 0, 1, 16, 17, 60, 1500] {
            let items = scene.items(count, rng);
            circles.rebuild(&items).unwrap();
            for _ in 0..tries {
                check(scene, &circles, &items, Choice::any(scene, count, rng), rng);
            }
        }
    }
}

#[test]
fn queries_round_a_point_do() {
    let mut found = Vec::new();
    for_each_case(120, |scene, circles, items, choice, rng| {
        let (point, query) = (scene.query(rng), choice.of(circles));
        let case = format!("{} of {} from {point:?}, {choice:?}", scene.name, items.len());
        let mut all = choice.scan(items, |item| Some(to_rim(point, item)));
        let sorted = nearest_first(all.clone());
        assert_eq!(query.nearest(point).as_ref().map(brief), sorted.first().copied(), "{case}");

        let count = [0, 1, 3, 8, 20, 31, 32, 100, usize::MAX][rng.usize(..9)];
        query.k_nearest(point, count, &mut found);
        assert_eq!(briefs(&found), sorted[..count.min(sorted.len())], "{count}: {case}");
        assert!(
            found
                .iter()
                .all(|it| (it.centre(), it.radius()) == (items[it.index()].0, items[it.index()].1))
        );

        // A circle's own distance is just enough to reach it.
        let edge = sorted.get(rng.usize(..50)).map(|near| near.0);
        let range = edge.filter(|_| rng.bool()).unwrap_or(scene.length(rng));
        query.within(point, range, &mut found);
        all.retain(|near| near.0 <= range);
        assert_eq!(briefs(&found), all, "{range}: {case}");
    });
}

#[test]
fn batches_do() {
    let mut found = Vec::new();
    for_each_case(2, |scene, circles, items, choice, rng| {
        let points: Vec<Point> = (0..rng.usize(..40)).map(|_| scene.query(rng)).collect();
        let query = choice.of(circles);
        query.nearest_each(points.iter().copied(), &mut found);
        assert!(found.iter().copied().eq(points.iter().map(|&point| query.nearest(point))));

        query.nearest_others(&mut found);
        assert_eq!(found.len(), items.len());
        for (id, near) in found.iter().enumerate().take(30) {
            let all = nearest_first(choice.scan(items, |item| Some(to_rim(items[id].0, item))));
            assert_eq!(near.as_ref().map(brief), all.into_iter().find(|other| other.1 != id));
        }
    });
}

#[test]
fn pairs_do() {
    let (mut pairs, mut others) = (Vec::new(), Circles::default());
    for_each_case(3, |scene, circles, items, choice, rng| {
        let scan = |theirs: &[Item], their_choice: Choice, is_self: bool| {
            let gap = choice.range.into_iter().chain(their_choice.range).reduce(f32::min);
            let mut pairs = Vec::new();
            for (first, a) in choice.considered(items) {
                for (second, b) in
                    their_choice.considered(theirs).filter(|it| !is_self || it.0 > first)
                {
                    let reach = f64::from(a.1) + f64::from(b.1) + f64::from(gap.unwrap_or(0.0));
                    if reach >= 0.0 && squared(a.0, b.0) <= reach * reach {
                        pairs.push([first as u32, second as u32]);
                    }
                }
            }
            pairs
        };
        let (query, mut visited) = (choice.of(circles), Vec::new());
        query.overlaps(&mut pairs);
        assert!(
            pairs == scan(items, choice, true),
            "{} of {}, {choice:?}",
            scene.name,
            items.len()
        );
        _ = query.visit_overlaps(|pair| {
            visited.push(pair);
            ControlFlow::<()>::Continue(())
        });
        visited.sort_unstable();
        assert!(visited == pairs);

        let theirs = scene.items([0, 5, 200][rng.usize(..3)], rng);
        let their_choice = Choice::any(scene, theirs.len(), rng);
        others.rebuild(&theirs).unwrap();
        query.overlaps_with(their_choice.of(&others), &mut pairs);
        assert!(pairs == scan(&theirs, their_choice, false), "{} of {}", scene.name, items.len());
    });
}

#[test]
fn sweeps_do() {
    let (mut one, mut hits) = (Circles::default(), 0);
    for_each_case(12, |scene, circles, items, choice, rng| {
        let (from, radius) = (scene.query(rng), scene.length(rng) / 4.0);
        let to = if rng.u8(..9) == 0 { from } else { scene.query(rng) };
        let mut alone = |(centre, size, _): Item| {
            one.rebuild([(centre, size)]).unwrap();
            one.sweep(from, to, radius).map(|hit| hit.distance())
        };
        let distances: Vec<_> = items.iter().map(|&item| alone(item)).collect();
        let all = choice.considered(items).filter_map(|(id, _)| Some((distances[id]?, id)));
        let all = all.filter(|hit| choice.range.is_none_or(|range| hit.0 <= range)).collect();
        let hit =
            choice.of(circles).sweep(from, to, radius).map(|hit| (hit.distance(), hit.index()));
        assert_eq!(
            hit,
            nearest_first(all).first().copied(),
            "{} {from:?} {to:?} {radius}",
            scene.name
        );
        hits += usize::from(hit.is_some());
    });
    assert!(hits > 300, "{hits}");
}

/// Whole numbers decide exactly whether a segment comes within reach of a point.
#[test]
fn a_sweep_touches_one_circle_exactly_when_it_should() {
    let (rng, mut one) = (&mut Rng::with_seed(5), Circles::default());
    for _ in 0..100_000 {
        let [from, to, centre] = [(); 3].map(|()| [rng.i64(-9..=9), rng.i64(-9..=9)]);
        let (size, radius) = (rng.i64(0..4), rng.i64(0..3));
        let [span, start, end] =
            [(to, from), (centre, from), (centre, to)].map(|(a, b)| [a[0] - b[0], a[1] - b[1]]);
        let dot = |a: [i64; 2], b: [i64; 2]| a[0] * b[0] + a[1] * b[1];
        let (reach, across) = ((size + radius).pow(2), dot(span, [start[1], -start[0]]));
        let is_beside = dot(start, span) > 0 && dot(end, span) < 0;
        let touches = dot(start, start).min(dot(end, end)) <= reach
            || (is_beside && across * across <= reach * dot(span, span));

        let [from, to, centre] = [from, to, centre].map(|point| point.map(|it| it as f32));
        one.rebuild([(centre, size as f32)]).unwrap();
        let hit = one.sweep(from, to, radius as f32);
        assert_eq!(hit.is_some(), touches, "{from:?} {to:?} {centre:?} {size} {radius}");
        if let Some(hit) = hit.filter(|_| dot(start, start) > reach) {
            let close = |a, b, length: f32| (squared(a, b).sqrt() - f64::from(length)).abs() < 1e-5;
            assert!(
                close(hit.centre(), centre, (size + radius) as f32)
                    && close(hit.centre(), from, hit.distance())
            );
            assert!(
                close(hit.point(), centre, size as f32)
                    && close(hit.point(), hit.centre(), radius as f32)
            );
            let closing =
                (0..2).map(|axis| hit.normal()[axis] * (to[axis] - from[axis])).sum::<f32>();
            assert!(closing < 1e-4 && close(hit.normal(), [0.0; 2], 1.0));
        }
    }
}

fn walls_near(scene: Scene, centre: Point, rng: &mut Rng) -> Walls {
    let centre = centre.map(|it| it.clamp(-1e8, 1e8));
    let size = scene.length(rng).min(1e6) * 3.0;
    Walls::new((0..4).map(|_| [near(rng, centre, size), near(rng, centre, size)])).unwrap()
}

#[test]
fn cones_and_sight_do() {
    let mut found = Vec::new();
    for_each_case(16, |scene, circles, items, choice, rng| {
        let (eye, query) = (scene.query(rng), choice.of(circles));
        let facing =
            if rng.bool() { any_angle(rng) } else { rumbo::Angle::from_slot(rng.usize(..8), 8) };
        let sector = Sector::around(
            facing,
            turn([-1.0, 0.0, 10.0, 45.0, 90.0, 135.0, 180.0][rng.usize(..7)]),
        );
        let cone = ViewCone::new(
            eye,
            sector,
            if rng.bool() { f32::INFINITY } else { scene.length(rng) * 4.0 },
        );
        query.in_cone(cone, &mut found);
        let inside = |item: Item| cone.overlaps_circle(item.0, item.1).then(|| to_rim(eye, item));
        assert_eq!(briefs(&found), choice.scan(items, inside), "{} {cone:?}", scene.name);

        let walls = walls_near(scene, eye, rng);
        let seen = |item: Item| cone.sees_circle(&walls, item.0, item.1).then(|| to_rim(eye, item));
        let expected = nearest_first(choice.scan(items, seen)).first().copied();
        assert_eq!(
            query.nearest_visible(cone, &walls).as_ref().map(brief),
            expected,
            "{} {cone:?}",
            scene.name
        );
    });
}

#[test]
fn the_first_hit_is_the_earlier_of_the_two_sweeps() {
    let mut kinds = [0; 2];
    for_each_case(12, |scene, circles, _, choice, rng| {
        let (from, to, radius) = (scene.query(rng), scene.query(rng), scene.length(rng) / 8.0);
        let (walls, query) = (walls_near(scene, from, rng), choice.of(circles));
        let wall = walls.query().range(choice.range.unwrap_or(f32::MAX)).sweep(from, to, radius);
        let circle = query.sweep(from, to, radius);
        let circle =
            circle.filter(|circle| wall.is_none_or(|wall| circle.distance() < wall.distance()));
        let expected = circle.map(Impact::Circle).or(wall.map(Impact::Wall));
        assert_eq!(query.first_hit(&walls, from, to, radius), expected);
        kinds[usize::from(circle.is_some())] += usize::from(expected.is_some());
    });
    assert!(kinds.iter().all(|&count| count > 100), "{kinds:?}");
}
