//! Strikes out the walls that cannot be nearest to any point of a cell.
//!
//! A wall goes only if one other wall beats it all over the cell, by more than rounding could undo.
//! Both proofs below compare a concave function with zero, so the cell's corners settle them.

use alloc::vec::Vec;

use fearless_simd::{f64x4, prelude::*};

use crate::bvh::block::Entry;
use crate::math::projection;
use crate::math::vector::{dot, offset, sqrt, sub, unit, widen};

/// Of a distance: many times the last place of an `f32`.
const RELATIVE_SLACK: f64 = 1.0 / (1 << 20) as f64;

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) centre: [f64; 2],
    pub(crate) half_size: [f64; 2],
}

/// A wall as a cell sees it, measured from the cell's centre.
#[derive(Clone, Copy)]
struct Sighting {
    ends: [[f64; 2]; 2],
    to_corners_squared: [f64; 4],
}

pub(crate) struct Judge {
    /// A distance that rounding in `f64` cannot exceed.
    noise: f64,
    sightings: Vec<Sighting>,
}

impl Judge {
    pub(crate) fn new(noise_floor: f32) -> Self {
        Self { noise: sqrt(noise_floor.into()), sightings: Vec::new() }
    }

    /// Those of `walls` that may be nearest somewhere in `cell`, in the same order.
    #[inline(always)]
    pub(crate) fn shortlist<S: Simd>(
        &mut self,
        simd: S,
        cell: Cell,
        walls: &[Entry],
    ) -> Vec<Entry> {
        let corners = [
            f64x4::load_array(simd, [-1.0, 1.0, -1.0, 1.0]) * cell.half_size[0],
            f64x4::load_array(simd, [-1.0, -1.0, 1.0, 1.0]) * cell.half_size[1],
        ];
        // The rivals are the nearest wall to each corner, and the one whose farthest corner is nearest.
        let (mut least, mut nearest) = (f64x4::splat(simd, f64::INFINITY), f64x4::splat(simd, 0.0));
        let mut central = (f64::INFINITY, 0);
        self.sightings.clear();
        for (index, wall) in walls.iter().enumerate() {
            let ends = wall.ends.map(|end| sub(widen(end), cell.centre));
            let squares =
                projection::distance_squared(corners, spread(simd, ends[0]), spread(simd, ends[1]));
            nearest = squares.simd_lt(least).select(f64x4::splat(simd, index as f64), nearest);
            least = least.min(squares);
            let farthest = squares.reduce_max();
            if farthest < central.0 {
                central = (farthest, index);
            }
            self.sightings.push(Sighting { ends, to_corners_squared: squares.to_array() });
        }
        let mut rivals = [[f64x4::splat(simd, 0.0); 2]; 5];
        let [a, b, c, d] = nearest.to_array().map(|index| index as usize);
        for (rival, index) in rivals.iter_mut().zip([central.1, a, b, c, d]) {
            let sighting = &self.sightings[index];
            let to_point = sub(corners, spread(simd, closest_to_centre(sighting.ends)));
            let to_wall = f64x4::load_array(simd, sighting.to_corners_squared).sqrt();
            *rival =
                [self.beyond_doubt(dot(to_point, to_point).sqrt()), self.beyond_doubt(to_wall)];
        }

        let mut kept = Vec::with_capacity(walls.len());
        for (wall, sighting) in walls.iter().zip(&self.sightings) {
            // Suits small or far walls: the squared distance to a wall, less that to one point.
            let squares = f64x4::load_array(simd, sighting.to_corners_squared);
            // Suits long walls: the distance to a line that the wall is behind, less that to a rival.
            let toward = unit(closest_to_centre(sighting.ends)).unwrap_or_default();
            let line = dot(toward, sighting.ends[0]).min(dot(toward, sighting.ends[1]));
            let to_line = f64x4::splat(simd, line) - dot(spread(simd, toward), corners);
            let mut is_beaten = false;
            for &[to_point, to_rival] in &rivals {
                is_beaten |= squares.simd_gt(to_point * to_point).all_true()
                    | to_line.simd_gt(to_rival).all_true();
            }
            if !is_beaten {
                kept.push(*wall);
            }
        }
        kept
    }

    /// Distances from the corners, each lengthened by the same safe margin.
    #[inline(always)]
    fn beyond_doubt<S: Simd>(&self, distances: f64x4<S>) -> f64x4<S> {
        let farthest = distances.reduce_max();
        let slack = farthest * RELATIVE_SLACK + self.noise;
        // Adding to the squares keeps the first proof concave, and gives every point the slack.
        (distances * distances + slack * (2.0 * farthest + slack)).sqrt()
    }
}

#[inline(always)]
fn spread<S: Simd>(simd: S, [x, y]: [f64; 2]) -> [f64x4<S>; 2] {
    [f64x4::splat(simd, x), f64x4::splat(simd, y)]
}

#[inline(always)]
fn closest_to_centre([a, b]: [[f64; 2]; 2]) -> [f64; 2] {
    let span = sub(b, a);
    let along = -dot(a, span) / (dot(span, span) + f64::MIN_POSITIVE);
    offset(a, span, along.clamp(0.0, 1.0))
}
