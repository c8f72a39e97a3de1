//! The nearest wall for many points at once.
//!
//! One search spends most of its time waiting on loads and on mispredicted branches. Here each step
//! is taken for a whole group before the next, in short loops whose turns do not wait on each other.
//! In the tree, that works because the leaf of each point's last answer gives a tight bound at once,
//! so the order of visits no longer matters.

use fearless_simd::{dispatch, i32x4, i32x8, prelude::*, u32x8};

use crate::bvh::Tree;
use crate::bvh::block::{Block, WIDTH};
use crate::walls::WallId;
use crate::walls::baked::grid::{Baked, Candidates};
use crate::walls::measure::Winner;
use crate::walls::nearest::closest::{Closest, Found};
use crate::walls::nearest::search::{Filter, box_distances_squared};

/// Points that are answered together.
pub(crate) const GROUP: usize = 64;
/// If more of a branch's children are in reach, the bound is too loose to be worth keeping.
const MOST_CHILDREN: usize = 6;
const QUEUE: usize = 4 * GROUP;

/// A node that is to be visited on behalf of a point.
#[derive(Clone, Copy)]
struct Visit {
    agent: u32,
    node: u32,
}

impl Visit {
    #[inline(always)]
    fn agent(self) -> usize {
        self.agent as usize % GROUP
    }
}

/// One group on its way down the tree.
struct Descent<'a> {
    tree: &'a Tree,
    filter: Filter,
    points: &'a [[f32; 2]; GROUP],
    first_leaves: [u32; GROUP],
    best: [Closest<'a>; GROUP],
    /// A bit for each point that needs a search of its own.
    alone: u64,
}

impl Tree {
    /// Replaces each of `answers`, for the point in its place. `hint` reads the old one.
    #[inline(always)]
    pub(crate) fn nearest_each<A>(
        &self,
        points: &[[f32; 2]; GROUP],
        filter: Filter,
        answers: &mut [A],
        hint: impl Fn(&A) -> Option<WallId>,
        answer: impl Fn([f32; 2], Option<Found>) -> A,
    ) {
        if let Some(baked) = &self.baked {
            let winners = self.winners(baked, &points[..answers.len()], filter.layers);
            for ((slot, &point), &winner) in answers.iter_mut().zip(points).zip(&winners) {
                *slot = answer(point, self.answer_from(baked, winner, point, filter));
            }
            return;
        }
        let (first_leaves, best) = ([0; GROUP], [Closest::none_within(filter.reach); GROUP]);
        let mut descent = Descent { tree: self, filter, points, first_leaves, best, alone: 0 };
        let (mut hinted, mut len) = ([Visit { agent: 0, node: 0 }; GROUP], 0);
        for (agent, (old, &point)) in answers.iter().zip(points).enumerate() {
            match hint(old).and_then(|wall| self.slots.get(wall.index())) {
                Some(slot) if filter.may_find_from(point) => {
                    hinted[len] = Visit { agent: agent as u32, node: slot.node() };
                    len += 1;
                }
                _ => descent.alone |= 1 << agent,
            }
        }
        dispatch!(self.level, simd => descent.run(simd, &hinted[..len]));
        for (agent, (slot, &[x, y])) in answers.iter_mut().zip(points).enumerate() {
            let is_alone = descent.alone >> agent & 1 == 1;
            let best = if is_alone { self.search(x, y, filter) } else { descent.best[agent] };
            *slot = answer([x, y], best.found([x, y]));
        }
    }

    fn winners(&self, baked: &Baked, points: &[[f32; 2]], layers: u32) -> [Winner; GROUP] {
        dispatch!(self.level, simd => {
            let (mut cells, mut winners) = ([Candidates::default(); GROUP], [Winner::NONE; GROUP]);
            for (cell, &point) in cells.iter_mut().zip(points) {
                *cell = baked.candidates(point);
            }
            for ((winner, &cell), &point) in winners.iter_mut().zip(&cells).zip(points) {
                *winner = self.sure_winner(simd, baked, point, cell, layers);
            }
            winners
        })
    }
}

impl Descent<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, hinted: &[Visit]) {
        let mut visits = [[Visit { agent: 0, node: 0 }; QUEUE + MOST_CHILDREN]; 2];
        let [mut queue, mut below] = visits.each_mut();
        let mut len = hinted.len();
        self.measure(simd, hinted);
        if self.tree.height == 0 {
            return;
        }
        for (next, visit) in queue.iter_mut().zip(hinted) {
            self.first_leaves[visit.agent()] = visit.node;
            *next = Visit { node: self.tree.root, ..*visit };
        }
        for height in (1..=self.tree.height).rev() {
            let mut lanes = [0; QUEUE];
            for (lanes, visit) in lanes.iter_mut().zip(&queue[..len]) {
                *lanes = self.children_in_reach(simd, *visit, height == 1);
            }
            len = self.expand(&queue[..len], &lanes, below);
            (queue, below) = (below, queue);
        }
        self.measure(simd, &queue[..len]);
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, leaves: &[Visit]) {
        let mut ranks = [[i32x4::splat(simd, 0); 2]; 16];
        for leaves in leaves.chunks(ranks.len()) {
            for (ranks, visit) in ranks.iter_mut().zip(leaves) {
                let (walls, point) = (self.tree.leaf(visit.node), self.points[visit.agent()]);
                *ranks = walls.rank_walls(simd, point, self.filter.layers);
            }
            for (ranks, visit) in ranks.iter().zip(leaves) {
                let walls = &self.tree.leaves.blocks[visit.node as usize];
                self.best[visit.agent()].consider(walls, *ranks);
            }
        }
    }

    /// A bit for each child of a branch that may hold a better wall.
    #[inline(always)]
    fn children_in_reach<S: Simd>(&self, simd: S, visit: Visit, are_leaves: bool) -> u16 {
        let (agent, mut lanes) = (visit.agent(), 0);
        let cutoff = self.tree.cutoff_for(self.best[agent].rank());
        for (half, boxes) in self.tree.branch(visit.node).iter().enumerate() {
            let ranks: i32x8<S> =
                box_distances_squared(self.points[agent], boxes.load(simd)).bitcast();
            let mut passed = ranks.simd_gt(cutoff) | boxes.is_on_none_of(simd, self.filter.layers);
            if are_leaves {
                passed |= u32x8::load_array(simd, boxes.items).simd_eq(self.first_leaves[agent]);
            }
            lanes |= passed.to_bitmask() << (half * WIDTH);
        }
        !lanes as u16
    }

    /// Queues the children that `lanes` name, and gives their number.
    #[inline(always)]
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
            let boxes: &[Block; 2] = &self.tree.branches.blocks.as_chunks().0[visit.node as usize];
            let mut write = |slots: &mut [Visit]| {
                for slot in slots {
                    let lane = lanes.trailing_zeros() as usize;
                    *slot = Visit { node: boxes[lane / WIDTH % 2].items[lane % WIDTH], ..visit };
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
