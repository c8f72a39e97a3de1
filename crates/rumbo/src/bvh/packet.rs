//! Packet traversal: many queries go down the tree together, breadth first.
//!
//! One search spends most of its time waiting on loads and on mispredicted branches. Here each step
//! is a short loop whose turns do not wait on each other. Children are not put in order, so a query
//! needs a tight bound from the start. One that wants too many is left to a search of its own.

use super::block::{BRANCH_WIDTH, Block, WIDTH};
use super::tree::{Bvh, CACHED_HEIGHTS};
use crate::math::cache::Prefetch;
use crate::math::simd::{f32x8, f32x16, mask32x16, prelude::*, u32x8, u32x16};

/// Queries that go down together.
pub(crate) const PACKET: usize = 64;
const QUEUE: usize = 16 * PACKET;
/// If more of a branch's children are wanted, the bound is too loose to be worth keeping.
const MOST_CHILDREN: usize = 10;

/// Shows `answer` the queries a packet at a time, and how many of its places are filled.
#[inline(always)]
pub(crate) fn for_each_packet<T: Copy + Default>(
    mut all: impl Iterator<Item = T>,
    mut answer: impl FnMut(&[T; PACKET], usize),
) {
    let mut len = PACKET;
    while len == PACKET {
        let mut queries = [T::default(); PACKET];
        len = queries.iter_mut().zip(&mut all).map(|(slot, query)| *slot = query).count();
        answer(&queries, len);
    }
}

/// A node that is to be visited on behalf of a query, in one number so that SIMD can queue it.
#[derive(Clone, Copy)]
pub(crate) struct Visit(u32);

