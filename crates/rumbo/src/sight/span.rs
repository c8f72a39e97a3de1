//! An angular sweep across a wedge, which finds the wall in front in each direction.
//!
//! For each span it asks the BVH two things: which wall is in front, and at what slope another first
//! hides it. So it needs no scratch space, and hidden parts of the level cost little. A wedge with
//! few walls asks a list of them instead.

use arrayvec::ArrayVec;

use super::facet::Facet;
use super::few::{FEW, Few};
use super::frustum::Frustum;
use super::wedge::{Facing, Wedge};
use crate::math::vector::{length, offset, widen};
use crate::walls::{Query, STOP, Slabs, Wall, WallId};

/// A probe ray goes this far past the start of a span, where ties are over. Thinner things go unseen.
const LEAST_SLOPE: f64 = 1e-9;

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
    ///
    /// `few` may list all of them that are in it, which saves asking the BVH.
    pub(super) fn among<'a>(
        self,
        walls: Query<'a>,
        few: Option<&'a Few>,
    ) -> impl Iterator<Item = Self> + 'a {
        let mut next_start = Some(self.wedge.start);
        core::iter::from_fn(move || {
            let (start, last) = (next_start?, self.wedge.end);
            let probe = (start + LEAST_SLOPE).min(last);
            // The very last direction may belong to a wall that ends there.
            let slope = if probe == last { start } else { probe };
            let front = match few {
                Some(few) => few.front_at(slope),
                None => self.front_at(&walls, slope),
            };
            let until = front.map_or(last, |front| front.end.min(last));
            let end = match few {
                _ if probe == last => last,
                Some(few) => few.first_change(probe, until, front.as_ref()),
                None => self.first_change(&walls, probe, until, front),
            };
            next_start = (last - end > LEAST_SLOPE).then_some(end);
            Some(Self { wedge: Wedge { start, end, ..self.wedge }, front, ..self })
        })
    }

    /// Lists every wall that is in an open span, if there are few enough.
    pub(super) fn gather<'a>(&self, walls: &Query<'_>, few: &'a mut Few) -> Option<&'a Few> {
        let frustum = self.frustum(self.wedge.start, self.range);
        let mut found = ArrayVec::<Wall, FEW>::new();
        let limit = Frustum::limit(self.wedge.end);
        walls.broad_phase(&frustum, limit, |wall, _| found.try_push(wall).err().map(|_| STOP));
        if found.is_full() {
            return None;
        }
        few.refill(found.iter().filter_map(|wall| self.facet(walls, wall)));
        // A grazed wall may seem to be hidden by what is behind it. Only a search rules that out.
        (!few.facets().iter().any(Facet::is_grazed)).then_some(few)
    }

    fn frustum(&self, after: f64, reach: f64) -> Frustum {
        Frustum { eye: self.eye, facing: self.facing(), after: after as f32, reach: reach as f32 }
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
            facet.is_before(front.as_ref(), slope).then(|| {
                front = Some(facet);
                slabs.limit((stretch / facet.inverse_depth(slope).max(0.0) * SPARE).abs() as f32)
            })
        };
        let limit = slabs.limit((self.range * SPARE) as f32);
        walls.broad_phase(&slabs, limit, examine);
        front
    }

    /// The first slope from `probe` to `last` at which `front` is hidden.
    fn first_change(&self, walls: &Query<'_>, probe: f64, last: f64, front: Option<Facet>) -> f64 {
        let reach = front
            .map_or(self.range, |front| length(front.point(probe)).max(length(front.point(last))));
        let mut change = last;
        let examine = |wall, _| {
            let facet = self.facet(walls, &wall)?;
            // How many walls beyond reach get this far depends on the index.
            change = facet
                .takeover(probe, last, front.as_ref())
                .filter(|&slope| slope < change && (front.is_none() || facet.is_within(reach)))?;
            Some(Frustum::limit(change))
        };
        walls.broad_phase(&self.frustum(probe, reach), Frustum::limit(last), examine);
        change
    }
}
