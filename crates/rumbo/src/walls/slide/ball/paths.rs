//! What a circle runs into, on a straight line or on an arc round the end of a wall.
//!
//! A wall counts only if going on for ever would sink the circle in it by more than its skin. It
//! then stops at its full radius. Neither depends on how much of the path one step covers.

use super::body::{Body, Size};
use crate::math::vector::{
    cross, dot, length, offset, perpendicular, scale, sqrt, sub, unit, widen,
};
use crate::walls::cast::meet_capsule;
use crate::walls::slide::gap::{Gap, noise};
use crate::walls::wall::Wall;

/// A wall in the way of a line.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) wall: Wall,
    pub(super) distance: f64,
    pub(super) normal: [f64; 2],
}

/// The centre's way round the end of a wall.
pub(super) struct Arc {
    pub(super) pivot: [f64; 2],
    pub(super) radius: f64,
    /// From the pivot to the centre, at the start.
    pub(super) normal: [f64; 2],
    /// 1 the increasing way, or -1.
    pub(super) sense: f64,
}

impl Body<'_> {
    /// The first wall on a line of that length, other than the one that it is `following`.
    pub(super) fn first_on_line(
        &self,
        direction: [f64; 2],
        length: f64,
        following: Option<&Wall>,
    ) -> Option<Obstacle> {
        let (mut first, mut limit): (Option<Obstacle>, _) = (None, length);
        self.nearby.along(self.centre, direction, length, self.size.radius, |wall| {
            // Copies of a wall count once, since the index may or may not hide them.
            if following.is_none_or(|following| following.ends != wall.ends)
                && let Some(new) = self.meet(direction, wall)
                && new.distance <= limit
                && first.is_none_or(|old| (new.distance, wall.id()) < (old.distance, old.wall.id()))
            {
                (first, limit) = (Some(new), new.distance);
            }
            limit
        });
        first
    }

    #[inline]
    fn meet(&self, direction: [f64; 2], wall: &Wall) -> Option<Obstacle> {
        let Size { radius, skin, grain } = self.size;
        let [a, b] = wall.ends.map(|end| cross(direction, sub(widen(end), self.centre)));
        let miss = if a * b <= 0.0 { 0.0 } else { a.abs().min(b.abs()) };
        if miss >= radius - skin {
            return None;
        }
        let gap = Gap::new(self.centre, wall);
        if dot(gap.normal, direction) >= 0.0 || (miss > 0.0 && miss >= gap.distance - grain) {
            return None;
        }
        let radius = radius.max(noise(wall.ends) / 2.0);
        let met = if gap.distance > radius {
            meet_capsule(self.centre, direction, radius, wall)
        } else {
            None
        };
        // It is bound to meet the wall. If rounding finds no place ahead, that is because it is there.
        let (distance, normal) = match met {
            Some((distance, outward, _)) => (distance, unit(outward)?),
            None => (0.0, gap.normal),
        };
        let is_there = met.is_some() || gap.distance <= radius + grain + noise(wall.ends);
        (is_there && self.heeds(wall, normal, gap.distance)).then_some(Obstacle {
            wall: *wall,
            distance,
            normal,
        })
    }

    /// The normal at which a short arc first runs into a wall, if that is within the angle `most`.
    pub(super) fn first_on_arc(&self, arc: &Arc, most: f64) -> Option<[f64; 2]> {
        let Size { radius, skin, grain } = self.size;
        // Other walls may be as near as the pivot, unless that is a ledge that it is part way through.
        let nearest = if arc.radius < radius - 1.25 * skin { radius } else { arc.radius };
        let (rest, barrier) = (radius.min(nearest), (radius - skin).min(nearest - grain));
        let (mut first, mut limit) = (None, most);
        self.nearby.around(self.centre, radius + arc.radius * most, |wall| {
            let mut offer = |normal: [f64; 2]| {
                let angle = arc.angle_to(normal);
                if angle < limit || (angle == limit && first.is_none_or(|first| normal < first)) {
                    let met = Gap::new(arc.point(normal), wall);
                    if self.heeds(wall, met.normal, Gap::new(self.centre, wall).distance) {
                        (first, limit) = (Some(normal), angle);
                    }
                }
            };
            let [a, b] = wall.ends.map(widen);
            if let Some(side) = unit(perpendicular(sub(b, a))) {
                let side = scale(side, dot(side, sub(self.centre, a)).signum());
                let height = dot(side, sub(arc.pivot, a));
                // A side that the arc is just leaving behind does not count.
                let is_beside = |&normal: &[f64; 2]| {
                    let onward = scale(perpendicular(side), arc.sense * dot(side, normal).signum());
                    let [to_a, to_b] = [a, b].map(|end| dot(sub(end, arc.point(normal)), onward));
                    to_a.max(to_b) > grain && to_a.min(to_b) <= grain
                };
                if height - arc.radius < barrier {
                    arc.enters(side, (rest - height) / arc.radius)
                        .filter(is_beside)
                        .map(&mut offer);
                }
            }
            for end in [a, b] {
                let (apart, distance) = (sub(arc.pivot, end), length(sub(arc.pivot, end)));
                if distance > 0.0 && (distance - arc.radius).abs() < barrier {
                    // The law of cosines.
                    let squares = (rest - arc.radius) * (rest + arc.radius) - distance * distance;
                    let cosine = squares / (2.0 * arc.radius * distance);
                    arc.enters(scale(apart, 1.0 / distance), cosine).map(&mut offer);
                }
            }
        });
        first
    }
}

impl Arc {
    pub(super) fn point(&self, normal: [f64; 2]) -> [f64; 2] {
        offset(self.pivot, normal, self.radius)
    }

    /// The normal after a small angle.
    pub(super) fn normal_after(&self, angle: f64) -> [f64; 2] {
        let tangent = angle * (1.0 + angle * angle * (1.0 / 3.0 + angle * angle * (2.0 / 15.0)));
        let turned = offset(self.normal, perpendicular(self.normal), self.sense * tangent);
        unit(turned).unwrap_or(self.normal)
    }

    /// The inverse of `normal_after`. Infinite for a normal that is far round.
    pub(super) fn angle_to(&self, normal: [f64; 2]) -> f64 {
        let t = self.sense * cross(self.normal, normal) / dot(self.normal, normal);
        let is_near = dot(self.normal, normal) > 0.9 && t >= 0.0;
        if is_near { t * (1.0 - t * t * (1.0 / 3.0 - t * t / 5.0)) } else { f64::INFINITY }
    }

    /// The normal at which its dot product with the unit vector `axis` falls to `cosine`, or the
    /// present one if it is below that and falling.
    pub(super) fn enters(&self, axis: [f64; 2], cosine: f64) -> Option<[f64; 2]> {
        let cosine = cosine.min(1.0);
        let sine = sqrt((1.0 - cosine) * (1.0 + cosine));
        let edge = offset(scale(axis, cosine), perpendicular(axis), self.sense * sine);
        let is_past = self.sense * cross(self.normal, edge) < 0.0;
        let is_falling = self.sense * cross(axis, self.normal) >= 0.0;
        (cosine > -1.0 && (is_falling || !is_past)).then_some(if is_past {
            self.normal
        } else {
            edge
        })
    }
}
