//! The circles in spatial order, as a structure of arrays.

use alloc::vec::Vec;

use super::bounds::Bounds;
use super::memory::set_len;
use crate::bvh::visits;
use crate::circles::circle::Circle;
use crate::math::Aabb;
use crate::math::simd::{f32x16, mask32x16, prelude::*, u32x16};

/// Circles in a leaf, and children in a node: one register with AVX-512.
pub(in crate::circles) const LANES: usize = 16;

/// Up to `LANES` places in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::circles) struct Run(pub(super) u32);

impl Run {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn new(start: usize, len: usize) -> Self {
        Self((start << 5 | len) as u32)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn start(self) -> usize {
        self.0 as usize >> 5
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn len(self) -> usize {
        self.0 as usize % 32
    }
}

/// Each column is padded by `LANES`, so that a whole vector loads from any place.
#[derive(Clone, Default)]
pub(in crate::circles) struct Columns {
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    layers: Vec<u32>,
    ids: Vec<u32>,
}

impl Columns {
    pub(super) fn len(&self) -> usize {
        self.ids.len().saturating_sub(LANES)
    }

    pub(super) fn ids_mut(&mut self) -> &mut Vec<u32> {
        &mut self.ids
    }

    /// Copies the circles into the order of the ids, and gives the least radius.
    pub(super) fn fill(&mut self, circles: &[Circle]) -> f32 {
        let padded = circles.len() + LANES;
        for column in [&mut self.xs, &mut self.ys, &mut self.radii] {
            set_len(column, padded);
        }
        set_len(&mut self.layers, padded);
        let places =
            self.xs.iter_mut().zip(&mut self.ys).zip(&mut self.radii).zip(&mut self.layers);
        for ((((x, y), radius), layers), &id) in places.zip(&self.ids) {
            Circle { centre: [*x, *y], radius: *radius, layers: *layers } = circles[id as usize];
        }
        self.ids.resize(padded, 0);
        // Their bits order as they do, and an integer minimum vectorises.
        f32::from_bits(
            self.radii[..circles.len()].iter().map(|it| it.abs().to_bits()).min().unwrap_or(0),
        )
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn id(&self, place: usize) -> u32 {
        self.ids[place]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn circle(&self, place: usize) -> Circle {
        let centre = [self.xs[place], self.ys[place]];
        Circle { centre, radius: self.radii[place], layers: self.layers[place] }
    }

    /// A run's circles, and the lanes that hold one on `layers`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn load<S: Simd>(
        &self,
        simd: S,
        run: Run,
        layers: u32,
    ) -> (Bounds<f32x16<S>>, mask32x16<S>) {
        visits::count();
        let centre = [vector(&self.xs, run).simd_into(simd), vector(&self.ys, run).simd_into(simd)];
        let radius = vector(&self.radii, run).simd_into(simd);
        let is_on_layers = (self.load_layers(simd, run) & layers).simd_gt(0);
        let is_in_run = lane_numbers(simd).simd_lt(run.len() as u32);
        (Bounds { centres: Aabb { min: centre, max: centre }, radius }, is_on_layers & is_in_run)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn load_layers<S: Simd>(&self, simd: S, run: Run) -> u32x16<S> {
        vector(&self.layers, run).simd_into(simd)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(in crate::circles) fn load_ids<S: Simd>(&self, simd: S, run: Run) -> u32x16<S> {
        vector(&self.ids, run).simd_into(simd)
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn vector<T: Copy>(column: &[T], run: Run) -> [T; LANES] {
    column[run.start()..run.start() + LANES].try_into().expect("the length is right")
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(in crate::circles) fn lane_numbers<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// The lanes that a bitmask names, lowest first.
#[cfg_attr(not(unoptimised), inline(always))]
pub(in crate::circles) fn lanes_in(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES);
            mask &= mask.wrapping_sub(1);
            lane
        },
    )
}
