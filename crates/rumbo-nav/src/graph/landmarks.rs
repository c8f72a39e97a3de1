//! Lower bounds for A*, from the distances to a few landmarks (ALT).
//!
//! Any numbers will do for distances, so long as no edge is shorter than the difference across it.
//! So an edit needs no new survey: the edges that it made are checked, and numbers only ever fall.
//! After a door has once been open, it costs nothing here.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Edge, Flood, Graph, Link};

const COUNT: usize = 16;
/// Finite, so that the difference of two is zero.
const UNREACHED: f32 = 1e30;

type Distances = [f32; COUNT];

/// Works a little at a time, and gives bounds whenever it has caught up with the graph.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    distances: Vec<Distances>,
    /// How many landmarks each island has.
    placed: usize,
    /// How many of the graph's unsurveyed bends have their edges, as of which version.
    loaded: (usize, u64),
    /// Distance, bend and landmark, wherever a distance has fallen.
    fallen: BinaryHeap<Reverse<(u32, u32, u8)>>,
    /// How often a distance has fallen since the last landmark was placed, which weakens the bounds.
    falls: usize,
}

/// For each landmark, what the distances say of the goals.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    nearest: Distances,
    farthest: Distances,
}

impl Landmarks {
    pub(crate) const BYTES_A_BEND: usize = size_of::<Distances>();

    pub(crate) fn bytes(&self) -> usize {
        self.distances.capacity() * Self::BYTES_A_BEND + self.fallen.capacity() * 12
    }

    pub(crate) fn is_ready(&self, graph: &Graph) -> bool {
        self.placed > 0 && self.fallen.is_empty() && graph.unsurveyed.is_empty()
    }

    pub(crate) fn needs_repair(&self, graph: &Graph) -> bool {
        self.placed > 0 && !self.is_ready(graph)
    }

    /// Does about `budget` of work, or all that there is.
    pub(crate) fn survey(&mut self, graph: &mut Graph, mut budget: usize) {
        while budget > 0 {
            let Some(work) = self.step(graph) else { return };
            budget = budget.saturating_sub(work);
        }
    }

    fn step(&mut self, graph: &mut Graph) -> Option<usize> {
        if self.loaded.1 != graph.version {
            self.loaded = (0, graph.version);
        }
        if let Some(&id) = graph.unsurveyed.get(self.loaded.0) {
            let is_alive = graph.watches[id as usize].is_alive;
            let work = if is_alive { graph.load(id) } else { 1 };
            // With no room to keep every edge, there are no landmarks.
            (!is_alive || graph.nodes[id as usize].edges.is_some()).then_some(())?;
            if core::mem::take(&mut graph.watches[id as usize].is_new) && self.placed > 0 {
                self.distances.resize(graph.len(), [UNREACHED; COUNT]);
                self.distances[id as usize] = [UNREACHED; COUNT];
            }
            self.loaded.0 += 1;
            return Some(work);
        }
        if let Some(id) = graph.unsurveyed.pop() {
            self.loaded.0 -= 1;
            graph.watches[id as usize].is_listed = false;
            if self.placed > 0 && graph.watches[id as usize].is_alive {
                self.check(graph, id);
            }
        } else if let Some(Reverse((distance, id, landmark))) = self.fallen.pop() {
            let landmark = usize::from(landmark);
            if self.distances[id as usize][landmark].to_bits() == distance {
                for &edge in graph.nodes[id as usize].edges.as_deref().unwrap_or_default() {
                    self.relax(id, edge.to(), landmark, weight(graph, id, edge));
                }
            }
        } else if self.falls > 8 * COUNT * graph.len() {
            (self.placed, self.falls) = (0, 0);
        } else if self.placed < COUNT {
            self.place(graph);
            return Some(graph.len() / 4 + 1);
        } else {
            self.fallen.shrink_to(0);
            return None;
        }
        Some(2)
    }

    fn check(&mut self, graph: &Graph, id: u32) {
        for &edge in graph.edges(id) {
            let weight = weight(graph, id, edge);
            let [here, there] = [id, edge.to()].map(|id| &self.distances[id as usize]);
            let is_steep = |any, (a, b): (&f32, &f32)| any | ((a - b).abs() > weight);
            let is_too_steep = here.iter().zip(there).fold(false, is_steep);
            for landmark in 0..if is_too_steep { self.placed } else { 0 } {
                self.relax(edge.to(), id, landmark, weight);
                self.relax(id, edge.to(), landmark, weight);
            }
        }
    }

