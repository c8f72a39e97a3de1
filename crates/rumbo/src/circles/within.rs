//! All the circles near a point.

use alloc::vec::Vec;

use super::best_first::{Keeper, Probe, Search};
use super::gather::Gather;
use super::neighbour::{Neighbour, Order};
use super::query::{CircleQuery, Scope};
use super::set::Circles;
use crate::math::simd::dispatch;
use crate::math::vector::is_finite;

impl Circles {
    /// Replaces the contents of `found` with every circle whose rim is at most `range` from `point`.
    ///
    /// They come in order of id. A range of zero finds the circles that hold the point. Reuse
    /// `found`, and only its growth allocates. A NaN range, or a point that is not finite, finds
    /// nothing.
    #[doc(alias = "query_radius", alias = "OverlapCircleAll")]
    #[inline]
    pub fn within(&self, point: impl Into<[f32; 2]>, range: f32, found: &mut Vec<Neighbour>) {
        self.query().within(point, range, found);
    }
}

impl<F: Fn(usize) -> bool> CircleQuery<'_, F> {
    /// [`Circles::within`], among the circles considered.
    #[inline]
    pub fn within(&self, point: impl Into<[f32; 2]>, range: f32, found: &mut Vec<Neighbour>) {
        self.scope().within(point.into(), range, found);
    }
}

impl Scope<'_> {
    fn within(&self, point: [f32; 2], range: f32, found: &mut Vec<Neighbour>) {
        found.clear();
        let Some(range) = self.range_up_to(range).filter(|_| is_finite(point)) else { return };
        dispatch!(self.index.isa, simd => {
            let mut gather = Gather::new(self, point, range);
            if !gather.try_grid(simd) {
                gather.use_tree(simd, found);
            }
            if found.is_empty() {
                gather.sort::<false, _>(simd, found);
            } else {
                found.sort_unstable_by_key(|near| near.id);
            }
        });
    }

    /// Replaces the contents of `found` with all that `probe` finds up to `limit`, in order of id.
    pub(crate) fn all(&self, probe: &impl Probe, limit: f32, found: &mut Vec<Neighbour>) {
        found.clear();
        if let Some(range) = self.range_up_to(limit) {
            Search::new(self, probe, range, &mut *found).run();
            found.sort_unstable_by_key(|near| near.id);
        }
    }
}

impl Keeper for &mut Vec<Neighbour> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn keep(&mut self, near: Neighbour) -> Option<Order> {
        self.push(near);
        None
    }
}
