//! The arcs on which a shortest route can turn: one radius from a wall's end, and clear of the rest.

use alloc::vec::Vec;

use rumbo::Angle;

use super::Space;
use super::intervals::Intervals;
use super::leg::{Leg, Wall, is_in_front};
use crate::vector::{DVec2, Point, sqrt};

/// Angles are counted in `Angle`'s steps.
pub(crate) const FULL_TURN: i64 = 1 << 32;
pub(crate) const RADIANS_A_STEP: f64 = core::f64::consts::TAU / FULL_TURN as f64;
/// A few times the error of `Angle::from_vector`.
const ANGLE_ERROR: i64 = 1 << 10;
/// Walls within this many radii of a corner may touch a polyline that is drawn round its arc.
pub(crate) const TIGHT: f64 = 2.6;

/// Which way round a bend is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Decreasing = -1,
    Increasing = 1,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Decreasing, Self::Increasing];

    #[inline]
    pub(crate) fn sign(self) -> f64 {
        f64::from(self as i8)
    }

    /// From the corner to a disc on its arc that is heading this way.
    #[inline]
    pub(crate) fn normal(self, heading: DVec2) -> DVec2 {
        heading.perp() * -self.sign()
    }

    /// [`normal`](Self::normal), for angles.
    #[inline]
    pub(crate) fn normal_angle(self, heading: Angle) -> Angle {
        stepped(heading, -(self as i64) * (FULL_TURN / 4))
    }
}

#[inline]
pub(crate) fn stepped(angle: Angle, steps: i64) -> Angle {
    Angle::from_bits(angle.to_bits().wrapping_add(steps as u32))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bend {
    pub(crate) corner: Point,
    /// The normal at the arc's middle, and how far it goes to each side.
    pub(crate) middle: Angle,
    pub(crate) half: u32,
    /// The same two as a vector and a cosine, for a rough test with no arctangent.
    axis: Point,
    least_cosine: f32,
    /// The squared distance to the nearest wall that does not end here, if under [`TIGHT`] radii.
    pub(crate) room_squared: f32,
    /// A one-way wall is near, so the arc may be passable in one direction only.
    pub(crate) is_gated: bool,
}

impl Bend {
    #[inline]
    pub(crate) fn centre(&self) -> DVec2 {
        self.corner.into()
    }

    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        i64::from(self.half) == FULL_TURN / 2
    }

    #[inline]
    pub(crate) fn may_hold(&self, normal: DVec2) -> bool {
        normal.dot(self.axis.into()) >= f64::from(self.least_cosine)
    }

    /// How far past the arc's middle a disc is that has this heading.
    #[inline]
    pub(crate) fn progress(&self, side: Side, heading: Angle) -> i64 {
        side as i64 * self.offset(side.normal_angle(heading))
    }

    #[inline]
    pub(crate) fn offset(&self, normal: Angle) -> i64 {
        (normal.to_bits().wrapping_sub(self.middle.to_bits()) as i32).into()
    }

    #[inline]
    pub(crate) fn holds(&self, side: Side, heading: Angle) -> bool {
        self.progress(side, heading).abs() <= i64::from(self.half) + ANGLE_ERROR
    }

    /// The turn from one [`progress`](Self::progress) to another. `None` if it would go backward.
    #[inline]
    pub(crate) fn turn(&self, from: i64, to: i64) -> Option<i64> {
        let mut turn = to - from;
        if self.is_whole() {
            turn = (turn + ANGLE_ERROR).rem_euclid(FULL_TURN) - ANGLE_ERROR;
        }
        (turn >= -ANGLE_ERROR).then_some(turn.max(0))
    }

    /// [`half`](Self::half), short of where rounding could put a disc in a wall.
    pub(crate) fn safe_half(&self) -> i64 {
        (i64::from(self.half) - 4 * ANGLE_ERROR).max(0)
    }

    /// The wedge behind the corner, in which no tangent from the arc can end.
    pub(crate) fn blind_wedge(&self) -> Option<[DVec2; 2]> {
        let half = FULL_TURN / 4 - i64::from(self.half) - 4 * ANGLE_ERROR;
        (half > 0).then(|| [-half, half].map(|by| -DVec2::from(stepped(self.middle, by))))
    }
}

