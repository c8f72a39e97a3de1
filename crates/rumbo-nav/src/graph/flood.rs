//! Breadth-first search, which finds the bends that are joined to some others.

use alloc::vec::Vec;

use super::{GROUP, Graph};
use crate::vector::Aabb;

#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    /// Whether it goes only the way that one-way walls allow.
    is_directed: bool,
    bits: Vec<u64>,
    pub(crate) found: Vec<u32>,
    done: usize,
}

impl Flood {
    pub(crate) fn new(is_directed: bool, sources: impl IntoIterator<Item = u32>) -> Self {
        let mut flood = Self { is_directed, ..Self::default() };
        sources.into_iter().for_each(|id| flood.add(id));
        flood
    }

    pub(crate) fn has(&self, id: u32) -> bool {
        self.bits.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    pub(super) fn add(&mut self, id: u32) {
        if !self.has(id) {
            self.bits.resize(self.bits.len().max(id as usize / 64 + 1), 0);
            self.bits[id as usize / 64] |= 1 << (id % 64);
            self.found.push(id);
        }
    }

    /// Spreads from one bend, and returns it and the work done. `None` once there is none left.
    pub(crate) fn step(&mut self, graph: &mut Graph) -> Option<(u32, usize)> {
        let id = *self.found.get(self.done)?;
        self.done += 1;
        let work = graph.load(id);
        for edge in graph.edges(id) {
            if !(self.is_directed && edge.is_barred()) {
                self.add(edge.to());
            }
        }
        Some((id, work))
    }

    /// A few boxes round all that can be seen from the bends that it has spread from.
    pub(crate) fn views(&self, graph: &Graph) -> Vec<Aabb> {
        let mut views = alloc::vec![Aabb::EMPTY; graph.group_views.len()];
        for id in self.found.iter().map(|&id| id as usize) {
            views[id / GROUP] = views[id / GROUP].union(graph.watches[id].view);
        }
        views.retain(|view| *view != Aabb::EMPTY);
        views
    }
}

impl Graph {
    /// Remembers until the next edit that no edge joins these bends to any others.
    pub(crate) fn name_island(&mut self, bends: &[u32]) {
        if self.islands[1] == u32::MAX {
            self.nodes.iter_mut().for_each(|node| node.island = 0);
            self.islands = [0; 2];
        }
        self.islands[1] += 1;
        bends.iter().for_each(|&id| self.nodes[id as usize].island = self.islands[1]);
    }

    /// All bends that are on no named island are on island 0.
    pub(crate) fn island(&self, id: u32) -> u32 {
        Some(self.nodes[id as usize].island).filter(|&name| name > self.islands[0]).unwrap_or(0)
    }
}
