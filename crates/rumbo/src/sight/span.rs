//! An angular sweep across a wedge, which finds the wall in front in each direction.
//!
//! For each span it asks the BVH two things: which wall is in front, and at what slope another first
//! hides it. So it needs no scratch space, and hidden parts of the level cost little.

use super::facet::Facet;
use super::frustum::Frustum;
use super::wedge::{Facing, Wedge};
use crate::math::vector::{length, offset, widen};
use crate::walls::{Query, Slabs, Wall, WallId};

/// A probe ray goes this far past the start of a span, where ties are over. Thinner things go unseen.
const LEAST_SLOPE: f64 = 1e-9;
/// A wall must be nearer by this factor to take over, or duplicates would swap for ever on rounding.
const TAKEOVER: f64 = 1.0 + 1e-9;

/// A stretch of directions in which the view ends on one wall, or else at its range.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) wedge: Wedge,
    eye: [f32; 2],
    range: f64,
    front: Option<Facet>,
}

impl Span {
    /// With no wall in the way.
    pub(super) fn open(eye: [f32; 2], wedge: Wedge, range: f64) -> Self {
        Self { wedge, eye, range, front: None }
    }

    pub(super) fn wall(&self) -> Option<WallId> {
        self.front.map(|front| front.wall)
    }

    /// Where the view ends, at a slope within the span.
    pub(super) fn edge(&self, slope: f64) -> [f64; 2] {
        let at_range = || offset([0.0; 2], [1.0, slope], self.range / length([1.0, slope]));
        let seen = self.front.map_or_else(at_range, |front| front.point(slope));
        offset(widen(self.eye), self.wedge.facing.world(seen), 1.0)
    }

    /// Cuts an open span into the spans that these walls make of it, in order.
    pub(super) fn among<'a>(self, walls: Query<'a>) -> impl Iterator<Item = Self> + 'a {
        let mut next_start = Some(self.wedge.start);
        core::iter::from_fn(move || {
            let (start, last) = (next_start?, self.wedge.end);
            let probe = (start + LEAST_SLOPE).min(last);
            // The very last direction may belong to a wall that ends there.
            let front = self.front_at(&walls, if probe == last { start } else { probe });
            let end = if probe == last { last } else { self.first_change(&walls, probe, front) };
            next_start = (last - end > LEAST_SLOPE).then_some(end);
            Some(Self { wedge: Wedge { start, end, ..self.wedge }, front, ..self })
        })
    }

    fn facing(&self) -> Facing {
        self.wedge.facing
    }

    fn facet(&self, walls: &Query<'_>, wall: &Wall) -> Option<Facet> {
        Facet::new(wall, self.eye, self.facing(), self.range)
            .filter(|_| walls.faces(wall, self.eye))
    }

    fn front_at(&self, walls: &Query<'_>, slope: f64) -> Option<Facet> {
        const SPARE: f64 = 1.0 + 1e-6;
        let stretch = length([1.0, slope]);
        let slabs = Slabs::new(self.eye, self.facing().world([1.0, slope]), stretch, 0.0);
        let mut front: Option<Facet> = None;
        let examine = |wall, _| {
            let facet = self.facet(walls, &wall)?;
            let order = |facet: &Facet| (-facet.inverse_depth(slope), facet.wall);
            let wins = (facet.start..facet.end).contains(&slope)
                && front.is_none_or(|front| order(&facet) < order(&front));
            wins.then(|| {
                front = Some(facet);
                slabs.limit((stretch / facet.inverse_depth(slope).max(0.0) * SPARE).abs() as f32)
            })
        };
        let limit = slabs.limit((self.range * SPARE) as f32);
        walls.broad_phase(&slabs, limit, examine);
        front
    }

    /// The first slope after `probe` at which `front` ends or is hidden.
    fn first_change(&self, walls: &Query<'_>, probe: f64, front: Option<Facet>) -> f64 {
        let last = front.map_or(self.wedge.end, |front| front.end.min(self.wedge.end));
        let reach = front
            .map_or(self.range, |front| length(front.point(probe)).max(length(front.point(last))));
        let frustum = Frustum {
            eye: self.eye,
            facing: self.facing(),
            after: probe as f32,
            reach: reach as f32,
        };
        let mut change = last;
        let examine = |wall, _| {
            let other = self.facet(walls, &wall)?;
            let (start, end) = (other.start.max(probe), other.end.min(last));
            if start >= end {
                return None;
            }
            let lead = |slope| {
                front.map_or(1.0, |front| {
                    other.inverse_depth(slope) - front.inverse_depth(slope) * TAKEOVER
                })
            };
            let takeover = match (lead(start), lead(end)) {
                (first, _) if first > 0.0 => start,
                (first, last) if last > 0.0 => start + (end - start) * (first / (first - last)),
                _ => return None,
            };
            change = change.min(takeover);
            Some(Frustum::limit(change))
        };
        let limit = Frustum::limit(last);
        walls.broad_phase(&frustum, limit, examine);
        change
    }
}
