//! Rays. Every question of which side is answered exactly, which is what makes joints watertight.

use fearless_simd::{Simd, dispatch};

use crate::bvh::{Beam, Entry, STOP};
use crate::math::projection::Ends;
use crate::math::vector::{is_finite, length, offset, orientations, sub, widen};
use crate::walls::{Hit, Query};

/// A straight way from one point to another.
pub(crate) struct Ray {
    pub(crate) from: [f32; 2],
    to: [f32; 2],
    pub(crate) span: [f64; 2],
    pub(crate) length: f64,
}

impl Ray {
    /// `None` unless both points are finite.
    #[inline(always)]
    pub(crate) fn new(from: [f32; 2], to: [f32; 2]) -> Option<Self> {
        let span = sub(widen(to), widen(from));
        (is_finite(from) && is_finite(to)).then(|| Self { from, to, span, length: length(span) })
    }

    /// Puts in `best` the nearest of the hits that `test` gives, for walls within `radius`.
    ///
    /// Returning it would copy what was only just written, which stalls the processor.
    #[inline(always)]
    pub(crate) fn first<S: Simd>(
        &self,
        simd: S,
        walls: &Query<'_>,
        radius: f32,
        test: impl Fn(&Entry) -> Option<Hit>,
        best: &mut Option<Hit>,
    ) {
        let beam = Beam::new(self.from, self.span, self.length, radius);
        let limit = beam.limit(walls.range.min(self.length as f32));
        walls.tree.sift(
            simd,
            &beam,
            walls.layers,
            limit,
            #[inline(always)]
            |wall, rank| {
                let (hit, least) = (test(&wall)?, beam.least_distance(rank));
                // No hit comes before its own box, so passing over boxes cannot change the answer.
                let distance = if hit.distance > least { hit.distance } else { least };
                let distance = if distance < f32::MAX { distance } else { f32::MAX };
                let is_better = |best: Hit| (distance, hit.wall) < (best.distance, best.wall);
                (distance <= walls.range && best.is_none_or(is_better)).then(|| {
                    *best = Some(Hit { distance, ..hit });
                    beam.limit(distance)
                })
            },
        );
    }

    #[inline(always)]
    pub(crate) fn touch(&self, wall: &Entry) -> Option<Hit> {
        let [a, b] = wall.ends;
        let [from_side, to_side, a_side, b_side] = orientations([
            [a, b, self.from],
            [a, b, self.to],
            [self.from, self.to, a],
            [self.from, self.to, b],
        ]);
        if (from_side * to_side > 0.0) | (a_side * b_side > 0.0) {
            return None;
        }
        let (from, span) = (widen(self.from), sub(widen(b), widen(a)));
        let at_vertex = |vertex| (widen(vertex), length(sub(widen(vertex), from)));
        let in_line = from_side == 0.0 && to_side == 0.0;
        let (point, distance) = if in_line {
            at_vertex(self.first_overlap(wall.ends)?)
        } else if a_side == 0.0 || b_side == 0.0 {
            at_vertex(if a_side == 0.0 { a } else { b })
        } else {
            // Placed along the wall, so that it stays on it however long the ray is.
            let point = offset(widen(a), span, a_side / (a_side - b_side));
            let distance = self.length * (from_side / (from_side - to_side)).abs();
            (if from_side == 0.0 { from } else { point }, distance)
        };
        let side = 1f64.copysign(from_side - to_side);
        let outward = if in_line && self.length > 0.0 {
            sub([0.0; 2], self.span)
        } else {
            [-span[1] * side, span[0] * side]
        };
        Some(Hit { wall: wall.id(), distance: distance as f32, point, centre: point, outward })
    }

    /// The first point that the ray shares with a wall on its own line.
    ///
    /// Points on one line sort along it by x and then y, as a wall's ends already are.
    fn first_overlap(&self, [first, last]: Ends) -> Option<[f32; 2]> {
        let forward = self.from <= self.to;
        let (low, high) = if forward { (self.from, self.to) } else { (self.to, self.from) };
        let (low, high) =
            (if first > low { first } else { low }, if last < high { last } else { high });
        (low <= high).then_some(if forward { low } else { high })
    }
}

#[inline(always)]
pub(crate) fn cast(walls: &Query<'_>, from: [f32; 2], to: [f32; 2]) -> Option<Hit> {
    let mut hit = None;
    cast_into(walls, from, to, &mut hit);
    hit
}

fn cast_into(walls: &Query<'_>, from: [f32; 2], to: [f32; 2], hit: &mut Option<Hit>) {
    dispatch!(walls.tree.level, simd => {
        if !walls.tree.is_far_from(simd, [from, to])
            && let Some(ray) = Ray::new(from, to)
        {
            ray.first(simd, walls, 0.0, #[inline(always)] |wall| ray.touch(wall), hit);
        }
    });
}

pub(crate) fn is_clear(walls: &Query<'_>, from: [f32; 2], to: [f32; 2]) -> bool {
    dispatch!(walls.tree.level, simd => {
        if walls.tree.is_far_from(simd, [from, to]) {
            return is_finite(from) && is_finite(to);
        }
        let Some(ray) = Ray::new(from, to) else { return false };
        let (beam, mut is_clear) = (Beam::new(from, ray.span, ray.length, 0.0), true);
        let limit = beam.limit(ray.length as f32);
        walls.tree.sift(simd, &beam, walls.layers, limit, #[inline(always)] |wall, _| {
            ray.touch(&wall)?;
            is_clear = false;
            Some(STOP)
        });
        is_clear
    })
}
