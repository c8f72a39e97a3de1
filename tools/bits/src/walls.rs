use rumbo::{Hit, Nearest, WallId, Walls, segment};

use crate::chain::Chain;

fn wall(chain: &mut Chain, length: f32) -> [[f32; 2]; 2] {
    let start = chain.point();
    [start, chain.angle().snap(100).advance(start, length)]
}

pub(crate) fn scattered(chain: &mut Chain, count: usize, length: f32) -> Walls {
    Walls::new((0..count).map(|_| wall(chain, length))).unwrap()
}

fn add_nearest(chain: &mut Chain, near: Nearest) {
    chain.add(near.wall().index() as u32);
    chain.points(&[near.point(), near.normal()]);
    chain.floats(&[near.distance(), near.distance_squared(), near.along()]);
    chain.angles(near.angle().as_slice());
}

fn add_hit(chain: &mut Chain, hit: Option<Hit>) {
    if let Some(hit) = hit {
        chain.add(hit.wall().index() as u32);
        chain.points(&[hit.point(), hit.centre(), hit.normal()]);
        chain.floats(&[hit.distance()]);
    }
}

pub(crate) fn segments(chain: &mut Chain) {
    for _ in 0..5000 {
        let [point, start, end] = [(); 3].map(|()| chain.point());
        chain.points(&[segment::closest_point(point, start, end)]);
        chain.floats(&[segment::distance_squared(point, start, end)]);
        chain.floats(&[rumbo::distance_squared(point, start)]);
    }
}

pub(crate) fn nearest(chain: &mut Chain) {
    let (walls, mut found) = (scattered(chain, 2000, 4.0), Vec::new());
    for _ in 0..2000 {
        let point = chain.point();
        for point in [point, point.map(|side| side * 1e5)] {
            add_nearest(chain, walls.nearest(point).unwrap());
        }
        walls.within(point, 6.0, &mut found);
        found.iter().for_each(|&near| add_nearest(chain, near));
    }
}

pub(crate) fn rays(chain: &mut Chain) {
    let grid = Walls::grid([9, 9], [20.0, 20.0], |_, _| chain.below(4) == 0).unwrap();
    for walls in [grid, scattered(chain, 300, 9.0)] {
        let (mut rays, mut hits) = (Vec::new(), Vec::new());
        for _ in 0..2000 {
            let (from, to) = (chain.point(), chain.point());
            add_hit(chain, walls.cast(from, to));
            chain.add(walls.is_clear(from, to).into());
            rays.push([from, to]);
        }
        // A batch has to repeat those bits, on every instruction set.
        let (mut batched, mut singly) = (Chain::default(), Chain::default());
        walls.cast_each(rays.iter().copied(), &mut hits);
        for ([from, to], hit) in rays.into_iter().zip(hits) {
            add_hit(&mut batched, hit);
            add_hit(&mut singly, walls.cast(from, to));
        }
        assert_eq!(batched.hash(), singly.hash());
    }
}

pub(crate) fn circles(chain: &mut Chain) {
    let walls = scattered(chain, 150, 20.0);
    for _ in 0..2000 {
        let (from, to) = (chain.point(), chain.point());
        add_hit(chain, walls.sweep(from, to, 3.0));
        chain.points(&[walls.slide(from, to, 3.0)]);
    }
}

pub(crate) fn edits(chain: &mut Chain) {
    let mut walls = Walls::default();
    for _ in 0..1500 {
        walls.add(wall(chain, 4.0)).unwrap();
        let [moved, masked, switched] = [(); 3].map(|()| WallId::new(chain.below(walls.len())));
        walls.set_ends(moved, wall(chain, 9.0)).unwrap();
        walls.set_layers(masked, chain.below(4) as u32).unwrap();
        walls.set_enabled(switched, chain.below(2) == 0).unwrap();

        let (from, to) = (chain.point(), chain.point());
        let query = walls.query().layers(1).range(50.0);
        query.nearest(from).into_iter().for_each(|near| add_nearest(chain, near));
        add_hit(chain, query.cast(from, to));
    }
}

pub(crate) fn crowds(chain: &mut Chain) {
    let (mut walls, mut found) = (scattered(chain, 300, 9.0), Vec::new());
    let mut agents: Vec<[f32; 2]> = (0..200).map(|_| chain.point()).collect();
    for frame in 0..8 {
        if frame == 4 {
            walls.bake();
        }
        agents.iter_mut().for_each(|agent| *agent = chain.angle().advance(*agent, 1.5));
        walls.nearest_each(agents.iter().copied(), &mut found);
        found.iter().flatten().for_each(|&near| add_nearest(chain, near));
        add_nearest(chain, walls.nearest(agents[0]).unwrap());
        let room = scattered(chain, 4, 50.0);
        agents.iter().for_each(|&agent| add_nearest(chain, room.nearest(agent).unwrap()));
    }
}