impl Space {
    /// Replaces `bends` with those round a point, which are none unless a wall ends there.
    pub(crate) fn bends_at(&self, corner: Point, bends: &mut Vec<Bend>) {
        bends.clear();
        let (centre, radius) = (DVec2::from(corner), self.disc.radius);
        if !self.is_convex(corner) {
            return;
        }
        let need = radius - self.disc.slack(centre);
        let mut free = Intervals(Vec::from([[0, FULL_TURN]]));
        let (mut room_squared, mut is_gated) = (f64::INFINITY, false);
        self.tree.any(&Leg::between(centre, centre), TIGHT * radius, |wall| {
            let squared = wall.distance_squared(centre);
            if squared < (TIGHT * radius) * (TIGHT * radius) {
                is_gated |= wall.is_one_way;
                if !wall.ends.contains(&corner) {
                    room_squared = room_squared.min(squared);
                }
                if !wall.is_one_way && squared < 4.0 * radius * radius {
                    cut_by_wall(&mut free, wall, centre, radius, need);
                }
            }
            free.0.is_empty()
        });
        if let [[0, end], .., [_, FULL_TURN]] = free.0[..] {
            free.0.remove(0);
            free.0.last_mut().into_iter().for_each(|last| last[1] += end);
        }
        bends.extend(free.0.iter().map(|&[low, high]| {
            let (middle, half) =
                (stepped(Angle::ZERO, (low + high) / 2), ((high - low) / 2) as u32);
            let least_cosine = Angle::from_bits(half).sin_cos().1 - 1e-5;
            let (axis, room_squared) = (middle.to_vector(), room_squared as f32);
            Bend { corner, middle, half, axis, least_cosine, room_squared, is_gated }
        }));
    }

    /// How far a disc can turn on a bend before it meets the front of a one-way wall.
    pub(crate) fn open_turn(&self, bend: &Bend, side: Side, heading: Angle) -> i64 {
        let (centre, radius, mut least) = (bend.centre(), self.disc.radius, FULL_TURN);
        let (need, mut free) = (radius - self.disc.slack(centre), Intervals::default());
        let start = i64::from(side.normal_angle(heading).to_bits());
        self.tree.any(&Leg::between(centre, centre), 2.0 * radius, |wall| {
            if wall.is_one_way {
                free.reset([0, FULL_TURN]);
                cut_by_wall(&mut free, wall, centre, radius, need);
                let meetings =
                    free.0.iter().map(|part| part[usize::from(side == Side::Increasing)]);
                for normal in meetings.filter(|normal| normal % FULL_TURN != 0) {
                    let place = centre + DVec2::from(stepped(Angle::ZERO, normal)) * radius;
                    let [a, b] = wall.wide_ends();
                    if is_in_front(a - place, b - place) {
                        least = least.min((side as i64 * (normal - start)).rem_euclid(FULL_TURN));
                    }
                }
            }
            false
        });
        least
    }

    /// Whether walls end here, and those that stop both ways all lie in less than half a turn.
    fn is_convex(&self, corner: Point) -> bool {
        let centre = DVec2::from(corner);
        let (mut is_end, mut wedge) = (false, None);
        let is_flat =
            self.tree.any(&Leg::between(centre, centre), self.disc.slack(centre), |wall| {
                is_end |= wall.ends.contains(&corner);
                let [a, b] = wall.wide_ends().map(|end| end - centre);
                let touches = !wall.is_one_way && a.cross(b) == 0.0 && a.dot(b) <= 0.0;
                touches && !(widen(&mut wedge, a) && widen(&mut wedge, b))
            });
        is_end && !is_flat
    }
}

/// Widens a wedge to hold `arm`. False if that takes half a turn or more.
fn widen(wedge: &mut Option<[DVec2; 2]>, arm: DVec2) -> bool {
    if arm == DVec2::default() {
        return true;
    }
    let [first, last] = wedge.get_or_insert([arm; 2]);
    let precedes = |a: DVec2, b: DVec2| a.cross(b) > 0.0 || (a.cross(b) == 0.0 && a.dot(b) > 0.0);
    match (precedes(*first, arm), precedes(arm, *last)) {
        (true, true) => {}
        (true, false) => *last = arm,
        (false, true) => *first = arm,
        (false, false) => return false,
    }
    true
}

/// Cuts out the normals at which a disc on the circle would be within `need` of the wall.
///
/// Three of the wall's points account for them all: the closest, and the two where a disc on the
/// circle touches its line.
fn cut_by_wall(free: &mut Intervals<i64>, wall: &Wall, centre: DVec2, radius: f64, need: f64) {
    let [a, b] = wall.wide_ends().map(|end| end - centre);
    let along = (b - a).unit().unwrap_or(DVec2::X);
    let (height, first, last) = (along.cross(a), along.dot(a), along.dot(b));
    let rise = height.abs() - need;
    let contact = sqrt(((radius - rise) * (radius + rise)).max(0.0));
    let mut previous = f64::NAN;
    for place in [-contact, 0.0, contact].map(|place| place.max(first).min(last)) {
        let point = along * place + along.perp() * height;
        let Some(toward) = point.unit().filter(|_| place != previous) else { continue };
        previous = place;
        let squares = (radius - need) * (radius + need) + point.length_squared();
        let cosine = squares / (2.0 * radius * point.length());
        if cosine >= 1.0 {
            continue;
        }
        let aside = toward.perp() * sqrt(1.0 - cosine * cosine);
        let [low, high] = [-aside, aside].map(|by| (toward * cosine + by).angle().to_bits().into());
        if low - high > FULL_TURN / 4 {
            free.cut(low, FULL_TURN);
            free.cut(0, high);
        } else if high - low < FULL_TURN * 3 / 4 {
            free.cut(low, high);
        }
    }
}
