//! The first hit for a [packet](crate::bvh::Packet) of rays.
//!
//! The rays march: each round takes the leaves that they enter in their next stretch, which doubles.
//! The bounds in `rays` find the wall that a ray may touch soonest, and a horizon before which it
//! touches no other. If `crossing` has it hit that wall before the horizon, that is the answer. Any
//! other ray gets a search of its own.

mod crossing;
mod rays;

use alloc::vec::Vec;

use super::hit::Hit;
use super::ray;
use crate::bvh::{PACKET, Packet, WIDTH, for_each_packet};
use crate::math::projection::Ends;
use crate::math::rank::lane_numbers;
use crate::math::simd::{dispatch, f32x8, prelude::*, u32x8};
use crate::walls::id::WallId;
use crate::walls::query::Query;
use crate::walls::wall::Wall;
use crossing::Crossings;
use rays::{Rays, SLACK, TINY};

/// Fewer rays than this do not repay a packet's fixed costs.
const FEWEST: usize = 32;

/// A segment for each ray, by end and by axis.
type Columns = [[[f32; PACKET]; 2]; 2];

#[inline(always)]
fn put([[x0, y0], [x1, y1]]: &mut Columns, ray: usize, ends: Ends) {
    [[x0[ray], y0[ray]], [x1[ray], y1[ray]]] = ends;
}

/// Adds an answer to `hits` for each ray.
pub(super) fn cast_in_packets(
    query: &Query<'_>,
    all: impl Iterator<Item = Ends>,
    hits: &mut Vec<Option<Hit>>,
) {
    let mut caster = None;
    for_each_packet(all, |rays, len| {
        if len < FEWEST || query.walls.bvh.height() == 0 {
            hits.extend(rays[..len].iter().map(|&[from, to]| ray::cast(query, from, to)));
        } else {
            caster.get_or_insert_with(|| Caster::new(*query)).cast(&rays[..len], hits);
        }
    });
}

/// What lasts from one packet to the next.
struct Caster<'a> {
    query: Query<'a>,
    packet: Packet,
    /// The first stretch. It follows how far the rays have been going.
    stride: f32,
}

/// What is known of one ray's way.
#[derive(Clone, Copy)]
struct Way<S: Simd> {
    /// In each lane of a leaf, the two least distances at which it may touch a wall.
    first: f32x8<S>,
    second: f32x8<S>,
    /// Where the `first` are.
    leaves: u32x8<S>,
    /// The least of them all.
    soonest: f32,
    /// How far it has marched.
    reached: f32,
}

impl<'a> Caster<'a> {
    fn new(query: Query<'a>) -> Self {
        let bvh = &query.walls.bvh;
        // A few times the walls' spacing, if it were even.
        let stride = 2.0 * bvh.aabb().half_perimeter() / bvh.len().isqrt() as f32;
        Self { query, packet: Packet::new(), stride }
    }

    fn cast(&mut self, ends: &[Ends], hits: &mut Vec<Option<Hit>>) {
        dispatch!(self.query.walls.isa, simd => self.cast_on(simd, ends, hits));
    }

