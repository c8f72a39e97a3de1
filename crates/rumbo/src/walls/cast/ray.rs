//! Rays. Every question of which side is answered exactly, which is what makes joints watertight.

use core::iter::successors;

use super::hit::Hit;
use super::slabs::Slabs;
use crate::bvh::Bvh;
use crate::math::Aabb;
use crate::math::predicates::orientations;
use crate::math::projection::Ends;
use crate::math::simd::{dispatch, mask32x8, prelude::*};
use crate::math::vector::{cross, is_finite, length, narrow, offset, sub, widen};
use crate::walls::broad_phase::STOP;
use crate::walls::query::Query;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// A triangle is a sliver if its length squared is this many times its area.
pub(super) const SLIVER: f64 = (1 << 27) as f64;

/// A straight way from one point to another.
pub(super) struct Ray {
    pub(super) from: [f32; 2],
    to: [f32; 2],
    pub(super) span: [f64; 2],
    pub(super) length: f64,
}

impl Ray {
    /// `None` unless both points are finite.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new(from: [f32; 2], to: [f32; 2]) -> Option<Self> {
        let span = sub(widen(to), widen(from));
        (is_finite(from) && is_finite(to)).then(|| Self { from, to, span, length: length(span) })
    }

    /// Puts in `best` the nearest of the hits that `test` gives, for walls within `radius`.
    ///
    /// Returning it would copy what was only just written, which stalls the processor.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn first<S: Simd>(
        &self,
        simd: S,
        query: &Query<'_>,
        radius: f32,
        test: impl Fn(&Wall) -> Option<Hit>,
        best: &mut Option<Hit>,
    ) {
        let slabs = Slabs::new(self.from, self.span, self.length, radius);
        let limit = slabs.limit(query.range.min(self.length as f32));
        query.broad_phase_on(
            simd,
            &slabs,
            limit,
            #[cfg_attr(not(unoptimised), inline(always))]
            |wall, rank| {
                let (hit, least) = (test(&wall)?, slabs.least_distance(rank));
                // No hit comes before its own box, so skipping boxes cannot change the answer.
                let distance = if hit.distance > least { hit.distance } else { least };
                let distance = if distance < f32::MAX { distance } else { f32::MAX };
                let is_better = |best: Hit| (distance, hit.wall) < (best.distance, best.wall);
                (distance <= query.range && best.is_none_or(is_better)).then(|| {
                    *best = Some(Hit { distance, ..hit });
                    slabs.limit(distance)
                })
            },
        );
    }

    /// Where it touches a wall that faces it.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn stop(&self, query: &Query<'_>, wall: &Wall) -> Option<Hit> {
        if query.faces(wall, self.from) { self.touch(wall) } else { None }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn touch(&self, wall: &Wall) -> Option<Hit> {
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
            let distance = self.length * self.share(from_side, to_side, span);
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

    /// How much of the ray comes before the line of a wall along `span`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn share(&self, from_side: f64, to_side: f64, span: [f64; 2]) -> f64 {
        let closing = (from_side - to_side).abs();
        // Seen from very far, a wall is a sliver, and little of `to_side` is right but its sign.
        if self.length * self.length > closing * SLIVER && from_side.abs() * 1024.0 < closing {
            return (from_side / cross(self.span, span)).abs().min(1.0);
        }
        from_side.abs() / closing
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

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn cast(query: &Query<'_>, from: [f32; 2], to: [f32; 2]) -> Option<Hit> {
    let mut hit = None;
    cast_into(query, from, to, &mut hit);
    hit
}

fn cast_into(query: &Query<'_>, from: [f32; 2], to: [f32; 2], hit: &mut Option<Hit>) {
    dispatch!(query.walls.isa, simd => {
        if !misses_root(simd, &query.walls.bvh, [from, to])
            && let Some(ray) = Ray::new(from, to)
        {
            ray.first(simd, query, 0.0, #[cfg_attr(not(unoptimised), inline(always))] |wall| ray.stop(query, wall), hit);
        }
    });
}

pub(super) fn is_clear(query: &Query<'_>, from: [f32; 2], to: [f32; 2]) -> bool {
    is_clear_of(query, from, to, &|wall| query.faces(wall, from))
}

/// Whether the line between two finite points touches a wall.
pub(in crate::walls) fn touches(from: [f32; 2], to: [f32; 2], wall: &Wall) -> bool {
    Ray::new(from, to).is_none_or(|ray| ray.touch(wall).is_some())
}

/// Whether the line between two points touches no wall that `counts`.
pub(in crate::walls) fn is_clear_of(
    query: &Query<'_>,
    from: [f32; 2],
    to: [f32; 2],
    counts: &dyn Fn(&Wall) -> bool,
) -> bool {
    dispatch!(query.walls.isa, simd => {
        if misses_root(simd, &query.walls.bvh, [from, to]) {
            return is_finite(from) && is_finite(to);
        }
        let Some(ray) = Ray::new(from, to) else { return false };
        let (slabs, mut is_clear) = (Slabs::new(from, ray.span, ray.length, 0.0), true);
        let limit = slabs.limit(ray.length as f32);
        query.broad_phase_on(simd, &slabs, limit, #[cfg_attr(not(unoptimised), inline(always))] |wall, _| {
            ray.touch(&wall).filter(|_| counts(&wall))?;
            is_clear = false;
            Some(STOP)
        });
        is_clear
    })
}

/// The point nearest to the first hit that has a clear line to `from`.
pub(super) fn stop_short(query: &Query<'_>, from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
    if !(is_finite(from) && is_finite(to)) {
        return from;
    }
    let Some(hit) = cast(query, from, to) else { return to };
    let back = sub(widen(from), hit.point);
    // A glancing ray, or one into a sharp corner, has to retreat by more than a few ULPs.
    let least = tolerance(hit.point(), 0.0).max(f32::MIN_POSITIVE);
    let first = (f64::from(least) / length(back)).max(f64::EPSILON);
    successors(Some(first), |share| Some(share * 2.0))
        .take_while(|&share| share < 1.0)
        .map(|share| narrow(offset(hit.point, back, share)))
        .find(|&point| is_clear(query, from, point))
        .unwrap_or(from)
}

/// Whether the box round a ray misses all the root's children. That is known long before its
/// `Slabs` are ready, which halves the cost of a ray through empty space.
#[cfg_attr(not(unoptimised), inline(always))]
fn misses_root<S: Simd>(simd: S, bvh: &Bvh, ray: Ends) -> bool {
    if bvh.height() == 0 {
        return false;
    }
    let (ray, mut misses) = (Aabb::around(ray), mask32x8::splat(simd, true));
    for children in bvh.branch(bvh.root()) {
        let Aabb { min, max } = children.load_aabbs(simd);
        misses &= min[0].simd_gt(ray.max[0])
            | min[1].simd_gt(ray.max[1])
            | max[0].simd_lt(ray.min[0])
            | max[1].simd_lt(ray.min[1]);
    }
    misses.all_true()
}
