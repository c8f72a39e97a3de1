//! The ways onto each bend that a search has found.
//!
//! Where a route can go from a bend depends on where it joined the arc, so a bend may have several.
//! Ties go by geometry alone. So whatever order they are found in, the shortest route is the same.

use alloc::vec::Vec;

use rumbo::Angle;

use crate::graph::Graph;
use crate::space::Side;

pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    /// From the start to here.
    pub(super) length: f64,
    pub(super) bend: u32,
    pub(super) side: Side,
    pub(super) heading: Angle,
    /// The label before this, or for the first on a route, the start that it comes from.
    pub(super) parent: u32,
    pub(super) is_first: bool,
    pub(super) is_expanded: bool,
    /// The next label on the same bend.
    pub(super) next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    pub(super) all: Vec<Label>,
    heads: Vec<u32>,
}

impl Labels {
    pub(super) fn clear(&mut self, bends: usize) {
        self.all.drain(..).for_each(|label| self.heads[label.bend as usize] = NONE);
        self.grow(bends);
    }

    pub(super) fn grow(&mut self, bends: usize) {
        if self.heads.len() < bends {
            self.heads.resize(bends, NONE);
        }
    }

    pub(super) fn has_reached(&self, bend: u32) -> bool {
        self.heads[bend as usize] != NONE
    }

    /// Keeps a label unless it can be on no shortest route. Returns its index if it is to be expanded.
    #[inline]
    pub(super) fn offer(&mut self, graph: &Graph, new: Label) -> Option<u32> {
        let (bend, head) = (graph.bend(new.bend), self.heads[new.bend as usize]);
        let mut index = head;
        while let Some(&old) = self.all.get(index as usize) {
            if (old.side, old.heading) == (new.side, new.heading) {
                return self.improve(graph, index, new);
            }
            // A disc could slide along the arc from one to the other, and a route that turns back
            // can be pulled shorter. With one-way walls it may not be able to.
            let [from, to] = [old, new].map(|it| bend.offset(it.side.normal_angle(it.heading)));
            let slid = old.length + graph.arc((to - from).abs() + (1 << 24));
            let can_slide = !graph.space.has_one_ways()
                || (!bend.is_gated && old.side == new.side && new.side as i64 * (to - from) >= 0);
            if can_slide && new.length > slid * (1.0 + 1e-6) {
                return None;
            }
            index = old.next;
        }
        self.heads[new.bend as usize] = self.all.len() as u32;
        self.all.push(Label { next: head, ..new });
        Some(self.all.len() as u32 - 1)
    }

    fn improve(&mut self, graph: &Graph, index: u32, new: Label) -> Option<u32> {
        let old = self.all[index as usize];
        if new.length < old.length {
            self.all[index as usize] = Label { next: old.next, ..new };
            return Some(index);
        }
        let origin = |it: Label| match it.is_first {
            true => (None, it.parent),
            false => (Some(self.key(graph, it.parent)), 0),
        };
        if new.length == old.length && origin(new) < origin(old) {
            self.all[index as usize] = Label { parent: new.parent, is_first: new.is_first, ..old };
        }
        None
    }

    /// Tells labels apart without their indices, which depend on the graph's history.
    pub(super) fn key(&self, graph: &Graph, index: u32) -> ([u64; 2], Side, u32) {
        let label = &self.all[index as usize];
        (graph.bend(label.bend).centre().key(), label.side, label.heading.to_bits())
    }

    pub(super) fn bytes(&self) -> usize {
        self.all.capacity() * size_of::<Label>() + self.heads.capacity() * size_of::<u32>()
    }
}
