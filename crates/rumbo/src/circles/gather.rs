//! Finds the few circles within a range of a point, with hardly a branch to mispredict.
//!
//! The broad phase packs its candidates into columns of their own. The narrow phase then measures
//! eight at a time, with the same operations as `Bounds::rim_distance`.

use alloc::vec::Vec;

use super::circle::Circle;
use super::index::{Bounds, Child, LANES, Run, Visitor};
use super::neighbour::Neighbour;
use super::query::Scope;
use crate::math::Aabb;
use crate::math::rank::{self, NEVER};
use crate::math::simd::{f32x8, f32x16, i32x8, i32x16, mask32x16, prelude::*, u32x8, u32x16};

/// The most candidates that are held at once.
pub(super) const FEW: usize = 2 * LANES;
const ROOM: usize = FEW + LANES;

pub(super) struct Gather<'a> {
    scope: &'a Scope<'a>,
    point: [f32; 2],
    range: f32,
    centres: [[f32; ROOM]; 2],
    radii: [f32; ROOM],
    ids: [u32; ROOM],
    len: usize,
}

impl<'a> Gather<'a> {
    /// `point` and `range` are finite.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new(scope: &'a Scope<'a>, point: [f32; 2], range: f32) -> Self {
        Self { scope, point, range, centres: [[0.0; _]; _], radii: [0.0; _], ids: [0; _], len: 0 }
    }

    /// False if the grid declines, or there are more than `FEW` candidates.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn try_grid<S: Simd>(&mut self, simd: S) -> bool {
        let (index, point) = (self.scope.index, self.point);
        // Two runs cover a usual span, and so make the number of steps predictable.
        index.visit_near::<2>(
            point,
            index.reach(self.range),
            #[inline(always)]
            |run| self.add(simd, run),
        ) && self.len <= FEW
    }

    /// If there are more than it can hold, they all go to `found`, in no useful order.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn use_tree<S: Simd>(&mut self, simd: S, found: &mut Vec<Neighbour>) {
        self.len = 0;
        let scope = self.scope;
        scope.index.tree.visit(simd, scope.layers, &mut Spilling { gather: self, found });
        if !found.is_empty() {
            self.spill(simd, found);
        }
    }

    /// Fills `found`, which is empty, in order of distance if `BY_DISTANCE`, and then of id.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn sort<const BY_DISTANCE: bool, S: Simd>(
        &self,
        simd: S,
        found: &mut Vec<Neighbour>,
    ) {
        let (mut distances, mut keys) = ([0.0; FEW], [NEVER; FEW]);
        let mut count = 0;
        for start in (0..self.len.clamp(LANES, FEW)).step_by(8) {
            let (some, ranks) = self.measure(simd, start);
            let ids = self.ids_from(simd, start).bitcast();
            let is_in = ranks.simd_lt(NEVER);
            some.store_slice(&mut distances[start..start + 8]);
            (if BY_DISTANCE { ranks } else { is_in.select(ids, ranks) })
                .store_slice(&mut keys[start..start + 8]);
            count += is_in.to_bitmask().count_ones() as usize;
        }
        found.resize(count, Neighbour::BLANK);
        let [low, high] = [0, LANES].map(
            #[inline(always)]
            |start| {
                (
                    i32x16::from_slice(simd, &keys[start..start + LANES]),
                    u32x16::from_slice(simd, &self.ids[start..start + LANES]),
                )
            },
        );
        // A rank sort: each goes after as many as come before it. Those out of range go past the end.
        for lane in 0..self.len.min(FEW) {
            let mut place = 0;
            for (others, ids) in [low, high] {
                let mut is_before = others.simd_lt(keys[lane]);
                if BY_DISTANCE {
                    is_before |= others.simd_eq(keys[lane]) & ids.simd_lt(self.ids[lane]);
                }
                place += is_before.to_bitmask().count_ones() as usize;
            }
            if let Some(near) = found.get_mut(place) {
                *near = self.neighbour(lane, distances[lane]);
            }
        }
    }

    /// Adds a run's candidates. Past `FEW`, the next call loses some.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add<S: Simd>(&mut self, simd: S, run: Run) {
        let columns = &self.scope.index.columns;
        let (circles, is_wanted) = columns.load(simd, run, self.scope.layers);
        let is_wanted = is_wanted & circles.circles_may_reach(self.point, self.range);
        let free = self.len.min(FEW)..self.len.min(FEW) + LANES;
        let [xs, ys] = circles.centres.min;
        xs.compress(is_wanted).store_slice(&mut self.centres[0][free.clone()]);
        ys.compress(is_wanted).store_slice(&mut self.centres[1][free.clone()]);
        circles.radius.compress(is_wanted).store_slice(&mut self.radii[free.clone()]);
        columns.load_ids(simd, run).compress(is_wanted).store_slice(&mut self.ids[free]);
        self.len += is_wanted.to_bitmask().count_ones() as usize;
    }

    /// The distances of eight candidates, and their ranks, which are `NEVER` for those that fail.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn measure<S: Simd>(&self, simd: S, start: usize) -> (f32x8<S>, i32x8<S>) {
        let eight = start..start + 8;
        let xs = f32x8::from_slice(simd, &self.centres[0][eight.clone()]);
        let ys = f32x8::from_slice(simd, &self.centres[1][eight.clone()]);
        let radii = f32x8::from_slice(simd, &self.radii[eight.clone()]);
        let distances = Bounds::rim_distances(self.point, [xs, ys], radii);
        let mut is_in = distances.simd_le(self.range)
            & rank::lane_numbers(simd).simd_lt(self.len as i32 - start as i32)
            & self.ids_from(simd, start).simd_ne(self.scope.except);
        if let Some(keep) = self.scope.filter {
            for (lane, &id) in self.ids[eight].iter().enumerate() {
                is_in.set(lane, is_in.test(lane) && keep(id as usize));
            }
        }
        (distances, is_in.select(rank::signed(distances), i32x8::splat(simd, NEVER)))
    }

    fn spill<S: Simd>(&mut self, simd: S, found: &mut Vec<Neighbour>) {
        simd.vectorize(
            #[inline(always)]
            || {
                for start in (0..self.len).step_by(8) {
                    let (distances, ranks) = self.measure(simd, start);
                    for lane in (0..8).filter(|&lane| ranks[lane] != NEVER) {
                        found.push(self.neighbour(start + lane, distances[lane]));
                    }
                }
                self.len = 0;
            },
        );
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn ids_from<S: Simd>(&self, simd: S, start: usize) -> u32x8<S> {
        u32x8::from_slice(simd, &self.ids[start..start + 8])
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn neighbour(&self, lane: usize, distance: f32) -> Neighbour {
        let centre = [self.centres[0][lane], self.centres[1][lane]];
        Neighbour::new(self.ids[lane], Circle::from((centre, self.radii[lane])), distance)
    }
}

/// Gathers from the tree, and moves what it has to `found` whenever it runs out of room.
struct Spilling<'g, 'a> {
    gather: &'g mut Gather<'a>,
    found: &'g mut Vec<Neighbour>,
}

impl<S: Simd> Visitor<S> for Spilling<'_, '_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn may_hold(&self, children: Bounds<f32x16<S>>) -> mask32x16<S> {
        children.may_reach(Aabb::point(self.gather.point), self.gather.range)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn leaf(&mut self, simd: S, leaf: Child) {
        self.gather.add(simd, leaf.run());
        if self.gather.len > FEW {
            self.gather.spill(simd, self.found);
        }
    }
}
