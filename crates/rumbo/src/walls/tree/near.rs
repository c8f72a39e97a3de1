//! Searches round a point. A rank is a squared distance.

use core::hint::select_unpredictable;

use fearless_simd::{dispatch, f32x8, f64x8, i32x8, prelude::*};

use super::Tree;
use super::block::{Block, Entry, WIDTH};
use super::pool::Slot;
use super::walk::{self, Corners, LANE_BITS, NEVER, Search};
use crate::projection;
use crate::vector::is_finite;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::walls) struct Found {
    pub(in crate::walls) wall: Entry,
    pub(in crate::walls) distance_squared: f32,
}

/// A rounded distance can fall below its own box's, so a box must be farther by this many last
/// places to be passed over. Rounding in `f32` takes 5 at most, and rounding in `f64` 32.
const MARGIN: i32 = 48 + LANE_BITS;

/// `f64` misplaces a wall of length L by under 2^-49 L. From 2^-29 L away, that is within `MARGIN`.
/// The least normal number covers squares that underflow.
pub(super) fn noise_floor(wall: &Entry) -> f32 {
    let distance = wall.bounds().half_perimeter() / (1 << 29) as f32;
    distance * distance + f32::MIN_POSITIVE
}

#[inline(always)]
pub(super) fn box_distances_squared<S: Simd>(point: [f32; 2], [low, high]: Corners<S>) -> f32x8<S> {
    let dx = low[0].max(point[0]).min(high[0]) - point[0];
    let dy = low[1].max(point[1]).min(high[1]) - point[1];
    dx * dx + dy * dy
}

/// Measures from a point, and hands each leaf's ranks to `collector`.
struct Around<S: Simd, C> {
    cutoff: i32x8<S>,
    floor: i32,
    point: [f32; 2],
    layers: u32,
    collector: C,
}

trait Collector {
    /// Gives, in every lane, a rank past which nothing is needed any more.
    fn collect<S: Simd>(&mut self, leaf: u32, walls: &Block, ranks: i32x8<S>) -> i32x8<S>;
}

impl<S: Simd, C: Collector> Search<S> for Around<S, C> {
    #[inline(always)]
    fn rank_boxes(&self, simd: S, boxes: &Block) -> i32x8<S> {
        boxes.ranks(box_distances_squared(self.point, boxes.load(simd)), self.layers)
    }

    #[inline(always)]
    fn cutoff(&self) -> i32x8<S> {
        self.cutoff
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, leaf: u32, walls: &Block) {
        let [first, last] = walls.load(simd);
        let [x, y] = self.point;
        let point = [f64x8::splat(simd, x.into()), f64x8::splat(simd, y.into())];
        let distances = projection::distance_squared(point, walk::widen(first), walk::widen(last));
        let ranks = walls.ranks(walk::narrow(distances), self.layers);
        let needed = self.collector.collect(leaf, walls, ranks);
        self.cutoff = needed.max(self.floor).min(self.cutoff - MARGIN) + MARGIN;
    }
}

/// The best wall so far.
struct Closest {
    /// Its rank above its item, so that one comparison also settles a tie.
    order: u64,
    slot: Slot,
}

impl Collector for Closest {
    #[inline(always)]
    fn collect<S: Simd>(&mut self, leaf: u32, walls: &Block, ranks: i32x8<S>) -> i32x8<S> {
        let best = walk::least(ranks);
        let lane = ranks.simd_eq(best).to_bitmask().trailing_zeros() as usize % WIDTH;
        let order = (best[0] as u64) << 32 | u64::from(walls.items[lane]);
        self.slot = select_unpredictable(order < self.order, Slot::new(leaf, lane), self.slot);
        self.order = self.order.min(order);
        best
    }
}

struct Every<F> {
    reach: i32,
    report: F,
}

impl<F: FnMut(Found)> Collector for Every<F> {
    #[inline(always)]
    fn collect<S: Simd>(&mut self, _: u32, walls: &Block, ranks: i32x8<S>) -> i32x8<S> {
        let mut lanes = ranks.simd_le(self.reach).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % WIDTH;
            (self.report)(Found {
                wall: walls.get(lane),
                distance_squared: f32::from_bits(ranks[lane] as u32),
            });
            lanes &= lanes - 1;
        }
        i32x8::splat(ranks.simd, NEVER)
    }
}

impl Tree {
    #[inline(always)]
    pub(in crate::walls) fn nearest(
        &self,
        point: [f32; 2],
        reach_squared: f32,
        layers: u32,
    ) -> Option<Found> {
        let Closest { order, slot } =
            self.closest(point, searchable(point, reach_squared)?, layers);
        let distance_squared = f32::from_bits((order >> 32) as u32);
        (order as u32 != u32::MAX).then(|| Found { wall: self.wall_at(slot), distance_squared })
    }

    /// Its result fits in registers, which is worth a tenth of a small query.
    fn closest(&self, point: [f32; 2], reach: i32, layers: u32) -> Closest {
        let none =
            Closest { order: (reach as u64) << 32 | u64::from(u32::MAX), slot: Slot::default() };
        dispatch!(self.level, simd => self.around(simd, point, reach, layers, none))
    }

    pub(in crate::walls) fn within(
        &self,
        point: [f32; 2],
        reach_squared: f32,
        layers: u32,
        report: impl FnMut(Found),
    ) {
        if let Some(reach) = searchable(point, reach_squared) {
            dispatch!(self.level, simd => self.around(simd, point, reach, layers, Every { reach, report }));
        }
    }

    #[inline(always)]
    fn around<S: Simd, C: Collector>(
        &self,
        simd: S,
        point: [f32; 2],
        reach: i32,
        layers: u32,
        collector: C,
    ) -> C {
        let floor = self.noise_floor.to_bits() as i32;
        let cutoff = i32x8::splat(simd, reach.max(floor) + MARGIN);
        let mut search = Around { cutoff, floor, point, layers, collector };
        self.walk(simd, &mut search);
        search.collector
    }
}

/// The reach as a rank, unless the search can find nothing.
#[inline]
fn searchable(point: [f32; 2], reach_squared: f32) -> Option<i32> {
    (is_finite(point) && reach_squared >= 0.0).then_some(reach_squared.to_bits() as i32)
}
