//! The index gives exactly what a loop over every wall gives, baked or not, before and after edits.

use std::collections::BTreeSet;

use crate::support::{AWKWARD, Point, TERRAINS, Terrain};
use fastrand::Rng;
use rumbo::{Hit, Nearest, WallId, Walls, segment};

/// The same walls in plain lists.
struct Model {
    ends: Vec<[Point; 2]>,
    layers: Vec<u32>,
    enabled: Vec<bool>,
    removed: BTreeSet<usize>,
}

type Answer = (usize, f32, Point);

fn answer(near: &Nearest) -> Answer {
    (near.wall().index(), near.distance_squared(), near.point())
}

impl Model {
    fn new(ends: Vec<[Point; 2]>) -> Self {
        let (layers, enabled) = (vec![1; ends.len()], vec![true; ends.len()]);
        Self { ends, layers, enabled, removed: BTreeSet::new() }
    }

    fn check_list(&self, walls: &Walls) {
        let kept = self.ends.iter().copied().enumerate().filter(|it| !self.removed.contains(&it.0));
        assert!(walls.iter().map(|(id, ends)| (id.index(), ends)).eq(kept));
    }

    fn scan(&self, p: Point, range: f32, mask: u32) -> Vec<Answer> {
        let mut all: Vec<Answer> = (self.ends.iter().enumerate())
            .filter(|&(id, _)| self.enabled[id] && self.layers[id] & mask != 0)
            .map(|(id, &[a, b])| {
                (id, segment::distance_squared(p, a, b), segment::closest_point(p, a, b))
            })
            .filter(|found| found.1.sqrt() <= range)
            .collect();
        all.sort_by(|a, b| a.1.total_cmp(&b.1));
        all
    }

    fn check(&self, walls: &Walls, terrain: Terrain, rng: &mut Rng) {
        let p = terrain.query(rng, &self.ends);
        let all = self.scan(p, f32::INFINITY, u32::MAX);
        assert_eq!(
            walls.nearest(p).as_ref().map(answer),
            all.first().copied(),
            "{p:?} in {terrain:?}"
        );

        // Often exactly some wall's distance, or a hair short of it.
        let edge = all.get(rng.usize(..4)).map_or(0.0, |found| found.1.sqrt());
        let (range, mask) =
            ([edge, edge.next_down(), terrain.length(rng)][rng.usize(..3)], rng.u32(..8));
        let (query, expected) = (walls.query().layers(mask), self.scan(p, range, mask));
        assert_eq!(query.range(range).nearest(p).as_ref().map(answer), expected.first().copied());
        let mut found = Vec::from_iter(walls.nearest(p));
        query.within(p, range, &mut found);
        assert_eq!(found.iter().map(answer).collect::<Vec<_>>(), expected);

        let seen =
            (0..self.ends.len()).filter(|&id| self.enabled[id] && self.layers[id] & mask != 0);
        let bounds =
            seen.flat_map(|id| self.ends[id]).map(|end| [end; 2]).reduce(|[min, max], [end, _]| {
                [[0, 1].map(|i| min[i].min(end[i])), [0, 1].map(|i| max[i].max(end[i]))]
            });
        assert_eq!(query.bounds(), bounds);
    }

    fn edit(&mut self, walls: &mut Walls, terrain: Terrain, rng: &mut Rng) {
        let copy = rng.choice(&self.ends).copied().filter(|_| rng.u8(..4) == 0);
        let ends =
            copy.map_or(terrain.wall(rng), |[a, b]| if rng.bool() { [a, b] } else { [b, a] });
        let index = rng.usize(..=self.ends.len());
        if index == self.ends.len() || self.removed.contains(&index) || rng.u8(..5) == 0 {
            let index = self.removed.pop_first().unwrap_or_else(|| {
                self.ends.push(ends);
                self.layers.push(1);
                self.enabled.push(true);
                self.ends.len() - 1
            });
            assert_eq!(walls.add(ends).unwrap().index(), index);
            (self.ends[index], self.layers[index], self.enabled[index]) = (ends, 1, true);
            return;
        }
        if rng.u8(..5) == 0 {
            self.removed.insert(index);
            self.enabled[index] = false;
            return walls.remove(WallId::new(index)).unwrap();
        }
        match rng.u8(..4) {
            0 => self.layers[index] = rng.u32(..8),
            1 => self.enabled[index] = rng.bool(),
            2 => self.ends[index] = self.ends[index].map(|end| end.map(|value| value * 0.999)),
            _ => self.ends[index] = ends,
        }
        let wall = WallId::new(index);
        walls.set_enabled(wall, self.enabled[index]).unwrap();
        walls.set_layers(wall, self.layers[index]).unwrap();
        walls.set_ends(wall, self.ends[index]).unwrap();
    }
}