impl Visit {
    /// Fills a place that is yet to be written.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) fn new(node: u32, query: usize) -> Self {
        Self(node * PACKET as u32 + query as u32)
    }

    /// Writes a visit for each chosen node, and then rubbish, to fill sixteen places of a queue.
    #[inline(always)]
    pub(crate) fn write<S: Simd>(
        nodes: u32x16<S>,
        chosen: mask32x16<S>,
        query: usize,
        to: &mut [u32],
    ) {
        let (visits, to) = ((nodes << PACKET.ilog2()) | query as u32, &mut to[..BRANCH_WIDTH]);
        // A register at a time: compressing a wider vector takes branches, or goes by bytes.
        let (simd, bits) = (nodes.simd, chosen.to_bitmask());
        let before = |lane: usize| (bits % (1 << lane)).count_ones() as usize;
        let (halves, masks) = (visits.split(), simd.split_mask32x16(chosen));
        if S::u32s::LEN == BRANCH_WIDTH {
            return visits.compress(chosen).store_slice(to);
        }
        for (lane, half, mask) in [(0, halves.0, masks.0), (WIDTH, halves.1, masks.1)] {
            if S::u32s::LEN == WIDTH {
                half.compress(mask).store_slice(&mut to[before(lane)..][..WIDTH]);
            } else {
                let (quarters, masks) = (half.split(), simd.split_mask32x8(mask));
                quarters.0.compress(masks.0).store_slice(&mut to[before(lane)..][..4]);
                quarters.1.compress(masks.1).store_slice(&mut to[before(lane + 4)..][..4]);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn node(self) -> u32 {
        self.0 / PACKET as u32
    }

    #[inline(always)]
    pub(crate) fn query(self) -> usize {
        self.0 as usize % PACKET
    }
}

/// All the children of a branch, one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Branch<'a, S> {
    simd: S,
    blocks: &'a [Block; 2],
}

impl<'a, S: Simd> Branch<'a, S> {
    #[inline(always)]
    pub(crate) fn visit(simd: S, bvh: &'a Bvh, node: u32) -> Self {
        Self { simd, blocks: bvh.visit_branch(node) }
    }

    /// The boxes' low or high edges on one axis.
    #[inline(always)]
    pub(crate) fn edges(self, is_high: bool, axis: usize) -> f32x16<S> {
        let ([low, high], side) = (self.blocks, usize::from(is_high));
        f32x8::load_array(self.simd, low.diagonals[side][axis])
            .combine(f32x8::load_array(self.simd, high.diagonals[side][axis]))
    }

    #[inline(always)]
    pub(crate) fn distance_squared(self, [x, y]: [f32; 2]) -> f32x16<S> {
        let dx = self.edges(false, 0).max(x).min(self.edges(true, 0)) - x;
        let dy = self.edges(false, 1).max(y).min(self.edges(true, 1)) - y;
        dx * dx + dy * dy
    }

    #[inline(always)]
    pub(crate) fn is_on_none_of(self, layers: u32) -> mask32x16<S> {
        (self.both(self.blocks[0].layers, self.blocks[1].layers) & layers).simd_eq(0)
    }

    #[inline(always)]
    pub(crate) fn nodes(self) -> u32x16<S> {
        self.both(self.blocks[0].keys, self.blocks[1].keys)
    }

    #[inline(always)]
    pub(crate) fn node(self, lane: usize) -> u32 {
        self.blocks[lane / WIDTH % 2].keys[lane % WIDTH]
    }

    #[inline(always)]
    fn both(self, low: [u32; WIDTH], high: [u32; WIDTH]) -> u32x16<S> {
        u32x8::load_array(self.simd, low).combine(u32x8::load_array(self.simd, high))
    }
}

pub(crate) struct Packet {
    /// The visits of one height, and room for those below.
    queues: [[u32; QUEUE + BRANCH_WIDTH]; 2],
    /// A bit for each query that needs a search of its own.
    pub(crate) alone: u64,
}

impl Packet {
    pub(crate) fn new() -> Self {
        Self { queues: [[0; QUEUE + BRANCH_WIDTH]; 2], alone: 0 }
    }

    /// The leaves that are reached by the queries that have a bit in `queries`.
    ///
    /// `skips` gives the children that a query has no need of. It is told whether they are leaves.
    #[inline(always)]
    pub(crate) fn descend<S: Simd>(
        &mut self,
        simd: S,
        bvh: &Bvh,
        mut queries: u64,
        skips: impl Fn(usize, Branch<'_, S>, bool) -> mask32x16<S>,
    ) -> Visits<'_> {
        let ([mut queue, mut below], mut len) = (self.queues.each_mut(), 0);
        while queries != 0 {
            queue[len] = Visit::new(bvh.root(), queries.trailing_zeros() as usize).0;
            (len, queries) = (len + 1, queries & (queries - 1));
        }
        for height in (0..bvh.height()).rev() {
            for visit in Visits(&queue[..core::mem::take(&mut len)]).iter() {
                let branch = Branch::visit(simd, bvh, visit.node());
                let wanted = !skips(visit.query(), branch, height == 0);
                let count = wanted.to_bitmask().count_ones() as usize;
                if count > MOST_CHILDREN || len > QUEUE {
                    self.alone |= 1 << visit.query();
                    continue;
                }
                Visit::write(branch.nodes(), wanted, visit.query(), &mut below[len..]);
                len += count;
            }
            (queue, below) = (below, queue);
            bvh.prefetch_nodes(Visits(&queue[..len]).iter(), height);
        }
        Visits(&queue[..len])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Visits<'a>(pub(crate) &'a [u32]);

impl<'a> Visits<'a> {
    #[inline(always)]
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Visit> + use<'a> {
        self.0.iter().map(|&visit| Visit(visit))
    }
}

impl Bvh {
    /// Fetches nodes of one height together, unless that height stays in the cache.
    #[inline(always)]
    pub(crate) fn prefetch_nodes(&self, visits: impl Iterator<Item = Visit>, height: usize) {
        match height {
            _ if self.height - height < CACHED_HEIGHTS => {}
            0 => visits.for_each(|visit| self.leaf(visit.node()).prefetch()),
            _ => visits.for_each(|visit| self.branch(visit.node()).prefetch()),
        }
    }
}
