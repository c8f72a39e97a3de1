use rumbo::{Circles, Impact, Neighbour, Sector, Turn, ViewCone};

use crate::Part;
use crate::chain::Chain;
use crate::walls::scattered;

pub(crate) const PARTS: &[Part] =
    &[("circles near a point", near), ("circles that touch", touching)];

/// One in four is on a coarse grid, which makes heaps and ties.
fn frame(chain: &mut Chain, count: usize) -> Circles {
    let mut circles = Circles::default();
    let mut circle = |_| (chain.point(), chain.number().abs() / 60.0, chain.below(4) as u32);
    circles.rebuild((0..count).map(&mut circle)).unwrap();
    circles
}

fn add_all<'a>(chain: &mut Chain, found: impl IntoIterator<Item = &'a Neighbour>) {
    for near in found {
        chain.add(near.index() as u32);
        chain.floats(&[near.distance()]);
    }
}

fn near(chain: &mut Chain) {
    let (walls, mut found) = (scattered(chain, 60, 30.0), Vec::new());
    for count in [10, 300, 3000] {
        let circles = frame(chain, count);
        for _ in 0..200 {
            let (point, query) = (chain.point(), circles.query().layers(chain.below(4) as u32));
            add_all(chain, &query.nearest(point));
            query.k_nearest(point, chain.below(40), &mut found);
            add_all(chain, &found);
            query.within(point, chain.number() / 9.0, &mut found);
            add_all(chain, &found);
            let cone =
                ViewCone::new(point, Sector::around(chain.angle(), Turn::QUARTER / 2.0), 30.0);
            query.in_cone(cone, &mut found);
            add_all(chain, &found);
            add_all(chain, &query.nearest_visible(cone, &walls));
        }
    }
}

fn touching(chain: &mut Chain) {
    let (walls, mut pairs) = (scattered(chain, 60, 30.0), Vec::new());
    for count in [10, 300, 2000] {
        let (circles, shots) = (frame(chain, count), frame(chain, 200));
        circles.overlaps(&mut pairs);
        pairs.as_flattened().iter().for_each(|&id| chain.add(id));
        shots.query().range(1.5).overlaps_with(&circles, &mut pairs);
        pairs.as_flattened().iter().for_each(|&id| chain.add(id));
        for _ in 0..300 {
            match circles.first_hit(&walls, chain.point(), chain.point(), chain.below(3) as f32) {
                Some(Impact::Circle(hit)) => {
                    chain.add(hit.index() as u32);
                    chain.floats(&[hit.distance()]);
                    chain.points(&[hit.centre(), hit.point(), hit.normal()]);
                }
                other => chain.add(other.is_some().into()),
            }
        }
    }
}
