//! The questions that `slide` asks, with the bits that the public queries would give.

use super::gap::{Gap, sideways};
use super::nearby::Nearby;
use crate::math::projection::{self, Projection};
use crate::math::vector::{dot, narrow, sqrt, unit, widen};
use crate::walls::cast::{Hit, Sweep, is_clear_of, touches};
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// A circle that wishes to move, and the walls round it.
pub(super) struct Circle<'a> {
    pub(super) nearby: &'a Nearby<'a>,
    pub(super) radius: f32,
    pub(super) wish: [f64; 2],
}

/// The wall that a circle is deepest in.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub(super) wall: Wall,
    pub(super) distance: f32,
}

impl Overlap {
    pub(super) fn normal(&self, centre: [f32; 2]) -> [f64; 2] {
        let outward = unit(Projection::new(centre, self.wall.ends).offset());
        widen(narrow(outward.filter(|_| self.distance > 0.0).unwrap_or(sideways(&self.wall))))
    }
}

impl Circle<'_> {
    /// The radius that it has there. A smaller circle could be rounded onto a wall, or past it.
    pub(super) fn radius_at(&self, centre: [f32; 2]) -> f32 {
        self.radius.max(2.0 * tolerance(centre, self.radius))
    }

    /// Whether a wall pushes it out from `centre`. A one-way wall that it is leaving does not.
    pub(super) fn is_held_by(&self, wall: &Wall, centre: [f32; 2]) -> bool {
        self.is_stopped_by(wall, centre, self.wish)
    }

    fn is_stopped_by(&self, wall: &Wall, centre: [f32; 2], motion: [f64; 2]) -> bool {
        let query = &self.nearby.query;
        query.front(wall).is_none() || {
            let Gap { distance, normal, .. } = Gap::new(widen(centre), wall);
            let radius = self.radius_at(centre).into();
            query.stops(wall, normal, widen(centre), distance, radius)
                && (distance >= radius || dot(motion, normal) <= 0.0)
        }
    }

    /// The nearest wall that held it at `start`, if it is in that wall by more than rounding.
    pub(super) fn overlap(
        &self,
        start: [f32; 2],
        centre: [f32; 2],
        radius: f32,
    ) -> Option<Overlap> {
        let (range, mut best) = (radius - tolerance(centre, radius) / 2.0, None);
        self.nearby.around(widen(centre), radius.into(), |wall| {
            let [a, b] = wall.ends.map(widen);
            let order = (projection::distance_squared(widen(centre), a, b) as f32, wall.id());
            if best.is_none_or(|(best, _)| order < best) && self.is_held_by(wall, start) {
                best = Some((order, *wall));
            }
        });
        let ((squared, _), wall) = best?;
        let distance = sqrt(squared.into()) as f32;
        (distance <= range && distance.is_finite()).then_some(Overlap { wall, distance })
    }

    pub(super) fn sweep(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<Hit> {
        let query = &self.nearby.query;
        if radius <= 0.0 {
            return query.cast(from, to);
        }
        let sweep = Sweep::new(from, to, radius)?;
        let Some(walls) = self.nearby.list([from, to].map(widen), radius.into()) else {
            return sweep.search(query, &|wall| sweep.touch(query, wall));
        };
        sweep.scan(walls, |wall| sweep.touch(query, wall))
    }

    /// Whether no wall that would stop it touches the line between two points.
    pub(super) fn is_clear(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        let counts = |wall: &Wall| self.is_stopped_by(wall, from, [0.0; 2]);
        match self.nearby.list([from, to].map(widen), 0.0) {
            Some(walls) => !walls.iter().any(|wall| touches(from, to, wall) && counts(wall)),
            None => is_clear_of(&self.nearby.query, from, to, &counts),
        }
    }
}