    #[inline]
    fn relax(&mut self, from: u32, to: u32, landmark: usize, weight: f32) {
        // Rounded down, so that errors cannot add up to an overestimate.
        let known = self.distances[from as usize][landmark];
        let through = (known + weight).next_down().max(known);
        let distance = &mut self.distances[to as usize][landmark];
        if through < *distance {
            *distance = through;
            self.falls += 1;
            self.fallen.push(Reverse((through.to_bits(), to, landmark as u8)));
        }
    }

    /// Gives each island one more landmark, as far as can be from those that it has.
    fn place(&mut self, graph: &mut Graph) {
        let is_alive = |graph: &Graph, id: u32| graph.watches[id as usize].is_alive;
        if self.placed == 0 {
            self.distances = Vec::with_capacity(graph.nodes.capacity());
            self.distances.resize(graph.len(), [UNREACHED; COUNT]);
            let mut flood = Flood::default();
            for id in 0..graph.len() as u32 {
                let first = flood.found.len();
                if is_alive(graph, id) && !flood.has(id) {
                    flood.add(id);
                    while flood.step(graph).is_some() {}
                    graph.name_island(&flood.found[first..]);
                }
            }
        }
        let mut farthest = BTreeMap::new();
        for id in (0..graph.len() as u32).filter(|&id| is_alive(graph, id)) {
            let distance = self.distances[id as usize].into_iter().fold(UNREACHED, f32::min);
            let best = farthest.entry(graph.nodes[id as usize].island).or_insert((0, id));
            *best = (distance.to_bits(), id).max(*best);
        }
        for (_, id) in farthest.into_values() {
            self.distances[id as usize][self.placed] = 0.0;
            self.fallen.push(Reverse((0, id, self.placed as u8)));
        }
        (self.placed, self.falls) = (self.placed + 1, 0);
    }

    /// `links` are the clear ones to the goals, each with the length that follows it.
    pub(crate) fn bounds<'a>(
        &self,
        graph: &Graph,
        links: impl Iterator<Item = (&'a Link, f64)>,
    ) -> Bounds {
        let mut bounds = Bounds { nearest: [f32::MAX; COUNT], farthest: [f32::MIN; COUNT] };
        for (link, length) in links {
            let node = &graph.nodes[link.bend as usize];
            let turn = node.bend.progress(link.side, link.heading);
            let rest = length as f32 + node.lean * turn as f32;
            for (landmark, distance) in self.distances[link.bend as usize].iter().enumerate() {
                let error = (distance + length as f32) * 1e-6;
                bounds.nearest[landmark] = bounds.nearest[landmark].min(distance + rest - error);
                bounds.farthest[landmark] = bounds.farthest[landmark].max(distance - rest + error);
            }
        }
        bounds
    }

    /// At most the length to a goal from a disc that has made this much progress round a bend.
    #[inline]
    pub(crate) fn estimate(&self, graph: &Graph, bounds: &Bounds, id: u32, progress: i64) -> f64 {
        let most = |a: f32, b: f32| if a > b { a } else { b };
        let own = &self.distances[id as usize];
        let each = |it: usize| most(bounds.nearest[it] - own[it], own[it] - bounds.farthest[it]);
        let lanes: [f32; 4] = core::array::from_fn(|it| {
            most(most(each(it), each(it + 4)), most(each(it + 8), each(it + 12)))
        });
        let bound = most(most(lanes[0], lanes[1]), most(lanes[2], lanes[3]));
        (bound - graph.nodes[id as usize].lean * progress as f32).into()
    }
}

/// An edge's length from the middle of one arc to the middle of the next. The parts of arcs are
/// signed, so along a route they add up to its turns.
#[inline]
fn weight(graph: &Graph, id: u32, edge: Edge) -> f32 {
    let (from, to) = (&graph.nodes[id as usize], &graph.nodes[edge.to() as usize]);
    let [leaves, arrives] = edge.sides();
    let turns = f64::from(from.lean) * from.bend.progress(leaves, edge.heading) as f64
        - f64::from(to.lean) * to.bend.progress(arrives, edge.heading) as f64;
    (edge.length(&from.bend, &to.bend, graph.space.disc.radius) + turns).max(0.0) as f32
}

/// The true length of a step of angle, or as much of it as makes no edge's [`weight`] negative.
pub(super) fn lean(graph: &Graph, id: u32) -> f32 {
    let (from, radius) = (graph.bend(id), graph.space.disc.radius);
    let most = |edge: &Edge| {
        let back = -from.progress(edge.sides()[0], edge.heading);
        (back > 0).then(|| edge.length(from, graph.bend(edge.to()), radius) / 2.0 / back as f64)
    };
    let whole = if from.is_whole() { 0.0 } else { graph.arc(1) };
    graph.edges(id).iter().filter_map(most).fold(whole, f64::min) as f32
}
