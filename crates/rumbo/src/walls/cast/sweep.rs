//! A moving circle, as a ray against a capsule round each wall.

use fearless_simd::dispatch;

use super::hit::Hit;
use super::ray::{self, Ray};
use crate::math::projection::Projection;
use crate::math::vector::{self, cross, dot, length, offset, sub, unit, widen};
use crate::walls::query::Query;
use crate::walls::wall::Wall;

pub(super) fn sweep(query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<Hit> {
    if radius == 0.0 {
        return ray::cast(query, from, to);
    }
    let ray = Ray::new(from, to).filter(|_| radius > 0.0 && radius.is_finite())?;
    let direction = unit(ray.span)?;
    let test = |wall: &Wall| touch(&ray, direction, radius.into(), wall);
    let mut hit = None;
    dispatch!(query.walls.isa, simd => ray.first(simd, query, radius, test, &mut hit));
    hit
}

fn touch(ray: &Ray, direction: [f64; 2], radius: f64, wall: &Wall) -> Option<Hit> {
    let from = widen(ray.from);
    let hit = |distance: f64, outward: [f64; 2]| {
        let centre = offset(from, direction, distance);
        Hit {
            wall: wall.id(),
            distance: distance as f32,
            point: sub(centre, outward),
            centre,
            outward,
        }
    };
    // The distance to a segment falls and then rises, so a circle that is leaving never returns.
    let clearance = Projection::new(ray.from, wall.ends).offset();
    if dot(clearance, direction) >= 0.0 {
        return None;
    }
    if length(clearance) <= radius {
        return Some(hit(0.0, clearance));
    }

    let [a, b] = wall.ends.map(widen);
    let on_face = meet_face(sub(from, a), direction, radius, sub(b, a));
    let on_ends = [a, b].map(|end| {
        let distance = meet_circle(sub(from, end), direction, radius)?;
        Some((
            distance,
            Hit { point: end, ..hit(distance, offset(sub(from, end), direction, distance)) },
        ))
    });
    let on_face = on_face.map(|(distance, outward)| (distance, hit(distance, outward)));
    let first =
        on_face.into_iter().chain(on_ends.into_iter().flatten()).min_by(|a, b| a.0.total_cmp(&b.0));
    let first = first.filter(|&(distance, _)| distance <= ray.length).map(|(_, hit)| hit);
    // A radius may be smaller than the rounding above. The centre's own ray is exact.
    first.or_else(|| ray.touch(wall))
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
    let meets = closing > 0.0 && distance >= 0.0 && (0.0..=length(span)).contains(&place);
    meets.then_some((distance, [-along[1] * side * radius, along[0] * side * radius]))
}

/// How far a point goes until it is `radius` from the origin.
fn meet_circle(start: [f64; 2], direction: [f64; 2], radius: f64) -> Option<f64> {
    let (closest, miss) = (-dot(start, direction), cross(direction, start).abs());
    (closest > 0.0 && miss < radius)
        .then(|| (closest - vector::sqrt((radius - miss) * (radius + miss))).max(0.0))
}
