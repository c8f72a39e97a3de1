//! The nearest wall for many points at once, by packet traversal.
//!
//! One search spends most of its time waiting on loads and on mispredicted branches. A packet goes
//! down the BVH breadth first, so each step is a short loop whose turns do not wait on each other.
//! That needs no ordering of children, because the leaf of each point's last answer gives a tight
//! bound at the start. A point with no such bound gets a search of its own.

use super::closest::{Closest, rank_walls};
use super::result::Nearest;
use super::search::Filter;
use crate::bvh::{Bvh, WIDTH};
use crate::math::simd::{dispatch, i32x4, i32x8, prelude::*, u32x8};
use crate::walls::noise::cutoff_for;
use crate::walls::set::Walls;

/// Points that are answered together.
pub(super) const PACKET: usize = 64;
/// If more of a branch's children are in reach, the bound is too loose to be worth keeping.
const MOST_CHILDREN: usize = 6;
const QUEUE: usize = 4 * PACKET;

/// A node that is to be visited on behalf of a point.
#[derive(Clone, Copy)]
struct Visit {
    agent: u32,
    node: u32,
}

impl Visit {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn agent(self) -> usize {
        self.agent as usize % PACKET
    }
}

/// One packet on its way down the BVH.
struct Descent<'a> {
    bvh: &'a Bvh,
    filter: Filter,
    points: &'a [[f32; 2]; PACKET],
    first_leaves: [u32; PACKET],
    best: [Closest<'a>; PACKET],
    /// A bit for each point that needs a search of its own.
    alone: u64,
}

impl Walls {
    /// Replaces each of `answers`, for the point in its place. The old one is the hint.
    pub(super) fn answer_packet(
        &self,
        points: &[[f32; 2]; PACKET],
        filter: Filter,
        answers: &mut [Option<Nearest>],
    ) {
        if let Some(baked) = &self.baked {
            let winners =
                baked.look_up_each::<PACKET>(self.isa, &points[..answers.len()], filter.layers);
            for ((slot, &point), &winner) in answers.iter_mut().zip(points).zip(&winners) {
                let found = self.answer_from(baked, winner, point, filter);
                *slot = found.map(|found| Nearest::new(point, found));
            }
            return;
        }
        let (first_leaves, best) = ([0; PACKET], [Closest::none_within(filter.reach); PACKET]);
        let mut descent = Descent { bvh: &self.bvh, filter, points, first_leaves, best, alone: 0 };
        let (mut hinted, mut len) = ([Visit { agent: 0, node: 0 }; PACKET], 0);
        for (agent, (old, &point)) in answers.iter().zip(points).enumerate() {
            match old.as_ref().and_then(|old| self.bvh.leaf_of(old.wall().index())) {
                Some(leaf) if filter.may_find_from(point) => {
                    hinted[len] = Visit { agent: agent as u32, node: leaf };
                    len += 1;
                }
                _ => descent.alone |= 1 << agent,
            }
        }
        dispatch!(self.isa, simd => descent.run(simd, &hinted[..len]));
        for (agent, (slot, &[x, y])) in answers.iter_mut().zip(points).enumerate() {
            let is_alone = descent.alone >> agent & 1 == 1;
            let best = if is_alone { self.search(x, y, filter) } else { descent.best[agent] };
            *slot = best.found([x, y]).map(|found| Nearest::new([x, y], found));
        }
    }
}

impl Descent<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn run<S: Simd>(&mut self, simd: S, hinted: &[Visit]) {
        let mut visits = [[Visit { agent: 0, node: 0 }; QUEUE + MOST_CHILDREN]; 2];
        let [mut queue, mut below] = visits.each_mut();
        let mut len = hinted.len();
        self.measure(simd, hinted);
        if self.bvh.height() == 0 {
            return;
        }
        for (next, visit) in queue.iter_mut().zip(hinted) {
            self.first_leaves[visit.agent()] = visit.node;
            *next = Visit { node: self.bvh.root(), ..*visit };
        }
        for height in (1..=self.bvh.height()).rev() {
            let mut lanes = [0; QUEUE];
            for (lanes, visit) in lanes.iter_mut().zip(&queue[..len]) {
                *lanes = self.children_in_reach(simd, *visit, height == 1);
            }
            len = self.expand(&queue[..len], &lanes, below);
            (queue, below) = (below, queue);
        }
        self.measure(simd, &queue[..len]);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn measure<S: Simd>(&mut self, simd: S, leaves: &[Visit]) {
        let mut ranks = [[i32x4::splat(simd, 0); 2]; 16];
        for leaves in leaves.chunks(ranks.len()) {
            for (ranks, visit) in ranks.iter_mut().zip(leaves) {
                let (walls, point) = (self.bvh.visit_leaf(visit.node), self.points[visit.agent()]);
                *ranks = rank_walls(walls, simd, point, self.filter.layers);
            }
            for (ranks, visit) in ranks.iter().zip(leaves) {
                let walls = self.bvh.leaf(visit.node);
                self.best[visit.agent()].consider(walls, *ranks);
            }
        }
    }

    /// A bit for each child of a branch that may hold a better wall.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn children_in_reach<S: Simd>(&self, simd: S, visit: Visit, are_leaves: bool) -> u16 {
        let (agent, mut lanes) = (visit.agent(), 0);
        let cutoff = cutoff_for(self.best[agent].rank());
        for (half, boxes) in self.bvh.visit_branch(visit.node).iter().enumerate() {
            let ranks: i32x8<S> =
                boxes.load_aabbs(simd).distance_squared(self.points[agent]).bitcast();
            let mut skipped = ranks.simd_gt(cutoff) | boxes.is_on_none_of(simd, self.filter.layers);
            if are_leaves {
                skipped |= u32x8::load_array(simd, boxes.keys).simd_eq(self.first_leaves[agent]);
            }
            lanes |= skipped.to_bitmask() << (half * WIDTH);
        }
        !lanes as u16
    }

    /// Queues the children that `lanes` name, and gives their number.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn expand(
        &mut self,
        branches: &[Visit],
        lanes: &[u16],
        below: &mut [Visit; QUEUE + MOST_CHILDREN],
    ) -> usize {
        let mut len = 0;
        for (&visit, &lanes) in branches.iter().zip(lanes) {
            let (mut lanes, count) = (u32::from(lanes), lanes.count_ones() as usize);
            if count > MOST_CHILDREN || len + count > QUEUE {
                self.alone |= 1 << visit.agent();
                continue;
            }
            let boxes = self.bvh.branch(visit.node);
            let mut write = |slots: &mut [Visit]| {
                for slot in slots {
                    let lane = lanes.trailing_zeros() as usize;
                    *slot = Visit { node: boxes[lane / WIDTH % 2].keys[lane % WIDTH], ..visit };
                    lanes &= lanes.wrapping_sub(1);
                }
            };
            // Writing a few that are not wanted costs less than a branch on how many are.
            let (usual, rare) = below[len..len + MOST_CHILDREN].split_at_mut(2);
            write(usual);
            if count > 2 {
                write(rare);
            }
            len += count;
        }
        len
    }
}
