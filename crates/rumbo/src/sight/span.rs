//! Turns a look across a wedge, and tells what ends it in each direction.
//!
//! For each stretch it asks the tree two things: which wall is in front, and where another first
//! gets before it. So it needs no scratch space, and hidden parts of the level cost little.

use fearless_simd::dispatch;

use crate::bvh::{Beam, Fan};
use crate::math::vector::{length, offset, widen};
use crate::sight::facet::Facet;
use crate::sight::wedge::{Facing, Wedge};
use crate::walls::{Query, WallId};

/// Looks are this far past the start of a stretch, where ties are over. Thinner things go unseen.
const LEAST_SLOPE: f64 = 1e-9;
/// A wall must be nearer by this factor to take over, or copies would swap for ever on rounding.
const TAKEOVER: f64 = 1.0 + 1e-9;

/// A stretch of directions in which the view ends on one wall, or else at its range.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) wedge: Wedge,
    eye: [f32; 2],
    range: f64,
    front: Option<Facet>,
}

impl Span {
    /// With no wall in the way.
    pub(crate) fn open(eye: [f32; 2], wedge: Wedge, range: f64) -> Self {
        Self { wedge, eye, range, front: None }
    }

    pub(crate) fn wall(&self) -> Option<WallId> {
        self.front.map(|front| front.wall)
    }

    /// Where the view ends, at a slope within the span.
    pub(crate) fn edge(&self, slope: f64) -> [f64; 2] {
        let at_range = || offset([0.0; 2], [1.0, slope], self.range / length([1.0, slope]));
        let seen = self.front.map_or_else(at_range, |front| front.point(slope));
        offset(widen(self.eye), self.wedge.facing.world(seen), 1.0)
    }

    /// Cuts an open span into the spans that these walls make of it, in order.
    pub(crate) fn among<'a>(self, walls: Query<'a>) -> impl Iterator<Item = Self> + 'a {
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

    fn front_at(&self, walls: &Query<'_>, slope: f64) -> Option<Facet> {
        const SPARE: f64 = 1.0 + 1e-6;
        let stretch = length([1.0, slope]);
        let beam = Beam::new(self.eye, self.facing().world([1.0, slope]), stretch, 0.0);
        let mut front: Option<Facet> = None;
        let examine = |wall, _| {
            let facet = Facet::new(&wall, self.eye, self.facing(), self.range)?;
            let order = |facet: &Facet| (-facet.nearness(slope), facet.wall);
            let wins = (facet.start..facet.end).contains(&slope)
                && front.is_none_or(|front| order(&facet) < order(&front));
            wins.then(|| {
                front = Some(facet);
                beam.limit((stretch / facet.nearness(slope).max(0.0) * SPARE).abs() as f32)
            })
        };
        let limit = beam.limit((self.range * SPARE) as f32);
        dispatch!(walls.tree.level, simd => walls.tree.sift(simd, &beam, walls.layers, limit, examine));
        front
    }

    /// The first slope after `probe` at which `front` ends or is hidden.
    fn first_change(&self, walls: &Query<'_>, probe: f64, front: Option<Facet>) -> f64 {
        let last = front.map_or(self.wedge.end, |front| front.end.min(self.wedge.end));
        let reach = front
            .map_or(self.range, |front| length(front.point(probe)).max(length(front.point(last))));
        let fan =
            Fan { eye: self.eye, facing: self.facing(), after: probe as f32, reach: reach as f32 };
        let mut change = last;
        let examine = |wall, _| {
            let other = Facet::new(&wall, self.eye, self.facing(), self.range)?;
            let (start, end) = (other.start.max(probe), other.end.min(last));
            if start >= end {
                return None;
            }
            let lead = |slope| {
                front.map_or(1.0, |front| other.nearness(slope) - front.nearness(slope) * TAKEOVER)
            };
            let takeover = match (lead(start), lead(end)) {
                (first, _) if first > 0.0 => start,
                (first, last) if last > 0.0 => start + (end - start) * (first / (first - last)),
                _ => return None,
            };
            change = change.min(takeover);
            Some(Fan::limit(change))
        };
        let limit = Fan::limit(last);
        dispatch!(walls.tree.level, simd => walls.tree.sift(simd, &fan, walls.layers, limit, examine));
        change
    }
}
