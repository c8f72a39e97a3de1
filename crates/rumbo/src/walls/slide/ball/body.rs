//! A circle at a place: its size there, which walls it heeds, and which it touches.

use arrayvec::ArrayVec;

use super::law::Floors;
use crate::math::vector::{cross, dot, length, narrow, sub, widen};
use crate::walls::id::WallId;
use crate::walls::query::Query;
use crate::walls::slide::gap::{Gap, is_beyond, noise};
use crate::walls::slide::nearby::Nearby;
use crate::walls::slide::room::Request;
use crate::walls::tolerance::tolerance;
use crate::walls::wall::Wall;

/// In radii, how far walls may squeeze it along in one step.
const LONGEST_PUSH: f64 = 2.0;

/// The nearest of the walls that it touches, nearest first.
pub(super) type Touches = ArrayVec<Gap, 12>;

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) radius: f64,
    /// How deep it may graze a wall unhindered. This carries it over joints that rounding has
    /// kinked, and down a corridor of exactly its own width.
    pub(super) skin: f64,
    /// A length too small to matter, and well above the rounding of `f64`.
    pub(super) grain: f64,
}

impl Size {
    /// A circle under two skins in radius could be rounded onto a wall when its centre is given out.
    fn at(centre: [f64; 2], radius: f32) -> Self {
        let skin = 2.0 * f64::from(tolerance(narrow(centre), radius).max(f32::MIN_POSITIVE));
        Self { radius: f64::from(radius).max(2.0 * skin), skin, grain: skin / 128.0 }
    }
}

#[derive(Clone)]
pub(super) struct Body<'a> {
    pub(super) nearby: Nearby<'a>,
    pub(super) centre: [f64; 2],
    pub(super) size: Size,
    radius: f32,
    /// The radius that there is room for, if walls leave it too little. It goes on at that size.
    pub(super) crushed_to: Option<f64>,
    pub(super) floors: Option<Floors>,
    /// It drops through the one-way walls whose lines it touches from here.
    pub(super) dropped_from: Option<[f64; 2]>,
    /// The wall that it is being carried after, which has gone ahead of it.
    pub(super) carrier: Option<WallId>,
}

impl<'a> Body<'a> {
    #[inline(always)]
    pub(super) fn new(query: Query<'a>, centre: [f64; 2], radius: f32) -> Self {
        Self {
            nearby: Nearby::blurred(query),
            centre,
            size: Size::at(centre, radius),
            radius,
            crushed_to: None,
            floors: None,
            dropped_from: None,
            carrier: None,
        }
    }

    /// Makes ready for a move of that length.
    pub(super) fn look_ahead(&mut self, travel: f64) {
        self.nearby.fetch(self.centre, self.radius, travel);
    }

    pub(super) fn go_to(&mut self, centre: [f64; 2]) {
        (self.centre, self.size) = (centre, Size::at(centre, self.radius));
        match self.crushed_to {
            Some(room) => self.crush_to(room),
            // A tiny circle grows as it leaves the origin.
            None if self.size.radius > self.radius.into() => _ = self.settle(None, false),
            None => {}
        }
    }

    fn crush_to(&mut self, room: f64) {
        self.crushed_to = Some(room);
        self.size = Size { radius: room, skin: self.size.skin.min(room / 2.0), ..self.size };
    }

    /// Whether a wall stops it when they meet with that normal, if it is now `distance` away.
    #[inline]
    pub(super) fn heeds(&self, wall: &Wall, normal: [f64; 2], distance: f64) -> bool {
        let (query, Size { radius, skin, .. }) = (&self.nearby.query, self.size);
        let carries = |carrier| {
            let solid = query.walls.solid_of(carrier);
            wall.id() == carrier || (solid.is_some() && solid == query.walls.solid_of(wall.id()))
        };
        if self.carrier.is_some_and(carries) {
            return false;
        }
        let Some(front) = query.front(wall) else { return true };
        let size = length(front);
        let is_dropped =
            |from| dot(sub(from, widen(wall.ends[0])), front) <= (radius + 2.0 * skin) * size;
        // The end of a ledge bears a foot, but does not bar the way.
        let is_side = cross(front, normal).abs() <= 1e-6 * size;
        query.stops(wall, normal, self.centre, distance, radius)
            && self.floors.is_none_or(|floors| is_side || floors.admit(normal))
            && !self.dropped_from.is_some_and(is_dropped)
    }

    pub(super) fn touches(&self) -> Touches {
        let (mut touches, reach) = (Touches::new(), self.size.radius + 2.0 * self.size.grain);
        self.nearby.around(self.centre, reach, |wall| {
            if is_beyond(self.centre, reach, wall) {
                return;
            }
            let gap = Gap::new(self.centre, wall);
            if gap.distance <= reach + noise(wall.ends)
                && self.heeds(wall, gap.normal, gap.distance)
            {
                // Copies of a wall count once, since the index may or may not hide them.
                let is_copy = |other: &Gap| other.wall.ends == wall.ends;
                touches.retain(|other| !is_copy(other) || other.is_before(&gap));
                let place = touches.partition_point(|other| other.is_before(&gap));
                if place < touches.capacity() && !touches.iter().any(is_copy) {
                    touches.truncate(touches.capacity() - 1);
                    touches.insert(place, gap);
                }
            }
        });
        touches
    }

    /// Pushes it out of the walls that it is in, if it is. A centre that is on one leaves toward
    /// `wish`.
    ///
    /// A one-way wall lets it be if it is leaving or passing, unless it `was_clear` of them all:
    /// then the wall has run into it.
    pub(super) fn settle(&mut self, wish: Option<[f64; 2]>, was_clear: bool) -> bool {
        let (from, Size { radius, skin, grain }) = (self.centre, self.size);
        let counts = &|wall: &Wall| {
            (self.carrier.is_none() && self.nearby.query.front(wall).is_none()) || {
                let Gap { normal, distance, .. } = Gap::new(from, wall);
                let is_leaving =
                    distance < radius && wish.is_some_and(|wish| dot(wish, normal) > 0.0);
                (was_clear || !is_leaving)
                    && self.heeds(wall, normal, if was_clear { radius } else { distance })
            }
        };
        let allowed = radius - skin - 16.0 * grain;
        let Some(near) = self.nearby.nearest(from, allowed, counts) else { return false };
        let reach = LONGEST_PUSH * radius;
        let request = Request { nearby: &self.nearby, counts, radius, reach, grain };
        // Feet that were put on a slope may have been rounded to just under it.
        let rounding = self.floors.map_or(0.0, |_| tolerance(narrow(from), 0.0) / 2.0);
        let is_on_wall = near.distance <= f64::from(rounding) + noise(near.wall.ends) / 4.0;
        let way = wish.filter(|_| is_on_wall).map(|wish| self.floors.map_or(wish, |it| it.up));
        let off_wall = way.and_then(|way| request.push_off(from, skin / 2.0, way));
        let room = off_wall.unwrap_or_else(|| request.push_from(from));
        self.centre = room.centre;
        if room.clearance < allowed {
            self.crush_to(room.clearance);
        }
        true
    }
}
