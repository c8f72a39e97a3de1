//! Depenetration: the shortest push that gives a circle room, without crossing a wall.
//!
//! Each wall in the way stands for a half-plane, and the centre is projected onto where they all
//! overlap. The half-planes are taken afresh from each new place, until it stops moving.

use arrayvec::ArrayVec;

use super::gap::{Gap, sideways};
use super::nearby::Nearby;
use crate::math::vector::{
    cross, dot, length, narrow, offset, perpendicular, scale, sub, unit, widen,
};
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

const MOST_ROUNDS: usize = 12;
/// Walls through one point, beyond which the rest are not tried as ways off it.
const MOST_SPOKES: usize = 8;

/// What a circle asks for.
pub(super) struct Request<'a> {
    pub(super) nearby: &'a Nearby<'a>,
    /// Which walls are in the way.
    pub(super) counts: &'a dyn Fn(&Wall) -> bool,
    pub(super) radius: f64,
    /// The longest push.
    pub(super) reach: f64,
    /// A length too small to matter.
    pub(super) grain: f64,
}

/// The roomiest place in reach.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) centre: [f64; 2],
    /// The distance to the nearest wall, up to the radius.
    pub(super) clearance: f64,
    /// Whether the circle was between walls that converge.
    pub(super) is_wedged: bool,
}