    #[inline(always)]
    fn cast_on<S: Simd>(&mut self, simd: S, ends: &[Ends], hits: &mut Vec<Option<Hit>>) {
        let (query, mut columns) = (self.query, [[[0.0; PACKET]; 2]; 2]);
        (0..PACKET).zip(ends).for_each(|(ray, &ends)| put(&mut columns, ray, ends));
        let rays = Rays::new(simd, &columns, query.range);
        let mut ways = [Way::new(simd); PACKET];
        self.march(simd, &rays, &mut ways);

        let mut walls = [[[0.0; PACKET]; 2]; 2];
        let mut guesses = [(WallId::new(0), 0.0); PACKET];
        for (ray, way) in ways.iter().enumerate() {
            let (lane, horizon) = way.guess();
            let wall = Wall::in_leaf(query.walls.bvh.leaf(way.leaves[lane]).get(lane));
            put(&mut walls, ray, wall.ends);
            guesses[ray] = (wall.id(), horizon);
        }
        let crossings = Crossings::new(simd, &columns, &walls);
        hits.extend((0..PACKET).zip(ends).map(|(ray, &[from, to])| {
            let (wall, horizon) = guesses[ray];
            let (hit, is_plain) = crossings.get(ray, wall);
            let is_clear = ways[ray].soonest > rays.end[ray];
            let is_hit = is_plain & (hit.distance < horizon) & (hit.distance <= query.range);
            let is_sure = (self.packet.alone >> ray & 1 == 0) & (is_clear | is_hit);
            let faces = || is_clear || query.faces(&query.walls.wall(wall), from);
            if is_sure && (!query.walls.has_one_way() || faces()) {
                (!is_clear).then_some(hit)
            } else {
                ray::cast(&query, from, to)
            }
        }));
    }

    #[inline(always)]
    fn march<S: Simd>(&mut self, simd: S, rays: &Rays, ways: &mut [Way<S>; PACKET]) {
        let Query { walls, layers, .. } = self.query;
        let (mut marching, mut stretch) = (rays.sound, [-1.0, self.stride.max(TINY)]);
        self.packet.alone = !rays.sound;
        while marching != 0 {
            let leaves = self.packet.descend(
                simd,
                &walls.bvh,
                marching,
                #[inline(always)]
                |ray, branch, are_leaves| {
                    rays.skips(ray, branch, stretch, are_leaves) | branch.is_on_none_of(layers)
                },
            );
            for visit in leaves.iter() {
                let leaf = walls.bvh.visit_leaf(visit.node());
                let distances = rays.least_distances(simd, visit.query(), leaf, layers);
                ways[visit.query()].take_in(distances, visit.node());
            }
            let (mut left, mut early) = (marching, (marching & self.packet.alone).count_ones());
            marching &= !self.packet.alone;
            while left != 0 {
                let ray = left.trailing_zeros() as usize % PACKET;
                left &= left - 1;
                let way = &mut ways[ray];
                (way.soonest, way.reached) =
                    (way.first.reduce_min(), stretch[1].min(rays.end[ray]));
                // The hit may come later than it could have, as it does at a glancing angle.
                let is_done = (way.soonest * 1.001 < stretch[1]) | (rays.end[ray] <= stretch[1]);
                marching &= !(u64::from(is_done) << ray);
                early += u32::from(way.soonest < way.reached / 2.0);
            }
            if stretch[0] < 0.0 {
                // Another round wastes about twice as much as going well past the hit.
                let lead = 2.0 * marching.count_ones() as f32 - early.min(PACKET as u32) as f32;
                self.stride = stretch[1] * (1.0 + lead / (2 * PACKET) as f32);
            }
            stretch = [stretch[1], 2.0 * stretch[1]];
        }
    }
}

impl<S: Simd> Way<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let (never, leaves) = (f32x8::splat(simd, f32::INFINITY), u32x8::splat(simd, 0));
        Self { first: never, second: never, leaves, soonest: f32::INFINITY, reached: 0.0 }
    }

    #[inline(always)]
    fn take_in(&mut self, distances: f32x8<S>, leaf: u32) {
        let leaf = u32x8::splat(distances.simd, leaf);
        self.leaves = distances.simd_lt(self.first).select(leaf, self.leaves);
        self.second = self.second.min(self.first.max(distances));
        self.first = self.first.min(distances);
    }

    /// The lane of the wall that may be touched soonest, and the horizon.
    #[inline(always)]
    fn guess(&self) -> (usize, f32) {
        let lane = self.first.simd_eq(self.soonest).to_bitmask().trailing_zeros() as usize % WIDTH;
        let is_chosen = lane_numbers(self.first.simd).simd_eq(lane as i32);
        let others = is_chosen.select(self.second, self.first).min(self.reached);
        (lane, others.reduce_min() * (1.0 - SLACK))
    }
}
