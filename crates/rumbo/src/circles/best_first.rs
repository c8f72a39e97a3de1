//! Branch and bound, for queries that want the least of some distance.

use super::circle::Circle;
use super::index::{Bounds, LANES, Node, Run, lane_numbers};
use super::neighbour::{Neighbour, Order};
use super::query::Scope;
use crate::math::rank::{self, NEVER};
use crate::math::simd::{dispatch, f32x16, i32x16, mask32x16, prelude::*};

/// A lane's number travels in these low bits of its rank, so that one minimum finds both.
pub(super) const LANE_BITS: i32 = LANES as i32 - 1;

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn with_lanes<S: Simd>(ranks: i32x16<S>) -> i32x16<S> {
    (ranks & !LANE_BITS) | lane_numbers(ranks.simd).bitcast::<i32x16<S>>()
}

/// What a query measures.
pub(crate) trait Probe {
    /// For each group, at most the distance of any circle in it; infinite if it holds none.
    fn lower_bounds<S: Simd>(&self, groups: Bounds<f32x16<S>>) -> f32x16<S>;
    /// The same for one group, and as tight as can be, since it settles ties.
    fn least_distance(&self, group: Bounds) -> f32;
    /// The exact distance, which is finite. `None` if the circle is no answer at all.
    fn distance(&self, circle: Circle) -> Option<f32>;
}

/// The distance from a point.
impl Probe for [f32; 2] {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn lower_bounds<S: Simd>(&self, groups: Bounds<f32x16<S>>) -> f32x16<S> {
        groups.lower_bounds(*self)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn least_distance(&self, group: Bounds) -> f32 {
        group.least_distance(*self)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn distance(&self, circle: Circle) -> Option<f32> {
        Some(Bounds::rim_distance(*self, circle.centre, circle.radius))
    }
}

/// Holds the best that a search has found.
pub(super) trait Keeper {
    /// Takes a circle that comes before the cutoff. It may give a new cutoff.
    fn keep(&mut self, near: Neighbour) -> Option<Order>;
}

impl Keeper for Option<Neighbour> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn keep(&mut self, near: Neighbour) -> Option<Order> {
        Some(self.insert(near).order())
    }
}

pub(super) struct Search<'a, P, K> {
    scope: &'a Scope<'a>,
    probe: &'a P,
    cutoff: Order,
    pub(super) keeper: K,
}

impl Scope<'_> {
    /// The circle with the least distance, up to `limit`.
    pub(crate) fn first(&self, probe: &impl Probe, limit: f32) -> Option<Neighbour> {
        let mut search = Search::new(self, probe, self.range_up_to(limit)?, None);
        search.run();
        search.keeper
    }
}

impl<'a, P: Probe, K: Keeper> Search<'a, P, K> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new(scope: &'a Scope<'a>, probe: &'a P, range: f32, keeper: K) -> Self {
        Self { scope, probe, cutoff: Order::new(range, u32::MAX), keeper }
    }

    pub(super) fn run(&mut self) {
        let tree = &self.scope.index.tree;
        dispatch!(self.scope.index.isa, simd => match tree.height {
            _ if !tree.has(self.scope.layers) => {}
            0 => self.visit_run(simd, tree.root.run()),
            height => self.visit_node(simd, tree.node(tree.root), height),
        });
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn visit_node<S: Simd>(&mut self, simd: S, node: &Node, height: usize) {
        let mut queue = self.queue(node.load(simd, self.scope.layers));
        while let Some(lane) = queue.pop(self.cutoff) {
            let child = node.child(lane);
            if Order::new(self.probe.least_distance(child.bounds), child.lowest_id) > self.cutoff {
                continue;
            }
            if height == 1 {
                self.visit_run(simd, child.run());
            } else {
                self.recurse(simd, self.scope.index.tree.node(child), height - 1);
            }
        }
    }

    /// Recursion cannot be inlined, so it has to take up the instruction set again.
    fn recurse<S: Simd>(&mut self, simd: S, node: &Node, height: usize) {
        simd.vectorize(
            #[cfg_attr(not(unoptimised), inline(always))]
            move || self.visit_node(simd, node, height),
        );
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn visit_run<S: Simd>(&mut self, simd: S, run: Run) {
        let columns = &self.scope.index.columns;
        let mut queue = self.queue(columns.load(simd, run, self.scope.layers));
        while let Some(lane) = queue.pop(self.cutoff) {
            let (id, circle) = (columns.id(run.start() + lane), columns.circle(run.start() + lane));
            if self.scope.accepts(id)
                && let Some(distance) = self.probe.distance(circle)
                && Order::new(distance, id) < self.cutoff
                && let Some(cutoff) = self.keeper.keep(Neighbour::new(id, circle, distance))
            {
                self.cutoff = cutoff;
            }
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn queue<S: Simd>(&self, (groups, is_wanted): (Bounds<f32x16<S>>, mask32x16<S>)) -> Queue<S> {
        let simd = groups.radius.simd;
        let ranks = with_lanes(rank::signed(self.probe.lower_bounds(groups)));
        Queue(is_wanted.select(ranks, i32x16::splat(simd, NEVER)))
    }
}

/// The ranks of the lanes that have not been tried yet.
struct Queue<S: Simd>(i32x16<S>);

impl<S: Simd> Queue<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn pop(&mut self, cutoff: Order) -> Option<usize> {
        if self.0.simd_gt(cutoff.rank() | LANE_BITS).all_true() {
            return None;
        }
        let best = self.0.reduce_min();
        self.0 = self.0.simd_eq(best).select(i32x16::splat(self.0.simd, NEVER), self.0);
        Some((best & LANE_BITS) as usize)
    }
}
