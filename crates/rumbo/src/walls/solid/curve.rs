//! The lines and circles on which a circle's centre lies while it touches a wall.

use crate::math::projection::Ends;
use crate::math::vector::{cross, dot, length, offset, sqrt, sub, unit, widen};

pub(super) type Point = [f64; 2];

#[derive(Clone, Copy)]
pub(super) enum Curve {
    /// From `start`, for `length` in the unit direction `along`.
    Side { start: Point, along: Point, length: f64 },
    /// The whole circle round an end. All such circles have one radius.
    Cap { centre: Point },
}

impl Curve {
    /// Those that bound the capsule round a wall. The side away from `point` comes first.
    pub(super) fn around(wall: Ends, radius: f64, point: Point) -> impl Iterator<Item = Self> {
        let [a, b] = wall.map(widen);
        let sides = unit(sub(b, a)).map(|along| {
            let near = radius.copysign(cross(along, sub(point, a)));
            [-near, near].map(|height| {
                let start = offset(a, left_of(along), height);
                Self::Side { start, along, length: length(sub(b, a)) }
            })
        });
        sides.into_iter().flatten().chain([a, b].map(|centre| Self::Cap { centre }))
    }

    pub(super) fn closest_to(self, point: Point, radius: f64) -> Point {
        match self {
            Self::Side { start, along, length } => {
                offset(start, along, dot(sub(point, start), along).clamp(0.0, length))
            }
            Self::Cap { centre } => {
                offset(centre, unit(sub(point, centre)).unwrap_or([0.0, -1.0]), radius)
            }
        }
    }

    /// A measure that grows as a point of the curve gets farther from `origin`, another point of
    /// it. It is negative in the one direction.
    pub(super) fn progress(self, origin: Point, point: Point) -> f64 {
        let chord = sub(point, origin);
        match self {
            Self::Side { along, .. } => dot(chord, along),
            Self::Cap { centre } => length(chord).copysign(cross(sub(origin, centre), chord)),
        }
    }

    /// Where it meets another. The other's ends play no part.
    pub(super) fn crossings(self, other: Self, radius: f64) -> impl Iterator<Item = Point> {
        let points = match (self, other) {
            (Self::Side { start, along, .. }, Self::Side { start: to, along: across, .. }) => {
                let distance = cross(sub(to, start), across) / cross(along, across);
                distance.is_finite().then(|| [offset(start, along, distance); 2])
            }
            (Self::Side { start, along, .. }, Self::Cap { centre })
            | (Self::Cap { centre }, Self::Side { start, along, .. }) => {
                chord(centre, radius, along, cross(along, sub(start, centre)))
            }
            (Self::Cap { centre }, Self::Cap { centre: other }) => {
                let apart = sub(other, centre);
                unit(apart)
                    .and_then(|way| chord(centre, radius, left_of(way), -length(apart) / 2.0))
            }
        };
        points.into_iter().flatten().filter(move |&point| match self {
            Self::Side { start, along, length } => {
                (0.0..=length).contains(&dot(sub(point, start), along))
            }
            Self::Cap { .. } => true,
        })
    }
}

/// The ends of the chord that runs `along`, at `height` to the left of a circle's centre.
fn chord(centre: Point, radius: f64, along: Point, height: f64) -> Option<[Point; 2]> {
    (height.abs() <= radius).then(|| {
        let half = sqrt((radius - height) * (radius + height));
        [-half, half].map(|by| offset(offset(centre, left_of(along), height), along, by))
    })
}

fn left_of([x, y]: Point) -> Point {
    [-y, x]
}