impl Request<'_> {
    pub(super) fn is_met_by(&self, room: &Room) -> bool {
        room.clearance >= self.radius - self.grain
    }

    pub(super) fn push_from(&self, from: [f64; 2]) -> Room {
        self.push(from, from)
    }

    /// The push is measured from `from`, and keeps to the side of each wall that `start` is on.
    fn push(&self, from: [f64; 2], start: [f64; 2]) -> Room {
        let mut planes = ArrayVec::<HalfPlane, MOST_ROUNDS>::new();
        let mut best = Room { centre: start, clearance: 0.0, is_wedged: false };
        let mut centre = start;
        for _ in 0..MOST_ROUNDS {
            if let Some(wall) = self.first_crossed(start, centre) {
                planes.push(HalfPlane::new(&wall, start, from));
            } else {
                let near = self.nearby.nearest(centre, self.radius, self.counts);
                let clearance = near.map_or(self.radius, |near| near.distance);
                if clearance >= best.clearance - self.grain {
                    best = Room { centre, clearance, is_wedged: has_wedge(&planes) };
                }
                planes.iter_mut().for_each(|it| *it = HalfPlane::new(&it.wall, centre, from));
                let new = near.filter(|near| planes.iter().all(|it| it.wall != near.wall));
                planes.extend(new.map(|near| HalfPlane::new(&near.wall, centre, from)));
            }
            let next = offset(from, self.roomiest_push(&planes), 1.0);
            if length(sub(next, centre)) <= self.grain {
                break;
            }
            centre = next;
        }
        best
    }

    /// For a centre that is on walls, give or take `slack`, and so could leave by any side.
    ///
    /// It prefers a side that is not solid, then the one that `wish` points into, then one with
    /// room, and then the nearest to `wish`.
    pub(super) fn push_off(&self, from: [f64; 2], slack: f64, wish: [f64; 2]) -> Option<Room> {
        let wish = unit(wish).unwrap_or([0.0; 2]);
        let (mut best, mut tried) = (None, ArrayVec::<_, MOST_SPOKES>::new());
        while !tried.is_full() {
            // Copies of a wall count once, since the index may or may not hide them.
            let is_next = |wall: &Wall| (self.counts)(wall) && !tried.contains(&wall.ends);
            let mut spoke: Option<Wall> = None;
            self.nearby.around(from, slack, |wall| {
                let is_first = spoke.is_none_or(|spoke| wall.id() < spoke.id());
                if is_first && is_next(wall) && Gap::new(from, wall).distance <= slack {
                    spoke = Some(*wall);
                }
            });
            let Some(spoke) = spoke else { break };
            tried.push(spoke.ends);
            // Every sector between the walls lies beside one of them.
            let (gap, side) = (Gap::new(from, &spoke), sideways(&spoke));
            let foot = offset(from, gap.normal, -gap.distance);
            let [a, b] = spoke.ends.map(|end| sub(widen(end), foot));
            for (aside, toward) in [(1.0, a), (1.0, b), (-1.0, a), (-1.0, b)] {
                if length(toward) < slack.min(length(sub(b, a)) / 2.0) {
                    continue;
                }
                let beside = offset(foot, toward, (2.0 * slack / length(toward)).min(0.5));
                let start = offset(beside, side, aside * slack / 1024.0);
                let room = self.push(from, start);
                let merit = (
                    self.nearby.query.solid_at(narrow(room.centre)).is_none(),
                    wish == [0.0; 2]
                        || self.first_crossed(start, offset(from, wish, 64.0 * slack)).is_none(),
                    self.is_met_by(&room),
                    unit(sub(room.centre, from)).map_or(-1.0, |way| dot(way, wish)),
                );
                if best.is_none_or(|(best, _)| merit > best) {
                    best = Some((merit, room));
                }
            }
        }
        best.map(|(_, room)| room)
    }

    /// The wall that the line between two points touches first.
    fn first_crossed(&self, from: [f64; 2], to: [f64; 2]) -> Option<Wall> {
        let (span, mut first) = (sub(to, from), None);
        let (direction, distance) = (unit(span)?, length(span));
        self.nearby.along(from, direction, distance, 0.0, |wall| {
            let [a, b] = wall.ends.map(|end| sub(widen(end), from));
            // All from the line's start: seen from its far end, a tiny wall is lost in rounding.
            let [a_side, b_side] = [cross(span, a), cross(span, b)];
            let share = cross(a, b) / (b_side - a_side);
            let crosses = a_side * b_side <= 0.0 && (0.0..=1.0 + 1e-9).contains(&share);
            let order = (share, wall.id());
            if crosses && (self.counts)(wall) && first.is_none_or(|(first, _)| order < first) {
                first = Some((order, *wall));
            }
            distance
        });
        first.map(|(_, wall)| wall)
    }

    /// The shortest push to the full radius, or else the one that gives the most room.
    fn roomiest_push(&self, planes: &[HalfPlane]) -> [f64; 2] {
        self.shortest_push(planes, self.radius).unwrap_or_else(|| {
            let mut push = [0.0; 2];
            let mut low = planes.iter().map(|plane| plane.height).fold(self.radius, f64::min);
            let mut high = self.radius;
            for _ in 0..32 {
                let middle = (low + high) / 2.0;
                match self.shortest_push(planes, middle) {
                    Some(found) => (low, push) = (middle, found),
                    None => high = middle,
                }
            }
            push
        })
    }

    /// It ends on one plane's edge, or where two meet.
    fn shortest_push(&self, planes: &[HalfPlane], radius: f64) -> Option<[f64; 2]> {
        let lack = |plane: &HalfPlane| radius - plane.height;
        let (mut best, mut limit) = (None, self.reach * self.reach);
        let mut offer = |push: [f64; 2]| {
            let clears = |plane| lack(plane) - dot(plane.normal, push) <= self.grain / 4.0;
            if dot(push, push) < limit && planes.iter().all(clears) {
                (best, limit) = (Some(push), dot(push, push));
            }
        };
        offer([0.0; 2]);
        for (index, a) in planes.iter().enumerate() {
            offer(scale(a.normal, lack(a)));
            for b in planes[..index].iter().filter(|b| a.meets(b)) {
                let both = sub(scale(a.normal, lack(b)), scale(b.normal, lack(a)));
                offer(scale(perpendicular(both), 1.0 / cross(a.normal, b.normal)));
            }
        }
        best
    }
}

/// The side of a wall that a point is on. No part of the wall is inside it.
struct HalfPlane {
    wall: Wall,
    normal: [f64; 2],
    /// How far inside it the push starts.
    height: f64,
}

impl HalfPlane {
    fn new(wall: &Wall, seen_from: [f64; 2], start: [f64; 2]) -> Self {
        let Gap { distance, normal, .. } = Gap::new(seen_from, wall);
        Self { wall: *wall, normal, height: distance + dot(normal, sub(start, seen_from)) }
    }

    /// Whether the two are less parallel than rounding their walls' ends could make them.
    fn meets(&self, other: &Self) -> bool {
        const MOST_SKEW: f64 = 0.02;
        let skew = |wall: &Wall| {
            let [a, b] = wall.ends;
            let rounding = f64::from(tolerance(a, 0.0) + tolerance(b, 0.0));
            (rounding / length(sub(widen(b), widen(a)))).min(MOST_SKEW)
        };
        cross(self.normal, other.normal).abs() > skew(&self.wall).max(skew(&other.wall))
    }
}

fn has_wedge(planes: &[HalfPlane]) -> bool {
    planes.iter().any(|a| planes.iter().any(|b| dot(a.normal, b.normal) < 0.0 && a.meets(b)))
}
