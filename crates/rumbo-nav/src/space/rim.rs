//! The edge of free space: bends, and the straight runs beside walls.

use alloc::vec::Vec;

use rumbo::{Angle, Query};

use super::bend::{Bend, RADIANS_A_STEP, Side, stepped};
use super::intervals::Intervals;
use super::leg::{Leg, Wall, overlap};
use super::{Space, corners};
use crate::vector::{DVec2, Point};

/// How many radii a disc may go to get out of the walls that it starts in.
const FARTHEST_ESCAPE: f64 = 64.0;

impl Space {
    /// The runs on each side of a wall along which the disc touches it, and overlaps no other.
    ///
    /// Each is a part of a line as long as the wall, and comes with the normal away from it.
    pub(crate) fn runs_beside(&self, wall: &Wall, mut found: impl FnMut(&Leg, [f64; 2], DVec2)) {
        let [a, b] = wall.wide_ends();
        let (line, mut free) = (Leg::between(a, b), Intervals::default());
        for side in Side::BOTH.into_iter().filter(|_| line.length > 0.0) {
            let run = Leg { from: a + side.normal(line.direction) * self.disc.radius, ..line };
            free.reset([0.0, run.length]);
            self.tree.any(&run, self.disc.radius, |other| {
                let ends = run.ends_within(other, self.disc.radius).filter(|_| !other.is_one_way);
                let part = ends.and_then(|ends| {
                    let need = |along| self.disc.radius - 0.95 * self.disc.slack(run.at(along));
                    // The slack is the one at each end of the part, which a first try locates.
                    let [low, high] = overlap(ends, need(run.closest_approach(ends).0))?;
                    let end = |along: f64, which: usize| {
                        overlap(ends, need(along.max(0.0).min(run.length)))
                            .map_or(along, |it| it[which])
                    };
                    Some([end(low, 0), end(high, 1)])
                });
                if let Some([low, high]) = part {
                    free.cut(low, high);
                }
                free.0.is_empty()
            });
            free.0.iter().for_each(|&part| found(&run, part, side.normal(line.direction)));
        }
    }

    /// The point of each run and bend that is nearest to `point`, if that is within `reach`, with its
    /// distance. The nearest come first.
    pub(crate) fn rim_near(
        &self,
        point: DVec2,
        reach: f64,
        mut is_wanted: impl FnMut(&Wall) -> bool,
    ) -> Vec<(f64, DVec2)> {
        let mut walls =
            self.walls_near(&Leg::between(point, point), reach + 2.0 * self.disc.radius);
        walls.retain(|wall| is_wanted(wall));
        let (mut places, mut bends) = (Vec::new(), Vec::new());
        for wall in &walls {
            self.runs_beside(wall, |run, [low, high], _| {
                places.push(run.at(run.direction.dot(point - run.from).max(low).min(high)));
            });
        }
        for corner in corners(walls) {
            self.bends_at(corner, &mut bends);
            places.extend(bends.iter().map(|bend| {
                let half = bend.safe_half();
                let offset = bend.offset((point - bend.centre()).angle()).clamp(-half, half);
                let normal = DVec2::from(stepped(bend.middle, offset));
                bend.centre() + normal * (self.disc.radius / normal.length())
            }));
        }
        let mut places: Vec<_> = places.into_iter().map(|at| ((at - point).length(), at)).collect();
        places.retain(|&(distance, _)| distance <= reach);
        places.sort_unstable_by_key(|&(distance, at)| (distance.to_bits(), at.key()));
        places
    }

    #[inline]
    pub(crate) fn is_free(&self, point: DVec2) -> bool {
        self.is_clear(&Leg::between(point, point))
    }

    /// The point itself if the disc is free there, or else where it would get out to.
    pub(crate) fn free_places(&self, walls: Query<'_>, point: Point, mut found: impl FnMut(DVec2)) {
        if self.is_free(point.into()) {
            return found(point.into());
        }
        // A disc that is half in a solid leaves it, as it does when it slides.
        let radius = self.disc.radius as f32;
        let outside = walls.solid_at(point).and_then(|_| walls.nearest_free(point, radius));
        match DVec2::from(outside.unwrap_or(point)) {
            place if self.is_free(place) => found(place),
            place => self.escapes(place).into_iter().for_each(found),
        }
    }

    /// The free place to which a disc that overlaps walls should first go. If its centre is on a
    /// wall, there is one for each side.
    fn escapes(&self, point: DVec2) -> Vec<DVec2> {
        let radius = self.disc.radius;
        let is_on_a_wall = self.clearance(point, radius) == 0.0;
        let mut reach = 4.0 * radius;
        while reach <= FARTHEST_ESCAPE * radius {
            let mut ways_out =
                self.rim_near(point, reach, |_| true).into_iter().filter(|&(_, to)| {
                    let leg = Leg::between(point, to);
                    self.is_free(to)
                        && !self.tree.any(&leg, radius, |it| leg.closes_on(it, radius, 0.5))
                });
            if let Some((_, first)) = ways_out.next() {
                let mut places = Vec::from([first]);
                for (_, place) in ways_out.take(if is_on_a_wall { 16 } else { 0 }) {
                    if !places.iter().any(|&other| self.is_clear(&Leg::between(other, place))) {
                        places.push(place);
                    }
                }
                return places;
            }
            reach *= 4.0;
        }
        Vec::new()
    }

    /// The corners of a polyline that goes round a bend from `normal`, by `turn` steps of angle.
    ///
    /// Its sides are tangent to the arc. Each corner turns by at most `most`, and by less where it
    /// would bulge into a wall.
    pub(crate) fn round(
        &self,
        bend: &Bend,
        normal: Angle,
        turn: i64,
        most: i64,
        found: &mut impl FnMut(DVec2),
    ) {
        let pieces = ((turn.abs() + most - 1) / most).max(1);
        let (radius, step) = (self.disc.radius, turn / pieces);
        let half = step.abs() as f64 * RADIANS_A_STEP / 2.0;
        // At least `1 / cos(half) - 1`, up to 50°.
        let bulge = radius * half * half * 0.75;
        let (room, slack) = (2.0 * radius + bulge, self.disc.slack(bend.centre()));
        let may_touch = f64::from(bend.room_squared) < room * room && bulge > slack / 16.0;
        let mut first = DVec2::from(normal);
        for piece in 1..=pieces {
            let last = DVec2::from(stepped(normal, turn * piece / pieces));
            let tip = bend.centre() + (first + last) * (radius / (1.0 + first.dot(last)));
            let [from, to] = [first, last].map(|normal| bend.centre() + normal * radius);
            // No finer polyline would clear a wall that the arc itself is in, such as a one-way one.
            let is_apart = |wall: &Wall| {
                let squared = wall.distance_squared(from).min(wall.distance_squared(to));
                squared >= (radius - slack) * (radius - slack)
            };
            let is_clear = |from, to| {
                let leg = Leg::between(from, to);
                !self.tree.any(&leg, radius, |it| self.disc.is_stopped(&leg, it) && is_apart(it))
            };
            if !may_touch || (is_clear(from, tip) && is_clear(tip, to)) {
                found(tip);
            } else {
                let from = stepped(normal, turn * (piece - 1) / pieces);
                self.round(bend, from, step, step.abs() / 2 + 1, found);
            }
            first = last;
        }
    }
}
