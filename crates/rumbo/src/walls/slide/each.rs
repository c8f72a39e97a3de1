//! `slide` for a crowd. Most of a crowd is nowhere near a wall, and can know that from last frame.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::step;
use crate::math::segment;
use crate::math::vector::{dot, sqrt, sub};
use crate::walls::query::Query;
use crate::walls::state::Revision;
use crate::walls::tolerance::tolerance;

/// If more walls than this have changed, measuring afresh is quicker than allowing for each.
const MOST_CHANGES: usize = 16;

/// Where each circle of a crowd ended up, from [`Walls::slide_each`](crate::Walls::slide_each).
///
/// It also remembers how much open ground is round each circle, which is what makes the next call
/// quick. That never changes an answer.
#[derive(Clone, Debug, Default)]
pub struct Slides {
    ends: Vec<[f32; 2]>,
    clearings: Vec<Clearing>,
    /// The walls and the layers that the clearings are true of.
    measured: Option<(Revision, u32)>,
}

/// A disc with no wall in it.
#[derive(Clone, Copy, Debug, Default)]
struct Clearing {
    centre: [f32; 2],
    radius: f32,
    /// A circle that was deflected is likely to be again, and not worth measuring round.
    was_deflected: bool,
}

impl Slides {
    /// Each circle's new position, in the order given.
    #[must_use]
    pub fn ends(&self) -> &[[f32; 2]] {
        &self.ends
    }

    pub(super) fn begin(&mut self, query: &Query<'_>) {
        self.ends.clear();
        let walls = query.walls;
        let last = self.measured.replace((walls.revision(), query.layers));
        let last = last.filter(|&(_, layers)| layers == query.layers);
        let Some(changes) = last.and_then(|(revision, _)| walls.changes_since(revision)) else {
            return self.clearings.clear();
        };
        let mut changed = ArrayVec::<_, MOST_CHANGES>::new();
        for wall in changes.filter(|&wall| walls.is_enabled(wall)) {
            if !changed.contains(&wall) && changed.try_push(wall).is_err() {
                return self.clearings.clear();
            }
        }
        for [a, b] in changed.into_iter().filter_map(|wall| walls.ends(wall)) {
            for clearing in &mut self.clearings {
                let squared = segment::distance_squared(clearing.centre, a, b);
                if squared < 4.0 * clearing.radius * clearing.radius {
                    let allowed = Clearing::new(clearing.centre, sqrt(squared.into()) as f32);
                    clearing.radius = clearing.radius.min(allowed.radius);
                }
            }
        }
    }

    #[inline]
    pub(super) fn push(&mut self, query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) {
        let is_free =
            self.clearings.get(self.ends.len()).is_some_and(|it| it.holds(from, to, radius));
        let end = if is_free { to } else { self.measure_and_slide(query, from, to, radius) };
        self.ends.push(end);
    }

    fn measure_and_slide(
        &mut self,
        query: &Query<'_>,
        from: [f32; 2],
        to: [f32; 2],
        radius: f32,
    ) -> [f32; 2] {
        let index = self.ends.len();
        self.clearings.resize(self.clearings.len().max(index + 1), Clearing::default());
        let clearing = &mut self.clearings[index];
        if !clearing.was_deflected
            && let Some(near) = query.range(f32::INFINITY).nearest(from)
        {
            *clearing = Clearing::new(from, near.distance());
            if clearing.holds(from, to, radius) {
                return to;
            }
        }
        let end = step::slide(query, from, to, radius);
        clearing.was_deflected = end != to;
        end
    }
}

impl Clearing {
    /// Round a point whose nearest wall is that far, less all that rounding could take.
    fn new(centre: [f32; 2], distance: f32) -> Self {
        /// What `f64` can misplace the longest wall by, and where squares underflow.
        const LEAST_MARGIN: f32 = 1e-5;
        let margin = 16.0 * tolerance(centre, distance) + LEAST_MARGIN;
        Self { centre, radius: distance - margin, was_deflected: false }
    }

    #[inline]
    fn holds(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> bool {
        let spare = self.radius - radius;
        let is_inside = |point| {
            let out = sub(point, self.centre);
            dot(out, out) < spare * spare
        };
        (radius >= 0.0) & (spare > 0.0) & is_inside(from) & is_inside(to)
    }
}
