//! `slide` for a crowd. Most of a crowd is touching no wall, and can know that from last frame.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::gap::is_missed;
use super::nearby::LEAST_BLUR;
use super::step;
use crate::math::Aabb;
use crate::math::projection::Ends;
use crate::walls::cast::Few;
use crate::walls::query::Query;
use crate::walls::state::Revision;
use crate::walls::tolerance::tolerance;

/// If more walls than this have changed, starting afresh is quicker than allowing for each.
const MOST_CHANGES: usize = 16;
/// The walls that are remembered for each circle.
const KNOWN: usize = 4;

/// Where each circle of a crowd ended up, from [`Walls::slide_each`](crate::Walls::slide_each).
///
/// It also remembers the few walls round each circle, which is what makes the next call quick.
/// That never changes an answer.
#[derive(Clone, Debug, Default)]
pub struct Slides {
    ends: Vec<[f32; 2]>,
    clearings: Vec<Clearing>,
    /// The walls and the layers that the clearings are true of.
    measured: Option<(Revision, u32)>,
}

/// A box round a circle, with no walls in it but the known ones.
#[derive(Clone, Debug)]
struct Clearing {
    aabb: Aabb,
    known: ArrayVec<Ends, KNOWN>,
    /// The next box reaches this many times the move's own size beyond it.
    spare: f32,
    /// A circle that was deflected is likely to be again, and not worth a new box.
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
        // A known wall that has moved or gone can only cause a slide that was not needed.
        for wall in changes.filter(|&wall| walls.is_enabled(wall)) {
            if !changed.contains(&wall) && changed.try_push(wall).is_err() {
                return self.clearings.clear();
            }
        }
        for ends in changed.into_iter().filter_map(|wall| walls.ends(wall)) {
            let Aabb { min, max } = Aabb::around(ends);
            for Clearing { aabb, .. } in &mut self.clearings {
                if (0..2).all(|axis| min[axis] <= aabb.max[axis] && max[axis] >= aabb.min[axis]) {
                    *aabb = Aabb::EMPTY;
                }
            }
        }
    }

    pub(super) fn push(&mut self, query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) {
        let index = self.ends.len();
        if self.clearings.len() == index {
            self.clearings.push(Clearing::NONE);
        }
        let clearing = &mut self.clearings[index];
        let is_free = step::is_sound(from, to, radius) && clearing.is_free(query, from, to, radius);
        let end = if is_free { to } else { step::slide(query, from, to, radius) };
        clearing.was_deflected = end != to;
        self.ends.push(end);
    }
}

impl Clearing {
    const NONE: Self =
        Self { aabb: Aabb::EMPTY, known: ArrayVec::new_const(), spare: 0.5, was_deflected: false };

    /// Whether a move surely touches nothing. If it leaves the box, this may find a new one.
    #[inline(always)]
    fn is_free(&mut self, query: &Query<'_>, from: [f32; 2], to: [f32; 2], radius: f32) -> bool {
        let rounding = 8.0 * (tolerance(from, radius) + tolerance(to, radius));
        let needed = Aabb::around([from, to]).grown(radius + rounding + LEAST_BLUR);
        if self.aabb.contains(needed) {
            return self.known.iter().all(|&ends| is_missed(ends, from, to, radius));
        }
        let (aabb, mut few) = (needed.grown(self.spare * needed.half_perimeter()), Few::new());
        if self.was_deflected {
            return false;
        }
        let is_listed = query.few_in(aabb, radius, &mut few);
        if is_listed && few.len() <= KNOWN {
            (self.aabb, self.known) = (aabb, few.iter().map(|wall| wall.ends).collect());
            self.spare = (self.spare * if few.is_empty() { 2.0 } else { 1.25 }).min(8.0);
        } else {
            self.spare = (self.spare / 2.0).max(0.125);
        }
        is_listed && few.iter().all(|wall| is_missed(wall.ends, from, to, radius))
    }
}
