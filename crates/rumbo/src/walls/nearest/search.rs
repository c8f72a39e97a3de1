//! Traverses the BVH outward from one point. A rank is a squared distance.

use crate::bvh::{Block, Search, WIDTH};
use crate::math::Strip;
use crate::math::rank::NEVER;
use crate::math::simd::{dispatch, f32x8, i32x4, i32x8, prelude::*};
use crate::math::vector::is_finite;
use crate::walls::baked::BakedGrid;
use crate::walls::closest::{Closest, measure_half, rank_walls};
use crate::walls::measure::{Found, Winner};
use crate::walls::noise::{FLOOR, MARGIN, cutoff_for};
use crate::walls::set::Walls;
use crate::walls::wall::Wall;

/// Which walls a search round a point may find.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// The greatest rank, or less than zero to find nothing.
    pub(super) reach: i32,
    pub(super) layers: u32,
}

impl Filter {
    #[inline]
    pub(super) fn new(reach_squared: f32, layers: u32) -> Self {
        Self { reach: reach_squared.to_bits() as i32, layers }
    }

    #[inline]
    pub(super) fn may_find_from(self, point: [f32; 2]) -> bool {
        is_finite(point) && self.reach >= 0
    }
}

/// Measures from a point, and hands each leaf's ranks to `collector`.
struct Around<S: Simd, C> {
    cutoff: i32x8<S>,
    point: [f32; 2],
    layers: u32,
    collector: C,
}

trait Collector<'a> {
    /// Gives, in every lane, a rank past which nothing is needed any more.
    fn collect<S: Simd>(&mut self, walls: &'a Block, ranks: [i32x4<S>; 2]) -> i32x4<S>;
}

impl<'a, S: Simd, C: Collector<'a>> Search<'a, S> for Around<S, C> {
    #[inline(always)]
    fn rank_children(&self, simd: S, boxes: &Block) -> i32x8<S> {
        boxes.rank_aabbs(simd, self.point, self.layers)
    }

    #[inline(always)]
    fn rank_strips(&self, strips: &Strip<f32x8<S>>) -> i32x8<S> {
        strips.distance_squared(self.point).bitcast()
    }

    #[inline(always)]
    fn cutoff(&self) -> i32x8<S> {
        self.cutoff
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, walls: &'a Block) {
        let needed =
            self.collector.collect(walls, rank_walls(walls, simd, self.point, self.layers));
        let needed = needed.combine(needed);
        // `cutoff_for`, never rising, and with no overflow if all is needed.
        self.cutoff = needed.max(FLOOR).min(self.cutoff - MARGIN) + MARGIN;
    }
}

impl<'a> Collector<'a> for Closest<'a> {
    #[inline(always)]
    fn collect<S: Simd>(&mut self, walls: &'a Block, ranks: [i32x4<S>; 2]) -> i32x4<S> {
        self.consider(walls, ranks)
    }
}

struct AllInReach<F> {
    point: [f32; 2],
    reach: i32,
    report: F,
}

impl<F: FnMut(Found)> Collector<'_> for AllInReach<F> {
    #[inline(always)]
    fn collect<S: Simd>(&mut self, walls: &Block, ranks: [i32x4<S>; 2]) -> i32x4<S> {
        let ranks = ranks[0].combine(ranks[1]);
        let mut lanes = ranks.simd_le(self.reach).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % WIDTH;
            (self.report)(Found::new(self.point, Wall::in_leaf(walls.get(lane)), ranks[lane]));
            lanes &= lanes - 1;
        }
        i32x4::splat(ranks.simd, NEVER)
    }
}

impl Walls {
    #[inline(always)]
    pub(super) fn find_nearest(&self, point: [f32; 2], filter: Filter) -> Option<Found> {
        let [x, y] = point;
        match &self.baked {
            Some(baked) => {
                self.answer_from(baked, baked.look_up(self.isa, x, y, filter.layers), point, filter)
            }
            None if self.bvh.len() <= 4 => {
                let winner = self.winner_of_four(x, y, filter.layers);
                // A point that is not finite gives NaN or infinity, which is out of any reach.
                let is_in_reach = (0..=filter.reach).contains(&winner.rank());
                let wall =
                    Wall::in_leaf(self.bvh.leaf(self.bvh.root()).get(winner.tag() as usize % 4));
                is_in_reach.then(|| Found::at(winner.point(), wall, winner.rank()))
            }
            None => self.search(x, y, filter).found(point),
        }
    }

    /// The baked grid's answer, or the BVH's where the grid had none.
    #[inline(always)]
    pub(super) fn answer_from(
        &self,
        baked: &BakedGrid,
        winner: Winner,
        [x, y]: [f32; 2],
        filter: Filter,
    ) -> Option<Found> {
        if winner.is_none() {
            return self.search(x, y, filter).found([x, y]);
        }
        (winner.rank() <= filter.reach).then(|| baked.found(winner))
    }

    pub(super) fn search(&self, x: f32, y: f32, filter: Filter) -> Closest<'_> {
        if !filter.may_find_from([x, y]) {
            return Closest::none_within(0);
        }
        if cfg!(unoptimised) {
            return super::unoptimised::search(&self.bvh, [x, y], filter);
        }
        dispatch!(self.isa, simd => self.around(simd, [x, y], filter, Closest::none_within(filter.reach)))
    }

    fn winner_of_four(&self, x: f32, y: f32, layers: u32) -> Winner {
        dispatch!(self.isa, simd => {
            measure_half(self.bvh.visit_leaf(self.bvh.root()), simd, 0, [x, y], layers).winner(|lane| lane)
        })
    }

    pub(super) fn find_within(&self, point: [f32; 2], filter: Filter, report: impl FnMut(Found)) {
        if filter.may_find_from(point) {
            let every = AllInReach { point, reach: filter.reach, report };
            dispatch!(self.isa, simd => self.around(simd, point, filter, every));
        }
    }

    #[inline(always)]
    fn around<'a, S: Simd, C: Collector<'a>>(
        &'a self,
        simd: S,
        point: [f32; 2],
        Filter { reach, layers }: Filter,
        collector: C,
    ) -> C {
        let cutoff = i32x8::splat(simd, cutoff_for(reach));
        let mut search = Around { cutoff, point, layers, collector };
        self.bvh.traverse(simd, &mut search);
        search.collector
    }
}
