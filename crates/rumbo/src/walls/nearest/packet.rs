//! The nearest wall for a [packet](crate::bvh::Packet) of points.
//!
//! Each point first measures one likely leaf, which bounds its search: that of its last answer if it
//! has moved little, and otherwise the one that the nearest boxes lead to.

use alloc::vec::Vec;

use super::result::Nearest;
use super::search::Filter;
use crate::bvh::{Branch, Bvh, LANE_BITS, PACKET, Packet, Visit, WIDTH, for_each_packet};
use crate::math::rank::{NEVER, lane_numbers};
use crate::math::simd::{dispatch, i32x16, prelude::*};
use crate::walls::closest::{Closest, measure_each};
use crate::walls::noise::cutoff_for;
use crate::walls::set::Walls;

impl Walls {
    /// Replaces `found` with an answer for each point. What it held are the hints.
    pub(super) fn find_in_packets(
        &self,
        all: impl Iterator<Item = [f32; 2]>,
        filter: Filter,
        found: &mut Vec<Option<Nearest>>,
    ) {
        let (mut packet, mut done) = (Packet::new(), 0);
        for_each_packet(all, |points, len| {
            found.resize(found.len().max(done + len), None);
            self.answer_packet(&mut packet, points, filter, &mut found[done..done + len]);
            done += len;
        });
        found.truncate(done);
    }

    fn answer_packet(
        &self,
        packet: &mut Packet,
        points: &[[f32; 2]; PACKET],
        filter: Filter,
        answers: &mut [Option<Nearest>],
    ) {
        if let Some(baked) = &self.baked {
            let winners = baked.look_up_each(self.isa, points, answers.len(), filter.layers);
            for ((slot, &point), &winner) in answers.iter_mut().zip(points).zip(&winners) {
                let found = self.answer_from(baked, winner, point, filter);
                *slot = found.map(|found| Nearest::new(point, found));
            }
            return;
        }
        let best = [Closest::none_within(filter.reach.max(0)); PACKET];
        let mut descent = Descent { bvh: &self.bvh, filter, points, best };
        dispatch!(self.isa, simd => descent.run(simd, packet, answers));
        for (query, (slot, &[x, y])) in answers.iter_mut().zip(points).enumerate() {
            let is_alone = packet.alone >> query & 1 == 1;
            let best = if is_alone { self.search(x, y, filter) } else { descent.best[query] };
            *slot = best.found([x, y]).map(|found| Nearest::new([x, y], found));
        }
    }
}

/// One packet on its way down the BVH.
struct Descent<'a> {
    bvh: &'a Bvh,
    filter: Filter,
    points: &'a [[f32; 2]; PACKET],
    best: [Closest<'a>; PACKET],
}

impl Descent<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, packet: &mut Packet, hints: &[Option<Nearest>]) {
        let mut sound = 0;
        for (query, &point) in self.points.iter().enumerate().take(hints.len()) {
            sound |= u64::from(self.filter.may_find_from(point)) << query;
        }
        packet.alone = !sound;
        let likely = self.likely_leaves(simd, hints);
        let first = likely.iter().copied().take(hints.len());
        self.bvh.prefetch_nodes(first.clone(), 0);
        self.measure(simd, first);
        let others = packet.descend(
            simd,
            self.bvh,
            sound,
            #[inline(always)]
            |query, branch, are_leaves| {
                let ranks: i32x16<S> = branch.distance_squared(self.points[query]).bitcast();
                let measured = if are_leaves { likely[query].node() } else { u32::MAX };
                ranks.simd_gt(cutoff_for(self.best[query].rank()))
                    | branch.is_on_none_of(self.filter.layers)
                    | branch.nodes().simd_eq(measured)
            },
        );
        self.measure(simd, others.iter());
    }

    #[inline(always)]
    fn likely_leaves<S: Simd>(&self, simd: S, hints: &[Option<Nearest>]) -> [Visit; PACKET] {
        let (mut likely, mut seeking, mut len) = ([Visit::NONE; PACKET], [Visit::NONE; PACKET], 0);
        for (query, (hint, &point)) in hints.iter().zip(self.points).enumerate() {
            let hint = hint.as_ref().filter(|hint| hint.is_from_near(point));
            if let Some(leaf) = hint.and_then(|hint| self.bvh.leaf_of(hint.wall().index())) {
                likely[query] = Visit::new(leaf, query);
            } else {
                seeking[len] = Visit::new(self.bvh.root(), query);
                len += 1;
            }
        }
        for height in (1..=self.bvh.height()).rev() {
            self.bvh.prefetch_nodes(seeking[..len].iter().copied(), height);
            for visit in &mut seeking[..len] {
                *visit = self.nearest_child(simd, *visit);
            }
        }
        seeking[..len].iter().for_each(|&visit| likely[visit.query()] = visit);
        likely
    }

    /// The first child stands in if none is on the layers.
    #[inline(always)]
    fn nearest_child<S: Simd>(&self, simd: S, visit: Visit) -> Visit {
        let branch = Branch::visit(simd, self.bvh, visit.node());
        let ranks = branch.distance_squared(self.points[visit.query()]).bitcast();
        let is_hidden = branch.is_on_none_of(self.filter.layers);
        let ranks = is_hidden.select(i32x16::splat(simd, NEVER), ranks) & (NEVER - LANE_BITS);
        let lanes = lane_numbers(simd).combine(lane_numbers(simd) + WIDTH as i32);
        Visit::new(branch.node(((ranks | lanes).reduce_min() & LANE_BITS) as usize), visit.query())
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, leaves: impl ExactSizeIterator<Item = Visit>) {
        let (bvh, layers) = (self.bvh, self.filter.layers);
        measure_each(simd, leaves, |leaf| bvh.leaf(leaf), self.points, layers, &mut self.best);
    }
}
