//! Searches round a point. A rank is a squared distance.

use fearless_simd::{dispatch, f32x8, i32x4, i32x8, prelude::*};

use crate::bvh::Tree;
use crate::bvh::block::{Block, Entry, WIDTH};
use crate::bvh::traverse::{Corners, LANE_BITS, NEVER, Search, hide};
use crate::math::vector::is_finite;
use crate::walls::measure::Winner;
use crate::walls::nearest::closest::{Closest, Found};

/// A rounded distance can fall below its own box's, so a box must be farther by this many last
/// places to be passed over. Rounding in `f32` takes 5 at most, and rounding in `f64` 32.
const MARGIN: i32 = 48 + LANE_BITS;

/// `f64` misplaces a wall of length L by under 2^-49 L. From 2^-29 L away, that is within `MARGIN`.
/// The least normal number covers squares that underflow.
pub(crate) fn noise_floor(wall: &Entry) -> f32 {
    let distance = wall.bounds().half_perimeter() / (1 << 29) as f32;
    distance * distance + f32::MIN_POSITIVE
}

#[inline(always)]
pub(crate) fn box_distances_squared<S: Simd>(point: [f32; 2], [low, high]: Corners<S>) -> f32x8<S> {
    let dx = low[0].max(point[0]).min(high[0]) - point[0];
    let dy = low[1].max(point[1]).min(high[1]) - point[1];
    dx * dx + dy * dy
}

impl Block {
    /// The squared distances from `point` to each box with a wall on `layers`, as ranks.
    #[inline(always)]
    pub(crate) fn rank_boxes<S: Simd>(&self, simd: S, point: [f32; 2], layers: u32) -> i32x8<S> {
        hide(
            self.is_on_none_of(simd, layers),
            box_distances_squared(point, self.load(simd)).bitcast(),
        )
    }
}

/// Which walls a search round a point may find.
#[derive(Clone, Copy)]
pub(crate) struct Filter {
    /// The greatest rank, or less than zero to find nothing.
    pub(crate) reach: i32,
    pub(crate) layers: u32,
}

impl Filter {
    #[inline]
    pub(crate) fn new(reach_squared: f32, layers: u32) -> Self {
        Self { reach: reach_squared.to_bits() as i32, layers }
    }

    #[inline]
    pub(crate) fn may_find_from(self, point: [f32; 2]) -> bool {
        is_finite(point) && self.reach >= 0
    }
}

/// Measures from a point, and hands each leaf's ranks to `collector`.
struct Around<S: Simd, C> {
    cutoff: i32x8<S>,
    floor: i32,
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
    fn rank_boxes(&self, simd: S, boxes: &Block) -> i32x8<S> {
        boxes.rank_boxes(simd, self.point, self.layers)
    }

    #[inline(always)]
    fn cutoff(&self) -> i32x8<S> {
        self.cutoff
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, walls: &'a Block) {
        let needed = self.collector.collect(walls, walls.rank_walls(simd, self.point, self.layers));
        let needed = needed.combine(needed);
        self.cutoff = needed.max(self.floor).min(self.cutoff - MARGIN) + MARGIN;
    }
}

impl<'a> Collector<'a> for Closest<'a> {
    #[inline(always)]
    fn collect<S: Simd>(&mut self, walls: &'a Block, ranks: [i32x4<S>; 2]) -> i32x4<S> {
        self.consider(walls, ranks)
    }
}

struct Every<F> {
    point: [f32; 2],
    reach: i32,
    report: F,
}

impl<F: FnMut(Found)> Collector<'_> for Every<F> {
    #[inline(always)]
    fn collect<S: Simd>(&mut self, walls: &Block, ranks: [i32x4<S>; 2]) -> i32x4<S> {
        let ranks = ranks[0].combine(ranks[1]);
        let mut lanes = ranks.simd_le(self.reach).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % WIDTH;
            (self.report)(Found::new(self.point, walls.get(lane), ranks[lane]));
            lanes &= lanes - 1;
        }
        i32x4::splat(ranks.simd, NEVER)
    }
}

impl Tree {
    #[inline(always)]
    pub(crate) fn nearest(&self, point: [f32; 2], filter: Filter) -> Option<Found> {
        let [x, y] = point;
        match &self.baked {
            Some(baked) => {
                self.answer_from(baked, self.look_up(baked, x, y, filter.layers), point, filter)
            }
            None if self.slots.len() <= 4 => {
                let winner = self.winner_of_four(x, y, filter.layers);
                // A point that is not finite gives NaN or infinity, which is out of any reach.
                let is_in_reach = (0..=filter.reach).contains(&winner.rank());
                let wall = self.leaves.blocks[self.root as usize].get(winner.tag() as usize % 4);
                is_in_reach.then(|| Found::at(winner.point(), wall, winner.rank()))
            }
            None => self.search(x, y, filter).found(point),
        }
    }

    pub(crate) fn search(&self, x: f32, y: f32, filter: Filter) -> Closest<'_> {
        if !filter.may_find_from([x, y]) {
            return Closest::none_within(0);
        }
        dispatch!(self.level, simd => self.around(simd, [x, y], filter, Closest::none_within(filter.reach)))
    }

    fn winner_of_four(&self, x: f32, y: f32, layers: u32) -> Winner {
        dispatch!(self.level, simd => {
            self.leaf(self.root).measure_half(simd, 0, [x, y], layers).winner(&[0, 1, 2, 3])
        })
    }

    pub(crate) fn within(&self, point: [f32; 2], filter: Filter, report: impl FnMut(Found)) {
        if filter.may_find_from(point) {
            let every = Every { point, reach: filter.reach, report };
            dispatch!(self.level, simd => self.around(simd, point, filter, every));
        }
    }

    /// The worst rank of a box that can hold a wall of this rank.
    #[inline(always)]
    pub(crate) fn cutoff_for(&self, rank: i32) -> i32 {
        rank.max(self.noise_floor.to_bits() as i32) + MARGIN
    }

    #[inline(always)]
    fn around<'a, S: Simd, C: Collector<'a>>(
        &'a self,
        simd: S,
        point: [f32; 2],
        Filter { reach, layers }: Filter,
        collector: C,
    ) -> C {
        let floor = self.noise_floor.to_bits() as i32;
        let cutoff = i32x8::splat(simd, self.cutoff_for(reach));
        let mut search = Around { cutoff, floor, point, layers, collector };
        self.walk(simd, &mut search);
        search.collector
    }
}