fn level(terrain: Terrain, count: usize, rng: &mut Rng) -> (Walls, Model) {
    let ends: Vec<_> = (0..count).map(|_| terrain.wall(rng)).collect();
    (Walls::new(ends.clone()).unwrap(), Model::new(ends))
}

#[test]
fn as_built() {
    let rng = &mut Rng::with_seed(1);
    for terrain in TERRAINS {
        for count in [0, 1, 4, 5, 7, 8, 9, 17, 128, 129, 700, 1665] {
            let (mut walls, model) = level(terrain, count, rng);
            (0..100).for_each(|_| model.check(&walls, terrain, rng));
            walls.bake();
            (0..100).for_each(|_| model.check(&walls, terrain, rng));
        }
    }
}

#[test]
fn after_every_edit() {
    let rng = &mut Rng::with_seed(2);
    for terrain in TERRAINS {
        for count in [0, 3, 8, 200] {
            let (mut walls, mut model) = level(terrain, count, rng);
            for step in 0..800 {
                // About as many edits as undo it.
                if step % 40 == 0 && step < 400 {
                    walls.bake();
                }
                model.edit(&mut walls, terrain, rng);
                model.check(&walls, terrain, rng);
            }
            model.check_list(&walls);
        }
    }
}

#[test]
fn in_piles_of_copies() {
    let (rng, terrain) = (&mut Rng::with_seed(7), TERRAINS[0]);
    let originals = [(); 3].map(|()| terrain.wall(rng));
    let copy = |[a, b]: [Point; 2], rng: &mut Rng| if rng.bool() { [a, b] } else { [b, a] };
    let ends: Vec<_> = (0..90).map(|_| copy(originals[rng.usize(..3)], rng)).collect();
    let mut walls = Walls::new(ends.clone()).unwrap();
    let mut model = Model::new(ends);
    for _ in 0..600 {
        (0..3).for_each(|_| model.check(&walls, terrain, rng));
        model.edit(&mut walls, terrain, rng);
    }
    model.check_list(&walls);
}

/// Their boxes all overlap, so the index bounds them by strips.
#[test]
fn among_long_diagonals() {
    let rng = &mut Rng::with_seed(8);
    for (centre, size) in [(0.0, 500.0), (1e6, 300.0), (0.0, 3e8), (0.0, 1e-20)] {
        for (fan, slopes) in [(0.0, [1.0, 1.0]), (0.01, [0.4, 0.4]), (0.002, [0.7, -2.0])] {
            let anywhere = |rng: &mut Rng| crate::support::near(rng, [centre; 2], size);
            let diagonal = |rng: &mut Rng| {
                let (slope, x) = (slopes[rng.usize(..2)], anywhere(rng)[0]);
                let end = |side: f32| [x + side * size, centre + side * size * slope];
                [-1.0, 1.0].map(|side| crate::support::near(rng, end(side), size * fan))
            };
            let mut model = Model::new((0..400).map(|_| diagonal(rng)).collect());
            let mut walls = Walls::new(model.ends.clone()).unwrap();
            let mut singles =
                Vec::from_iter(model.ends.iter().map(|&it| Walls::new([it]).unwrap()));
            for _ in 0..300 {
                let (id, other) = (rng.usize(..400), model.ends[rng.usize(..400)]);
                let nudged = model.ends[id].map(|end| crate::support::near(rng, end, size / 200.0));
                model.ends[id] = if rng.bool() { diagonal(rng) } else { nudged };
                walls.set_ends(WallId::new(id), model.ends[id]).unwrap();
                singles[id] = Walls::new([model.ends[id]]).unwrap();

                // Also from a hair beside a wall, and along it.
                let grazing = other.map(|[x, y]| [x.next_up(), y]);
                let [from, to] = if rng.bool() { [anywhere(rng), anywhere(rng)] } else { grazing };
                let expected = model.scan(from, f32::INFINITY, 1);
                assert_eq!(walls.nearest(from).as_ref().map(answer), expected.first().copied());
                let radius = [0.0, size / 900.0][rng.usize(..2)];
                let hit = |walls: &Walls| walls.sweep(from, to, radius);
                let hits = singles
                    .iter()
                    .enumerate()
                    .filter_map(|(id, it)| Some((hit(it)?.distance(), id)));
                let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
                assert_eq!(hit(&walls).map(|hit| (hit.distance(), hit.wall().index())), first);
            }
        }
    }
}

/// Here `f64` itself runs out: a wall's rounded distance is far below its box's.
#[test]
fn a_hair_from_the_tips_of_huge_walls() {
    let rng = &mut Rng::with_seed(3);
    let ends: Vec<_> = (0..300)
        .map(|_| [crate::support::point(rng, 9e8), crate::support::point(rng, 1e-7)])
        .collect();
    let mut walls = Walls::new(ends.clone()).unwrap();
    let model = Model::new(ends);
    for step in 0..3000 {
        if step == 2000 {
            walls.bake();
        }
        let p = crate::support::point(rng, 3e-7);
        assert_eq!(walls.nearest(p).as_ref().map(answer), model.scan(p, 1.0, 1).first().copied());
    }
}

