//! Spreads distances from the goals: fast marching between centres, and Dijkstra's search elsewhere.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::roadmap::{NodeId, Roadmap, STEPS, Site, Value};
use crate::space::Leg;
use crate::vector::{DVec2, Vec2, sqrtf};

/// Where the flow ends: a goal, or the nearest place to it that has room.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sink {
    /// The index of its cell.
    pub(super) index: usize,
    pub(super) at: DVec2,
    pub(super) goal: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct March {
    /// The bits of a distance, above a node.
    queue: BinaryHeap<Reverse<u64>>,
    sources: Vec<NodeId>,
}

impl March {
    pub(super) fn run(&mut self, map: &mut Roadmap, sinks: &[Sink]) {
        for site in &mut map.sites {
            (site.value, site.is_by_sink) = (Value::UNREACHED, false);
            let posts = site.nook.iter_mut().flat_map(|nook| &mut nook.posts);
            posts.for_each(|post| post.value = Value::UNREACHED);
        }
        for (sink, &Sink { index, at, .. }) in (0..).zip(sinks) {
            self.seed(map, index, at);
            self.reach(map, at, Value { distance: 0.0, sink, ..Value::UNREACHED });
        }
        while let Some(Reverse(entry)) = self.queue.pop() {
            let id = NodeId(entry as u32);
            let value = *map.value(id);
            if value.distance.to_bits() != (entry >> 32) as u32 {
                continue;
            }
            if let Some(nook) = &map.sites[id.index()].nook {
                self.sources
                    .extend(id.post().map_or(&nook.sources, |post| &nook.posts[post].sources));
                self.reach(map, map.place(id), value);
            }
            if id.post().is_none() {
                self.reach_centres(map, id.index(), value);
            }
        }
    }

    /// Lists the nodes that have a clear line to a sink.
    fn seed(&mut self, map: &mut Roadmap, index: usize, sink: DVec2) {
        let cell = map.grid.cell_of(index);
        for near in map.grid.around(cell.into()).cells() {
            map.sites[map.grid.index(near)].is_by_sink = true;
        }
        let is_clear = |from| map.space.is_clear(&Leg::between(from, sink));
        map.nodes_around(cell, |id, at, _| self.sources.extend(is_clear(at).then_some(id)));
        // From deep in a wedge, no node may be in full view.
        if self.sources.is_empty() {
            let mut nearest = None;
            map.nodes_around(cell, |id, at, _| {
                let rank = Some(((at - sink).length_squared().to_bits(), id));
                if (nearest.is_none() || rank < nearest) && map.can_go(cell, sink, at, 0.5) {
                    nearest = rank;
                }
            });
            self.sources.extend(nearest.map(|(_, id)| id));
        }
    }

    /// Offers each of the listed sources the straight way to a place.
    fn reach(&mut self, map: &mut Roadmap, place: DVec2, value: Value) {
        while let Some(id) = self.sources.pop() {
            // Most are nearer already.
            if map.value(id).distance > value.distance {
                let span = Vec2::from((place - map.place(id)).point());
                let distance = (value.distance + span.length()).max(value.distance.next_up());
                let direction = span.unit().unwrap_or_default();
                self.offer(map, id, Value { distance, direction, ..value });
            }
        }
    }

    #[inline]
    fn reach_centres(&mut self, map: &mut Roadmap, index: usize, value: Value) {
        let (cell, columns) = (map.grid.cell as f32, map.grid.size[0] as isize);
        let beside = |index: usize, way: usize| {
            index.wrapping_add_signed(STEPS[way][1] * columns + STEPS[way][0])
        };
        let toward = |way: usize| Vec2 { x: STEPS[way][0] as f32, y: STEPS[way][1] as f32 };
        let sources = map.sites[index].sources;
        for way in (0..8).filter(|way| sources >> way & 1 == 1) {
            let from = beside(index, way);
            if map.sites[from].value.distance <= value.distance {
                continue;
            }
            let (length, scale) =
                if way % 2 == 0 { (cell, 1.0) } else { (cell * SQRT_2, FRAC_1_SQRT_2) };
            let mut best = Value {
                distance: value.distance + length,
                direction: toward(way) * -scale,
                ..value
            };
            for across in [(way + 2) % 8, (way + 6) % 8].into_iter().filter(|_| way % 2 == 0) {
                // A front that has passed two sides of a square reaches the far corner sooner.
                let leads_here = |other: &&Site| other.sources >> ((across + 4) % 8) & 1 == 1;
                let Some(other) = map.sites.get(beside(from, across)).filter(leads_here) else {
                    continue;
                };
                let lag = value.distance - other.value.distance;
                if (0.0..cell).contains(&lag) && other.value.sink == value.sink {
                    let rise = (sqrtf(2.0 * cell * cell - lag * lag) - lag) / 2.0;
                    if value.distance + rise < best.distance {
                        best.distance = value.distance + rise;
                        best.direction =
                            (toward(across) * (rise + lag) - toward(way) * rise) * (1.0 / cell);
                    }
                }
            }
            self.offer(map, NodeId::new(from, 0), best);
        }
    }

    #[inline]
    fn offer(&mut self, map: &mut Roadmap, id: NodeId, value: Value) {
        let known = map.value(id);
        if value.distance < known.distance {
            *known = value;
            self.queue.push(Reverse(u64::from(value.distance.to_bits()) << 32 | u64::from(id.0)));
        }
    }
}
