//! A moving circle, as a ray against a capsule round each wall.

use super::few::Few;
use super::hit::Hit;
use super::ray::{self, Ray};
use crate::math::Aabb;
use crate::math::projection::{self, Projection};
use crate::math::simd::dispatch;
use crate::math::vector::{self, cross, dot, length, offset, sub, unit, widen};
use crate::walls::query::Query;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// In radii, the longest move for which it pays to list the walls round it.
const SHORT: f32 = 8.0;

pub(super) fn sweep(query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<Hit> {
    if radius == 0.0 {
        return ray::cast(query, from, to);
    }
    let ([x, y], mut few) = (sub(to, from), Few::new());
    let is_listed = x.abs() + y.abs() <= SHORT * radius && {
        // At least as far as a search looks, even among numbers too small to round in proportion.
        let reach = radius + 4.0 * (tolerance(from, (SHORT + 1.0) * radius) + f32::MIN_POSITIVE);
        query.few_in(Aabb::around([from, to]).grown(reach), radius, &mut few)
    };
    if is_listed && few.is_empty() {
        return None;
    }
    let sweep = Sweep::new(from, to, radius)?;
    let test = |wall: &Wall| sweep.touch(query, wall).filter(|hit| !sweep.grazes(wall, hit));
    if is_listed {
        sweep.scan(&few, test).filter(|hit| hit.distance <= query.range)
    } else {
        sweep.search(query, &test)
    }
}

/// A circle on a straight way.
pub(in crate::walls) struct Sweep {
    ray: Ray,
    direction: [f64; 2],
    radius: f32,
}

impl Sweep {
    /// `None` unless it moves, the radius is positive, and every number is finite.
    #[inline]
    pub(in crate::walls) fn new(from: [f32; 2], to: [f32; 2], radius: f32) -> Option<Self> {
        let ray = Ray::new(from, to).filter(|_| radius > 0.0 && radius.is_finite())?;
        Some(Self { direction: unit(ray.span)?, ray, radius })
    }

    /// The nearest of the hits that `test` gives, for the walls along the way.
    pub(in crate::walls) fn search(
        &self,
        query: &Query<'_>,
        test: &dyn Fn(&Wall) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut hit = None;
        dispatch!(query.walls.isa, simd => self.ray.first(simd, query, self.radius, test, &mut hit));
        hit
    }

    /// The same, for the walls of a list.
    #[inline(always)]
    pub(in crate::walls) fn scan(
        &self,
        walls: &[Wall],
        test: impl Fn(&Wall) -> Option<Hit>,
    ) -> Option<Hit> {
        let (from, mut first, mut limit) = (widen(self.ray.from), None::<Hit>, self.ray.length);
        for wall in walls {
            let [a, b] = wall.ends.map(|end| sub(widen(end), from));
            let size = a[0].abs() + a[1].abs() + b[0].abs() + b[1].abs();
            // The floor covers numbers too small to round in proportion.
            let reach =
                f64::from(self.radius + f32::MIN_POSITIVE) + (size + limit) / (1 << 20) as f64;
            // Both ends are to one side of the band that it sweeps, or past the end of it.
            let both = |[a, b]: [f64; 2], edge: f64| (a > edge) & (b > edge);
            let sides = [cross(self.direction, a), cross(self.direction, b)];
            let ahead = [dot(self.direction, a), dot(self.direction, b)];
            if both(sides, reach) | both([-sides[0], -sides[1]], reach) | both(ahead, limit + reach)
            {
                continue;
            }
            if let Some(hit) = test(wall)
                && first.is_none_or(|it| (hit.distance, hit.wall) < (it.distance, it.wall))
            {
                (first, limit) = (Some(hit), hit.distance.into());
            }
        }
        first
    }

    /// Where it first touches a wall that it is closing on, however lightly.
    #[inline]
    pub(in crate::walls) fn touch(&self, query: &Query<'_>, wall: &Wall) -> Option<Hit> {
        let (from, direction, radius) = (widen(self.ray.from), self.direction, self.radius.into());
        // The distance to a segment falls and then rises, so a circle that is leaving never returns.
        let clearance = Projection::new(self.ray.from, wall.ends).offset();
        if dot(clearance, direction) >= 0.0 {
            return None;
        }
        let room = length(clearance);
        let hit = |distance: f64, outward: [f64; 2], end: Option<[f64; 2]>| {
            let centre = offset(from, direction, distance);
            let point = end.unwrap_or(sub(centre, outward));
            let hit = Hit { wall: wall.id(), distance: distance as f32, point, centre, outward };
            query.stops(wall, outward, from, room, radius).then_some(hit)
        };
        if room <= radius {
            return hit(0.0, clearance, None);
        }
        match meet_capsule(from, direction, radius, wall) {
            Some((distance, outward, end)) if distance <= self.ray.length => {
                hit(distance, outward, end)
            }
            // A radius may be smaller than the rounding above. The centre's own ray is exact.
            _ => self.ray.stop(query, wall),
        }
    }

    /// Whether it goes no deeper into the wall than rounding may leave a circle that rests on a
    /// floor. Such a circle would otherwise hit each flat joint.
    #[inline]
    fn grazes(&self, wall: &Wall, hit: &Hit) -> bool {
        let radius = f64::from(self.radius);
        let rounding = f64::from(2.0 * tolerance(hit.centre(), self.radius)).min(radius / 8.0);
        // No steeper than a chord of that depth.
        let closing = dot(hit.outward, self.direction);
        closing * closing <= 2.0 * rounding * radius && self.stays_within(rounding, wall)
    }

    fn stays_within(&self, rounding: f64, wall: &Wall) -> bool {
        let radius = f64::from(self.radius);
        let (from, [a, b]) = (widen(self.ray.from), wall.ends.map(widen));
        let to = offset(from, self.ray.span, 1.0);
        let pairs = [[from, a, b], [to, a, b], [a, from, to], [b, from, to]];
        let is_apart = |[point, start, end]: [[f64; 2]; 3]| {
            projection::distance_squared(point, start, end)
                >= (radius - rounding) * (radius - rounding)
        };
        pairs.into_iter().all(is_apart) && self.ray.touch(wall).is_none()
    }
}

/// How far a point goes until it is `radius` from a wall, its offset from the wall then, and the
/// end that it meets if it misses the side. It must start farther away than that, and closing.
#[inline]
pub(in crate::walls) fn meet_capsule(
    from: [f64; 2],
    direction: [f64; 2],
    radius: f64,
    wall: &Wall,
) -> Option<(f64, [f64; 2], Option<[f64; 2]>)> {
    let [a, b] = wall.ends.map(widen);
    let on_face = meet_face(sub(from, a), direction, radius, sub(b, a));
    let mut first = on_face.map(|(distance, outward)| (distance, outward, None));
    for end in [a, b] {
        if let Some(distance) = meet_circle(sub(from, end), direction, radius)
            && first.is_none_or(|(first, ..)| distance.total_cmp(&first).is_lt())
        {
            first = Some((distance, offset(sub(from, end), direction, distance), Some(end)));
        }
    }
    first
}

/// How far a point goes until it is `radius` from the side of a wall that starts at the origin,
/// and its offset from the wall then.
fn meet_face(
    start: [f64; 2],
    direction: [f64; 2],
    radius: f64,
    span: [f64; 2],
) -> Option<(f64, [f64; 2])> {
    let along = unit(span)?;
    let height = cross(along, start);
    let side = 1f64.copysign(height);
    let closing = -cross(along, direction) * side;
    let distance = (height.abs() - radius) / closing;
    let place = dot(offset(start, direction, distance), along);
    let meets = closing > 0.0 && (0.0..=length(span)).contains(&place);
    // Rounding can put a point that only just clears the side a hair past it.
    meets.then_some((
        if distance < 0.0 { 0.0 } else { distance },
        [-along[1] * side * radius, along[0] * side * radius],
    ))
}

/// How far a point goes until it is `radius` from the origin.
fn meet_circle(start: [f64; 2], direction: [f64; 2], radius: f64) -> Option<f64> {
    let (closest, miss) = (-dot(start, direction), cross(direction, start).abs());
    (closest > 0.0 && miss < radius)
        .then(|| (closest - vector::sqrt((radius - miss) * (radius + miss))).max(0.0))
}