/// A plain scan is too slow for enough points to find a cell with a candidate missing.
#[test]
fn baked_all_over_the_level() {
    let rng = &mut Rng::with_seed(5);
    let levels = TERRAINS.iter().flat_map(|&terrain| [(terrain, 12), (terrain, 300)]);
    for (turn, (terrain, count)) in levels
        .chain([
            (TERRAINS[0], 17_000),
            (TERRAINS[0], 900),
            (TERRAINS[3], 4500),
            (TERRAINS[4], 4500),
        ])
        .enumerate()
    {
        let (mut plain, model) = level(terrain, count, rng);
        // A far wall gets a grid of its own.
        if turn % 4 == 1 {
            plain.add([crate::support::point(rng, 9e8), terrain.wall(rng)[0]]).unwrap();
        }
        let mut baked = plain.clone();
        baked.bake();
        for _ in 0..20_000 {
            let p = terrain.query(rng, &model.ends);
            assert_eq!(baked.nearest(p), plain.nearest(p), "{p:?} in {terrain:?}");
        }
        for p in AWKWARD.iter().flat_map(|&x| AWKWARD.map(|y| [x, y])) {
            assert_eq!(baked.nearest(p), plain.nearest(p), "{p:?} in {terrain:?}");
        }
    }
}

#[test]
fn crowds_whatever_their_last_answers() {
    let rng = &mut Rng::with_seed(6);
    // It is never cleared, so it also brings answers from other levels.
    let mut found = Vec::new();
    for terrain in TERRAINS {
        for count in [4500, 2500, 0, 3, 100] {
            let (mut walls, mut model) = level(terrain, count, rng);
            let mut agents: Vec<Point> = Vec::new();
            for frame in 0..24 {
                let crowd = [130, 128, 200, 1, 0, 64][frame / 4];
                agents.resize_with(crowd, || terrain.query(rng, &model.ends));
                for agent in &mut agents {
                    let stride = terrain.length(rng) / 50.0;
                    *agent = match rng.u8(..40) {
                        0 => [AWKWARD[rng.usize(..AWKWARD.len())], agent[1]],
                        1..5 => terrain.query(rng, &model.ends),
                        _ => crate::support::near(rng, *agent, stride),
                    };
                }
                match frame {
                    9 => walls.bake(),
                    _ if frame % 2 == 0 => model.edit(&mut walls, terrain, rng),
                    _ => {}
                }
                let query = match frame % 3 {
                    2 => walls.query().layers(rng.u32(..4)).range(terrain.length(rng) / 4.0),
                    _ => walls.query(),
                };
                query.nearest_each(agents.iter().copied(), &mut found);
                let singly: Vec<_> = agents.iter().map(|&agent| query.nearest(agent)).collect();
                assert_eq!(found, singly, "frame {frame} in {terrain:?}");
            }
        }
    }
}

#[test]
fn rays_and_circles() {
    let rng = &mut Rng::with_seed(4);
    for terrain in TERRAINS {
        let (mut walls, mut model) = level(terrain, 150, rng);
        (0..100).for_each(|_| model.edit(&mut walls, terrain, rng));
        let singles: Vec<Walls> =
            model.ends.iter().map(|&ends| Walls::new([ends]).unwrap()).collect();
        for _ in 0..1500 {
            let (from, to) = (terrain.query(rng, &model.ends), terrain.query(rng, &model.ends));
            let radius = if rng.bool() { 0.0 } else { terrain.length(rng) / 8.0 };
            let (mask, range) =
                (rng.u32(1..8), if rng.bool() { f32::INFINITY } else { terrain.length(rng) });
            let describe =
                |id: usize, hit: Hit| (hit.distance(), id, hit.point(), hit.centre(), hit.normal());
            let considered =
                (0..singles.len()).filter(|&id| model.enabled[id] && model.layers[id] & mask != 0);
            let hits = considered
                .filter_map(|id| Some(describe(id, singles[id].sweep(from, to, radius)?)));
            let expected = hits.filter(|hit| hit.0 <= range).min_by(|a, b| a.0.total_cmp(&b.0));

            let query = walls.query().layers(mask).range(range);
            let hit =
                if radius == 0.0 { query.cast(from, to) } else { query.sweep(from, to, radius) };
            assert_eq!(
                hit.map(|hit| describe(hit.wall().index(), hit)),
                expected,
                "{from:?} to {to:?}"
            );
            assert_eq!(
                query.is_clear(from, to),
                query.range(f32::INFINITY).cast(from, to).is_none()
            );
            assert_eq!(walls.is_clear(from, to), walls.is_clear(to, from), "{from:?} to {to:?}");
        }
    }
}
